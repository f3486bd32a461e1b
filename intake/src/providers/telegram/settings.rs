//! A Telegram source's table. `docs/configuration.md` describes each key.

use std::path::PathBuf;

use albumd_platform::{
    address::AddressRule,
    secret::{Secret, Secrets},
};
use serde::Deserialize;
use serde_with::{OneOrMany, serde_as};
use url::Url;

use crate::providers::common::{capability::SourceError, http_clients::HttpClients, signature::require_secrets};

pub(super) const SECRET_HEADER: &str = "x-telegram-bot-api-secret-token";

#[serde_as]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Telegram {
    #[serde(default)]
    pub secrets: Secrets,
    pub bot_token: Secret,
    #[serde(default = "official_api")]
    pub api_url: Url,
    pub proxy: Option<Secret>,
    /// Where a self-hosted Bot API server keeps its files.
    pub local_files: Option<PathBuf>,
    #[serde(default)]
    pub mode: Mode,
    /// It is always sent, because Telegram would otherwise keep the list that an earlier program gave.
    #[serde(default)]
    #[serde_as(as = "OneOrMany<_>")]
    pub allowed_updates: Vec<String>,
    /// The webhook that the bot should have, if its path alone does not show that it is this source's.
    pub webhook_url: Option<Url>,
    /// It is a secret, since bots often put their token in the path.
    pub forward_url: Option<Secret>,
    pub forward: Option<Forward>,
    #[serde(skip)]
    pub http: HttpClients,
    /// For `forward_url`, which takes no proxy.
    #[serde(skip)]
    pub forward_http: HttpClients,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub(super) enum Mode {
    #[default]
    Webhook,
    Poll,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Forward {
    /// Every update that is not a member of an album.
    Others,
    All,
}

pub(super) fn official_api() -> Url {
    "https://api.telegram.org".parse().expect("the URL is valid")
}

impl Telegram {
    pub(super) fn polls(&self) -> bool {
        self.mode == Mode::Poll
    }

    /// The secret that Telegram is told to send.
    pub(super) fn secret(&self) -> Option<&Secret> {
        self.secrets.first()
    }

    pub(super) fn bot_id(&self) -> &str {
        self.bot_token.expose().split_once(':').map_or("", |(id, _)| id)
    }

    pub(super) fn validate_keys(&self) -> Result<(), SourceError> {
        let bad = |key, problem: &str| Err(SourceError::Key(key, problem.into()));
        let is_allowed = |secret: &Secret| {
            let text = secret.expose();
            text.len() <= 256 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        };
        if !self.polls() {
            require_secrets(&self.secrets)?;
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
        if self.forward.is_some() && self.forward_url.is_none() {
            return bad("forward", "it needs forward_url");
        }
        Ok(())
    }

    pub(super) fn set_up_clients(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        if rule.is_some() && self.local_files.is_some() {
            return Err(SourceError::Key("local_files", "only a configuration file may name a folder".into()));
        }
        if let Some(url) = &self.forward_url {
            self.forward_http = HttpClients::for_url("forward_url", url.expose(), rule)?;
        }
        self.http = HttpClients::for_url("api_url", self.api_url.as_str(), rule)?.through(self.proxy.as_ref())?;
        Ok(())
    }
}
