//! What format 1 could not store, in a workspace of its own: sends, threads, offers, headers and inline files.

use albumd_proto::v1::{self as pb, JobState, ReviewAction, ReviewCause, SendResult, offer_decision_request::Key};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::support::{
    Client, Deployment,
    payloads::With,
    sources::{self, evolution_message, generic_event},
    token,
    work::carried,
};

pub(super) const WORKSPACE: &str = "third";

pub(super) fn settings() -> String {
    let [bot, admin] = ["bot", "admin"].map(|holder| token(WORKSPACE, holder));
    let sources = sources::setting(WORKSPACE, "http://127.0.0.1:1");
    sources.replace(r#"provider = "in-house""#, r#"provider = "in-house", tolerance = "100y""#)
        + &format!(
            "workspaces.{WORKSPACE}.admin_tokens = ['{admin}']
            workspaces.{WORKSPACE}.consumers.bot = {{ tokens = ['{bot}'], ordered = true, turn_gap = '100ms' }}\n"
        )
}

pub(super) fn client(albumd: &Deployment, holder: &str) -> Client {
    Client::new(albumd.albums_port, &token(WORKSPACE, holder))
}

async fn say(albumd: &Deployment, thread: &str, id: &str, data: Value) {
    let sender = json!({ "id": "7", "name": "Customer" });
    let data = data.with("thread_id", thread).with("text", format!("text of {id}")).with("sender", sender);
    albumd.send(&format!("{WORKSPACE}/generic"), [generic_event("message.received", id, data)]).await;
}

fn whatsapp_child(id: &str) -> Value {
    let association = json!({ "associationType": 1, "parentMessageKey": { "id": "header" } });
    evolution_message(id, json!({ "conversation": id, "messageContextInfo": { "messageAssociation": association } }))
}

/// The clock must stand far ahead, so that nothing runs out. Returns the lease of a send that has begun.
pub(super) async fn record(albumd: &Deployment) -> String {
    let (worker, admin) = (client(albumd, "bot"), client(albumd, "admin"));
    let with_file = |bytes: &str| json!({ "attachments": [{ "data": STANDARD.encode(bytes) }] });
    let mut lease_id = String::new();
    for (thread, result) in
        [("sent", Some(SendResult::Sent)), ("unknown", Some(SendResult::Unknown)), ("sending", None)]
    {
        let ids = [format!("{thread} 1"), format!("{thread} 2")];
        say(albumd, thread, &ids[0], with_file(thread)).await;
        say(albumd, thread, &ids[1], json!({})).await;
        worker.message_when(&ids[1], |_| true).await;
        let turn = worker.claim().await;
        assert_eq!(carried(&turn), ids);
        worker.begin_send(&turn).await.unwrap();
        match result {
            Some(result) => worker.end_send(&turn, result, "what was sent").await.unwrap(),
            None => lease_id = turn.lease_id,
        }
    }

    say(albumd, "late", "in time", json!({ "album": { "id": "late" } })).await;
    worker.complete(&worker.claim().await).await.unwrap();
    say(albumd, "late", "offered", json!({ "album": { "id": "late" } })).await;
    let late = worker.message_when("offered", |_| true).await;
    let offer =
        pb::OfferDecisionRequest { key: Some(Key::MessageId(late.id)), note: "why".into(), ..Default::default() };
    crate::support::eventually("an offer", async || admin.queues().offer_decision(offer.clone()).await.ok()).await;

    say(albumd, "erased", "erased", with_file("erased").with("direction", "outbound")).await;
    let erased = worker.message_when("erased", |_| true).await;
    albumd.sh(&format!("erase message {} -w {WORKSPACE}", erased.id)).await;

    let header = evolution_message("header", json!({ "albumMessage": { "expectedImageCount": 2 } }));
    albumd.send(&format!("{WORKSPACE}/evolution"), [header, whatsapp_child("first child")]).await;
    worker.message_when("first child", |_| true).await;
    lease_id
}

/// Both services must run.
pub(super) async fn still_works(albumd: &Deployment, lease_id: &str) {
    let (worker, admin) = (client(albumd, "bot"), client(albumd, "admin"));
    assert_eq!(worker.search("customer").await.unwrap().conversations.len(), 1);

    let sending = pb::Job { lease_id: lease_id.into(), ..Default::default() };
    worker.end_send(&sending, SendResult::Sent, "").await.unwrap();
    let unconfirmed = admin.await_reviews(false, 1).await.remove(0);
    assert_eq!((unconfirmed.cause(), unconfirmed.rest_of_turn.len()), (ReviewCause::SendUnconfirmed, 1));
    admin.resolve(&unconfirmed, ReviewAction::Dismiss, "").await.unwrap();
    worker.await_jobs(JobState::Completed, 5).await;

    albumd.send(&format!("{WORKSPACE}/evolution"), [whatsapp_child("second child")]).await;
    assert_eq!(worker.message_when("second child", |_| true).await.album_total, Some(2));
}
