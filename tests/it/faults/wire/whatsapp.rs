//! Statements as the four routes to WhatsApp write them.

use serde_json::{Value, json};

use super::{Act, Key, Statement, inline_file};
use crate::support::{payloads::With, sources};

const START: u32 = 1_772_355_600;

pub(super) fn meta(statement: &Statement) -> String {
    let Statement { key: Key { conversation, number, .. }, act, outbound, event, .. } = *statement;
    let content = match statement.file_name() {
        Some(name) => json!({ "type": "image", "image": { "id": name, "caption": statement.text() } }),
        None => json!({ "type": "text", "text": { "body": statement.text() } }),
    };
    let message = match act {
        Act::Edit(nth) => {
            json!({ "type": "edit", "timestamp": START + nth, "edit": { "original_message_id": number, "message": content } })
        }
        Act::Deletion => json!({ "type": "revoke", "revoke": { "original_message_id": number } }),
        _ => content.with("id", number),
    };
    let (field, list, party) = match outbound {
        true => ("smb_message_echoes", "message_echoes", "to"),
        false => ("messages", "messages", "from"),
    };
    let value = json!({ list: [message.with(party, conversation)], "event": event });
    sources::meta_change(if act == Act::History { "history" } else { field }, value).to_string()
}

pub(super) fn twilio(statement: &Statement, provider: &str) -> String {
    let Statement { key: Key { conversation, number, .. }, event, .. } = statement;
    let file = statement.file_name().map(|name| format!("&MediaUrl0={provider}/files/{name}")).unwrap_or_default();
    let text = statement.text().unwrap_or_default().replace(' ', "+");
    format!("MessageSid={number}&To=shop&From={conversation}&Body={text}{file}&Event={event}")
}

/// The raw id, and the message in WhatsApp's own structure. An album's id must be unique in its account.
fn structure(statement: &Statement) -> (String, Value) {
    let Statement { key: Key { conversation, number, .. }, place, .. } = *statement;
    let content = match statement.file {
        Some(_) => json!({ "imageMessage": { "caption": statement.text() } }),
        None => json!({ "conversation": statement.text() }),
    };
    let Some(place) = place else { return (number.to_string(), content) };
    let album = format!("{conversation}x{}", place.album);
    if statement.act == Act::Header {
        return (album, json!({ "albumMessage": { "expectedImageCount": place.total } }));
    }
    let association = json!({ "associationType": 1, "messageIndex": place.index, "parentMessageKey": { "id": album } });
    (number.to_string(), content.with("messageContextInfo.messageAssociation", association))
}

pub(super) fn evolution(statement: &Statement) -> String {
    let (id, mut message) = structure(statement);
    // History knows the same person by LID.
    let host = if statement.act == Act::History { "lid" } else { "s.whatsapp.net" };
    let key = json!({ "id": id, "remoteJid": format!("{}@{host}", statement.key.conversation), "fromMe": statement.outbound });
    if let Some(file) = inline_file(statement).filter(|_| statement.act == Act::Original) {
        message["base64"] = file.parse().unwrap();
    }
    let (name, data) = match statement.act {
        Act::History => ("messages.set", json!([{ "key": key, "message": message }])),
        Act::Original | Act::Header => ("messages.upsert", json!({ "key": key, "message": message })),
        Act::Edit(nth) => {
            let key = key.with("remoteJid", "100@s.whatsapp.net");
            (
                "messages.edited",
                json!({ "key": key, "type": 14, "timestampMs": u64::from(START + nth) * 1000, "editedMessage": message }),
            )
        }
        Act::Deletion => ("messages.delete", key),
    };
    sources::evolution_event(name, data).with("date_time", statement.event).to_string()
}

pub(super) fn waha(statement: &Statement) -> String {
    let ((id, message), Statement { key, act, outbound, event, .. }) = (structure(statement), *statement);
    let full_id = format!("{outbound}_{}@c.us_{id}", key.conversation);
    let (name, second, payload) = match act {
        Act::Edit(nth) => {
            ("message.edited", nth, json!({ "id": full_id, "editedMessageId": id, "body": statement.text() }))
        }
        Act::Deletion => ("message.revoked", 0, json!({ "after": { "id": full_id }, "revokedMessageId": id })),
        _ => {
            let media =
                statement.file_name().map(|name| json!({ "url": format!("http://localhost:3000/api/files/{name}") }));
            let text = statement.text().filter(|_| act != Act::Header);
            (
                "message.any",
                0,
                json!({ "id": full_id, "fromMe": outbound, "body": text, "media": media, "_data": { "message": message } }),
            )
        }
    };
    json!({ "id": event, "timestamp": u64::from(START + second) * 1000, "event": name, "session": "shop", "payload": payload }).to_string()
}
