//! The examples of the generic kind.

use serde_json::{Value, json};

use super::examples::*;

fn event(kind: &str, members: Value) -> Value {
    let data = json!({ "account_id": "shop", "conversation_id": 42, "message_id": ID, "sender": { "id": 42 } });
    json!({ "type": kind, "timestamp": "2026-03-01T09:00:00Z", "data": with(data, members) })
}

fn message(members: Value) -> Value {
    event("message.received", members)
}

pub(super) fn examples() -> Vec<Examples> {
    let text = |members| message(with(json!({ "text": WORDS }), members));
    let place = json!({ "latitude": LATITUDE, "longitude": LONGITUDE, "name": PLACE_NAME, "address": ADDRESS });
    vec![Examples {
        format: None,
        // A gateway may have members of its own under these names.
        text: each([
            text(json!({})),
            text(json!({ "author": { "id": 1 }, "choice": 3, "location": "Oslo", "contacts": 2 })),
        ]),
        file: each([text(json!({ "attachments": [{ "url": DOWNLOAD_URL }] }))]),
        card: NONE,
        choice: each([message(json!({ "choice": { "id": CHOICE_ID, "title": CHOICE_TITLE } }))]),
        place: each([message(json!({ "location": place }))]),
        contact: each([message(json!({ "contacts": [{ "name": CONTACT_NAME, "phone_numbers": [CONTACT_NUMBER] }] }))]),
        quote: each([text(json!({ "reply_to": QUOTED_ID }))]),
        thread: each([text(json!({ "thread_id": THREAD }))]),
        edit: stories([[text(json!({})), event("message.edited", json!({ "text": NEW_WORDS }))]]),
        deletion: stories([[text(json!({})), event(" Message.Deleted", json!({}))]]),
        history: each([event("message.history", json!({ "text": WORDS }))]),
        echo: each([text(json!({ "direction": "outbound" }))]),
        bot_echo: each([text(json!({ "direction": "outbound", "author": "bot" }))]),
        staff_echo: each([text(json!({ "author": "staff" }))]),
        notice: each([event("message.read", json!({}))]),
        alias: NONE,
        alias_in_notice: NONE,
        secret: NONE,
        quoted_copy: each([text(json!({ "reply_to": QUOTED_ID, "quoted": { "from": QUOTED_SENDER } }))]),
        replies: replies(),
    }]
}

fn replies() -> Replies {
    let (chat, error) =
        (json!({ "account_id": "shop", "conversation_id": "42", "thread_id": THREAD }), json!({ "error": REASON }));
    Replies {
        question: message(json!({ "text": WORDS, "thread_id": THREAD })).to_string(),
        path: CREDENTIAL,
        text: json!({ "type": "message.send", "data": with(chat.clone(), json!({ "text": WORDS, "attachments": [] })) }),
        quote: Some(json!({ "data": { "reply_to": ID } })),
        members: (json!({ "buttons": [1] }), json!({ "data": { "buttons": [1] } })),
        forbidden: Vec::new(),
        accepted: json!({ "message_id": 501 }),
        answers: vec![
            (202, json!({}), Sorted::Accepted),
            (404, error.clone(), Sorted::ForGood),
            (422, error.clone(), Sorted::ForGood),
            (409, error, Sorted::Unknown),
        ],
        typing: Some((CREDENTIAL, json!({ "type": "typing", "data": chat }))),
        receipts: Vec::new(),
        marked: None,
    }
}
