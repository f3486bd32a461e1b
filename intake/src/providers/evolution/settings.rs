//! An Evolution source's table. `docs/configuration.md` describes each key.

use albumd_platform::secret::{Secret, Secrets};
use serde::Deserialize;

use crate::providers::common::file_api::FileApi;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Evolution {
    #[serde(default)]
    pub secrets: Secrets,
    pub api_url: FileApi,
    pub api_key: Secret,
}
