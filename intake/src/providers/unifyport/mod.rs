//! UnifyPort: one signed envelope for WhatsApp and several other providers.

mod content;
mod send;
#[cfg(test)]
mod tests;

use std::time::Duration;

use albumd_platform::{
    address::AddressRule,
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
    file_api::FileApi,
    json::{Lenient, remove},
    kind::{Kind, RESERVED_PROVIDERS},
    sending::Sending,
    signature::{self, default_tolerance, header, hmac_after, require_secrets, staleness},
};
use crate::message::{Change, Content, Fact, Item, Layer, MessageKind, Place, Rank, SendStatus, Skip, Tier};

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
    /// Only replies need it.
    api_key: Option<Secret>,
    #[serde(default = "official_api")]
    api_url: FileApi,
}

fn official_api() -> FileApi {
    FileApi::at("https://api.unifyport.ai")
}

fn mac(secret: &Secret, timestamp: &[u8], body: &[u8]) -> Hmac<Sha256> {
    signature::mac::<Hmac<Sha256>>(secret, timestamp).chain_update(b".").chain_update(body)
}

impl Provider for UnifyPort {
    fn set_up(&mut self, rule: Option<&AddressRule>) -> Result<(), SourceError> {
        require_secrets(&self.secrets)?;
        self.api_url.set_up(rule)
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
        let event = Event { kind: payload["type"].keyword("type")?, payload };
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
            "message.delivered" => event.receipt(message, SendStatus::Delivered),
            "message.read" => event.receipt(message, SendStatus::Read),
            "conversation.history" => {
                let copy = |copy: &Value| item(&copy["sender"], event.version(Tier::History, copy, &copy["sender"]));
                return Ok(Item::list("/data/messages", data["messages"].items("data.messages")?.iter().map(copy)));
            }
            other => Err(Skip::ignored(other)),
        };
        Ok(vec![item(sender, fact)])
    }

    fn sending(&self) -> Option<&dyn Sending> {
        Some(self)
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

    fn receipt(&self, message: &Value, status: SendStatus) -> Result<Fact, Skip> {
        let fact = self.fact(message, Change::Receipt { status, needs_message: false }).ok();
        fact.filter(|_| message["direction"] != "inbound").ok_or_else(|| Skip::ignored(&self.kind))
    }

    fn version(&self, tier: Tier, message: &Value, sender: &Value) -> Result<Fact, Skip> {
        let (conversation, album) = (&self.payload["data"]["conversation"], &message["album"]);
        let event_id = self.payload["id"].id("id")?.unwrap_or_default();
        let chat = conversation["id"].as_str().unwrap_or_default();
        if chat.ends_with("@newsletter") || chat == "status@broadcast" {
            return Err(Skip::ignored("a post of a WhatsApp channel or status"));
        }
        let album = Place {
            id: album["id"].id("message.album.id")?,
            index: album["index"].integer(),
            total: album["total"].positive(),
        };
        // WhatsApp announces an album with an empty message, whose id its children have as that of their album.
        let is_whatsapp = self.payload["provider"].as_str().is_some_and(|name| name.starts_with("whatsapp"));
        let mut said = content::of(message, sender, tier == Tier::Edit);
        if is_whatsapp && tier != Tier::Edit && content::is_empty(message) {
            let own_id = message["id"].required_id("message.id")?;
            let has_only_a_total = album.index.is_none() && album.total.is_some();
            let is_announcement = album.id.as_ref().is_some_and(|id| *id == own_id || has_only_a_total);
            if is_announcement || message["type"] == "album" {
                let header = Change::AlbumHeader { total: album.total };
                return Ok(Fact::new(self.scope(false)?, album.id.unwrap_or(own_id), header));
            }
            // Only a later delivery can tell whether it is an announcement or has yet to be decrypted.
            said.kind = Some(MessageKind::StandIn);
        }
        // The first child is enough to mark an announcement, which spares the others a write. Indices begin at 0 or 1.
        let album_has_header = is_whatsapp && album.index.is_none_or(|index| index <= 1);
        let content = Content {
            sent_at: message["sent_at"].time(),
            sender_id: sender["id"].id("sender.id")?,
            sender_name: sender["name"].name("sender.name")?,
            conversation_name: conversation["title"].name("data.conversation.title")?,
            conversation_type: conversation["type"].id("data.conversation.type")?,
            album,
            reply_to: message["reply_to_message_id"].id("message.reply_to_message_id")?,
            ..said
        };
        let layer = Layer {
            rank: Rank { tier, at: self.payload["occurred_at"].time(), event_id, ..Rank::default() },
            event_type: self.kind.clone(),
            outbound: message["direction"].as_str().is_some_and(|direction| direction.eq_ignore_ascii_case("outbound")),
            content,
            ..Layer::default()
        };
        Ok(Fact { album_has_header, ..self.fact(message, Change::Layer(layer))? })
    }
}
