//! A Meta source's table. `docs/configuration.md` describes each key.

use albumd_platform::secret::{Secret, Secrets};
use serde::Deserialize;

use crate::providers::common::file_api::FileApi;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Meta {
    #[serde(default)]
    pub secrets: Secrets,
    pub verify_token: Secret,
    /// Only WhatsApp's files need it.
    pub access_token: Option<Secret>,
    #[serde(default = "official_api")]
    pub api_url: FileApi,
}

fn official_api() -> FileApi {
    FileApi::at("https://graph.facebook.com/v26.0")
}
