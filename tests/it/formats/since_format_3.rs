//! What format 2 could not store, in a workspace from the API: replies, pauses, people and gateways' accounts.

use albumd_proto::v1::{self as pb, JobState, JobWait, ReceiptState};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::setting::FILE_PORT;
use crate::support::{
    Client, Deployment, eventually,
    files::{inline, picture},
    operator::shop,
    payloads::{GENERIC_KEY, SECRET, With},
    sources::{evolution_event, evolution_message, generic_text},
    stub::Stub,
    token,
    work::carried,
};

const WORKSPACE: &str = "fourth";
const NUMBER: &str = "15550100@s.whatsapp.net";
const LID: &str = "987650100@lid";

/// The gateway at this path has its first reply wait for an hour.
fn busy_gateway(database: &str) -> String {
    format!("/busy-once/3600/{database}")
}

pub(super) fn client(albumd: &Deployment, holder: &str) -> Client {
    Client::new(albumd.albums_port, &token(WORKSPACE, holder))
}

fn settings(database: &str) -> Value {
    let url = |path: &str| format!("http://127.0.0.1:{FILE_PORT}{path}");
    let generic = |provider: &str, path: &str| {
        let secret = format!("whsec_{}", STANDARD.encode(GENERIC_KEY));
        json!({ "kind": "generic", "provider": provider, "secrets": secret, "tolerance": "100y", "reply_url": url(path) })
    };
    let evolution = |path| json!({ "kind": "evolution", "secrets": SECRET, "api_key": "key", "api_url": url(path) });
    let bot =
        json!({ "tokens": token(WORKSPACE, "bot"), "ordered": true, "turn_gap": "100ms", "pause_after_staff": "1h" });
    json!({
        "admin_tokens": token(WORKSPACE, "admin"),
        "consumers": { "bot": bot },
        "sources": {
            "generic": generic("in-house", "/file/1"),
            "generic-busy": generic("busy", &busy_gateway(database)),
            "evolution": evolution("/file/1"),
            "evolution-refusing": evolution("/status/401"),
            "twilio": { "kind": "twilio", "secrets": SECRET, "account_sid": "AC1", "api_url": url("/status/401") },
        },
    })
}

async fn send(albumd: &Deployment, source: &str, payload: Value) {
    albumd.send(&format!("{WORKSPACE}/{source}"), [payload]).await;
}

fn from_evolution(id: &str, address: &str, other_address: Option<&str>) -> Value {
    let key = json!({ "id": id, "remoteJid": address, "remoteJidAlt": other_address });
    evolution_event("messages.upsert", json!({ "key": key, "message": { "conversation": id } }))
}

/// The clock must stand far ahead, so that nothing runs out.
pub(super) async fn record(albumd: &Deployment, database: &str) {
    let (operator, worker) = (albumd.operator(), client(albumd, "bot"));
    operator.put("deleted", shop("deleted")).await.unwrap();
    operator.delete("deleted").await.unwrap();
    operator.put(WORKSPACE, settings(database)).await.unwrap();

    for source in ["generic", "generic-busy"] {
        send(albumd, source, generic_text(source, 1)).await;
        let reply = pb::Reply { text: "An answer".into(), files: vec![inline(picture(source))], ..Default::default() };
        worker.reply_with(&worker.claim().await, reply).await.unwrap();
    }
    worker.await_jobs(JobState::Completed, 1).await;
    let has_been_put_off =
        async || worker.await_jobs(JobState::Sending, 1).await.pop().filter(|job| !job.last_error.is_empty());
    eventually("the gateway's refusal", has_been_put_off).await;

    send(albumd, "generic", generic_text("answered by staff", 2)).await;
    let answered = worker.claim().await;
    send(albumd, "generic", generic_text("from staff", 3).with("data.author", "staff")).await;
    worker.await_staleness(&answered).await;
    worker.give_back(&answered, Default::default()).await.unwrap();

    // A stranger's message then has the same id as the first.
    for (address, other_address) in [(LID, Some(NUMBER)), ("15550199@s.whatsapp.net", None)] {
        send(albumd, "evolution", from_evolution("shared id", address, other_address)).await;
        worker.complete(&worker.claim().await).await.unwrap();
    }
    send(albumd, "evolution-refusing", evolution_message("second gateway", json!({ "conversation": "Hello" }))).await;
    worker.reply(&worker.claim().await, "Never sent").await.unwrap();
    let form = "MessageSid=SM1&To=%2B100&From=%2B200&Body=Hello";
    assert_eq!(albumd.post(&format!("{WORKSPACE}/twilio"), form).await, 200);
    worker.complete(&worker.claim().await).await.unwrap();
    assert_eq!(albumd.webhook(&format!("{WORKSPACE}/twilio")).body(form).send().await.unwrap().status(), 401);

    operator.await_deleted("deleted").await;
}

/// The clock must be right again, so that only the pause holds the job.
pub(super) async fn record_a_paused_job(albumd: &Deployment) {
    send(albumd, "generic", generic_text("paused", 4).with("data.choice", json!({ "id": "yes", "title": "Yes" })))
        .await;
    client(albumd, "bot").await_jobs(JobState::Waiting, 1).await;
}

/// Both services must run.
pub(super) async fn still_works(albumd: &Deployment, files: &Stub, database: &str) {
    let (operator, worker) = (albumd.operator(), client(albumd, "bot"));
    operator.put(WORKSPACE, operator.settings_of(WORKSPACE).await.with("max_wait", "3m")).await.unwrap();
    assert!(operator.is_deleted("deleted").await);

    // The recording has had the gateway's first answer, which this one has yet to give.
    albumd.http.get(files.url.clone() + &busy_gateway(database)).send().await.unwrap();
    let sending = worker.await_jobs(JobState::Sending, 1).await.remove(0).decision.unwrap();
    albumd.sh(&format!("jobs requeue {} --note now -w {WORKSPACE}", sending.id)).await;
    let is_the_reply = |message: &pb::Message| {
        message.source == "generic-busy"
            && message.receipt.as_ref().is_some_and(|it| it.state() == ReceiptState::Accepted)
    };
    eventually("the reply", async || worker.messages(Default::default()).await.into_iter().find(is_the_reply)).await;
    let sent = files.calls(&busy_gateway(database)).pop().unwrap().json();
    assert_eq!(sent["data"]["attachments"][0]["data"], STANDARD.encode(picture("generic-busy")));

    assert_eq!(worker.await_jobs(JobState::Waiting, 1).await[0].waits_for(), JobWait::Pause);
    worker.pause("chat", "", 0).await.unwrap();
    let paused = worker.claim().await;
    assert_eq!((carried(&paused), &*paused.messages[0].choice.as_ref().unwrap().id), (vec!["paused"], "yes"));

    send(albumd, "evolution", from_evolution("by number", NUMBER, None)).await;
    send(albumd, "evolution-refusing", evolution_message("again", json!({ "conversation": "Hello" }))).await;
    let scope_of = async |id| worker.message_when(id, |_| true).await.scope.unwrap();
    let (scope, all) = (scope_of("by number").await, worker.messages(Default::default()).await);
    let namesakes = Vec::from_iter(all.iter().filter(|message| message.provider_message_id == "shared id"));
    assert_eq!((namesakes.len(), namesakes.iter().filter(|it| it.scope.as_ref() == Some(&scope)).count()), (2, 1));
    assert_eq!(scope_of("again").await.account_id, "shop@evolution-refusing");
}
