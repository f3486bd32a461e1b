//! The examples of WAHA.

use serde_json::{Value, json};

use super::examples::*;

fn event(name: &str, payload: Value) -> Value {
    json!({ "event": name, "session": "shop", "me": { "id": "100@c.us" }, "payload": payload })
}

fn message(members: Value) -> Value {
    event("message", with(json!({ "id": format!("false_200@c.us_{ID}"), "body": WORDS }), members))
}

pub(super) fn examples() -> Vec<Examples> {
    let (text, own_id) = (message(json!({})), "false_200@c.us_own");
    let quoted = json!({ "id": QUOTED_ID, "participant": format!("{QUOTED_SENDER}@c.us"), "body": QUOTED_WORDS });
    let reply = message(json!({ "replyTo": quoted, "_data": { "quotedMsg": { "body": QUOTED_WORDS } } }));
    vec![Examples {
        format: None,
        text: each([&text]),
        file: each([message(json!({ "hasMedia": true, "media": { "url": DOWNLOAD_URL } }))]),
        card: NONE,
        choice: NONE,
        place: NONE,
        contact: NONE,
        quote: each([&reply]),
        thread: NONE,
        edit: stories([[
            &text,
            &event("message.edited", json!({ "id": own_id, "editedMessageId": ID, "body": NEW_WORDS })),
        ]]),
        deletion: stories([[
            &text,
            &event("message.revoked", json!({ "revokedMessageId": ID, "after": { "id": own_id } })),
        ]]),
        history: NONE,
        echo: each([message(json!({ "id": format!("true_200@c.us_{ID}") }))]),
        bot_echo: NONE,
        staff_echo: NONE,
        notice: each([event("message.ack", json!({ "id": own_id }))]),
        alias: NONE,
        secret: each([with(
            message(json!({ "_data": { "mediaKey": SECRET } })),
            json!({ "metadata": { "token": SECRET } }),
        )]),
        quoted_copy: each([&reply]),
    }]
}
