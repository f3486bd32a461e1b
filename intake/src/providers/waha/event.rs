//! Reading an event.

use serde_json::{Value, json};

use super::{engine::EngineData, files::FileName};
use crate::{
    message::{Author, Change, Content, File, Item, Layer, Link, MessageKind, Party, Rank, SendStatus, Skip, Tier},
    providers::common::{
        json::{Lenient, remove},
        whatsapp::{self, Jid},
    },
};

const PROVIDER: &str = "waha";
const PHONE_HOST: &str = "c.us";

/// The events that are about messages.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Message,
    Edit,
    Deletion,
}

impl Event {
    pub(super) fn of(event: &Value) -> Result<Self, Skip> {
        match event["event"].keyword("event")?.as_str() {
            "message" | "message.any" => Ok(Self::Message),
            "message.edited" => Ok(Self::Edit),
            "message.revoked" => Ok(Self::Deletion),
            other => Err(Skip::ignored(other)),
        }
    }
}

/// The parts of `<fromMe>_<chat>_<raw id>`, which in a group or a broadcast list is followed by `_<participant>`.
pub(super) fn split_id(id: &str) -> Option<(&str, &str, Option<&str>)> {
    let (chat, rest) = id.strip_prefix("true_").or_else(|| id.strip_prefix("false_"))?.split_once('_')?;
    let (raw, participant) = rest.rsplit_once('_').filter(|(_, participant)| participant.contains('@')).unzip();
    let raw = raw.unwrap_or(rest);
    Some((chat, raw, participant)).filter(|_| !chat.is_empty() && !raw.is_empty())
}

/// The raw id in a member that may have either form.
pub(super) fn raw_id(id: &Value, path: &str) -> Result<Option<String>, Skip> {
    Ok(id.id(path)?.map(|id| split_id(&id).map_or(id.as_str(), |(_, raw, _)| raw).to_owned()))
}

pub(super) fn item(event: &Value) -> Result<Item, Skip> {
    let (session, payload) = (event["session"].required_id("session")?, &event["payload"]);
    let kind = match Event::of(event) {
        Ok(kind) => kind,
        Err(skip) => return receipt(event).or_else(|| with_addresses(event, &skip)).ok_or(skip),
    };
    let message = match kind {
        Event::Deletion => &payload[if payload["after"].is_object() { "after" } else { "before" }],
        _ => payload,
    };
    // `from` and `to` mean different things in each engine, so the chat comes from the id.
    let full_id = message["id"].required_id("payload.id")?;
    let (raw_chat, own_id, participant) =
        split_id(&full_id).ok_or_else(|| Skip::unreadable("payload.id is not fromMe_chat_id"))?;
    let (engine, (chat, sender)) = (EngineData::of(message), chat_and_sender(event, message, raw_chat, participant)?);

    let target = |name| raw_id(&payload[name], name)?.ok_or_else(|| Skip::unreadable(format!("{name} is missing")));
    let read = || match kind {
        Event::Deletion => Ok((target("revokedMessageId")?, Change::Deletion)),
        Event::Edit => Ok((target("editedMessageId")?, edit(event, &engine)?)),
        Event::Message => {
            let link = |url| FileName::of(url, &session, raw_chat, &full_id);
            Ok((own_id.to_owned(), version(event, &engine, &chat, sender.as_ref(), link)?))
        }
    };
    let scope = chat.scope(PROVIDER, &session);
    let fact = read().and_then(|(id, change)| chat.fact(scope.clone(), sender.as_ref(), id, change));
    Ok(chat.item(scope, sender, fact))
}

/// The item of an event that says how far a message of the account's has got.
pub(super) fn receipt(event: &Value) -> Option<Item> {
    let payload = &event["payload"];
    let is_ours = event["event"].keyword("").ok()? == "message.ack" && is_outbound(payload);
    // 0 says only that the message waits in the engine.
    let status = match payload["ack"].integer().filter(|_| is_ours)? {
        -1 => SendStatus::Failed("WhatsApp reports an error".into()),
        1 => SendStatus::Accepted,
        2 => SendStatus::Delivered,
        3 | 4 => SendStatus::Read,
        _ => return None,
    };
    let full_id = payload["id"].id("").ok()??;
    let (raw_chat, id, participant) = split_id(&full_id)?;
    let (chat, own) = chat_and_sender(event, payload, raw_chat, participant).ok()?;
    Some(chat.receipt(chat.scope(PROVIDER, &event["session"].id("").ok()??), own, id.into(), status))
}

/// The item of an event that is about no message, such as a reaction, if it has both of a person's addresses.
pub(super) fn with_addresses(event: &Value, skip: &Skip) -> Option<Item> {
    let (session, payload) = (event["session"].id("session").ok()??, &event["payload"]);
    let full_id = payload["id"].id("payload.id").ok()??;
    let (raw_chat, _, participant) = split_id(&full_id)?;
    let (chat, sender) = chat_and_sender(event, payload, raw_chat, participant).ok()?;
    let item = chat.item(chat.scope(PROVIDER, &session), sender, Err(skip.clone()));
    item.party.is_some().then_some(item)
}

