//! A LINE source's table. `docs/configuration.md` describes each key.

use albumd_platform::secret::{Secret, Secrets};
use serde::Deserialize;
use tokio::{sync::Mutex, time::Instant};
use url::Url;

use crate::providers::common::http_clients::HttpClients;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    #[serde(default)]
    pub secrets: Secrets,
    pub access_token: Option<Secret>,
    pub channel_id: Option<String>,
    #[serde(default = "official_api")]
    pub api_url: Url,
    pub proxy: Option<Secret>,
    #[serde(skip)]
    pub http: HttpClients,
    /// The token that was last fetched for `channel_id`, and when to replace it.
    #[serde(skip)]
    pub fetched_token: Mutex<Option<(Secret, Instant)>>,
}

pub(super) fn official_api() -> Url {
    "https://api-data.line.me".parse().expect("the URL is valid")
}
