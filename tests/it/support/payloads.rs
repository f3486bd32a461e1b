//! Webhook bodies and signatures. They are written from the providers' documentation, and none was captured.

use std::collections::BTreeMap;

use albumd_platform::time::Time;
use base64::{Engine, engine::general_purpose::STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};
use sha1::Sha1;
use sha2::{Sha256, Sha512};

pub(crate) const SECRET: &str = "webhook-secret";
pub(crate) const BOT_TOKEN: &str = "4242:bot-secret";

/// `intake.public_url`, where a test needs one.
pub(crate) const PUBLIC_URL: &str = "https://hooks.example.com";

/// The key that the secret of a `generic` source encodes.
pub(crate) const GENERIC_KEY: &str = "the key of the generic source";

fn mac_under<M: Mac + KeyInit>(key: &str, parts: &[&[u8]]) -> Vec<u8> {
    let mac = M::new_from_slice(key.as_bytes()).unwrap();
    parts.iter().fold(mac, |mac, part| mac.chain_update(part)).finalize().into_bytes().to_vec()
}

fn mac(parts: &[&[u8]]) -> Vec<u8> {
    mac_under::<Hmac<Sha256>>(SECRET, parts)
}

fn headers<const N: usize>(pairs: [(&'static str, String); N]) -> HeaderMap {
    pairs.into_iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

/// The headers for `workspace/source`, by how the source's name begins.
pub(crate) fn sign(route: &str, body: &[u8]) -> HeaderMap {
    match route.split_once('/').unwrap().1 {
        source if source.starts_with("bot") => headers([("x-telegram-bot-api-secret-token", SECRET.into())]),
        source if source.starts_with("line") => headers([("x-line-signature", STANDARD.encode(mac(&[body])))]),
        "meta" => headers([("x-hub-signature-256", format!("sha256={}", hex::encode(mac(&[body]))))]),
        source if source.starts_with("evolution") => headers([("x-webhook-secret", SECRET.into())]),
        "waha" => headers([("x-webhook-hmac", hex::encode(mac_under::<Hmac<Sha512>>(SECRET, &[body])))]),
        source if source.starts_with("twilio") => {
            let fields = BTreeMap::from_iter(url::form_urlencoded::parse(body));
            let fields = String::from_iter(fields.into_iter().flat_map(|(name, value)| [name, value]));
            let signature =
                mac_under::<Hmac<Sha1>>(SECRET, &[format!("{PUBLIC_URL}/webhooks/{route}{fields}").as_bytes()]);
            headers([("x-twilio-signature", STANDARD.encode(signature))])
        }
        source if source.starts_with("generic") => {
            let at = Time::now().seconds().to_string();
            let signature =
                STANDARD.encode(mac_under::<Hmac<Sha256>>(GENERIC_KEY, &[b"event.", at.as_bytes(), b".", body]));
            headers([
                ("webhook-id", "event".into()),
                ("webhook-timestamp", at),
                ("webhook-signature", format!("v1,{signature}")),
            ])
        }
        _ => sign_unifyport(body, Time::now()),
    }
}

pub(crate) fn sign_unifyport(body: &[u8], at: Time) -> HeaderMap {
    let at = at.to_string();
    headers([("x-device-signature", hex::encode(mac(&[at.as_bytes(), b".", body]))), ("x-device-timestamp", at)])
}

/// Changes one member of a payload.
pub(crate) trait With {
    /// `path` is a list of keys or indexes with dots between.
    fn with(self, path: &str, value: impl serde::Serialize) -> Value;
}

impl With for Value {
    fn with(mut self, path: &str, value: impl serde::Serialize) -> Value {
        let member = path.split('.').fold(&mut self, |parent, key| match key.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[key],
        });
        *member = json!(value);
        self
    }
}

/// A UnifyPort envelope in the conversation `chat`.
pub(crate) fn event(kind: &str, id: &str, data: Value) -> Value {
    let data = data.with("conversation", json!({ "id": "chat", "type": "user" }));
    json!({ "id": id, "type": kind, "provider": "whatsapp", "account_id": "shop", "occurred_at": "2026-03-01T09:00:00Z", "data": data })
}

/// A UnifyPort text message in no album.
pub(crate) fn text(id: &str) -> Value {
    let message = json!({ "id": id, "type": "text", "direction": "inbound", "text": format!("text of {id}") });
    event("message.received", &format!("received-{id}"), json!({ "sender": { "id": "customer" }, "message": message }))
}

/// A UnifyPort photo in an album. It has no URL until `data.message.attachments.0.url` is set.
pub(crate) fn photo(id: &str, album: &str, index: Option<i64>, total: Option<i64>) -> Value {
    text(id)
        .with("data.message.type", "image")
        .with("data.message.album", json!({ "id": album, "index": index, "total": total }))
        .with("data.message.attachments", json!([{ "type": "image", "mimetype": "image/jpeg" }]))
}

/// A Telegram update with one photo, whose `file_id` is `file-{id}`, in the chat 7.
pub(crate) fn telegram_photo(id: i64, album: &str) -> Value {
    let photo = json!([{ "file_id": format!("file-{id}"), "file_unique_id": format!("unique-{id}"), "width": 800, "height": 600 }]);
    let (chat, from) =
        (json!({ "id": 7, "type": "private" }), json!({ "id": 7, "is_bot": false, "first_name": "Customer" }));
    let message = json!({ "message_id": id, "date": 1_772_355_600, "chat": chat, "from": from, "media_group_id": album, "photo": photo });
    json!({ "update_id": 1000 + id, "message": message })
}

/// A LINE request with one image of a set, from the user `U-customer`.
pub(crate) fn line_image(id: &str, set: &str, index: i64, total: i64) -> Value {
    let image_set = json!({ "id": set, "index": index, "total": total });
    let event = json!({
        "type": "message", "mode": "active", "timestamp": 1_772_355_600_000_i64, "webhookEventId": format!("event-{id}"),
        "source": { "type": "user", "userId": "U-customer" },
        "message": { "type": "image", "id": id, "contentProvider": { "type": "line" }, "imageSet": image_set },
    });
    json!({ "destination": "U-bot", "events": [event] })
}
