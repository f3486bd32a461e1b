//! Managing a Telegram source's webhook.

use url::Url;

use crate::{
    Source,
    source::telegram::{Telegram, WebhookStatus},
    webhook,
};

/// The bot of a Telegram source.
pub struct Bot<'a> {
    telegram: &'a Telegram,
    route: String,
}

impl<'a> Bot<'a> {
    /// `None` if the source is of another kind.
    pub fn of(workspace: &str, name: &str, source: &'a Source) -> Option<Self> {
        Some(Self { telegram: source.0.telegram()?, route: webhook::route(workspace, name) })
    }

    /// Has Telegram deliver to `url`, which gets the source's path if it has none. Returns it as it may be shown.
    pub async fn set_webhook(&self, url: Url) -> anyhow::Result<String> {
        self.telegram.set_webhook(url, &self.route).await
    }

    /// Removes the bot's webhook, whoever set it. Waiting updates are kept.
    pub async fn delete_webhook(&self) -> anyhow::Result<()> {
        Ok(self.telegram.delete_webhook().await?)
    }

    /// The webhook, the backlog, the last error and any warnings.
    pub async fn status(&self) -> anyhow::Result<WebhookStatus> {
        Ok(self.telegram.webhook_status(&self.route).await?)
    }
}
