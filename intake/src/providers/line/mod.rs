//! LINE's Messaging API: several events in one signed request.

mod content;
mod event;
mod send;
mod settings;
#[cfg(test)]
mod tests;

use albumd_platform::{address::AddressRule, time::Time};
use base64::{Engine, engine::general_purpose::STANDARD};
use futures::future::BoxFuture;
use hmac::{Hmac, Mac};
use serde_json::Value;
use settings::Line;
use sha2::Sha256;

use super::common::{
    capability::{Files, Head, Provider, SourceError, Verifier, Warning},
    http_clients::HttpClients,
    kind::Kind,
    sending::Sending,
    signature::{header, hmac_of_body, mac, require_secrets},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Line>("line");

const SIGNATURE: &str = "x-line-signature";

impl Provider for Line {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        match (&self.access_token, &self.channel_id) {
            (None, None) => Err(SourceError::Key(
                "channel_id",
                "it is needed to download files and to reply, or else access_token".into(),
            )),
            (Some(_), Some(_)) => Err(SourceError::Key("access_token", "it excludes channel_id".into())),
            _ => Ok(()),
        }?;
        self.http = HttpClients::for_url("api_url", self.api_url.as_str(), rule)?.through(self.proxy.as_ref())?;
        Ok(())
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, _: Time) -> Option<Verifier> {
        hmac_of_body::<Hmac<Sha256>>(&self.secrets, STANDARD.decode(header(headers, SIGNATURE)).ok()?)
    }

    fn sign(&self, _: &str, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        vec![(SIGNATURE, STANDARD.encode(mac::<Hmac<Sha256>>(&self.secrets[0], body).finalize().into_bytes()))]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        event::items(payload)
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(self.try_token())
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}
