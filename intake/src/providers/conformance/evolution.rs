//! The examples of Evolution.

use serde_json::{Value, json};

use super::{examples::*, whatsapp};

fn event(name: &str, data: Value) -> Value {
    json!({ "event": name, "instance": "shop", "sender": "100@s.whatsapp.net", "apikey": SECRET, "data": data })
}

fn key() -> Value {
    json!({ "id": ID, "remoteJid": "200@s.whatsapp.net" })
}

fn upsert(message: Value) -> Value {
    event("messages.upsert", json!({ "key": key(), "message": message }))
}

/// A text whose key has these members too.
fn text_in(name: &str, members: Value) -> Value {
    event(name, json!({ "key": with(key(), members), "message": { "conversation": WORDS } }))
}

pub(super) fn examples() -> Vec<Examples> {
    let live = |members| text_in("messages.upsert", members);
    let (text, reply) = (live(json!({})), upsert(whatsapp::reply()));
    let edit = json!({ "key": key(), "type": 14, "editedMessage": { "conversation": NEW_WORDS } });
    let routine = [
        event("messages.update", json!({ "keyId": ID })),
        event("messages.update", with(key(), json!({ "keyId": ID, "fromMe": true, "status": "DELETED" }))),
        event("messages.edited", json!({ "type": "HISTORY_SYNC_NOTIFICATION" })),
        event("messages.edited", whatsapp::key_share()),
        live(json!({ "remoteJid": "1@newsletter" })),
        live(json!({ "remoteJid": "status@broadcast", "participant": "200@s.whatsapp.net" })),
    ];
    let lid = format!("{ALIAS}@lid");
    let in_private = with(key(), json!({ "remoteJidAlt": lid }));
    let in_group =
        json!({ "id": ID, "remoteJid": "1@g.us", "participant": lid, "participantAlt": "200@s.whatsapp.net" });
    let reaction = |key| event("messages.upsert", json!({ "key": key, "message": { "reactionMessage": {} } }));
    vec![Examples {
        format: None,
        text: each(whatsapp::texts().map(upsert)),
        file: each(whatsapp::files().map(upsert)),
        card: each(whatsapp::cards().into_iter().map(upsert)),
        choice: each(whatsapp::choices().map(upsert)),
        place: each(whatsapp::places().map(upsert)),
        contact: each(whatsapp::contacts().map(upsert)),
        quote: each([&reply]),
        thread: NONE,
        edit: stories([[&text, &event("messages.edited", edit)]]),
        deletion: stories([
            [&text, &event("messages.delete", key())],
            [&text, &event("messages.edited", json!({ "key": key(), "type": "REVOKE" }))],
        ]),
        history: each([event("messages.set", json!([text["data"]]))]),
        echo: NONE,
        bot_echo: each([text_in("send.message", json!({ "fromMe": true }))]),
        staff_echo: each([live(json!({ "fromMe": true }))]),
        notice: each(whatsapp::notices().map(upsert).into_iter().chain(routine)),
        alias: each([
            live(json!({ "remoteJidAlt": lid })),
            live(json!({ "remoteJid": "1@g.us", "participant": lid, "participantAlt": "200@s.whatsapp.net" })),
        ]),
        alias_in_notice: each([
            reaction(&in_private),
            reaction(&in_group),
            event("messages.update", json!({ "key": in_group, "other": SECRET })),
            event("messages.update", with(in_private.clone(), json!({ "other": SECRET }))),
        ]),
        secret: each(
            whatsapp::secrets().map(upsert).into_iter().chain([event("messages.edited", whatsapp::key_share())]),
        ),
        quoted_copy: each([&reply]),
        replies: replies(),
    }]
}

fn replies() -> Replies {
    let error = |message: Value| json!({ "response": { "message": [message] } });
    let update = |id: &str, status| {
        event("messages.update", json!({ "keyId": id, "remoteJid": "9@lid", "fromMe": true, "status": status }))
            .to_string()
    };
    let (number, members) = ("200@s.whatsapp.net", json!({ "linkPreview": false }));
    Replies {
        question: text_in("messages.upsert", json!({})).to_string(),
        path: "/message/sendText/shop",
        text: json!({ "number": number, "text": WORDS, "messageId": MARK.whatsapp_id() }),
        quote: Some(json!({ "quoted": { "key": { "id": ID } } })),
        members: (members.clone(), members),
        forbidden: vec![json!({ "instanceName": "other" }), json!({ "media": "a" })],
        accepted: json!({ "key": { "id": ID }, "status": "PENDING" }),
        answers: vec![
            (404, error(json!(REASON)), Sorted::ForGood),
            (400, error(json!({ "exists": false })), Sorted::ForGood),
            (400, error(json!(format!("{REASON}\n{WORDS}"))), Sorted::Unknown),
        ],
        typing: Some(("/chat/sendPresence/shop", json!({ "number": number, "presence": "composing" }))),
        receipts: vec![
            (update(ID, "SERVER_ACK"), SendStatus::Accepted),
            (update(ID, "DELIVERY_ACK"), SendStatus::Delivered),
            (update(ID, "PLAYED"), SendStatus::Read),
            (update(ID, "ERROR"), FAILED),
        ],
        marked: Some(update(&MARK.whatsapp_id(), "SERVER_ACK")),
    }
}
