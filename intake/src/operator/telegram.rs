//! Managing a Telegram source's webhook.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;
use url::Url;

use crate::{Source, source::telegram::Telegram};

const PATIENCE: Duration = Duration::from_secs(30);

/// The bot of a Telegram source.
pub struct Bot<'a>(&'a Telegram);

/// What Telegram says about a bot's webhook.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WebhookStatus {
    /// Empty if there is none. Another program's may hold a secret.
    pub url: String,
    /// Updates that Telegram has yet to deliver.
    pub pending_update_count: u64,
    /// When a delivery last failed, in Unix seconds.
    pub last_error_date: Option<i64>,
    /// Why.
    pub last_error_message: Option<String>,
}

impl<'a> Bot<'a> {
    /// `None` if the source is of another kind.
    pub fn of(source: &'a Source) -> Option<Self> {
        source.0.telegram().map(Self)
    }

    /// Has Telegram deliver to `url`, with the source's first secret. Waiting updates are kept.
    pub async fn set_webhook(&self, url: &Url) -> anyhow::Result<()> {
        ensure!(!self.0.polls(), "this source has mode = \"poll\", and a webhook would stop its polling");
        let secret = self.0.secret().context("this source has no secrets")?;
        let parameters = json!({ "url": url, "secret_token": secret.expose() });
        let IgnoredAny = self.0.call("setWebhook", &parameters, PATIENCE).await?;
        Ok(())
    }

    /// Removes the bot's webhook, whoever set it. Waiting updates are kept.
    pub async fn delete_webhook(&self) -> anyhow::Result<()> {
        let IgnoredAny = self.0.call("deleteWebhook", &json!({}), PATIENCE).await?;
        Ok(())
    }

    /// The webhook, the backlog and the last error.
    pub async fn status(&self) -> anyhow::Result<WebhookStatus> {
        Ok(self.0.call("getWebhookInfo", &json!({}), PATIENCE).await?)
    }
}
