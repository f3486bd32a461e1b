//! The examples of Telegram.

use serde_json::{Value, json};

use super::examples::*;

fn update(kind: &str, members: Value) -> Value {
    let message = json!({ "message_id": ID, "date": 1, "chat": { "id": 7, "type": "private" }, "from": { "id": 7 } });
    json!({ "update_id": 900, kind: with(message, members) })
}

fn message(members: Value) -> Value {
    update("message", members)
}

fn business(kind: &str, members: Value) -> Value {
    update(kind, with(json!({ "business_connection_id": "shop", "text": WORDS }), members))
}

fn press(members: Value) -> Value {
    json!({ "update_id": 900, "callback_query": with(json!({ "id": "9", "from": { "id": 7 }, "data": CHOICE_ID }), members) })
}

pub(super) fn examples() -> Vec<Examples> {
    let ([first, second, third], text) = (CARD_WORDS, message(json!({ "text": WORDS })));
    let point = json!({ "latitude": LATITUDE, "longitude": LONGITUDE });
    let buttons = json!([[{ "text": "Monday", "callback_data": "slot-1" }], [{ "text": CHOICE_TITLE, "callback_data": CHOICE_ID }]]);
    let offer = json!({ "message_id": QUOTED_ID, "chat": { "id": 7 }, "reply_markup": { "inline_keyboard": buttons } });
    let topic =
        json!({ "message_id": QUOTED_ID, "chat": { "id": 7 }, "is_topic_message": true, "message_thread_id": THREAD });
    let quoted =
        json!({ "message_id": QUOTED_ID, "from": { "id": QUOTED_SENDER, "first_name": "Bo" }, "text": QUOTED_WORDS });
    let card = json!({ "first_name": "Ana", "last_name": "Ruiz", "phone_number": CONTACT_NUMBER });
    let owners = |members| business("business_message", with(json!({ "from": { "id": 8 } }), members));
    vec![Examples {
        format: None,
        text: each([&text, &business("business_message", json!({}))]),
        file: each([
            message(
                json!({ "caption": WORDS, "photo": [{ "file_id": "small" }, { "file_id": "large", "width": 9, "height": 9 }] }),
            ),
            message(json!({ "animation": { "file_id": "a" }, "document": { "file_id": "a" } })),
        ]),
        card: each([
            message(json!({ "poll": { "question": first, "options": [{ "text": second }, { "text": third }] } })),
            message(json!({ "checklist": { "title": first, "tasks": [{ "text": second }, { "text": third }] } })),
            message(json!({ "game": { "title": first, "description": second, "text": third } })),
        ]),
        choice: each([press(json!({ "message": offer })), press(json!({ "inline_message_id": "a" }))]),
        place: each([
            message(json!({ "location": point })),
            message(
                json!({ "location": point, "venue": { "location": point, "title": PLACE_NAME, "address": ADDRESS } }),
            ),
        ]),
        contact: each([
            message(json!({ "contact": card })),
            message(json!({ "contact": with(card, json!({ "vcard": VCARD })) })),
        ]),
        quote: each([
            message(json!({ "text": WORDS, "reply_to_message": quoted })),
            press(json!({ "message": offer })),
        ]),
        thread: each([
            message(json!({ "text": WORDS, "is_topic_message": true, "message_thread_id": THREAD })),
            message(json!({ "text": WORDS, "direct_messages_topic": { "topic_id": THREAD } })),
            press(json!({ "message": topic })),
        ]),
        edit: stories([[&text, &update("edited_message", json!({ "text": NEW_WORDS, "edit_date": 2 }))]]),
        deletion: stories([[
            business("business_message", json!({})),
            business("deleted_business_messages", json!({ "message_ids": [ID] })),
        ]]),
        history: NONE,
        echo: NONE,
        bot_echo: each([
            message(json!({ "text": WORDS, "from": { "id": 42 } })),
            owners(json!({ "sender_business_bot": { "id": 42 } })),
            owners(json!({ "is_from_offline": true })),
        ]),
        staff_echo: each([owners(json!({}))]),
        notice: each([message(json!({ "pinned_message": quoted })), update("message_reaction", json!({}))]),
        alias: each([message(json!({ "text": WORDS, "from": { "id": 8, "username": format!("user{ALIAS}") } }))]),
        alias_in_notice: NONE,
        secret: NONE,
        quoted_copy: each([message(
            json!({ "text": WORDS, "reply_to_message": quoted, "quote": { "text": QUOTED_WORDS } }),
        )]),
        replies: replies(),
    }]
}

fn replies() -> Replies {
    let (buttons, error) = (json!({ "reply_markup": { "inline_keyboard": [] } }), json!({ "description": REASON }));
    Replies {
        question: message(json!({ "text": WORDS })).to_string(),
        path: "/sendMessage",
        text: json!({ "chat_id": 7, "text": WORDS }),
        quote: Some(json!({ "reply_parameters": { "message_id": 501, "allow_sending_without_reply": true } })),
        members: (buttons.clone(), buttons),
        forbidden: ["business_connection_id", "direct_messages_topic_id", "message_thread_id", "method"]
            .map(|name| json!({ name: 1 }))
            .into(),
        accepted: json!({ "ok": true, "result": { "message_id": 501 } }),
        answers: vec![
            (200, json!({ "ok": true, "result": { "message_id": 0 } }), Sorted::Accepted),
            (429, with(error.clone(), json!({ "parameters": { "retry_after": 7 } })), Sorted::TooFast(Some(7))),
            (400, error.clone(), Sorted::ForGood),
            (403, error.clone(), Sorted::ForGood),
            (502, error, Sorted::Unknown),
        ],
        typing: Some(("/sendChatAction", json!({ "chat_id": 7, "action": "typing" }))),
        receipts: Vec::new(),
        marked: None,
    }
}
