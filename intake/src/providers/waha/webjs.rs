//! What a message of WEBJS says. That engine has WhatsApp Web's flat members in `_data`, and not WhatsApp's structure.

use serde_json::Value;

use crate::{
    message::{Choice, Content, File, Location, MessageKind},
    providers::common::{
        details::{self, elements},
        json::{Lenient, remove},
        whatsapp::words_of_card,
    },
};

/// The types that mark what is no message.
const NO_MESSAGE: &[&str] = &[
    "broadcast_notification",
    "call_log",
    "ciphertext",
    "debug",
    "e2e_notification",
    "event_response",
    "gp2",
    "group_notification",
    "keep_in_chat",
    "notification",
    "notification_template",
    "pin_message",
    "poll_update",
    "protocol",
    "reaction",
    "revoked",
];

const FILES: [&str; 5] = ["image", "video", "audio", "document", "sticker"];

fn type_of(data: &Value) -> &str {
    data["type"].as_str().unwrap_or_default()
}

/// What it is, if it is no message.
pub(super) fn other_event(data: &Value) -> Option<&str> {
    Some(type_of(data)).filter(|name| NO_MESSAGE.contains(name))
}

pub(super) fn file(data: &Value) -> File {
    File {
        kind: Some(type_of(data)).filter(|name| FILES.contains(name)).map(Into::into),
        width: data["width"].positive(),
        height: data["height"].positive(),
        ..File::default()
    }
}

/// Removes `body` where it is a preview in Base64: that of a file, or the map of a place.
pub(super) fn remove_previews(message: &mut Value) {
    let data = &message["_data"];
    let is_place = type_of(data) == "location";
    if is_place || FILES.contains(&type_of(data)) || data["mimetype"].is_string() {
        remove(message, "/_data", &["body"]);
    }
    if is_place {
        remove(message, "", &["body"]);
    }
}

/// Its words, its kind and its typed fields.
pub(super) fn content(message: &Value) -> Content {
    let data = &message["_data"];
    let (body, choice) = (message["body"].non_empty_text(), choice(message));
    let has_buttons = !elements(&data["dynamicReplyButtons"]).is_empty();
    // The title and the description of a plain message are those of a link's preview.
    let is_plain = !has_buttons && matches!(type_of(data), "" | "chat" | "unknown");
    let text = match (type_of(data), &choice) {
        (_, Some(choice)) => Some(details::words_of_choice(choice, &description(message, choice))),
        ("location", _) => data["comment"].non_empty_text(),
        ("vcard" | "multi_vcard", _) => None,
        (name, _) if is_plain || (FILES.contains(&name) && !has_buttons) => body,
        _ => with_card(body, if data["list"].is_object() { &data["list"] } else { data }),
    };
    let kind = if is_plain { MessageKind::of_content(false, text.is_some()) } else { MessageKind::Other };
    Content { text, kind: Some(kind), choice, location: location(data), ..Content::default() }
}

/// The vCard texts in it.
pub(super) fn vcards(message: &Value) -> Vec<&Value> {
    match type_of(&message["_data"]) {
        "vcard" => vec![&message["body"]],
        _ => elements(&message["_data"]["vcardList"]).iter().map(|card| &card["vcard"]).collect(),
    }
}

/// The body usually repeats one part of its card.
fn with_card(body: Option<String>, card: &Value) -> Option<String> {
    match (body, words_of_card(card)) {
        (Some(body), Some(words)) if !words.contains(&body) => Some(format!("{body}\n{words}")),
        (body, words) => words.or(body),
    }
}

fn choice(message: &Value) -> Option<Choice> {
    let (data, row) = (&message["_data"], &message["_data"]["listResponse"]);
    let ids = [&data["selectedButtonId"], &data["selectedId"], &row["singleSelectReply"]["selectedRowId"]];
    let id = ids.into_iter().find(|id| id.non_empty_text().is_some())?;
    details::choice(id, if row["title"].is_string() { &row["title"] } else { &message["body"] })
}

/// The description of the row that was picked in a list. The body has it on the lines below the title.
fn description(message: &Value, choice: &Choice) -> Value {
    let in_body = || message["body"].as_str()?.strip_prefix(&choice.title)?.strip_prefix('\n');
    message["_data"]["listResponse"]["description"].as_str().or_else(in_body).into()
}

/// `loc` has the place's name, and its address on the next line.
fn location(data: &Value) -> Option<Location> {
    let label = data["loc"].as_str().unwrap_or_default();
    let (name, address) = label.split_once('\n').unwrap_or((label, ""));
    details::location([&data["lat"], &data["lng"]], &name.into(), &address.into())
}
