//! The Telegram Bot API.

mod bot_api;
mod files;
pub(crate) mod forward;
pub(crate) mod poll;
mod queues;
pub(super) mod redact;
mod rich;
mod update;
mod webhook;

use std::path::PathBuf;

use albumd_platform::{
    secret::{Secret, Secrets},
    time::Time,
};
use futures::future::BoxFuture;
use http::HeaderMap;
use serde::Deserialize;
use serde_json::Value;
use serde_with::{OneOrMany, serde_as};
use url::Url;
pub use webhook::WebhookStatus;

use super::{
    Adapter, ForwardQueue, IsErased, Item, Skip, SourceError, Verdict,
    api::{Api, expect_http},
    header,
};
use crate::download::{Body, Failure};

pub(super) const PROVIDER: &str = "telegram-bot";

const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";

#[serde_as]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Telegram {
    #[serde(default)]
    secrets: Secrets,
    bot_token: Secret,
    #[serde(default = "official_api")]
    api_url: Url,
    proxy: Option<Secret>,
    /// Where a self-hosted Bot API server keeps its files.
    local_files: Option<PathBuf>,
    #[serde(default)]
    mode: Mode,
    /// It is always sent, because Telegram would otherwise keep the list that an earlier program gave.
    #[serde(default)]
    #[serde_as(as = "OneOrMany<_>")]
    allowed_updates: Vec<String>,
    /// The webhook that the bot should have, if its path alone does not show that it is this source's.
    webhook_url: Option<Url>,
    /// A secret, since bots often put their token in the path.
    forward_url: Option<Secret>,
    forward: Option<Forward>,
    #[serde(skip)]
    api: Api,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
enum Mode {
    #[default]
    Webhook,
    Poll,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Forward {
    /// Every update that is not a member of an album.
    Others,
    All,
}

fn official_api() -> Url {
    "https://api.telegram.org".parse().expect("the URL is valid")
}

impl Telegram {
    pub(crate) fn polls(&self) -> bool {
        self.mode == Mode::Poll
    }

    pub(crate) fn forwards(&self) -> bool {
        self.forward_url.is_some()
    }

    /// The secret that Telegram is told to send.
    pub(crate) fn secret(&self) -> Option<&Secret> {
        self.secrets.first()
    }

    /// The queue that the update joins, if it is to be forwarded.
    pub(super) fn forward_in(&self, update: &Value) -> Option<ForwardQueue> {
        let wanted = self.forwards() && (self.forward == Some(Forward::All) || !update::is_album_member(update));
        wanted.then(|| queues::of(update))
    }

    /// Removes what has been erased from an update, and returns whether there was any.
    pub(super) fn redact(&self, update: &mut Value, is_erased: IsErased) -> bool {
        redact::update(self.bot_id(), update, is_erased)
    }

    fn bot_id(&self) -> &str {
        self.bot_token.expose().split_once(':').map_or("", |(id, _)| id)
    }
}

impl Adapter for Telegram {
    fn validate(&self) -> Result<(), SourceError> {
        let bad = |key, problem: &str| Err(SourceError::Key(key, problem.into()));
        let is_allowed = |secret: &Secret| {
            let text = secret.expose();
            text.len() <= 256 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        };
        if !self.polls() {
            super::require(&self.secrets)?;
        }
        if !self.secrets.iter().all(is_allowed) {
            return bad("secrets", "Telegram allows up to 256 characters from A-Z, a-z, 0-9, _ and -");
        }
        if self.bot_id().parse::<u64>().is_err() || self.bot_token.expose().contains(char::is_whitespace) {
            return bad("bot_token", "expected the token as BotFather gave it: digits, a colon, and more");
        }
        let is_kind = |name: &String| !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'));
        // Telegram ignores a name that it does not know, and would then drop those updates in silence.
        if !self.allowed_updates.iter().all(is_kind) {
            return bad(
                "allowed_updates",
                "expected a list of update kinds, such as [\"message\", \"callback_query\"]",
            );
        }
        match self.forward_url.as_ref().map(|url| url.expose().parse()) {
            Some(Ok(url)) => expect_http("forward_url", &url)?,
            Some(Err(error)) => return bad("forward_url", &format!("{error}")),
            None if self.forward.is_some() => return bad("forward", "it needs forward_url"),
            None => {}
        }
        Api::validate(&self.api_url, self.proxy.as_ref())
    }

    fn verify(&self, headers: &HeaderMap, _: &[u8], _: Time) -> Verdict {
        Verdict::of(self.secrets.iter().position(|secret| secret.matches(header(headers, SECRET_HEADER))))
    }

    fn sign(&self, _: &[u8], _: Time) -> Vec<(&'static str, String)> {
        Vec::from_iter(self.secret().map(|secret| (SECRET_HEADER, secret.expose().into())))
    }

    fn parse(&self, update: &Value) -> Result<Vec<Item>, Skip> {
        update::items(self.bot_id(), update)
    }

    fn open<'a>(&'a self, file_id: &'a str) -> BoxFuture<'a, Result<Body, Failure>> {
        Box::pin(self.open_file(file_id))
    }

    fn warnings<'a>(&'a self, route: &'a str) -> BoxFuture<'a, Vec<String>> {
        Box::pin(async move {
            match self.webhook_status(route).await {
                Ok(status) => status.warnings,
                Err(error) => vec![format!("cannot see whose webhook the bot has: {error}")],
            }
        })
    }

    fn telegram(&self) -> Option<&Telegram> {
        Some(self)
    }
}
