//! Reading the events of a request.

use albumd_platform::identity::Scope;
use serde_json::Value;

use crate::{
    message::{Change, Content, Fact, File, Item, Layer, Link, MessageKind, Place, Rank, Skip, Tier},
    providers::common::json::{Lenient, remove},
};

const PROVIDER: &str = "line-bot";
const REPLY_TOKEN: &str = "replyToken";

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
    let (provider_id, change) = match event["type"].required_id("type")?.as_str() {
        "unsend" => (event["unsend"]["messageId"].required_id("unsend.messageId")?, Change::Deletion),
        kind @ ("message" | "messageEdited") => {
            let id = event["message"]["id"].required_id("message.id")?;
            let layer = layer(event, id.clone())?;
            (id, Change::Layer(if kind == "message" { layer } else { as_edit(layer) }))
        }
        other => return Err(Skip::ignored(other)),
    };
    Ok(Fact::new(scope(bot, event)?, provider_id, change))
}

fn layer(event: &Value, message_id: String) -> Result<Layer, Skip> {
    let (message, set) = (&event["message"], &event["message"]["imageSet"]);
    let at = event["timestamp"].unix_millis();

    let mut json = message.clone();
    remove(&mut json, "/contentProvider", &["originalContentUrl", "previewImageUrl"]);
    // LINE keeps the reply token beside the message, and a worker needs it to answer.
    if let Some(token) = event.get(REPLY_TOKEN) {
        json[REPLY_TOKEN] = token.clone();
    }
    let content = Content {
        text: message["text"].text(),
        sent_at: at,
        sender_id: event["source"]["userId"].id("source.userId")?,
        conversation_type: event["source"]["type"].id("source.type")?,
        album: Place {
            id: set["id"].id("imageSet.id")?,
            index: set["index"].integer(),
            total: set["total"].positive(),
        },
        files: Some(Vec::from_iter(file(message, message_id))),
        json: json.to_string(),
        reply_to: message["quotedMessageId"].id("message.quotedMessageId")?,
        kind: Some(kind(message)),
        ..Content::default()
    };
    // In standby another channel answers the chat, so the message must make no job.
    let tier = if event["mode"] == "standby" { Tier::History } else { Tier::Original };
    let event_id = event["webhookEventId"].id("webhookEventId")?.unwrap_or_default();
    let rank = Rank { tier, at, event_id, ..Rank::default() };
    Ok(Layer { rank, event_type: "message".into(), content, ..Layer::default() })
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
