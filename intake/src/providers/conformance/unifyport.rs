//! The examples of UnifyPort.

use serde_json::{Value, json};

use super::examples::*;

fn event(kind: &str, members: Value) -> Value {
    let data = with(json!({ "conversation": { "id": "200@lid" }, "sender": { "id": "200@lid" } }), members);
    json!({ "id": "event", "type": kind, "provider": "whatsapp", "account_id": "shop", "data": data })
}

fn message(kind: &str, members: Value) -> Value {
    event("message.received", json!({ "message": with(json!({ "id": ID, "type": kind }), members) }))
}

pub(super) fn examples() -> Vec<Examples> {
    let ([first, second, third], text) = (CARD_WORDS, message("text", json!({ "text": WORDS })));
    let version = |words| json!({ "id": ID, "text": words });
    let echo = |device: Value| {
        let message = with(version(WORDS), json!({ "direction": "outbound" }));
        event("message.received", json!({ "sender": { "id": "100@lid", "device_id": device }, "message": message }))
    };
    let buttons = json!({ "header": { "text": first }, "body": second, "buttons": [{ "title": third }] });
    let response = json!({ "selected_id": CHOICE_ID, "title": CHOICE_TITLE });
    vec![Examples {
        format: None,
        text: each([&text]),
        file: each([message("image", json!({ "text": WORDS, "attachments": [{ "url": DOWNLOAD_URL }] }))]),
        card: each([
            message("interactive", json!({ "text": second, "interactive": buttons })),
            message(
                "poll",
                json!({ "poll": { "question": first, "options": [{ "title": second }, { "title": third }] } }),
            ),
            message("product", json!({ "text": first, "product": { "title": second, "description": third } })),
        ]),
        choice: each([
            message("interactive_response", json!({ "text": CHOICE_TITLE, "interactive_response": response })),
            message("interactive_response", json!({ "interactive_response": response })),
        ]),
        // The provider's contract has the type `location`, and names no fields for it.
        place: NONE,
        contact: each([
            message("contact", json!({ "contacts": [{ "vcard": VCARD }] })),
            message("contact", json!({ "text": VCARD })),
        ]),
        quote: each([message("text", json!({ "text": WORDS, "reply_to_message_id": QUOTED_ID }))]),
        thread: NONE,
        edit: stories([[&text, &event("message.updated", json!({ "message": version(NEW_WORDS) }))]]),
        deletion: stories([[&text, &event("message.deleted", json!({ "message": { "id": ID } }))]]),
        history: each([event("conversation.history", json!({ "messages": [version(WORDS)] }))]),
        echo: each([echo(Value::Null), echo(json!(8))]),
        bot_echo: NONE,
        staff_echo: each([echo(json!(0))]),
        notice: each([
            event("message.reaction", json!({ "message": { "id": ID } })),
            event("conversation.cleared", json!({})),
            event("message.updated", json!({ "event": { "change_type": "poll_vote" }, "message": { "id": ID } })),
            event("message.updated", json!({ "message": { "id": ID, "type": "call" } })),
            event("message.received", json!({ "conversation": { "id": "1@newsletter" }, "message": version(WORDS) })),
            message("unknown", json!({ "album": { "id": ID, "index": 0, "total": 2 } })),
            message("text", json!({ "text": "", "album": { "id": "album", "total": 2 } })),
            message("album", json!({})),
            message("image", json!({ "album": { "id": ID, "total": 2 } })),
        ]),
        alias: NONE,
        alias_in_notice: NONE,
        secret: NONE,
        quoted_copy: NONE,
        replies: replies(),
    }]
}

fn replies() -> Replies {
    let error = |number: Value| json!({ "error": { "code": "failed", "message": REASON, "numeric_code": number } });
    let receipt = |kind| event(kind, json!({ "message": { "id": ID } })).to_string();
    let members = json!({ "message": { "mentions": [1] } });
    Replies {
        question: message("text", json!({ "text": WORDS, "reply_token": "handle" })).to_string(),
        path: "/v1/messages",
        text: json!({
            "account_id": "shop",
            "to": { "id": "200@lid", "type": "user" },
            "message": { "type": "text", "text": WORDS },
        }),
        quote: Some(json!({ "reply_to": { "reply_token": "handle" } })),
        members: (members.clone(), members),
        forbidden: vec![json!({ "to": { "id": "9" } }), json!({ "message": { "Text": "a" } })],
        accepted: json!({ "data": { "message_id": ID, "status": "accepted" } }),
        answers: vec![
            (400, error(Value::Null), Sorted::ForGood),
            (409, error(Value::Null), Sorted::ForGood),
            (501, error(Value::Null), Sorted::ForGood),
            (502, error(json!(30_019)), Sorted::ForGood),
            (502, error(json!(30_021)), Sorted::ForNow),
            (502, json!({ "numeric_code": 30_021 }), Sorted::ForNow),
            (502, error(json!(1)), Sorted::Unknown),
        ],
        typing: None,
        receipts: vec![
            (receipt("message.delivered"), SendStatus::Delivered),
            (receipt("message.read"), SendStatus::Read),
        ],
        marked: None,
    }
}
