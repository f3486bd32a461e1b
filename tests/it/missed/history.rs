//! Recent messages that come only as history.

use std::time::Duration;

use albumd_platform::time::Time;
use serde_json::{Value, json};

use crate::support::{
    Database, Deployment,
    payloads::{With, event, line_image, text},
    sources::{self, evolution_event, generic_event, meta_change},
    work::{carried, consumer},
};

fn ago(seconds: u64) -> Time {
    Time::now() - Duration::from_secs(seconds)
}

fn evolution_copy(id: &str, is_ours: bool, at: Time) -> Value {
    let key = json!({ "id": id, "remoteJid": "200@s.whatsapp.net", "fromMe": is_ours });
    json!({ "key": key, "message": { "conversation": "words" }, "messageTimestamp": at.seconds() })
}

/// A message of history, as a source delivers it.
fn copy(source: &str, id: &str, is_ours: bool, at: Time) -> Value {
    let direction = if is_ours { "outbound" } else { "inbound" };
    let plain = json!({ "text": "words", "direction": direction, "sent_at": at.to_string() });
    match source {
        "evolution" => evolution_event("messages.set", json!([evolution_copy(id, is_ours, at)])),
        "generic" => generic_event("message.history", id, plain),
        "wa" => event("conversation.history", id, json!({ "messages": [plain.with("id", id)] })),
        _ => {
            let from = if is_ours { "100" } else { "200" };
            let message = json!({ "id": id, "from": from, "timestamp": at.seconds(), "type": "text", "text": { "body": "words" } });
            let history = json!({ "history": [{ "threads": [{ "id": "200", "messages": [message] }] }] });
            meta_change("history", history.with("metadata.display_phone_number", "100"))
        }
    }
}

async fn deploy(database: Database) -> Deployment {
    Deployment::running(database, &(consumer("bot", &[]) + &sources::setting("acme", "http://127.0.0.1:1"))).await
}

#[tokio::test]
async fn a_recent_message_that_nothing_follows_makes_one_job_from_every_kind_with_history() {
    for database in Database::each() {
        let albumd = deploy(database).await;
        let bot = albumd.client("bot");
        for source in ["evolution", "generic", "meta", "wa"] {
            let copies = [
                ("old", false, 700),
                ("ours", true, 60),
                ("answered", false, 90),
                (source, false, 30),
                (source, false, 29),
            ];
            albumd
                .send(&format!("acme/{source}"), copies.map(|(id, ours, age)| copy(source, id, ours, ago(age))))
                .await;
            assert_eq!(carried(&bot.claim().await), [source]);
        }
        albumd.send("acme/wa", [text("wa"), text("last")]).await;
        assert_eq!(carried(&bot.claim().await), ["last"]);
        assert_eq!(bot.claim_ready().await, []);
    }
}

#[tokio::test]
async fn an_answer_in_a_later_part_of_a_long_history_counts() {
    let albumd = deploy(Database::Sqlite).await;
    let filler =
        |n| evolution_copy(&format!("old{n}"), false, ago(9000)).with("message.conversation", "a".repeat(99_000));
    let copies = [evolution_copy("answered", false, ago(90))].into_iter().chain((0..12).map(filler));
    let copies = copies.chain([evolution_copy("ours", true, ago(60)), evolution_copy("missed", false, ago(30))]);
    albumd.send("acme/evolution", [evolution_event("messages.set", copies.collect())]).await;
    assert_eq!(carried(&albumd.client("bot").claim().await), ["missed"]);
}

#[tokio::test]
async fn what_another_program_answers_makes_no_job_however_recent() {
    let albumd = deploy(Database::Sqlite).await;
    let millis = Time::now().0 / 1000;
    let line = line_image("line", "set", 1, 1).with("events.0.mode", "standby").with("events.0.timestamp", millis);
    let event =
        json!({ "sender": { "id": "200" }, "timestamp": millis, "message": { "mid": "page", "text": "words" } });
    albumd.send("acme/line", [line]).await;
    albumd.send("acme/meta", [json!({ "object": "page", "entry": [{ "id": "shop", "standby": [event] }] })]).await;
    for id in ["line", "page"] {
        let message = albumd.client("reader").message_when(id, |_| true).await;
        assert_eq!(message.origin(), albumd_proto::v1::Origin::History);
    }
}
