//! A Meta source's table. `docs/configuration.md` describes each key.

use std::collections::HashMap;

use albumd_platform::secret::{Secret, Secrets};
use serde::Deserialize;

use crate::providers::common::file_api::FileApi;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Meta {
    #[serde(default)]
    pub secrets: Secrets,
    pub verify_token: Secret,
    /// Only WhatsApp needs it, for files and replies.
    pub access_token: Option<Secret>,
    /// By the id of a Page, or of an Instagram account that has Instagram Login.
    #[serde(default)]
    pub page_tokens: HashMap<String, Secret>,
    /// The id of the Page through which each of the other Instagram accounts is reached.
    #[serde(default)]
    pub instagram_pages: HashMap<String, String>,
    #[serde(default = "official_api")]
    pub api_url: FileApi,
}

fn official_api() -> FileApi {
    FileApi::at("https://graph.facebook.com/v26.0")
}
