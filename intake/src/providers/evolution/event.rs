//! Reading an event.

use serde_json::{Value, json};

use crate::{
    message::{Author, Change, Content, File, Item, Layer, Link, Party, Place, Rank, SendStatus, Skip, Tier},
    providers::common::{
        json::{Lenient, remove},
        whatsapp::{self, Jid, Unwrapped, is_variant},
    },
};

const PROVIDER: &str = "evolution";
const PHONE_HOST: &str = "s.whatsapp.net";

const REVOKE: (i64, &str) = (0, "REVOKE");
const MESSAGE_EDIT: (i64, &str) = (14, "MESSAGE_EDIT");

/// The events that are about messages.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A message from anyone, or from another of the account's devices.
    Upsert,
    /// A message that was sent through the API.
    Sent,
    History,
    /// An edit, a deletion or something else, as its `type` says.
    Protocol,
    Deletion,
}

impl Event {
    /// `messages.update` is not among them. It is a [`receipt`] or repeats an edit, and can call an edit a deletion.
    pub(super) fn of(payload: &Value) -> Result<Self, Skip> {
        match payload["event"].keyword("event")?.replace('_', ".").as_str() {
            "messages.upsert" => Ok(Self::Upsert),
            "send.message" => Ok(Self::Sent),
            "messages.set" => Ok(Self::History),
            "messages.edited" | "send.message.update" => Ok(Self::Protocol),
            "messages.delete" => Ok(Self::Deletion),
            other => Err(Skip::ignored(other)),
        }
    }

    /// Whether it is a protocol message that only keeps devices in step. Most of those name no chat.
    pub(super) fn is_routine(self, data: &Value) -> bool {
        let changes_a_message = [REVOKE, MESSAGE_EDIT].into_iter().any(|kind| is_variant(&data["type"], kind));
        matches!(self, Self::Protocol) && data.is_object() && !changes_a_message
    }

    /// Who wrote one of the account's own messages.
    fn author(self, data: &Value) -> Option<Author> {
        match (self, data["source"].as_str()) {
            (Self::Sent, _) => Some(Author::Bot),
            // In a history, what the API has sent looks as if it came from WhatsApp Web.
            (Self::Upsert, _) | (_, Some("android" | "ios" | "desktop")) => Some(Author::BusinessApp),
            _ => None,
        }
    }
}

pub(super) fn items(payload: &Value) -> Result<Vec<Item>, Skip> {
    // Even an event that is ignored must have its envelope, by which `albumd send` tells the kinds apart.
    let envelope = Envelope { payload, account: payload["instance"].required_id("instance")? };
    let event = match Event::of(payload) {
        Ok(event) => event,
        Err(skip) => {
            return receipt(payload).or_else(|| with_addresses(payload, &skip)).map(|item| vec![item]).ok_or(skip);
        }
    };
    let data = &payload["data"];
    match data.is_array() {
        true => Ok(Item::list("/data", data.items("data")?.iter().map(|data| envelope.item(event, data)))),
        false => Ok(vec![envelope.item(event, data)]),
    }
}

/// The item of an event that says how far a message of the account's has got.
pub(super) fn receipt(payload: &Value) -> Option<Item> {
    let (data, key) = (&payload["data"], key_in(&payload["data"]));
    let is_update = payload["event"].keyword("").ok()?.replace('_', ".") == "messages.update";
    // `PENDING` says only that the message has left Evolution.
    let status = match data["status"].as_str().filter(|_| is_update && key["fromMe"].is_true())? {
        "ERROR" => SendStatus::Failed("WhatsApp reports an error".into()),
        "SERVER_ACK" => SendStatus::Accepted,
        "DELIVERY_ACK" => SendStatus::Delivered,
        "READ" | "PLAYED" => SendStatus::Read,
        _ => return None,
    };
    let (chat, own) = (chat(key).ok()??, jid(payload, "sender", "sender").ok()?);
    let scope = chat.scope(PROVIDER, &payload["instance"].id("").ok()??);
    Some(chat.receipt(scope, own, data["keyId"].id("").ok()??, status))
}

/// The item of an event that is about no message, if its key has both of a person's addresses.
pub(super) fn with_addresses(payload: &Value, skip: &Skip) -> Option<Item> {
    let envelope = Envelope { payload, account: payload["instance"].id("instance").ok()?? };
    let key = key_in(&payload["data"]);
    let chat = chat(key).ok()??;
    let item = chat.item(chat.scope(PROVIDER, &envelope.account), envelope.sender(key, &chat).ok()?, Err(skip.clone()));
    item.party.is_some().then_some(item)
}

struct Envelope<'a> {
    payload: &'a Value,
    account: String,
}

