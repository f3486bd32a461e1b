//! What must hold for every provider, and the helpers of each one's own tests.
//!
//! All their payloads are written from the provider's documentation. None was captured.

use albumd_platform::{address::AddressRule, time::Time};
use base64::{Engine, engine::general_purpose::STANDARD};
use http::HeaderMap;
use serde_json::{Value, json};

use super::{Head, Source, SourceError, Verification, Webhook};
use crate::message::{Fact, Layer, Skip};

/// A source of this kind, with `keys` laid over a valid table.
pub(super) fn configure(kind: &str, keys: Value) -> Result<Source, SourceError> {
    configure_under(None, kind, keys)
}

pub(super) fn configure_under(rule: Option<&AddressRule>, kind: &str, keys: Value) -> Result<Source, SourceError> {
    let mut table = match kind {
        "telegram" => json!({ "bot_token": "42:token" }),
        "line" => json!({ "access_token": "token" }),
        "meta" => json!({ "verify_token": "verify" }),
        "twilio" => json!({ "account_sid": "AC1" }),
        "evolution" | "waha" => json!({ "api_url": "http://127.0.0.1:1", "api_key": "key" }),
        "generic" => json!({ "provider": "in-house" }),
        _ => json!({}),
    };
    (table["kind"], table["secrets"]) = (json!(kind), json!(["new", "old"].map(|word| secret(kind, word))));
    table.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Source::new(serde_json::from_value(table).unwrap(), rule)
}

fn secret(kind: &str, word: &str) -> String {
    if kind == "generic" { format!("whsec_{}", STANDARD.encode(word.repeat(12))) } else { word.into() }
}

pub(crate) fn source(kind: &str) -> Source {
    configure(kind, json!({})).unwrap()
}

/// The bodies that would be stored for this one.
pub(super) fn stored(kind: &str, body: &str) -> Vec<String> {
    source(kind).read_whole(body.as_bytes()).map(|(body, _)| String::from_utf8(body.into()).unwrap()).collect()
}

pub(super) fn facts_of_body(kind: &str, body: &str) -> Vec<Result<Fact, Skip>> {
    source(kind).read_whole(body.as_bytes()).flat_map(|(_, parsed)| parsed.items).map(|item| item.fact).collect()
}

pub(super) fn facts(kind: &str, payload: &Value) -> Vec<Result<Fact, Skip>> {
    facts_of_body(kind, &payload.to_string())
}

pub(super) fn fact(kind: &str, payload: &Value) -> Result<Fact, Skip> {
    let [fact] = facts(kind, payload).try_into().unwrap();
    fact
}

pub(super) fn layer(kind: &str, payload: &Value) -> Layer {
    fact(kind, payload).unwrap().layer().unwrap().clone()
}

/// Provider, account, conversation and message id.
pub(super) fn identity(Fact { scope, provider_id, .. }: &Fact) -> [&str; 4] {
    [&scope.provider, &scope.account, &scope.conversation, provider_id]
}

