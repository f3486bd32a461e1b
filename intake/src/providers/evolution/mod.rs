//! Evolution API, a WhatsApp gateway. It signs nothing, and its bodies hold its API key and can hold whole files.

mod cleaning;
mod event;
mod files;
mod send;
mod settings;
#[cfg(test)]
mod tests;

use std::time::Duration;

use albumd_platform::{address::AddressRule, time::Time};
pub(super) use event::stored_party;
use futures::future::BoxFuture;
use serde_json::Value;
use settings::Evolution;

use super::common::{
    capability::{Cleaning, Files, Head, Provider, SourceError, Verifier, Warning},
    file_finder::InlinePlace,
    kind::Kind,
    listing::Retries,
    sending::Sending,
    signature::{header, plain_secret, require_secrets},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Evolution>("evolution");

const SECRET_HEADER: &str = "x-webhook-secret";

impl Provider for Evolution {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        self.api_url.set_up(rule)
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, _: Time) -> Option<Verifier> {
        plain_secret(&self.secrets, header(headers, SECRET_HEADER))
    }

    fn sign(&self, _: &str, _: &[u8], _: Time) -> Vec<(&'static str, String)> {
        vec![(SECRET_HEADER, self.secrets[0].expose().into())]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        event::items(payload)
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(self.try_api_key())
    }

    /// Its `byEvents` setting appends each event's name, and it would not retry after a 404.
    fn extends_path(&self) -> bool {
        true
    }

    fn sends_long_lists(&self) -> bool {
        true
    }

    fn inline_places(&self) -> &'static [InlinePlace] {
        &[InlinePlace::Base64(&["data", "message", "base64"])]
    }

    fn cleaning(&self) -> Option<&dyn Cleaning> {
        Some(self)
    }

    fn retries(&self) -> Retries {
        let remedy = "Look for that time's messages on the phone.";
        Retries { last_for: Duration::from_mins(20), remedy }
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}