impl Envelope<'_> {
    fn item(&self, event: Event, data: &Value) -> Item {
        if event.is_routine(data) {
            return Item::skipped(Skip::ignored("a protocol message"));
        }
        // A deletion through the API has its key in `key`, and any other is a bare key.
        let key = if matches!(event, Event::Deletion) { key_in(data) } else { &data["key"] };
        let chat = match chat(key) {
            Ok(Some(chat)) => chat,
            Ok(None) => return Item::skipped(Skip::unreadable("key.remoteJid is missing")),
            Err(skip) => return Item::skipped(skip),
        };
        let (mut scope, mut sender) = (chat.scope(PROVIDER, &self.account), self.sender(key, &chat).ok().flatten());
        let change = match event {
            Event::Upsert | Event::Sent | Event::History => self.message(event, data, &chat),
            Event::Deletion => Ok(Change::Deletion),
            Event::Protocol => {
                if self.may_be_ourselves(&chat) {
                    scope.conversation.clear();
                }
                sender = None;
                protocol(data)
            }
        };
        let fact = |change| chat.fact(scope.clone(), sender.as_ref(), key["id"].required_id("key.id")?, change);
        let fact = change.and_then(fact);
        chat.item(scope, sender, fact)
    }

    /// The key of a protocol message is in its author's view, so a customer's names us as the chat, by number or by LID.
    fn may_be_ourselves(&self, chat: &Jid) -> bool {
        let own = jid(self.payload, "sender", "sender").ok().flatten().filter(Jid::is_phone_number);
        chat.is_person() && !(chat.is_phone_number() && own.is_some_and(|own| own.address != chat.address))
    }

    fn sender(&self, key: &Value, chat: &Jid) -> Result<Option<Jid>, Skip> {
        match (key["fromMe"].is_true(), chat.is_person()) {
            (true, _) => jid(self.payload, "sender", "sender"),
            (false, true) => Ok(Some(chat.clone())),
            (false, false) => jid(key, "participant", "participantAlt"),
        }
    }

    fn message(&self, event: Event, data: &Value, chat: &Jid) -> Result<Change, Skip> {
        let (key, message) = (&data["key"], Unwrapped::of(&data["message"]));
        if let Some(other) = message.other_event().or((!message.has_content()).then_some("a message with no content")) {
            return Err(Skip::ignored(other));
        }
        if let Some(header) = message.header() {
            return Ok(header);
        }
        let (album, index) = message.album()?;
        let by_api = Link::by_message_id(&self.account, &key["id"].required_id("key.id")?);
        let file = message.file().map(|file| File {
            inline: data["message"]["base64"].non_empty_text(),
            link: Some(data["message"]["mediaUrl"].non_empty_text().map_or(by_api, Link::Url)),
            ..file
        });
        let (sender, outbound) = (self.sender(key, chat)?, key["fromMe"].is_true());
        let content = Content {
            sent_at: data["messageTimestamp"].unix_seconds(),
            sender_aliases: sender.as_ref().and_then(Jid::aliases),
            sender_id: sender.map(|sender| sender.address),
            sender_name: data["pushName"].name("pushName")?,
            conversation_type: chat.conversation_type(),
            album: Place { id: album, index, total: None },
            files: Some(Vec::from_iter(file)),
            json: without_files(data.clone()),
            reply_to: data["contextInfo"]["stanzaId"].id("contextInfo.stanzaId")?.or(message.quoted_id()?),
            author: event.author(data).filter(|_| outbound),
            ..message.content()
        };
        let tier = if matches!(event, Event::History) { Tier::History } else { Tier::Original };
        // If a message that the API has sent comes as an upsert too, the event that knows its author wins.
        let event_id = if matches!(event, Event::Sent) { "sent".into() } else { String::new() };
        Ok(Change::Layer(Layer {
            rank: Rank { event_id, ..whatsapp::rank(tier, content.sender_id.as_deref()) },
            event_type: self.payload["event"].text().unwrap_or_default(),
            outbound,
            content,
            ..Layer::default()
        }))
    }
}

/// The addresses in the key of a stored message: those of its direct chat, or else those of its sender.
pub(in crate::providers) fn stored_party(content: &Content) -> Option<Party> {
    let key = &content.json.parse::<Value>().ok()?["key"];
    let direct_chat = chat(key).ok()?.filter(Jid::is_person);
    Some(direct_chat.or_else(|| jid(key, "participant", "participantAlt").ok()?)?.party())
}

/// The key in an event's data, which may be a bare key itself.
pub(super) fn key_in(data: &Value) -> &Value {
    if data["key"].is_object() { &data["key"] } else { data }
}

/// The chat in which the account sees the message with this key.
fn chat(key: &Value) -> Result<Option<Jid>, Skip> {
    if !key["fromMe"].is_true() && key["remoteJid"].as_str().is_some_and(whatsapp::is_broadcast_list) {
        // Outside a group, Baileys puts the sender's other address in `remoteJidAlt`.
        let other = if key["participantAlt"].non_empty_text().is_some() { "participantAlt" } else { "remoteJidAlt" };
        if let Some(sender) = jid(key, "participant", other)? {
            return Ok(Some(sender));
        }
    }
    jid(key, "remoteJid", "remoteJidAlt")
}

/// The address in the member `name`, in its phone form if that or the member `other` has one.
fn jid(holder: &Value, name: &str, other: &str) -> Result<Option<Jid>, Skip> {
    let other = holder[other].id(other)?;
    Ok(holder[name].id(name)?.map(|first| Jid::preferring_phone(first, other, PHONE_HOST)))
}

fn protocol(data: &Value) -> Result<Change, Skip> {
    if is_variant(&data["type"], REVOKE) {
        return Ok(Change::Deletion);
    }
    // An edit holds a text or a caption, so the file stays.
    let text = Unwrapped::of(&data["editedMessage"]).text();
    let text = text.ok_or_else(|| Skip::unreadable("editedMessage has no text and no caption"))?;
    let json = without_files(json!({ "editedMessage": data["editedMessage"] }));
    Ok(Change::Layer(Layer {
        rank: Rank { tier: Tier::Edit, at: data["timestampMs"].unix_millis(), ..Rank::default() },
        event_type: "messages.edited".into(),
        content: Content { text: Some(text), json, ..Content::default() },
        ..Layer::default()
    }))
}

/// The secrets have gone from the whole body by now.
fn without_files(mut data: Value) -> String {
    remove(&mut data, "/message", &["base64"]);
    whatsapp::remove_media_urls(&mut data);
    data.to_string()
}
