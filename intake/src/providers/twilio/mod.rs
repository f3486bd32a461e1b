//! Twilio's WhatsApp, SMS and MMS: one message in each form, signed over the public URL.

mod files;
mod form;
mod listing;
mod send;
mod settings;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, collections::BTreeSet, time::Duration};

use albumd_platform::{
    address::AddressRule,
    secret::{Secret, Secrets},
    time::Time,
};
use base64::{Engine, engine::general_purpose::STANDARD};
pub(super) use form::is_whatsapp;
use futures::future::BoxFuture;
use hmac::{Hmac, Mac};
use serde_json::Value;
use settings::Twilio;
use sha1::Sha1;
use url::form_urlencoded;

use super::common::{
    capability::{Files, Head, Provider, Signature, SourceError, Verification, Verifier, Warning},
    kind::Kind,
    listing::{Listing, Retries},
    sending::Sending,
    signature::{header, mac, require_secrets},
};
use crate::message::{Item, Mark, Skip};

pub(super) const KIND: Kind = Kind::new::<Twilio>("twilio");

const SIGNATURE: &str = "x-twilio-signature";

/// A form must be sorted before it can be verified, so this bounds a stranger's cost. Twilio sends a few dozen.
const MOST_FIELDS: usize = 10_000;

type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

impl Provider for Twilio {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        if !self.account_sid.trim().starts_with("AC") {
            return Err(SourceError::Key("account_sid", "expected the account's SID, which begins with AC".into()));
        }
        self.api_url.set_up(rule)
    }

    fn verifier(&self, Head { url, headers }: Head<'_>, _: Time) -> Option<Verifier> {
        let signature = STANDARD.decode(header(headers, SIGNATURE)).ok()?;
        let form = FormSignature {
            secrets: self.secrets.clone(),
            urls: with_and_without_port(url),
            signature: signature.try_into().ok()?,
        };
        Some(Verifier::Signature(Box::new(form)))
    }

    fn sign(&self, url: &str, body: &[u8], _: Time) -> Vec<(&'static str, String)> {
        let signature = mac_of_form(&self.secrets[0], url, &BTreeSet::from_iter(fields(body).unwrap_or_default()));
        let signature = STANDARD.encode(signature.finalize().into_bytes());
        vec![("content-type", "application/x-www-form-urlencoded".into()), (SIGNATURE, signature)]
    }

    fn decode(&self, body: &[u8]) -> Result<Value, Skip> {
        Ok(fields(body).map_err(Skip::Unreadable)?.into_iter().collect())
    }

    fn encode(&self, payload: &Value) -> Vec<u8> {
        let fields =
            payload.as_object().into_iter().flatten().filter_map(|(name, value)| Some((name, value.as_str()?)));
        form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish().into()
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        Ok(vec![form::item(payload)])
    }

    fn warnings<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<Warning>> {
        Box::pin(self.try_auth_token())
    }

    fn signs_url(&self) -> bool {
        true
    }

    fn signed_appendix(&self, query: &str) -> Option<String> {
        let (_, text) = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == form::MARK)?;
        Some(format!("&{}={}", form::MARK, Mark::in_text(&text.into())?.text()))
    }

    /// Twilio runs an answer as instructions, and would send plain text to the customer.
    fn answer_body(&self) -> Option<(&'static str, &'static str)> {
        Some(("text/xml", r#"<?xml version="1.0" encoding="UTF-8"?><Response/>"#))
    }

    fn retries(&self) -> Retries {
        let remedy = "Look for that time's messages in the log of Twilio's console.";
        Retries { last_for: Duration::from_secs(15), remedy }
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

struct FormSignature {
    secrets: Secrets,
    urls: [String; 2],
    signature: [u8; 20],
}

impl Signature for FormSignature {
    fn update(&mut self, _: &[u8]) {}

    fn finish(self: Box<Self>, form: &[u8]) -> Verification {
        let fields = match fields(form) {
            Ok(fields) => BTreeSet::from_iter(fields),
            Err(cause) => return Verification::Implausible(cause),
        };
        let has_signed = |secret, url: &String| mac_of_form(secret, url, &fields).verify_slice(&self.signature).is_ok();
        Verification::of(self.secrets.iter().position(|secret| self.urls.iter().any(|url| has_signed(secret, url))))
    }
}

/// A form has no raw white space, so any at its ends was added when it was saved to a file.
fn fields(body: &[u8]) -> Result<Vec<Field<'_>>, String> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let fields = Vec::from_iter(form_urlencoded::parse(body.trim_ascii()).take(MOST_FIELDS + 1));
    if fields.len() <= MOST_FIELDS { Ok(fields) } else { Err(format!("the form has more than {MOST_FIELDS} fields")) }
}

/// It covers the URL and each distinct name and value, in order and with nothing between them.
fn mac_of_form(secret: &Secret, url: &str, fields: &BTreeSet<Field<'_>>) -> Hmac<Sha1> {
    let parts = fields.iter().flat_map(|(name, value)| [name.as_bytes(), value.as_bytes()]);
    parts.fold(mac(secret, url.as_bytes()), Mac::chain_update)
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
