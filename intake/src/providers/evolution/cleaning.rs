//! Removing the secrets from a body, and splitting a long history into bodies of an ordinary size.

use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use super::{
    event::{Event, key_in, receipt, with_addresses},
    settings::Evolution,
};
use crate::{
    message::Skip,
    providers::common::{
        capability::Cleaning,
        json::{only, remove, remove_everywhere},
        whatsapp::{self, NEVER_STORED},
    },
};

/// The API's key, our URL with its query, and pairing codes.
const SECRETS: &[&str] = &["apikey", "destination", "pairingCode", "qrcode"];

/// The members of a key that say whose it is.
const ADDRESSES: &[&str] = &["/fromMe", "/participant", "/participantAlt", "/remoteJid", "/remoteJidAlt"];

/// A history is split into parts of about this size, or of this many messages.
const PART_BYTES: usize = 512 << 10;
const PART_MESSAGES: usize = 500;

/// A list of more messages than this is held whole. The smallest message has over a hundred bytes.
const MOST_MESSAGES: usize = 350_000;

/// A large body, with nothing parsed yet.
#[derive(Deserialize)]
struct LargeEvent<'a> {
    #[serde(borrow)]
    event: &'a RawValue,
    instance: &'a RawValue,
    sender: Option<&'a RawValue>,
    data: &'a RawValue,
}

impl Cleaning for Evolution {
    fn clean(&self, payload: &mut Value) {
        // Nothing is known of what the other events hold, and albumd has no use for any of it but a receipt or a pair
        // of addresses.
        match Event::of(payload) {
            Err(_) if receipt(payload).is_some() => {
                let (data, mut kept) = (&payload["data"], only(key_in(&payload["data"]), ADDRESSES));
                (kept["keyId"], kept["status"]) = (data["keyId"].clone(), data["status"].clone());
                payload["data"] = kept;
            }
            Err(skip @ Skip::Ignored(_)) if with_addresses(payload, &skip).is_some() => {
                payload["data"] = only(key_in(&payload["data"]), ADDRESSES);
            }
            Err(Skip::Ignored(_)) => remove(payload, "", &["data"]),
            Ok(event) if event.is_routine(&payload["data"]) => {
                payload["data"] = json!({ "type": payload["data"]["type"] });
            }
            _ => {}
        }
        whatsapp::clean(payload);
        remove_everywhere(payload, SECRETS);
    }

    /// In such a body, the `url` of a file cannot be told from any other.
    fn unsafe_names(&self) -> Vec<&'static str> {
        [SECRETS, NEVER_STORED, &["url"]].concat()
    }

    fn split(&self, body: &[u8]) -> Option<Vec<Bytes>> {
        split(body)
    }
}

/// The parts of a long list, or a large event that is ignored without its data. Otherwise `None`.
fn split(body: &[u8]) -> Option<Vec<Bytes>> {
    let body = Some(body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body)).filter(|body| body.len() > PART_BYTES)?;
    let LargeEvent { event, instance, sender, data } = serde_json::from_slice(body).ok()?;
    let envelope =
        format!(r#""event":{event},"instance":{instance},"sender":{}"#, sender.map_or("null", RawValue::get));
    if envelope.len() > PART_BYTES / 100 {
        return None;
    }
    let without_data = format!("{{{envelope}}}");
    match Event::of(&without_data.parse().ok()?) {
        Err(Skip::Ignored(_)) => return Some(vec![without_data.into()]),
        Ok(event) if let Some(data) = only_type(data).filter(|data| event.is_routine(data)) => {
            return Some(vec![format!(r#"{{{envelope},"data":{data}}}"#).into()]);
        }
        _ => {}
    }
    let count = serde_json::from_str::<Vec<serde::de::IgnoredAny>>(data.get()).ok()?.len();
    if count > MOST_MESSAGES {
        return None;
    }

    let messages: Vec<&RawValue> = serde_json::from_str(data.get()).ok()?;
    let mut bytes = 0;
    let belong_together = |before: &&RawValue, next: &&RawValue| {
        bytes += before.get().len();
        let fits = bytes + next.get().len() <= PART_BYTES;
        bytes = if fits { bytes } else { 0 };
        fits
    };
    let part = |messages: &[&RawValue]| {
        let list = Vec::from_iter(messages.iter().map(|message| message.get())).join(",");
        format!(r#"{{{envelope},"data":[{list}]}}"#).into()
    };
    Some(messages.chunk_by(belong_together).flat_map(|some| some.chunks(PART_MESSAGES)).map(part).collect())
}

/// A protocol message with nothing but its type. One that announces a history can have all of that inside.
fn only_type(data: &RawValue) -> Option<Value> {
    #[derive(Deserialize)]
    struct Typed<'a> {
        #[serde(borrow)]
        r#type: &'a RawValue,
    }
    let kind = serde_json::from_str::<Typed>(data.get()).ok()?.r#type.get();
    (kind.len() < 100).then(|| format!(r#"{{"type":{kind}}}"#))?.parse().ok()
}