pub(crate) fn headers(pairs: Vec<(&'static str, String)>) -> HeaderMap {
    pairs.into_iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

pub(crate) const URL: &str = "https://hooks.example.com/webhooks/shop/source";

fn kinds() -> impl Iterator<Item = &'static str> {
    super::KINDS.iter().map(|kind| kind.name)
}

#[test]
fn any_listed_secret_verifies_and_nothing_else_does() {
    for kind in kinds() {
        let signed =
            |word| headers(configure(kind, json!({ "secrets": [secret(kind, word)] })).unwrap().sign(URL, b"{}"));
        let verify = |headers, body: &[u8]| {
            source(kind).provider.verify(Webhook { url: URL, headers: &headers, body }, Time::now())
        };
        assert_eq!(verify(signed("new"), b"{}"), Verification::of(Some(0)), "{kind}");
        assert_eq!(verify(signed("old"), b"{}"), Verification::of(Some(1)), "{kind}");
        assert_eq!(verify(signed("ne"), b"{}"), Verification::Forged, "{kind}");
        assert_eq!(verify(HeaderMap::new(), b"{}"), Verification::Forged, "{kind}");
        let signs_the_body = !["evolution", "telegram"].contains(&kind);
        assert_eq!(verify(signed("new"), b"{ }") == Verification::Forged, signs_the_body, "{kind}");
    }
}

#[test]
fn a_head_with_no_secret_or_with_a_malformed_signature_is_enough_to_refuse() {
    for kind in kinds() {
        let source = source(kind);
        let verifier = |pairs| source.provider.verifier(Head { url: URL, headers: &headers(pairs) }, Time::now());
        let signed = source.sign(URL, b"{}");
        let shortened = signed.iter().map(|(name, value)| (*name, value[..value.len().saturating_sub(4)].into()));
        assert!(verifier(Vec::new()).is_none() && verifier(shortened.collect()).is_none(), "{kind}");
        assert_eq!(verifier(signed).unwrap().knows_sender(), ["evolution", "telegram"].contains(&kind), "{kind}");
    }
}

#[test]
fn a_body_with_too_many_values_is_held_unparsed() {
    let body = format!(r#"{{"list": [{} 0]}}"#, r#"{"":{"":{"":0}}},"#.repeat(30_000));
    for kind in kinds().filter(|kind| *kind != "twilio") {
        assert_eq!(facts_of_body(kind, &body), [Err(Skip::unreadable("the body has too many values"))], "{kind}");
    }
}

#[test]
fn a_body_that_is_no_payload_is_held_whole() {
    let nested = format!("{{\"a\": {}", "[".repeat(10_000));
    for kind in kinds() {
        // An empty list is a whole payload of the generic kind.
        let list: &[u8] = if kind == "generic" { b"[1]" } else { b"[]" };
        for body in [&b""[..], b"{", list, b"null", b"{}", b"{\"a\": \"\xff\"}", nested.as_bytes()] {
            let items = source(kind).read(body.to_vec().into()).1.items;
            assert!(items.len() == 1 && matches!(items[0].fact, Err(Skip::Unreadable(_))), "{kind}: {items:?}");
        }
    }
}

#[test]
fn a_bad_table_names_its_key_and_not_its_value() {
    let cases = [
        ("signal", json!({}), "kind"),
        ("unifyport", json!({ "secrets": [] }), "secrets"),
        ("unifyport", json!({ "tolerence": "5m" }), "tolerence"),
        ("line", json!({ "secrets": [] }), "secrets"),
        ("line", json!({ "api_url": "ftp://127.0.0.1" }), "api_url"),
        ("line", json!({ "channel_id": 1234 }), "access_token"),
        ("telegram", json!({ "allowed_updates": ["message, poll"] }), "allowed_updates"),
        ("line", json!({ "proxy": "hidden" }), "proxy"),
        ("telegram", json!({ "secrets": [] }), "secrets"),
        ("telegram", json!({ "secrets": ["hidden secret"] }), "secrets"),
        ("telegram", json!({ "bot_token": "hidden" }), "bot_token"),
        ("telegram", json!({ "forward_url": "/hidden" }), "forward_url"),
        ("telegram", json!({ "forward": "all" }), "forward"),
        ("meta", json!({ "api_url": "ftp://hidden" }), "api_url"),
        ("twilio", json!({ "account_sid": "hidden" }), "account_sid"),
        ("evolution", json!({ "secrets": [] }), "secrets"),
        ("waha", json!({ "apikey": "hidden" }), "apikey"),
        ("generic", json!({ "secrets": ["hidden!"] }), "secrets"),
        ("generic", json!({ "provider": "telegram-bot" }), "provider"),
        ("generic", json!({ "provider": "" }), "provider"),
    ];
    for (kind, keys, key) in cases {
        let error = configure(kind, keys).err().unwrap().to_string();
        assert!(error.contains(key) && !error.contains("hidden"), "{error}");
    }
    assert!(!configure("telegram", json!({ "mode": "poll", "secrets": [] })).unwrap().has_route());
}
