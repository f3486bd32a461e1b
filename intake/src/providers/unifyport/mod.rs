//! UnifyPort: one signed envelope for WhatsApp and several other providers.

#[cfg(test)]
mod tests;

use std::time::Duration;

use albumd_platform::{
    identity::Scope,
    secret::{Secret, Secrets},
    time::Time,
};
use hmac::{Hmac, Mac};
use serde::Deserialize;
use serde_json::Value;
use sha2::Sha256;

use super::common::{
    capability::{Head, Provider, SourceError, Verifier},
    json::{Lenient, remove},
    kind::{Kind, RESERVED_PROVIDERS},
    signature::{self, default_tolerance, header, hmac_after, require_secrets, staleness},
};
use crate::message::{Change, Content, Fact, File, Item, Layer, Link, MessageKind, Place, Rank, Reason, Skip, Tier};

pub(super) const KIND: Kind = Kind::new::<UnifyPort>("unifyport");

const TIMESTAMP: &str = "x-device-timestamp";
const SIGNATURE: &str = "x-device-signature";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnifyPort {
    #[serde(default)]
    secrets: Secrets,
    #[serde(default = "default_tolerance", with = "humantime_serde")]
    tolerance: Duration,
}

fn mac(secret: &Secret, timestamp: &[u8], body: &[u8]) -> Hmac<Sha256> {
    signature::mac::<Hmac<Sha256>>(secret, timestamp).chain_update(b".").chain_update(body)
}

impl Provider for UnifyPort {
    fn validate(&self) -> Result<(), SourceError> {
        require_secrets(&self.secrets)
    }

    fn verifier(&self, Head { headers, .. }: Head<'_>, now: Time) -> Option<Verifier> {
        let (timestamp, signature) = (header(headers, TIMESTAMP), hex::decode(header(headers, SIGNATURE)).ok()?);
        let signed = String::from_utf8_lossy(timestamp).parse::<jiff::Timestamp>().map(Time::from);
        let signed = signed.map_err(|_| "X-Device-Timestamp is not an RFC 3339 time with an offset");
        let macs = self.secrets.iter().map(|secret| mac(secret, timestamp, b""));
        hmac_after(macs, vec![signature], staleness(self.tolerance, signed, now))
    }

    fn sign(&self, _: &str, body: &[u8], now: Time) -> Vec<(&'static str, String)> {
        let timestamp = now.to_string();
        let signature = mac(&self.secrets[0], timestamp.as_bytes(), body).finalize().into_bytes();
        vec![(TIMESTAMP, timestamp), (SIGNATURE, hex::encode(signature))]
    }

    fn parse(&self, payload: &Value) -> Result<Vec<Item>, Skip> {
        let event = Event { kind: payload["type"].required_id("type")?, payload };
        let data = &payload["data"];
        let item = |sender: &Value, fact| {
            Item::new(event.scope(false).ok(), sender["id"].id("sender.id").ok().flatten(), fact)
        };
        let (message, sender) = (&data["message"], &data["sender"]);
        let reserved = RESERVED_PROVIDERS.iter().find(|name| payload["provider"] == **name);
        let fact = match event.kind.as_str() {
            _ if let Some(name) = reserved => {
                Err(Skip::unreadable(format!("the provider {name} is reserved for another source kind")))
            }
            "message.received" => event.version(Tier::Original, message, sender),
            "message.updated" => match data["event"]["change_type"].as_str() {
                Some(change @ ("message_pin" | "poll_vote")) => Err(Skip::ignored(change)),
                _ if message["type"] == "call" => Err(Skip::ignored("call update")),
                _ => event.version(Tier::Edit, message, sender),
            },
            "message.deleted" => event.fact(message, Change::Deletion),
            "conversation.history" => {
                let copy = |copy: &Value| item(&copy["sender"], event.version(Tier::History, copy, &copy["sender"]));
                return Ok(Item::list("/data/messages", data["messages"].items("data.messages")?.iter().map(copy)));
            }
            other => Err(Skip::ignored(other)),
        };
        Ok(vec![item(sender, fact)])
    }

    fn trim_envelope(&self, payload: &mut Value) {
        remove(payload, "/data/conversation", &["title"]);
    }
}

struct Event<'a> {
    kind: String,
    payload: &'a Value,
}

