//! Reading an Update.

use albumd_platform::identity::Scope;
use serde_json::Value;

use super::{
    attachments, kind,
    press::{self, PRESS},
    text,
};
use crate::{
    message::{Author, Change, Contact, Content, Fact, Item, Layer, Location, MessageKind, Place, Rank, Skip, Tier},
    providers::common::{
        details,
        json::{Lenient, alias},
    },
};

pub(super) const PROVIDER: &str = "telegram-bot";

/// An update's one payload, and the name of its kind.
pub(super) fn payload(update: &Value) -> Option<(&str, &Value)> {
    let members = update.as_object()?.iter().filter(|(_, value)| value.is_object());
    // A gateway in between may have added members of its own, so a kind that albumd knows is preferred.
    let (kind, value) = members.min_by_key(|(kind, _)| tier(kind).is_none() && *kind != DELETION)?;
    Some((kind, value))
}

pub(super) const DELETION: &str = "deleted_business_messages";

fn tier(kind: &str) -> Option<Tier> {
    match kind {
        "message" | "channel_post" | "business_message" | "guest_message" | PRESS => Some(Tier::Original),
        "edited_message" | "edited_channel_post" | "edited_business_message" => Some(Tier::Edit),
        _ => None,
    }
}

pub(super) fn is_album_member(update: &Value) -> bool {
    payload(update)
        .is_some_and(|(kind, message)| tier(kind).is_some() && message["media_group_id"].non_empty_text().is_some())
}

pub(super) fn items(bot: &str, update: &Value) -> Result<Vec<Item>, Skip> {
    let Some((kind, payload)) = payload(update) else {
        update["update_id"].required_id("update_id")?;
        return Err(Skip::ignored("an update with no payload"));
    };
    let scope = scope(bot, kind, payload);
    let item = |fact| Item::new(scope.clone().ok(), sender(payload)["id"].id("from.id").ok().flatten(), fact);
    if kind == DELETION {
        let deletion = |id: &Value| Ok(Fact::new(scope.clone()?, id.required_id("message_ids")?, Change::Deletion));
        let items = payload["message_ids"].items("message_ids")?.iter().map(deletion).map(item);
        return Ok(Item::list(&format!("/{DELETION}/message_ids"), items));
    }
    let fact = || {
        let Some(tier) = tier(kind) else {
            update["update_id"].required_id("update_id")?;
            return Err(Skip::ignored(kind.chars().take(64).collect::<String>()));
        };
        if kind == PRESS {
            let provider_id = format!("press:{}", payload["id"].required_id("callback_query.id")?);
            return Ok(Fact::new(scope.clone()?, provider_id, Change::Layer(press_layer(payload)?)));
        }
        let provider_id = match payload["message_id"].required_id("message_id")?.as_str() {
            "0" => format!("update:{}", update["update_id"].required_id("update_id")?),
            id => id.to_owned(),
        };
        let fact = Fact::new(scope.clone()?, provider_id, Change::Layer(layer(bot, update, kind, tier)?));
        Ok(Fact { copy_of: copied_post(bot, payload), ..fact })
    };
    Ok(vec![item(fact())])
}

pub(super) fn scope(bot: &str, kind: &str, payload: &Value) -> Result<Scope, Skip> {
    let message = in_chat(payload);
    let account = match message["business_connection_id"].id("business_connection_id")? {
        Some(connection) => format!("{bot}/{connection}"),
        None if kind == "guest_message" || message["guest_query_id"].non_empty_text().is_some() => {
            format!("{bot}/guest")
        }
        None => bot.to_owned(),
    };
    // A button under a message that was sent in inline mode is in no chat of the bot's, so the user's own is taken.
    let chat = if kind == PRESS && message["chat"].is_null() { &payload["from"] } else { &message["chat"] };
    Ok(Scope { provider: PROVIDER.into(), account, conversation: chat["id"].required_id("chat.id")? })
}

/// The message that says where a payload is from. A button press carries the one that the button is under.
pub(super) fn in_chat(payload: &Value) -> &Value {
    Some(&payload["message"]).filter(|message| message.is_object()).unwrap_or(payload)
}

/// The channel post that Telegram has copied into the channel's linked group.
fn copied_post(bot: &str, message: &Value) -> Option<(Scope, String)> {
    let origin = Some(&message["forward_origin"]).filter(|_| message["is_automatic_forward"].is_true())?;
    Some((scope(bot, "channel_post", origin).ok()?, origin["message_id"].non_empty_text()?))
}

/// Who a message or a button press is from, where it belongs, and what it quotes.
fn envelope(payload: &Value) -> Result<Content, Skip> {
    let (from, message) = (sender(payload), in_chat(payload));
    Ok(Content {
        sender_id: from["id"].id("from.id")?,
        sender_name: name(from)?,
        sender_aliases: alias(&from["username"], None),
        conversation_name: name(&message["chat"])?,
        conversation_type: message["chat"]["type"].id("chat.type")?,
        json: payload.to_string(),
        thread_id: thread_id(message)?,
        reply_to: quoted_id(payload)?,
        ..Content::default()
    })
}

