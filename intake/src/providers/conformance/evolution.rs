//! The examples of Evolution.

use serde_json::{Value, json};

use super::examples::*;

fn event(name: &str, data: Value) -> Value {
    json!({ "event": name, "instance": "shop", "sender": "100@s.whatsapp.net", "apikey": SECRET, "data": data })
}

fn key() -> Value {
    json!({ "id": ID, "remoteJid": "200@s.whatsapp.net" })
}

fn upsert(message: Value) -> Value {
    event("messages.upsert", json!({ "key": key(), "message": message }))
}

pub(super) fn examples() -> Vec<Examples> {
    let words = json!({ "conversation": WORDS });
    let text = upsert(words.clone());
    let image = json!({ "imageMessage": { "url": DOWNLOAD_URL, "mediaKey": { "0": SECRET }, "caption": WORDS } });
    let quoted = json!({
        "stanzaId": QUOTED_ID,
        "participant": format!("{QUOTED_SENDER}@s.whatsapp.net"),
        "quotedMessage": { "conversation": QUOTED_WORDS },
    });
    let reply = upsert(json!({ "extendedTextMessage": { "text": WORDS, "contextInfo": quoted } }));
    let edit = json!({ "key": key(), "type": 14, "editedMessage": { "conversation": NEW_WORDS } });
    vec![Examples {
        format: None,
        text: each([&text]),
        file: each([upsert(image.clone())]),
        card: NONE,
        choice: NONE,
        place: NONE,
        contact: NONE,
        quote: each([&reply]),
        thread: NONE,
        edit: stories([[&text, &event("messages.edited", edit)]]),
        deletion: stories([
            [&text, &event("messages.delete", key())],
            [&text, &event("messages.edited", json!({ "key": key(), "type": "REVOKE" }))],
        ]),
        history: each([event("messages.set", json!([{ "key": key(), "message": words }]))]),
        echo: each([event(
            "messages.upsert",
            json!({ "key": with(key(), json!({ "fromMe": true })), "message": words }),
        )]),
        bot_echo: NONE,
        staff_echo: NONE,
        notice: each([upsert(json!({ "reactionMessage": {} })), event("messages.update", json!({ "keyId": ID }))]),
        alias: NONE,
        secret: each([upsert(image)]),
        quoted_copy: each([&reply]),
    }]
}
