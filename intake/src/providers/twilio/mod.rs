//! Twilio's WhatsApp, SMS and MMS: one message in each form, signed over the public URL.

mod files;
mod form;
mod settings;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use albumd_platform::time::Time;
use base64::{Engine, engine::general_purpose::STANDARD};
use futures::future::BoxFuture;
use hmac::{Hmac, Mac};
use serde_json::Value;
use settings::Twilio;
use sha1::Sha1;
use url::form_urlencoded;

use super::common::{
    capability::{Files, Provider, SourceError, Verification, Webhook},
    kind::Kind,
    signature::{header, mac, require_secrets, signer_of},
};
use crate::message::{Item, Skip};

pub(super) const KIND: Kind = Kind::new::<Twilio>("twilio");

const SIGNATURE: &str = "x-twilio-signature";

impl Provider for Twilio {
    fn validate(&self) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        if !self.account_sid.trim().starts_with("AC") {
            return Err(SourceError::Key("account_sid", "expected the account's SID, which begins with AC".into()));
        }
        self.api_url.validate()
    }

    fn verify(&self, Webhook { url, headers, body }: Webhook<'_>, _: Time) -> Verification {
        let Ok(signature) = STANDARD.decode(header(headers, SIGNATURE)) else { return Verification::Forged };
        let fields = signed_fields(body);
        let signer = |url: String| signer_of::<Hmac<Sha1>>(&self.secrets, (url + &fields).as_bytes(), &signature);
        Verification::of(with_and_without_port(url).into_iter().find_map(signer))
    }

    fn sign(&self, url: &str, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        let signature = mac::<Hmac<Sha1>>(&self.secrets[0], format!("{url}{}", signed_fields(body)).as_bytes());
        let signature = STANDARD.encode(signature.finalize().into_bytes());
        vec![("content-type", "application/x-www-form-urlencoded".into()), (SIGNATURE, signature)]
    }

    fn decode(&self, body: &[u8]) -> Result<Value, Skip> {
        Ok(fields(body).collect())
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        Ok(vec![form::item(payload)])
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<String>> {
        Box::pin(self.try_auth_token())
    }

    fn signs_url(&self) -> bool {
        true
    }

    /// Twilio runs an answer as instructions, and would send plain text to the customer.
    fn answer_body(&self) -> Option<(&'static str, &'static str)> {
        Some(("text/xml", r#"<?xml version="1.0" encoding="UTF-8"?><Response/>"#))
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}

/// A form has no raw white space, so any at its ends was added when it was saved to a file.
fn fields(body: &[u8]) -> impl Iterator<Item = (String, String)> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    form_urlencoded::parse(body.trim_ascii()).into_owned()
}

/// Each distinct name and value, in order and with nothing between them.
fn signed_fields(body: &[u8]) -> String {
    BTreeSet::from_iter(fields(body)).into_iter().flat_map(|(name, value)| [name, value]).collect()
}

/// Twilio signs either form. The URL is not parsed, because that could change how its query is written.
fn with_and_without_port(url: &str) -> [String; 2] {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let other = match authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()) {
        Some((host, _)) => format!("{scheme}://{host}{path}"),
        None => format!("{scheme}://{authority}:{}{path}", if scheme == "https" { 443 } else { 80 }),
    };
    [url.into(), other]
}
