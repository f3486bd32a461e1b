//! albumd's own format, for a gateway of the operator's. It is signed as Standard Webhooks says.

mod event;
mod send;
#[cfg(test)]
mod tests;

use std::time::Duration;

use albumd_platform::{
    address::AddressRule,
    identity::digest,
    secret::{Secret, Secrets},
    standard_webhooks::{EXPECTED_SECRET, WebhookKey, signatures_in},
    time::Time,
};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::common::{
    capability::{Head, Provider, SourceError, Verifier},
    file_finder::InlinePlace,
    http_clients::HttpClients,
    json::{self, Lenient},
    kind::{Kind, RESERVED_PROVIDERS},
    sending::Sending,
    signature::{default_tolerance, header, hmac_after, require_secrets, staleness},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Generic>("generic");

const HEADERS: [&str; 3] = ["webhook-id", "webhook-timestamp", "webhook-signature"];

const INLINE_PLACES: &[InlinePlace] =
    &[InlinePlace::Base64(&["data", "attachments", "data"]), InlinePlace::DataUrl(&["data", "attachments", "url"])];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Generic {
    #[serde(default)]
    secrets: Secrets,
    provider: String,
    #[serde(default = "default_tolerance", with = "humantime_serde")]
    tolerance: Duration,
    /// It is a secret, since it may have a token in it.
    reply_url: Option<Secret>,
    #[serde(skip)]
    http: HttpClients,
}

impl Generic {
    fn keys(&self) -> impl Iterator<Item = WebhookKey> {
        self.secrets.iter().filter_map(WebhookKey::of)
    }
}

impl Provider for Generic {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        let is_plain = self.provider.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
        if self.keys().count() < self.secrets.len() {
            Err(SourceError::Key("secrets", EXPECTED_SECRET.into()))
        } else if !is_plain || !(1..=64).contains(&self.provider.len()) {
            Err(SourceError::Key("provider", "a name is 1 to 64 of A-Z, a-z, 0-9, _, - and .".into()))
        } else if RESERVED_PROVIDERS.contains(&&*self.provider) {
            Err(SourceError::Key("provider", "it is reserved for another source kind".into()))
        } else if let Some(url) = &self.reply_url {
            self.http = HttpClients::for_url("reply_url", url.expose(), rule)?;
            Ok(())
        } else {
            Ok(())
        }
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, now: Time) -> Option<Verifier> {
        let [id, timestamp, signatures] = HEADERS.map(|name| header(headers, name));
        let signed = Value::from(String::from_utf8_lossy(timestamp)).positive();
        let signed = signed.and_then(|seconds| Timestamp::from_second(seconds).ok()).map(Time::from);
        let stale = staleness(self.tolerance, signed.ok_or("webhook-timestamp is not in Unix seconds"), now);
        hmac_after(self.keys().map(|key| key.mac_before_body(id, timestamp)), signatures_in(signatures), stale)
    }

    fn sign(&self, _: &str, body: &[u8], now: Time) -> Vec<(&'static str, String)> {
        let id = hex::encode(digest::<16>(&[body]));
        let signature = self.keys().next().map(|key| key.sign(&id, now.seconds(), body)).unwrap_or_default();
        HEADERS.into_iter().zip([id, now.seconds().to_string(), signature]).collect()
    }

    fn decode(&self, body: &[u8]) -> Result<Value, Skip> {
        json::parse_any(body)
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        let item = |event| event::item(&self.provider, event);
        Ok(if payload.is_array() {
            Item::list("", payload.items("the list")?.iter().map(item))
        } else {
            vec![item(payload)]
        })
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
    }

    fn inline_places(&self) -> &'static [InlinePlace] {
        INLINE_PLACES
    }
}
