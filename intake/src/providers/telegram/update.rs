//! Reading an Update.

use albumd_platform::identity::Scope;
use serde_json::Value;

use super::{attachments, kind, text};
use crate::{
    message::{Change, Content, Fact, Item, Layer, Place, Rank, Skip, Tier},
    providers::common::json::{Lenient, alias},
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
        "message" | "channel_post" | "business_message" | "guest_message" => Some(Tier::Original),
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
        let provider_id = match payload["message_id"].required_id("message_id")?.as_str() {
            "0" => format!("update:{}", update["update_id"].required_id("update_id")?),
            id => id.to_owned(),
        };
        Ok(Fact::new(scope.clone()?, provider_id, Change::Layer(layer(bot, update, kind, tier)?)))
    };
    Ok(vec![item(fact())])
}

pub(super) fn scope(bot: &str, kind: &str, payload: &Value) -> Result<Scope, Skip> {
    // A button press carries the message that the button is on.
    let message = if kind == "callback_query" { &payload["message"] } else { payload };
    let account = match message["business_connection_id"].id("business_connection_id")? {
        Some(connection) => format!("{bot}/{connection}"),
        None if kind == "guest_message" || message["guest_query_id"].non_empty_text().is_some() => {
            format!("{bot}/guest")
        }
        None => bot.to_owned(),
    };
    Ok(Scope { provider: PROVIDER.into(), account, conversation: message["chat"]["id"].required_id("chat.id")? })
}

fn layer(bot: &str, update: &Value, kind: &str, tier: Tier) -> Result<Layer, Skip> {
    let message = &update[kind];
    let time = |key: &str| message[key].unix_seconds();
    let (text, files) = (text::of(message), attachments::of(message));
    let content = Content {
        kind: Some(kind::of(message, !files.is_empty(), text.as_ref().is_some_and(|text| !text.is_empty()))),
        text,
        sent_at: time("date"),
        sender_id: sender(message)["id"].id("from.id")?,
        sender_name: name(sender(message))?,
        sender_aliases: alias(&sender(message)["username"], None),
        conversation_name: name(&message["chat"])?,
        conversation_type: message["chat"]["type"].id("chat.type")?,
        album: Place { id: message["media_group_id"].id("media_group_id")?, ..Place::default() },
        files: Some(files),
        json: message.to_string(),
        thread_id: thread_id(message)?,
        reply_to: quoted_id(message)?,
    };
    let is_from_the_owner =
        |from: &str| kind.ends_with("business_message") && message["chat"]["id"].text().as_deref() != Some(from);
    let event_number = update["update_id"].integer().unwrap_or_default();
    Ok(Layer {
        rank: Rank { tier, at: time("edit_date"), event_number, ..Rank::default() },
        whole: true,
        event_type: kind.into(),
        outbound: message["from"]["id"].text().is_some_and(|from| from == bot || is_from_the_owner(&from)),
        content,
        ..Layer::default()
    })
}

/// Outside a topic, `message_thread_id` only links a chain of replies.
fn thread_id(message: &Value) -> Result<Option<String>, Skip> {
    let direct = message["direct_messages_topic"]["topic_id"].id("direct_messages_topic.topic_id")?;
    match message["is_topic_message"].is_true() {
        true => Ok(message["message_thread_id"].id("message_thread_id")?.or(direct)),
        false => Ok(direct),
    }
}

/// A message in a topic that quotes nothing comes as a reply to the service message that opened the topic.
pub(super) fn quoted_id(message: &Value) -> Result<Option<String>, Skip> {
    let quoted = &message["reply_to_message"];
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
