//! Setting a bot's webhook, and seeing whether it is still this source's.

use std::time::Duration;

use albumd_platform::time::Time;
use anyhow::{Context, ensure};
use futures::future::BoxFuture;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;
use url::Url;

use super::{press::PRESS, settings::Telegram};
use crate::providers::common::capability::{WebhookControl, WebhookStatus};

const TIMEOUT: Duration = Duration::from_secs(10);

/// The answer of `getWebhookInfo`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct WebhookInfo {
    url: String,
    pending_update_count: u64,
    last_error_date: Option<i64>,
    last_error_message: Option<String>,
    /// An empty list means Telegram's default.
    allowed_updates: Vec<String>,
}

/// No call here drops the updates that wait at Telegram.
impl WebhookControl for Telegram {
    fn set<'a>(&'a self, mut url: Url, route: &'a str) -> BoxFuture<'a, anyhow::Result<String>> {
        Box::pin(async move {
            ensure!(!self.polls(), "this source has mode = \"poll\", and a webhook would stop its polling");
            let secret = self.secret().context("this source has no secrets")?;
            if url.path() == "/" {
                url.set_path(route);
            }
            let parameters =
                json!({ "url": url, "secret_token": secret.expose(), "allowed_updates": self.allowed_updates });
            let IgnoredAny = self.call("setWebhook", &parameters, TIMEOUT).await?;
            Ok(shown(&url, route))
        })
    }

    fn delete(&self) -> BoxFuture<'_, anyhow::Result<()>> {
        Box::pin(async {
            let IgnoredAny = self.call("deleteWebhook", &json!({}), TIMEOUT).await?;
            Ok(())
        })
    }

    fn status<'a>(&'a self, route: &'a str) -> BoxFuture<'a, anyhow::Result<WebhookStatus>> {
        Box::pin(async move {
            let info: WebhookInfo = self.call("getWebhookInfo", &json!({}), TIMEOUT).await?;
            let url = info.url.parse::<Url>().ok();
            let warnings =
                [self.warning_about_url(url.as_ref(), route), self.warning_about_kinds(&info.allowed_updates)];
            Ok(WebhookStatus {
                is_ours: url.as_ref().is_some_and(|url| self.is_ours(url, route)),
                url: url.map(|url| shown(&url, route)).unwrap_or_default(),
                backlog: info.pending_update_count,
                last_error_at: info.last_error_date.map(Time::from_seconds),
                last_error: info.last_error_message,
                warnings: warnings.into_iter().flatten().collect(),
            })
        })
    }
}

impl Telegram {
    /// Every poll sends the list again, so only a webhook can be left with another program's.
    fn warning_about_kinds(&self, sent: &[String]) -> Option<String> {
        if self.polls() || sent.is_empty() {
            return None;
        }
        let messages = ["message", "edited_message", "channel_post", "business_message", PRESS].map(String::from);
        let wanted = if self.allowed_updates.is_empty() { &messages[..] } else { &self.allowed_updates };
        let missing = wanted.iter().find(|kind| !sent.contains(kind))?;
        Some(format!("Telegram sends no {missing:?} updates: run `albumd telegram set-webhook` again"))
    }

    fn warning_about_url(&self, webhook: Option<&Url>, route: &str) -> Option<String> {
        let Some(url) = webhook else {
            let warning = "the bot has no webhook, so no update reaches albumd: run `albumd telegram set-webhook`";
            return (!self.polls()).then(|| warning.into());
        };
        let shown = shown(url, route);
        if self.polls() {
            return Some(format!("the bot's webhook at {shown} stops polling: run `albumd telegram delete-webhook`"));
        }
        let remedy = "run `albumd telegram set-webhook`, or set webhook_url if that address does lead to intake";
        (!self.is_ours(url, route)).then(|| format!("the bot's webhook at {shown} is not albumd's: {remedy}"))
    }

    fn is_ours(&self, url: &Url, route: &str) -> bool {
        match &self.webhook_url {
            Some(expected) if expected.path() == "/" => expected.origin() == url.origin() && ends_in(url, route),
            Some(expected) => expected == url,
            None => ends_in(url, route),
        }
    }
}

fn ends_in(url: &Url, route: &str) -> bool {
    url.path().trim_end_matches('/').ends_with(route)
}

fn shown(url: &Url, route: &str) -> String {
    url.origin().ascii_serialization() + if url.path().trim_end_matches('/') == route { route } else { "/…" }
}
