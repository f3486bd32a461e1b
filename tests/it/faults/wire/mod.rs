//! Statements as each provider writes them. Plain formatting keeps an unoptimised harness ahead of a release build.

mod whatsapp;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::model::{Act, Key, Place, Source, Statement, file_bytes};

/// Telegram tells only a business bot about deletions.
pub(super) fn is_business(key: Key) -> bool {
    key.conversation % 2 == 1
}

/// `provider` is the URL of the server that has the files.
pub(super) fn body(statement: &Statement, provider: &str) -> String {
    match statement.key.source {
        Source::UnifyPort => unifyport(statement, provider),
        Source::Telegram => telegram(statement),
        Source::Line => line(statement),
        Source::Meta => whatsapp::meta(statement),
        Source::Twilio => whatsapp::twilio(statement, provider),
        Source::Evolution => whatsapp::evolution(statement),
        Source::Waha => whatsapp::waha(statement),
        Source::Generic => generic(statement, provider),
    }
}

/// A member that follows another, or nothing.
fn member(name: &str, json: Option<String>) -> String {
    json.map(|json| format!(r#","{name}":{json}"#)).unwrap_or_default()
}

fn text(statement: &Statement) -> String {
    member("text", statement.text().map(|text| format!(r#""{text}""#)))
}

/// Every other file comes inside its delivery, where a provider can do that.
fn inline_file(statement: &Statement) -> Option<String> {
    let name = statement.file_name().filter(|_| statement.key.number % 2 == 1)?;
    Some(format!(r#""{}""#, STANDARD.encode(file_bytes(&name))))
}

fn place(Place { album, index, total }: Place) -> String {
    let number = |name, number: Option<i64>| member(name, number.map(|number| number.to_string()));
    format!(r#"{{"id":"{album}"{}{}}}"#, number("index", index), number("total", total))
}

fn unifyport(statement: &Statement, provider: &str) -> String {
    let Statement { key: Key { conversation, number, .. }, act, event, .. } = statement;
    let file = |name| format!(r#"[{{"type":"image","id":"{name}","url":"{provider}/files/{name}"}}]"#);
    let files = member("attachments", statement.file_name().map(file));
    let album = member("album", statement.place.filter(|_| statement.shows()).map(place));
    let direction = if statement.outbound { "outbound" } else { "inbound" };
    let message = format!(r#"{{"id":"{number}","direction":"{direction}"{}{album}{files}}}"#, text(statement));
    let (kind, second, data) = match *act {
        Act::History => ("conversation.history", 59, format!(r#""messages":[{message}]"#)),
        Act::Original => ("message.received", 0, format!(r#""message":{message}"#)),
        Act::Edit(nth) => ("message.updated", nth, format!(r#""message":{message}"#)),
        Act::Header => unreachable!(),
        Act::Deletion => ("message.deleted", 0, format!(r#""message":{{"id":"{number}"}}"#)),
    };
    format!(
        r#"{{"id":"{number}-{act:?}-{event}","type":"{kind}","provider":"whatsapp","account_id":"shop",
        "occurred_at":"2026-03-01T09:00:{second:02}Z","data":{{"conversation":{{"id":"{conversation}"}},{data}}}}}"#
    )
}

pub(super) fn telegram(statement: &Statement) -> String {
    let Statement { key: key @ Key { conversation, number, .. }, act, event, .. } = statement;
    let (kind, connection) = match is_business(*key) {
        true => ("business_message", r#","business_connection_id":"shop""#),
        false => ("message", ""),
    };
    let chat = format!(r#""chat":{{"id":{conversation},"type":"private"}}{connection}"#);
    let (prefix, edit_date) = match *act {
        Act::Deletion => {
            return format!(
                r#"{{"update_id":{event},"deleted_business_messages":{{{chat},"message_ids":[{number}]}}}}"#
            );
        }
        Act::Edit(nth) => ("edited_", member("edit_date", Some((1_772_355_600 + nth).to_string()))),
        _ => ("", String::new()),
    };
    let photo = member("photo", statement.file_name().map(|name| format!(r#"[{{"file_id":"{name}"}}]"#)));
    let album = member("media_group_id", statement.place.map(|place| format!(r#""{}""#, place.album)));
    let thread = member("message_thread_id", statement.thread.map(|id| format!(r#"{id},"is_topic_message":true"#)));
    let copy = |number| {
        let text = text(&Statement { key: Key { number, ..*key }, act: Act::Original, has_text: true, ..*statement });
        format!(r#"{{"message_id":{number},"date":1772355600,{chat}{text}}}"#)
    };
    let quote = member("reply_to_message", statement.quotes.map(copy));
    format!(
        r#"{{"update_id":{event},"{prefix}{kind}":{{"message_id":{number},"date":1772355600,
        "from":{{"id":{conversation}}},{chat}{edit_date}{}{album}{photo}{thread}{quote}}}}}"#,
        text(statement)
    )
}

fn line(statement: &Statement) -> String {
    let Statement { key: Key { conversation, number, .. }, act, event, .. } = statement;
    let mode = if *act == Act::History { "standby" } else { "active" };
    let what = match act {
        Act::Deletion => format!(r#""type":"unsend","unsend":{{"messageId":"{number}"}}"#),
        _ => {
            let (kind, set) =
                (statement.file.map_or("text", |_| "image"), member("imageSet", statement.place.map(place)));
            format!(r#""type":"message","message":{{"id":"{number}","type":"{kind}"{}{set}}}"#, text(statement))
        }
    };
    format!(
        r#"{{"destination":"shop","events":[{{"webhookEventId":"{number}-{act:?}-{event}","mode":"{mode}",
        "timestamp":1772355600000,"source":{{"type":"user","userId":"{conversation}"}},{what}}}]}}"#
    )
}

fn generic(statement: &Statement, provider: &str) -> String {
    let Statement { key: Key { conversation, number, .. }, act, event, .. } = statement;
    let (kind, second) = match *act {
        Act::History => ("history", 59),
        Act::Original => ("received", 0),
        Act::Edit(nth) => ("edited", nth),
        Act::Deletion => ("deleted", 0),
        Act::Header => unreachable!(),
    };
    let by_url = statement.file_name().map(|name| format!(r#"[{{"url":"{provider}/files/{name}"}}]"#));
    let files = member("attachments", inline_file(statement).map(|data| format!(r#"[{{"data":{data}}}]"#)).or(by_url));
    let thread = member("thread_id", statement.thread.map(|id| id.to_string()));
    let direction = if statement.outbound { "outbound" } else { "inbound" };
    format!(
        r#"{{"type":"message.{kind}","timestamp":"2026-03-01T09:00:{second:02}Z","event":{event},"data":{{"account_id":"shop",
        "conversation_id":{conversation},"message_id":{number},"direction":"{direction}"{}{}{thread}{files}}}}}"#,
        text(statement),
        member("album", statement.place.map(place))
    )
}
