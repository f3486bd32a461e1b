//! Evolution API, a WhatsApp gateway. It signs nothing, and its bodies hold its API key and can hold whole files.

mod cleaning;
mod event;
mod files;
mod settings;
#[cfg(test)]
mod tests;

use albumd_platform::time::Time;
use futures::future::BoxFuture;
use http::HeaderMap;
use serde_json::Value;
use settings::{BASE64, Evolution};

use super::common::{
    capability::{Cleaning, Files, LargeBodies, Provider, SourceError, Verification, Webhook},
    cleaning::parse_bounded,
    inline::InlineMember,
    kind::Kind,
    signature::{header, require_secrets},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Evolution>("evolution");

const SECRET_HEADER: &str = "x-webhook-secret";

impl Evolution {
    fn secret_in(&self, headers: &HeaderMap) -> Option<usize> {
        self.secrets.iter().position(|secret| secret.matches(header(headers, SECRET_HEADER)))
    }
}

impl Provider for Evolution {
    fn validate(&self) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        self.api_url.validate()
    }

    fn verify(&self, webhook: Webhook<'_>, _: Time) -> Verification {
        Verification::of(self.secret_in(webhook.headers))
    }

    fn sign(&self, _: &str, _: &[u8], _: Time) -> Vec<(&'static str, String)> {
        vec![(SECRET_HEADER, self.secrets[0].expose().into())]
    }

    fn decode(&self, body: &[u8]) -> Result<Value, Skip> {
        parse_bounded(body)
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        event::items(payload)
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<String>> {
        Box::pin(self.try_api_key())
    }

    /// Its `byEvents` setting appends each event's name, and it would not retry after a 404.
    fn extends_path(&self) -> bool {
        true
    }

    fn inline_member(&self) -> Option<&'static InlineMember> {
        Some(&BASE64)
    }

    fn cleaning(&self) -> Option<&dyn Cleaning> {
        Some(self)
    }

    fn large_bodies(&self) -> Option<&dyn LargeBodies> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}

impl LargeBodies for Evolution {
    fn has_sent(&self, headers: &HeaderMap) -> bool {
        self.secret_in(headers).is_some()
    }
}
