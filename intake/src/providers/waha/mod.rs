//! WAHA, a WhatsApp gateway with the engines WEBJS, NOWEB and GOWS.

mod cleaning;
mod engine;
mod event;
mod files;
mod listing;
mod send;
mod settings;
#[cfg(test)]
mod tests;
mod webjs;

use std::time::Duration;

use albumd_platform::{address::AddressRule, time::Time};
pub(super) use event::stored_party;
use futures::future::BoxFuture;
use hmac::{Hmac, Mac};
use serde_json::Value;
use settings::Waha;
use sha2::Sha512;

use super::common::{
    capability::{Cleaning, Files, Head, Provider, SourceError, Verifier, Warning},
    kind::Kind,
    listing::{Listing, Retries},
    sending::Sending,
    signature::{header, hmac_of_body, mac, require_secrets},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Waha>("waha");

const SIGNATURE: &str = "x-webhook-hmac";

impl Provider for Waha {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        self.api_url.set_up(rule)
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, _: Time) -> Option<Verifier> {
        hmac_of_body::<Hmac<Sha512>>(&self.secrets, hex::decode(header(headers, SIGNATURE)).ok()?)
    }

    fn sign(&self, _: &str, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        vec![(SIGNATURE, hex::encode(mac::<Hmac<Sha512>>(&self.secrets[0], body).finalize().into_bytes()))]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        Ok(vec![event::item(payload)?])
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(self.try_api_key())
    }

    fn cleaning(&self) -> Option<&dyn Cleaning> {
        Some(self)
    }

    fn retries(&self) -> Retries {
        let remedy = "Look for that time's messages on the phone. WAHA lists only a session that is connected, and \
            with NOWEB only if `config.noweb.store.enabled` is set.";
        Retries { last_for: Duration::from_secs(30), remedy }
    }

    fn listing(&self) -> Option<&dyn Listing> {
        Some(self)
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}
