//! The examples of LINE.

use serde_json::{Value, json};

use super::examples::*;

fn event(kind: &str, members: Value) -> Value {
    let event = json!({ "type": kind, "webhookEventId": "E", "timestamp": 1000, "source": { "userId": "U" } });
    json!({ "destination": "bot", "events": [with(event, members)] })
}

fn message(kind: &str, members: Value) -> Value {
    event("message", json!({ "message": with(json!({ "id": ID, "type": kind }), members) }))
}

pub(super) fn examples() -> Vec<Examples> {
    let text = message("text", json!({ "text": WORDS }));
    let version = |words| json!({ "id": ID, "type": "text", "text": words });
    let external = json!({ "type": "external", "originalContentUrl": DOWNLOAD_URL, "previewImageUrl": DOWNLOAD_URL });
    let place = json!({ "latitude": LATITUDE, "longitude": LONGITUDE, "title": PLACE_NAME, "address": ADDRESS });
    let mention = json!({ "mentionees": [{ "userId": format!("U{QUOTED_SENDER}") }] });
    vec![Examples {
        format: None,
        text: each([&text]),
        file: each([message("file", json!({})), message("video", json!({ "contentProvider": external }))]),
        card: NONE,
        choice: each([event("postback", json!({ "postback": { "data": CHOICE_ID } }))]),
        place: each([message("location", place)]),
        contact: NONE,
        quote: each([message("text", json!({ "text": WORDS, "quotedMessageId": QUOTED_ID }))]),
        thread: NONE,
        edit: stories([[&text, &event("messageEdited", json!({ "message": version(NEW_WORDS) }))]]),
        deletion: stories([[&text, &event("unsend", json!({ "unsend": { "messageId": ID } }))]]),
        history: each([event("message", json!({ "mode": "standby", "message": version(WORDS) }))]),
        echo: NONE,
        bot_echo: NONE,
        staff_echo: NONE,
        notice: each([
            event("unfollow", json!({})),
            event("postback", json!({ "postback": { "data": "tab", "params": { "newRichMenuAliasId": "b" } } })),
        ]),
        alias: NONE,
        alias_in_notice: NONE,
        secret: NONE,
        quoted_copy: each([message(
            "text",
            json!({ "text": WORDS, "quotedMessageId": QUOTED_ID, "mention": mention }),
        )]),
        replies: replies(),
    }]
}

fn replies() -> Replies {
    let (accepted, error) = (json!({ "sentMessages": [{ "id": 501 }] }), json!({ "message": REASON }));
    Replies {
        question: message("text", json!({ "text": WORDS, "quoteToken": "handle" })).to_string(),
        path: "/v2/bot/message/push",
        text: json!({ "to": "U", "messages": [{ "type": "text", "text": WORDS }] }),
        quote: Some(json!({ "messages": [{ "quoteToken": "handle" }] })),
        members: (
            json!({ "quickReply": { "items": [1] }, "notificationDisabled": true }),
            json!({ "messages": [{ "quickReply": { "items": [1] } }], "notificationDisabled": true }),
        ),
        forbidden: ["replyToken", "text", "type", "originalContentUrl"].map(|name| json!({ name: "a" })).into(),
        answers: vec![
            (409, accepted.clone(), Sorted::Accepted),
            (400, json!({ "message": "1 error", "details": [error] }), Sorted::ForGood),
            (403, error.clone(), Sorted::ForGood),
            (413, error.clone(), Sorted::ForGood),
            (429, error, Sorted::TooFast(None)),
            (429, json!({ "message": "You have reached your monthly limit." }), Sorted::ForGood),
        ],
        accepted,
        typing: Some(("/v2/bot/chat/loading/start", json!({ "chatId": "U", "loadingSeconds": 5 }))),
        receipts: Vec::new(),
        marked: None,
    }
}