impl Event<'_> {
    /// Only a call record can do without a conversation.
    fn scope(&self, is_call: bool) -> Result<Scope, Skip> {
        let (conversation, path) = (&self.payload["data"]["conversation"]["id"], "data.conversation.id");
        Ok(Scope {
            provider: self.payload["provider"].required_id("provider")?,
            account: self.payload["account_id"].required_id("account_id")?,
            conversation: if is_call {
                conversation.id(path)?.unwrap_or_default()
            } else {
                conversation.required_id(path)?
            },
        })
    }

    fn fact(&self, message: &Value, change: Change) -> Result<Fact, Skip> {
        let scope = self.scope(change != Change::Deletion && message["type"] == "call")?;
        Ok(Fact::new(scope, message["id"].required_id("message.id")?, change))
    }

    fn version(&self, tier: Tier, message: &Value, sender: &Value) -> Result<Fact, Skip> {
        let (conversation, album) = (&self.payload["data"]["conversation"], &message["album"]);
        let event_id = self.payload["id"].id("id")?.unwrap_or_default();
        // The provider documents no field for a caption. `text` is the likely one.
        let text =
            message["text"].non_empty_text().or_else(|| message["caption"].text()).or_else(|| message["text"].text());
        let files = files(message);
        let by_content = || {
            let has_files = files.as_ref().is_some_and(|files| !files.is_empty());
            MessageKind::of_content(has_files, text.as_ref().is_some_and(|text| !text.is_empty()))
        };
        let content = Content {
            // An edit with no type says nothing about the kind, since it leaves out whatever has not changed.
            kind: kind(message).or_else(|| (tier != Tier::Edit).then(by_content)),
            text,
            sent_at: message["sent_at"].time(),
            sender_id: sender["id"].id("sender.id")?,
            sender_name: sender["name"].name("sender.name")?,
            sender_aliases: None,
            conversation_name: conversation["title"].name("data.conversation.title")?,
            conversation_type: conversation["type"].id("data.conversation.type")?,
            album: Place {
                id: album["id"].id("message.album.id")?,
                index: album["index"].integer(),
                total: album["total"].positive(),
            },
            files,
            json: without_download_urls(message.clone()).to_string(),
            thread_id: None,
            reply_to: message["reply_to_message_id"].id("message.reply_to_message_id")?,
        };
        let layer = Layer {
            rank: Rank { tier, at: self.payload["occurred_at"].time(), event_id, ..Rank::default() },
            event_type: self.kind.clone(),
            outbound: message["direction"].as_str().is_some_and(|direction| direction.eq_ignore_ascii_case("outbound")),
            content,
            ..Layer::default()
        };
        self.fact(message, Change::Layer(layer))
    }
}

fn kind(message: &Value) -> Option<MessageKind> {
    Some(match message["type"].as_str().filter(|name| !name.is_empty())? {
        "text" | "link_preview" => MessageKind::Text,
        "image" | "video" | "audio" | "document" | "sticker" => MessageKind::Media,
        "unknown" => MessageKind::StandIn,
        _ => MessageKind::Other,
    })
}

/// The attachments, then any picture of a card, a product or an order.
fn files(message: &Value) -> Option<Vec<File>> {
    let listed = message["attachments"].as_array();
    let header = Some(&message["interactive"]["header"]["attachment"]).filter(|file| file.is_object());
    let pictures = [&message["product"]["image_url"], &message["order"]["thumbnail_url"]].map(Lenient::non_empty_text);
    let picture = |url| File { kind: Some("image".into()), link: Some(Link::Url(url)), ..File::default() };
    let files = listed.into_iter().flatten().chain(header).map(file).chain(pictures.into_iter().flatten().map(picture));
    Some(Vec::from_iter(files)).filter(|files| listed.is_some() || !files.is_empty())
}

fn file(attachment: &Value) -> File {
    let metadata = &attachment["metadata"];
    let expired = attachment["expired"].is_true();
    let withheld = if metadata["is_big_file"].is_true() {
        Some(Reason::TooLarge)
    } else {
        (expired || metadata["download_status"] == "expired").then_some(Reason::Expired)
    };
    File {
        key: attachment["id"].non_empty_text(),
        kind: attachment["type"].non_empty_text(),
        mime_type: attachment["mimetype"].non_empty_text(),
        name: metadata["filename"].non_empty_text().or_else(|| attachment["title"].non_empty_text()),
        size: [&attachment["size"], &metadata["file_length"], &metadata["size"]]
            .into_iter()
            .find_map(Lenient::positive),
        width: metadata["width"].positive(),
        height: metadata["height"].positive(),
        link: attachment["url"].non_empty_text().filter(|_| !expired).map(Link::Url),
        withheld,
        inline: None,
    }
}

fn without_download_urls(mut message: Value) -> Value {
    const OF_A_FILE: &[&str] = &["url", "thumbnail_url"];
    for attachment in message.get_mut("attachments").and_then(Value::as_array_mut).into_iter().flatten() {
        remove(attachment, "", OF_A_FILE);
    }
    remove(&mut message, "/interactive/header/attachment", OF_A_FILE);
    for holder in ["/product", "/order", "/referral", "/link_preview"] {
        remove(&mut message, holder, &["image_url", "thumbnail_url", "media_url"]);
    }
    message
}