fn press_layer(press: &Value) -> Result<Layer, Skip> {
    let choice = press::choice(press);
    let text = Some(choice.title.clone());
    let content = Content { kind: Some(MessageKind::Other), text, choice: Some(choice), ..envelope(press)? };
    Ok(Layer { whole: true, event_type: PRESS.into(), content, ..Layer::default() })
}

fn layer(bot: &str, update: &Value, kind: &str, tier: Tier) -> Result<Layer, Skip> {
    let message = &update[kind];
    let time = |key: &str| message[key].unix_seconds();
    let (text, files) = (text::of(message), attachments::of(message));
    let from = message["from"]["id"].text();
    let is_in_owners_name =
        kind.ends_with("business_message") && from.is_some() && from != message["chat"]["id"].text();
    // A greeting or an away message goes out in the owner's name while nobody is there.
    let is_automatic = message["sender_business_bot"].is_object() || message["is_from_offline"].is_true();
    let author = match from.as_deref() == Some(bot) {
        true => Some(Author::Bot),
        false => is_in_owners_name.then_some(if is_automatic { Author::Bot } else { Author::Staff }),
    };
    let content = Content {
        kind: Some(kind::of(message, !files.is_empty(), text.as_ref().is_some_and(|text| !text.is_empty()))),
        text,
        sent_at: time("date"),
        album: Place { id: message["media_group_id"].id("media_group_id")?, ..Place::default() },
        files: Some(files),
        author,
        location: location(message),
        contacts: contact(&message["contact"])?.map(|contact| vec![contact]),
        ..envelope(message)?
    };
    let event_number = update["update_id"].integer().unwrap_or_default();
    Ok(Layer {
        rank: Rank { tier, at: time("edit_date"), event_number, ..Rank::default() },
        whole: true,
        event_type: kind.into(),
        outbound: author.is_some(),
        content,
        ..Layer::default()
    })
}

fn location(message: &Value) -> Option<Location> {
    let venue = &message["venue"];
    [&venue["location"], &message["location"]].into_iter().find_map(|place| {
        details::location([&place["latitude"], &place["longitude"]], &venue["title"], &venue["address"])
    })
}

/// A card has one number of its own, and may have more in its vCard.
fn contact(card: &Value) -> Result<Option<Contact>, Skip> {
    let Some(mut contact) = details::contact(name(card)?, [&card["phone_number"]]) else { return Ok(None) };
    let digits = |number: &str| number.replace(|character: char| !character.is_ascii_digit(), "");
    let own = digits(&card["phone_number"].text().unwrap_or_default());
    let listed = Contact::from_vcards(card["vcard"].as_str().unwrap_or_default());
    contact.phone_numbers.extend(listed.into_iter().flat_map(|card| card.phone_numbers).filter(|it| digits(it) != own));
    Ok(Some(contact))
}

/// Outside a topic, `message_thread_id` only links a chain of replies.
fn thread_id(message: &Value) -> Result<Option<String>, Skip> {
    let direct = message["direct_messages_topic"]["topic_id"].id("direct_messages_topic.topic_id")?;
    match message["is_topic_message"].is_true() {
        true => Ok(message["message_thread_id"].id("message_thread_id")?.or(direct)),
        false => Ok(direct),
    }
}

/// A button press quotes the message that had the button.
///
/// A message in a topic that quotes nothing comes as a reply to the service message that opened the topic.
pub(super) fn quoted_id(message: &Value) -> Result<Option<String>, Skip> {
    let quoted = message.get("message").filter(|offer| offer.is_object()).unwrap_or(&message["reply_to_message"]);
    let id = quoted["message_id"].id("reply_to_message.message_id")?;
    Ok(id.filter(|id| id != "0" && !quoted["forum_topic_created"].is_object()))
}

/// Who an update of any kind is from. When a chat speaks, reacts or votes, the user beside it is only a stand-in.
pub(super) fn sender(payload: &Value) -> &Value {
    let parties = ["sender_chat", "actor_chat", "voter_chat", "from", "user"].map(|name| &payload[name]);
    parties.into_iter().find(|party| party.is_object()).unwrap_or(&Value::Null)
}

/// The name of a user or a chat.
pub(super) fn name(party: &Value) -> Result<Option<String>, Skip> {
    let mut parts = Vec::new();
    for key in ["title", "first_name", "last_name"] {
        parts.extend(party[key].name(key)?.filter(|part| !part.is_empty()));
    }
    Ok((!parts.is_empty()).then(|| parts.join(" ")))
}
