//! A sender's deletion reaches the raw bodies of its message, and the copies in other messages.

use axum::{http::StatusCode, response::IntoResponse};
use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    bot_api::telegram_text,
    eventually,
    payloads::{With, event, line_image, text},
    sources::{self, evolution_event, evolution_message, generic_event, meta_message},
    stub::{Gate, Stub},
};

fn business(id: i64, words: &str) -> Value {
    telegram_text(id, 7, words)["message"].take().with("business_connection_id", "shop")
}

fn reply(id: i64, to: &Value) -> Value {
    business(id, "a reply").with("reply_to_message", to).with("quote.text", "private words, quoted")
}

fn update(kind: &str, payload: &Value) -> Value {
    json!({ "update_id": 1, kind: payload })
}

fn deletion(id: i64) -> Value {
    let payload = json!({ "business_connection_id": "shop", "chat": { "id": 7 }, "message_ids": [id] });
    update("deleted_business_messages", &payload)
}

#[tokio::test]
async fn replies_pins_and_presses_lose_a_deleted_message_wherever_the_deletion_comes() {
    let original = business(1, "private words");
    // A copy has no `reply_to_message` of its own.
    let copy_of_reply = business(2, "a reply").with("quote.text", "private words, quoted");
    let updates = [
        update("business_message", &original),
        update("business_message", &reply(2, &original)),
        update("business_message", &business(3, "agreed").with("reply_to_message", copy_of_reply)),
        update("edited_business_message", &reply(2, &original).with("edit_date", 1_772_355_700)),
        update("business_message", &business(4, "").with("pinned_message", &original)),
        update("callback_query", &json!({ "from": { "id": 7 }, "message": original })),
    ];
    for place in [0, 2, updates.len()] {
        for database in Database::each() {
            let (albumd, mut updates) = (Deployment::running(database, "").await, updates.to_vec());
            updates.insert(place, deletion(1));
            albumd.send("acme/bot", updates.into_iter().chain([telegram_text(5, 7, "last")])).await;

            let reader = albumd.client("reader");
            reader.message_when("5", |_| true).await;
            let answer = reader.message_when("2", |_| true).await;
            assert_eq!((&*answer.text, &*answer.reply_to_provider_message_id), ("a reply", "1"));
            assert!(!answer.provider_json.contains("private words"), "{}", answer.provider_json);
            albumd.await_gone("private words").await;
        }
    }
}

#[tokio::test]
async fn no_raw_body_of_any_kind_keeps_a_deleted_message_or_brings_it_back() {
    let words = "private words";
    let waha = |name: &str, payload| json!({ "event": name, "session": "shop", "payload": payload });
    let line = line_image("m", "", 1, 1).with("events.0.message", json!({ "id": "m", "type": "text", "text": words }));
    let page = |message| json!({ "object": "page", "entry": [{ "id": "1", "messaging": [{ "sender": { "id": "2" }, "message": message }] }] });
    let evolution = evolution_message("m", json!({ "conversation": words }));
    let stories = [
        (
            "wa",
            text("m").with("data.message.text", words),
            event("message.deleted", "gone", json!({ "message": { "id": "m" } })),
        ),
        ("line", line.clone(), line.with("events.0.type", "unsend").with("events.0.unsend.messageId", "m")),
        (
            "meta",
            meta_message("m", "text", json!({ "body": words })),
            meta_message("x", "revoke", json!({ "original_message_id": "m" })),
        ),
        ("meta", page(json!({ "mid": "m", "text": words })), page(json!({ "mid": "m", "is_deleted": true }))),
        ("evolution", evolution.clone(), evolution_event("messages.delete", evolution["data"]["key"].clone())),
        (
            "waha",
            waha("message", json!({ "id": "false_200@c.us_m", "body": words })),
            waha("message.revoked", json!({ "after": { "id": "false_200@c.us_x" }, "revokedMessageId": "m" })),
        ),
        (
            "generic",
            generic_event("message.received", "m", json!({ "text": words })),
            generic_event("message.deleted", "m", json!({})),
        ),
    ];
    let edit = json!({ "protocolMessage": { "key": { "id": "m" }, "editedMessage": { "conversation": words } } });
    for database in Database::each() {
        let albumd = Deployment::running(database, &sources::setting("acme", "http://127.0.0.1:1")).await;
        albumd.send("acme/evolution", [evolution_message("edit", edit.clone())]).await;
        for (source, original, deletion) in stories.clone() {
            let [second, third] = [2, 3].map(|nth| original.clone().with("try", nth));
            albumd.send(&format!("acme/{source}"), [original, second, deletion, third]).await;
        }
        albumd.await_gone(words).await;
        assert!(albumd.sh("explain m -w acme").await.contains("a deletion"));
    }
}

#[tokio::test]
async fn an_update_that_waits_for_the_existing_bot_goes_once_the_bot_has_it() {
    let mended = Gate::default();
    let is_mended = mended.clone();
    let bot = Stub::start(move |_| {
        let status = if is_mended.is_open() { StatusCode::OK } else { StatusCode::BAD_GATEWAY };
        async move { status.into_response() }
    })
    .await;
    let forwarding = format!("workspaces.acme.sources.bot.forward_url = '{}'", bot.url);
    let albumd = Deployment::running(Database::Sqlite, &forwarding).await;
    albumd.send("acme/bot", [update("business_message", &business(1, "private words")), deletion(1)]).await;

    mended.open();
    let is_through =
        async || Some(bot.calls("")).filter(|calls| calls.iter().any(|call| call.text().contains("deleted")));
    let calls = eventually("the deletion", is_through).await;
    assert!(calls[calls.len() - 2].text().contains("private words"));
    albumd.await_gone("private words").await;
}
