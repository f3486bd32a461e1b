//! Meta's webhooks: the WhatsApp Cloud API, Messenger and Instagram. One body can be for many accounts.

mod attachments;
mod cloud_content;
mod errors;
mod files;
mod messenger;
mod messenger_send;
mod send;
mod settings;
mod sightings;
#[cfg(test)]
mod tests;
mod whatsapp;
mod whatsapp_send;

use std::time::Duration;

use albumd_platform::{address::AddressRule, time::Time};
use futures::future::BoxFuture;
use hmac::{Hmac, Mac};
use serde_json::Value;
use settings::Meta;
use sha2::Sha256;
use url::form_urlencoded;

use super::common::{
    capability::{Files, Handshake, Head, Provider, SourceError, Verifier, Warning},
    json::Lenient,
    kind::Kind,
    listing::Retries,
    sending::Sending,
    signature::{header, hmac_of_body, mac, require_secrets},
};
use crate::message::{Item, Sighting, Skip};

pub(super) const KIND: Kind = Kind::new::<Meta>("meta");

const SIGNATURE: &str = "x-hub-signature-256";

impl Provider for Meta {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        self.api_url.set_up(rule)
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, _: Time) -> Option<Verifier> {
        let digits = header(headers, SIGNATURE).strip_prefix(b"sha256=")?;
        hmac_of_body::<Hmac<Sha256>>(&self.secrets, hex::decode(digits).ok()?)
    }

    fn sign(&self, _: &str, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        let signature = mac::<Hmac<Sha256>>(&self.secrets[0], body).finalize().into_bytes();
        vec![(SIGNATURE, format!("sha256={}", hex::encode(signature)))]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        let read_entry: fn(&Value) -> Result<Vec<Item>, Skip> = match payload["object"].keyword("object")?.as_str() {
            "whatsapp_business_account" => whatsapp::items,
            "page" => |entry| messenger::items("meta-messenger", entry),
            "instagram" => |entry| messenger::items(messenger::INSTAGRAM, entry),
            other => return Err(Skip::ignored(other)),
        };
        let entries = payload["entry"].items("entry")?;
        Item::nested("/entry", entries.iter().map(read_entry))
    }

    fn sightings(&self, payload: &Value) -> Vec<Sighting> {
        sightings::all(payload)
    }

    fn trim_envelope(&self, payload: &mut Value) {
        whatsapp::trim_changes(payload);
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(self.try_access_token())
    }

    fn handshake(&self) -> Option<&dyn Handshake> {
        Some(self)
    }

    fn retries(&self) -> Retries {
        let remedy = "Subscribe Messenger and Instagram again, and look in their inboxes. WhatsApp retries for 7 days.";
        Retries { last_for: Duration::from_hours(1), remedy }
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}

impl Handshake for Meta {
    fn answer(&self, query: &str) -> Option<String> {
        let field =
            |wanted| form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == wanted).map(|(_, value)| value);
        let is_ours =
            field("hub.mode")? == "subscribe" && self.verify_token.matches(field("hub.verify_token")?.as_bytes());
        field("hub.challenge").filter(|_| is_ours).map(Into::into)
    }
}
