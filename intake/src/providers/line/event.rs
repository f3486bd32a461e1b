//! Reading the events of a request.

use albumd_platform::identity::Scope;
use serde_json::Value;

use crate::{
    message::{Change, Content, Fact, File, Item, Layer, Link, MessageKind, Place, Rank, Skip, Tier},
    providers::common::{
        details,
        json::{Lenient, remove},
    },
};

const PROVIDER: &str = "line-bot";
pub(super) const REPLY_TOKEN: &str = "replyToken";

pub(super) fn items(payload: &Value) -> Result<Vec<Item>, Skip> {
    let bot = payload["destination"].required_id("destination")?;
    let item = |event: &Value| {
        let sender_id = event["source"]["userId"].id("source.userId").ok().flatten();
        Item::new(scope(&bot, event).ok(), sender_id, fact(&bot, event))
    };
    Ok(Item::list("/events", payload["events"].items("events")?.iter().map(item)))
}

fn scope(bot: &str, event: &Value) -> Result<Scope, Skip> {
    let source = &event["source"];
    let conversation = match source["type"].as_str() {
        Some("group") => source["groupId"].required_id("source.groupId"),
        Some("room") => source["roomId"].required_id("source.roomId"),
        _ => source["userId"].required_id("source.userId"),
    };
    Ok(Scope { provider: PROVIDER.into(), account: bot.into(), conversation: conversation? })
}

fn fact(bot: &str, event: &Value) -> Result<Fact, Skip> {
    let (provider_id, change) = match event["type"].keyword("type")?.as_str() {
        "unsend" => (event["unsend"]["messageId"].required_id("unsend.messageId")?, Change::Deletion),
        kind @ ("message" | "messageedited") => {
            let id = event["message"]["id"].required_id("message.id")?;
            let layer = layer(event, "message", message_content(&event["message"], id.clone())?)?;
            (id, Change::Layer(if kind == "message" { layer } else { as_edit(layer) }))
        }
        "postback" => {
            let id = format!("postback:{}", event["webhookEventId"].required_id("webhookEventId")?);
            (id, Change::Layer(layer(event, "postback", postback_content(&event["postback"]))?))
        }
        other => return Err(Skip::ignored(other)),
    };
    Ok(Fact::new(scope(bot, event)?, provider_id, change))
}

/// `name` is the member of the event from which `said` was read.
fn layer(event: &Value, name: &str, said: Content) -> Result<Layer, Skip> {
    let at = event["timestamp"].unix_millis();
    let mut json = Value::from(event[name].as_object().cloned().unwrap_or_default());
    remove(&mut json, "/contentProvider", &["originalContentUrl", "previewImageUrl"]);
    // LINE keeps the reply token beside the message, and a worker needs it to answer.
    if let Some(token) = event.get(REPLY_TOKEN) {
        json[REPLY_TOKEN] = token.clone();
    }
    let content = Content {
        sent_at: at,
        sender_id: event["source"]["userId"].id("source.userId")?,
        conversation_type: event["source"]["type"].id("source.type")?,
        json: json.to_string(),
        ..said
    };
    // In standby another channel answers the chat, so the message must make no job.
    let tier = if event["mode"] == "standby" { Tier::Standby } else { Tier::Original };
    let event_id = event["webhookEventId"].id("webhookEventId")?.unwrap_or_default();
    let rank = Rank { tier, at, event_id, ..Rank::default() };
    Ok(Layer { rank, event_type: name.into(), content, ..Layer::default() })
}

fn message_content(message: &Value, message_id: String) -> Result<Content, Skip> {
    let set = &message["imageSet"];
    Ok(Content {
        text: message["text"].text(),
        album: Place {
            id: set["id"].id("imageSet.id")?,
            index: set["index"].integer(),
            total: set["total"].positive(),
        },
        files: Some(Vec::from_iter(file(message, message_id))),
        reply_to: message["quotedMessageId"].id("message.quotedMessageId")?,
        kind: Some(kind(message)),
        location: details::location(
            [&message["latitude"], &message["longitude"]],
            &message["title"],
            &message["address"],
        ),
        ..Content::default()
    })
}

/// LINE does not repeat a button's label, so only a date or a time that was picked gives a title.
fn postback_content(postback: &Value) -> Content {
    let params = &postback["params"];
    let picked = ["datetime", "date", "time"].iter().find_map(|name| params.get(name)).unwrap_or(&Value::Null);
    // A switch between the tabs of a menu asks for nothing.
    let kind = if params["newRichMenuAliasId"].is_null() { MessageKind::Other } else { MessageKind::Notice };
    Content {
        text: picked.text(),
        kind: Some(kind),
        choice: details::choice(&postback["data"], picked),
        ..Content::default()
    }
}

/// An edit holds the whole message again. Its time is that of the edit, and the original's reply token still counts.
fn as_edit(layer: Layer) -> Layer {
    Layer {
        rank: Rank { tier: Tier::Edit, ..layer.rank },
        whole: true,
        event_type: "messageEdited".into(),
        content: Content { sent_at: None, ..layer.content },
        inherits: vec![REPLY_TOKEN.into()],
        ..layer
    }
}

fn kind(message: &Value) -> MessageKind {
    match message["type"].as_str() {
        Some("text") => MessageKind::Text,
        Some("image" | "video" | "audio" | "file") => MessageKind::Media,
        Some(_) => MessageKind::Other,
        None => MessageKind::Unsupported,
    }
}

fn file(message: &Value, message_id: String) -> Option<File> {
    let kind = match message["type"].as_str()? {
        "file" => "document",
        kind @ ("image" | "video" | "audio") => kind,
        _ => return None,
    };
    let provider = &message["contentProvider"];
    let link = match provider["type"].as_str() {
        Some("external") => provider["originalContentUrl"].non_empty_text().map(Link::Url),
        _ => Some(Link::Api(message_id)),
    };
    let (name, size) = (message["fileName"].non_empty_text(), message["fileSize"].positive());
    Some(File { kind: Some(kind.into()), name, size, link, ..File::default() })
}
