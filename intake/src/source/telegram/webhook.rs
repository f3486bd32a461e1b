//! Setting a bot's webhook, and seeing whether it is still this source's.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;
use url::Url;

use super::{Telegram, bot_api::CallError};

const PATIENCE: Duration = Duration::from_secs(10);

/// What Telegram says about a bot's webhook.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WebhookStatus {
    /// Empty if there is none. Any path but the source's own is hidden, since bots often keep their token there.
    pub url: String,
    /// Updates that Telegram has yet to deliver.
    pub pending_update_count: u64,
    /// When a delivery last failed, in Unix seconds.
    pub last_error_date: Option<i64>,
    /// Why.
    pub last_error_message: Option<String>,
    /// Empty means Telegram's default.
    allowed_updates: Vec<String>,
    /// Why updates may not be reaching this source, each with its remedy.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Telegram {
    /// Has Telegram deliver to `url`, and returns that as it may be shown. Waiting updates are kept.
    pub(crate) async fn set_webhook(&self, mut url: Url, route: &str) -> anyhow::Result<String> {
        ensure!(!self.polls(), "this source has mode = \"poll\", and a webhook would stop its polling");
        let secret = self.secret().context("this source has no secrets")?;
        if url.path() == "/" {
            url.set_path(route);
        }
        let parameters =
            json!({ "url": url, "secret_token": secret.expose(), "allowed_updates": self.allowed_updates });
        let IgnoredAny = self.call("setWebhook", &parameters, PATIENCE).await?;
        Ok(shown(&url, route))
    }

    /// Removes the bot's webhook, whoever set it. Waiting updates are kept.
    pub(crate) async fn delete_webhook(&self) -> Result<(), CallError> {
        self.call::<IgnoredAny>("deleteWebhook", &json!({}), PATIENCE).await.map(drop)
    }

    pub(crate) async fn webhook_status(&self, route: &str) -> Result<WebhookStatus, CallError> {
        let mut status: WebhookStatus = self.call("getWebhookInfo", &json!({}), PATIENCE).await?;
        let url = status.url.parse::<Url>().ok();
        status.url = url.as_ref().map(|url| shown(url, route)).unwrap_or_default();
        status.warnings.extend(self.warning_about(url.as_ref(), route));

        let (sent, wanted) = (&status.allowed_updates, &self.allowed_updates);
        let lacks = |kind: &str| !sent.is_empty() && !sent.iter().any(|sent| sent == kind);
        let lacking = if wanted.is_empty() { vec!["message"] } else { wanted.iter().map(String::as_str).collect() };
        if let Some(kind) = lacking.into_iter().find(|kind| lacks(kind) && !self.polls()) {
            status
                .warnings
                .push(format!("Telegram sends no {kind:?} updates: run `albumd telegram set-webhook` again"));
        }
        Ok(status)
    }

    fn warning_about(&self, webhook: Option<&Url>, route: &str) -> Option<String> {
        let Some(url) = webhook else {
            let warning = "the bot has no webhook, so no update reaches albumd: run `albumd telegram set-webhook`";
            return (!self.polls()).then(|| warning.into());
        };
        let shown = shown(url, route);
        if self.polls() {
            return Some(format!("the bot's webhook at {shown} stops polling: run `albumd telegram delete-webhook`"));
        }
        let is_ours = match &self.webhook_url {
            Some(expected) if expected.path() == "/" => expected.origin() == url.origin() && ends_in(url, route),
            Some(expected) => expected == url,
            None => ends_in(url, route),
        };
        let remedy = "run `albumd telegram set-webhook`, or set webhook_url if that address does lead to intake";
        (!is_ours).then(|| format!("the bot's webhook at {shown} is not albumd's: {remedy}"))
    }
}

fn ends_in(url: &Url, route: &str) -> bool {
    url.path().trim_end_matches('/').ends_with(route)
}

fn shown(url: &Url, route: &str) -> String {
    url.origin().ascii_serialization() + if url.path().trim_end_matches('/') == route { route } else { "/…" }
}
