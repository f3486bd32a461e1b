//! The Telegram Bot API.

mod bot_api;
mod files;
pub(crate) mod forward;
pub(crate) mod poll;
mod update;

use std::path::PathBuf;

use albumd_platform::{
    secret::{Secret, Secrets},
    time::Time,
};
use futures::future::BoxFuture;
use http::HeaderMap;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{
    Adapter, Item, Skip, SourceError, Verdict,
    api::{Api, expect_http},
    header,
};
use crate::download::{Body, Failure};

const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";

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

    /// The chat whose queue the update joins, if it is to be forwarded.
    pub(super) fn forward_as(&self, update: &Value) -> Option<i64> {
        let wanted = self.forwards() && (self.forward == Some(Forward::All) || !update::is_album_member(update));
        wanted.then(|| update::chat_of(update))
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

    fn telegram(&self) -> Option<&Telegram> {
        Some(self)
    }
}
