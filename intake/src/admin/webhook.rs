//! Managing a source's webhook through its provider's API.

use albumd_platform::names::{SourceName, WorkspaceName};
use url::Url;

use crate::{
    context::webhook_path,
    providers::{Source, WebhookControl, WebhookStatus},
};

/// A source's webhook, as its provider has it.
pub struct Webhook<'a> {
    control: &'a dyn WebhookControl,
    path: String,
}

impl<'a> Webhook<'a> {
    /// `None` if the provider has no API for its webhooks.
    pub fn of(workspace: &WorkspaceName, name: &SourceName, source: &'a Source) -> Option<Self> {
        Some(Self { control: source.provider.webhook_control()?, path: webhook_path(workspace, name) })
    }

    /// Has the provider deliver to `url`, which gets the source's path if it has none. Returns it as it may be shown.
    pub async fn set(&self, url: Url) -> anyhow::Result<String> {
        self.control.set(url, &self.path).await
    }

    /// Removes the webhook, whoever set it. Waiting deliveries are kept.
    pub async fn delete(&self) -> anyhow::Result<()> {
        self.control.delete().await
    }

    /// The webhook, the backlog, the last error and any warnings.
    pub async fn status(&self) -> anyhow::Result<WebhookStatus> {
        self.control.status(&self.path).await
    }
}