/// `raw_chat` and `participant` are the parts of the message's id.
fn chat_and_sender(
    event: &Value,
    message: &Value,
    raw_chat: &str,
    participant: Option<&str>,
) -> Result<(Jid, Option<Jid>), Skip> {
    let (engine, outbound) = (EngineData::of(message), is_outbound(message));
    let member = message["participant"].id("participant")?.or(participant.map(Into::into));
    let member = member.map(|member| Jid::preferring_phone(member, engine.other_sender_address(), PHONE_HOST));
    let chat = match &member {
        Some(member) if !outbound && whatsapp::is_broadcast_list(raw_chat) => member.clone(),
        _ => Jid::preferring_phone(raw_chat.into(), engine.other_chat_address(outbound), PHONE_HOST),
    };
    let sender = match (outbound, chat.is_person()) {
        (true, _) => event["me"]["id"].id("me.id")?.map(|own| Jid::preferring_phone(own, None, PHONE_HOST)),
        (false, true) => Some(chat.clone()),
        (false, false) => member,
    };
    Ok((chat, sender))
}

/// The addresses of the sender of a stored message. Its id may have their LID where `sender_id` has their number.
pub(in crate::providers) fn stored_party(content: &Content) -> Option<Party> {
    let message = content.json.parse::<Value>().ok().filter(|message| !is_outbound(message))?;
    let (chat, _, participant) = split_id(message["id"].as_str()?)?;
    let given = [Some(chat), message["participant"].as_str(), participant].into_iter().flatten();
    let mut senders = given.map(|given| Jid::preferring_phone(given.into(), content.sender_id.clone(), PHONE_HOST));
    senders.find(Jid::is_person).map(|sender| sender.party())
}

fn is_outbound(message: &Value) -> bool {
    match &message["fromMe"] {
        Value::Null => message["id"].as_str().is_some_and(|id| id.starts_with("true_")),
        given => given.is_true(),
    }
}

fn version(
    event: &Value,
    engine: &EngineData<'_>,
    chat: &Jid,
    sender: Option<&Jid>,
    link_of: impl FnOnce(String) -> Link,
) -> Result<Change, Skip> {
    let (message, media) = (&event["payload"], &event["payload"]["media"]);
    let said = engine.content();
    let has_file = message["hasMedia"].is_true() || media["url"].non_empty_text().is_some() || engine.has_file();
    let is_empty = engine.is_empty() && said.text.is_none() && !has_file;
    if let Some(other) = engine.other_event().or(is_empty.then_some("a message with no content")) {
        return Err(Skip::ignored(other));
    }
    if let Some(header) = engine.header() {
        return Ok(header);
    }

    let file = has_file.then(|| {
        let known = engine.file();
        let mime_type = media["mimetype"].non_empty_text().or(known.mime_type);
        File {
            kind: known.kind.or_else(|| Some(File::kind_of(mime_type.as_deref()))),
            mime_type,
            name: media["filename"].non_empty_text().or(known.name),
            link: media["url"].non_empty_text().map(link_of),
            ..known
        }
    });
    let mut json = message.clone();
    whatsapp::remove_media_urls(&mut json);
    remove(&mut json, "/media", &["url", "error"]);
    let sender_id = sender.map(|sender| sender.address.clone());
    let rank = whatsapp::rank(Tier::Original, sender_id.as_deref());
    let content = Content {
        kind: if has_file { Some(MessageKind::Media) } else { said.kind },
        sent_at: message["timestamp"].unix_seconds(),
        sender_id,
        sender_aliases: sender.and_then(Jid::aliases),
        sender_name: engine.sender_name()?,
        conversation_type: chat.conversation_type(),
        album: engine.place()?,
        files: file.map(|file| vec![file]),
        json: json.to_string(),
        reply_to: raw_id(&message["replyTo"]["id"], "replyTo.id")?.or(engine.quoted_id()?),
        author: match message["source"].as_str() {
            Some("api") => Some(Author::Bot),
            Some("app") if is_outbound(message) => Some(Author::BusinessApp),
            _ => None,
        },
        ..said
    };
    Ok(Change::Layer(Layer {
        rank,
        event_type: event["event"].text().unwrap_or_default(),
        outbound: is_outbound(message),
        content,
        ..Layer::default()
    }))
}

/// An edit changes only the text.
fn edit(event: &Value, engine: &EngineData<'_>) -> Result<Change, Skip> {
    let may_be_encrypted = event["engine"] == "NOWEB" || engine.other_event() == Some("secretEncryptedMessage");
    let Some(text) = event["payload"]["body"].text().filter(|text| !(text.is_empty() && may_be_encrypted)) else {
        return Err(Skip::ignored("an edit that WAHA could not decrypt"));
    };
    let event_id = event["id"].id("id")?.unwrap_or_default();
    let content = Content { json: json!({ "body": text }).to_string(), text: Some(text), ..Content::default() };
    Ok(Change::Layer(Layer {
        rank: Rank { tier: Tier::Edit, at: event["timestamp"].unix_millis(), event_id, ..Rank::default() },
        event_type: "message.edited".into(),
        content,
        ..Layer::default()
    }))
}
