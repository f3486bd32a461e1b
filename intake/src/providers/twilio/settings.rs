//! A Twilio source's table. `docs/configuration.md` describes each key.

use albumd_platform::secret::Secrets;
use serde::Deserialize;

use crate::providers::common::file_api::FileApi;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Twilio {
    /// Auth tokens, which sign webhooks, give access to files and send replies.
    #[serde(default)]
    pub secrets: Secrets,
    pub account_sid: String,
    #[serde(default = "official_api")]
    pub api_url: FileApi,
}

fn official_api() -> FileApi {
    FileApi::at("https://api.twilio.com")
}
