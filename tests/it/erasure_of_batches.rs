//! A held batch loses what is removed, and keeps every other held item.

use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    payloads::{With, event, sign_unifyport},
    sources::{self, evolution_event, generic_event, meta_change},
};

/// For each source, the private sender's id, a batch with their message `m` and another's that has no id, and a deletion.
fn batches() -> [(&'static str, &'static str, Value, Value); 6] {
    let line = |events| json!({ "destination": "shop", "events": events });
    let of_line = |user, message| json!({ "type": "message", "source": { "userId": user }, "message": message });
    let of_generic =
        |sender, id, text| generic_event("message.received", id, json!({ "sender": { "id": sender }, "text": text }));
    let of_evolution =
        |chat, id, text| json!({ "key": { "remoteJid": chat, "id": id }, "message": { "conversation": text } });
    let of_meta = |from, id, text| json!({ "from": from, "id": id, "type": "text", "text": { "body": text } });
    let contacts = json!([{ "wa_id": "15550001", "profile": { "name": "private name" } }, { "wa_id": "15550002" }]);
    let page = |events| json!({ "object": "page", "entry": [{ "id": "shop", "messaging": events }] });
    let of_page = |sender, message| json!({ "sender": { "id": sender }, "message": message });
    let of_unifyport = |sender, id, text| json!({ "sender": { "id": sender }, "id": id, "text": text });
    let jid = "15550001@s.whatsapp.net";
    [
        (
            "line",
            "private-1",
            line(json!([
                of_line("private-1", json!({ "id": "m", "text": "private words" })),
                of_line("other", json!({ "text": "kept words" }))
            ])),
            line(json!([{ "type": "unsend", "source": { "userId": "private-1" }, "unsend": { "messageId": "m" } }])),
        ),
        (
            "generic",
            "private-2",
            json!([of_generic("private-2", "m", "private words"), of_generic("", "", "kept words")]),
            generic_event("message.deleted", "m", json!({})),
        ),
        (
            "evolution",
            jid,
            evolution_event(
                "messages.set",
                json!([of_evolution("", "x", "kept words"), of_evolution(jid, "m", "private words")]),
            ),
            evolution_event("messages.delete", json!({ "remoteJid": jid, "id": "m" })),
        ),
        (
            "meta",
            "15550001",
            meta_change(
                "messages",
                json!({ "contacts": contacts, "messages": [of_meta("15550001", "m", "private words"), of_meta("15550002", "", "kept words")] }),
            ),
            meta_change(
                "messages",
                json!({ "messages": [{ "from": "15550001", "type": "revoke", "revoke": { "original_message_id": "m" } }] }),
            ),
        ),
        (
            "meta",
            "private-3",
            page(json!([
                of_page("private-3", json!({ "mid": "m", "text": "private words" })),
                of_page("other", json!({ "mid": "x", "text": "kept words", "attachments": 1 })),
            ])),
            page(json!([of_page("private-3", json!({ "mid": "m", "is_deleted": true }))])),
        ),
        (
            "wa",
            "private-4",
            event(
                "conversation.history",
                "sync",
                json!({ "messages": [of_unifyport("private-4", "m", "private words"), of_unifyport("other", "", "kept words")] }),
            ),
            event("message.deleted", "gone", json!({ "message": { "id": "m" } })),
        ),
    ]
}

async fn with_batches(database: Database, more: &str) -> Deployment {
    let albumd = Deployment::running(database, &(sources::setting("acme", "http://127.0.0.1:1") + more)).await;
    for (source, _, batch, _) in batches() {
        albumd.send(&format!("acme/{source}"), [batch]).await;
    }
    albumd
}

async fn assert_only_the_others_are_held(albumd: &Deployment) {
    let held = albumd.sh_json("held").await;
    assert_eq!(held.len(), batches().len());
    for held in held {
        let shown = albumd.sh_json(&format!("held show {}", held["id"].as_str().unwrap())).await.remove(0);
        let body = shown["body"].as_str().unwrap();
        assert!(body.contains("kept words") && !body.contains("private") && !body.contains("15550001"), "{body}");
        assert_eq!(shown["items"].as_array().unwrap().len(), 1);
    }
}

/// The batches come again while they are held, and once more after an operator has discarded them.
async fn assert_removed_for_good(albumd: &Deployment) {
    albumd.await_gone("private words").await;
    assert_only_the_others_are_held(albumd).await;
    for is_discarded in [false, true] {
        if is_discarded {
            albumd.sh("held discard --all -w acme").await;
        }
        for (source, _, batch, _) in batches() {
            albumd.send(&format!("acme/{source}"), [batch]).await;
        }
        assert_only_the_others_are_held(albumd).await;
        assert!(!albumd.stores("private words").await);
    }
}

#[tokio::test]
async fn erasing_a_sender_leaves_anothers_unreadable_message() {
    for database in Database::each() {
        let albumd = with_batches(database, "").await;
        for (_, sender, ..) in batches() {
            albumd.sh(&format!("erase sender {sender} -w acme")).await;
        }
        assert_removed_for_good(&albumd).await;
        albumd.await_gone("private name").await;
    }
}

#[tokio::test]
async fn so_does_a_deletion() {
    for database in Database::each() {
        let albumd = with_batches(database, "").await;
        for (source, .., deletion) in batches() {
            albumd.send(&format!("acme/{source}"), [deletion]).await;
        }
        assert_removed_for_good(&albumd).await;
    }
}

#[tokio::test]
async fn so_does_retention() {
    for database in Database::each() {
        assert_removed_for_good(&with_batches(database, "retention.messages = '1s'").await).await;
    }
}

#[tokio::test]
async fn what_is_left_of_a_stale_batch_can_be_replayed() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let (.., batch, _) = batches().into_iter().last().unwrap();
    let body = batch.with("data.messages.1.id", "kept").to_string();
    let stale = sign_unifyport(body.as_bytes(), albumd_platform::time::Time::from_seconds(1));
    albumd.webhook("acme/wa").headers(stale).body(body).send().await.unwrap();

    albumd.sh("erase sender private-4 -w acme").await;
    albumd.await_gone("private").await;
    albumd.sh("held replay --all -w acme").await;
    assert_eq!(albumd.client("reader").message_when("kept", |_| true).await.text, "kept words");
}

#[tokio::test]
async fn a_held_body_says_when_it_goes_and_is_logged_when_it_does() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, "").await;
        albumd.post("acme/wa", "private and not JSON").await;
        let held = albumd.sh_json("held").await.remove(0);
        let [since, until] =
            ["since", "until"].map(|name| held[name].as_str().unwrap().parse::<jiff::Timestamp>().unwrap());
        assert_eq!(until.duration_since(since).as_hours(), 28 * 24);
        let problems = albumd.client("admin").status().await.unwrap().problems;
        assert!(
            problems.iter().any(|problem| problem.advice.contains("The oldest is removed in 27days")),
            "{problems:?}"
        );

        albumd.configure("retention.deliveries = '200ms'");
        albumd.reload("intake").await;
        albumd.has_printed(&format!("the held delivery {} was removed", held["id"].as_str().unwrap())).await;
        albumd.await_gone("private").await;
    }
}
