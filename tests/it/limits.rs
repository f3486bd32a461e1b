//! Past each limit albumd refuses, stays within a cap on memory, and goes on serving others.
//!
//! The limits on one delivery are in `answers`.

use std::time::Duration;

use albumd_proto::v1::{self as pb, DecisionReason};
use futures::{
    StreamExt, TryStreamExt,
    future::{join_all, select_all},
    stream::{self, FuturesUnordered},
};
use reqwest::StatusCode;
use serde_json::json;
use tonic::{Code, Status};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::support::{
    Client, Database, Deployment, eventually,
    files::{DOWNLOADS, content, outcome},
    one_heavy_test_at_a_time,
    payloads::{With, event, line_image, text},
    provider_ids,
    sources::{self, evolution_photo, generic_event},
    token,
    wire::{Socket, head, head_with, signed},
    within,
};

/// Of resident memory, for an unoptimised build.
const CAP_IN_MIB: u64 = 768;

async fn alone(overrides: &str) -> (impl Sized + use<>, Deployment) {
    let guard = one_heavy_test_at_a_time().await;
    assert!(rlimit::increase_nofile_limit(12_000).unwrap() >= 10_000, "these tests need 10,000 open files");
    (guard, Deployment::running(Database::Sqlite, overrides).await)
}

/// A message gets through `other` from end to end, and no process has ever passed the cap.
async fn assert_others_are_served(albumd: &Deployment) {
    let other = Client::new(albumd.albums_port, &token("other", "reader"));
    let mut watcher = other.watch(Default::default()).await.unwrap();
    eventually("room", async || albumd.post("other/wa", text("served").to_string()).await.is_success().then_some(()))
        .await;
    watcher.decision().await;
    for name in ["intake", "albums"] {
        let peak = peak_in_mib(albumd, name);
        assert!(peak < CAP_IN_MIB, "{name} took {peak} MiB");
    }
}

fn peak_in_mib(albumd: &Deployment, name: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", albumd.pid(name))).unwrap();
    status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap().parse::<u64>().unwrap() >> 10
}

async fn open(albumd: &Deployment, count: usize, bytes: &str) -> Vec<Socket> {
    stream::iter(0..count).then(|_| Socket::sending(albumd.intake_port, bytes)).collect().await
}

/// The first thing that happens to any of them.
async fn first_status(sockets: &mut [Socket]) -> Option<u16> {
    within("an answer", FuturesUnordered::from_iter(sockets.iter_mut().map(Socket::status)).next()).await.unwrap()
}

#[tokio::test]
async fn a_thousand_connections_are_served_at_once() {
    let (_guard, albumd) = alone("").await;
    let mut sockets = open(&albumd, 1000, "").await;
    for (socket, id) in sockets.iter_mut().zip(0..) {
        socket.send(signed("acme/wa", &text(&id.to_string()).to_string())).await;
    }
    for (socket, id) in sockets.iter_mut().zip(0..) {
        // A busy machine may not get through them all in the time that a sender is kept waiting.
        while within("an answer", socket.status()).await.expect("the connection stays") != 200 {
            socket.send(signed("acme/wa", &text(&id.to_string()).to_string())).await;
        }
    }
    let client = albumd.client("reader");
    eventually("all of them", async || (client.messages(Default::default()).await.len() == 1000).then_some(())).await;
    assert_others_are_served(&albumd).await;
}

#[tokio::test]
async fn a_connection_past_the_limit_is_closed_and_earlier_ones_are_served() {
    let (_guard, albumd) = alone("").await;
    let mut sockets = open(&albumd, 8192, "").await;
    let request = signed("acme/wa", &text("a").to_string());
    assert_eq!(Socket::sending(albumd.intake_port, &request).await.status().await, None);
    sockets[8000].send(&request).await;
    assert_eq!(sockets[8000].status().await, Some(200));

    drop(sockets);
    eventually("room", async || Socket::sending(albumd.intake_port, &request).await.status().await).await;
    assert_others_are_served(&albumd).await;
}

/// When a sender that stalls is cut off is tested on a paused clock, beside the server and the reading of a body.
#[tokio::test]
async fn senders_that_stall_hold_up_nobody_and_a_body_that_stays_incomplete_is_refused() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let whole = head("acme/wa", 10);
    let sent = ["", &whole[..30], &format!("{whole}half")];
    let mut stalled = join_all(sent.map(|sent| Socket::sending(albumd.intake_port, sent))).await;
    assert_others_are_served(&albumd).await;
    stalled[2].stop_sending().await;
    assert_eq!(within("an answer", stalled[2].status()).await, Some(408));
}

#[tokio::test]
async fn an_unsigned_flood_at_one_workspace_starves_no_other() {
    let (_guard, albumd) = alone("").await;
    let large = head("acme/wa", 4 << 20) + &" ".repeat((4 << 20) - 1);
    let send_large = |_| Box::pin(async { Socket::sending(albumd.intake_port, &large).await.status().await });
    let (refusal, _, _unfinished) = within("a refusal", select_all((0..256).map(send_large))).await;
    assert!(matches!(refusal, Some(503) | None), "{refusal:?}");

    let mut stalled = open(&albumd, 4200, &(head("acme/wa", 16 << 10) + &" ".repeat(15 << 10))).await;
    assert!(matches!(first_status(&mut stalled).await, Some(503) | None));
    let large = text("large").with("data.message.text", "t".repeat(100 << 10));
    assert_others_are_served(&albumd).await;
    albumd.send("other/wa", [large]).await;
}

/// A source of every kind that takes webhooks, in `acme`.
const SOURCES: [&str; 8] = ["bot", "evolution", "generic", "line", "meta", "twilio", "wa", "waha"];

/// Gives both workspaces every kind of source. No API answers.
fn every_kind() -> String {
    let [acme, other] = ["acme", "other"].map(|workspace| sources::setting(workspace, "http://127.0.0.1:1"));
    format!("{acme}{}\n{DOWNLOADS}", other.split_once('\n').unwrap().1)
}

#[tokio::test]
async fn a_request_with_no_secret_is_refused_before_its_body_has_come() {
    let albumd = Deployment::running(Database::Sqlite, &every_kind()).await;
    for source in SOURCES {
        let unsigned = head_with(&format!("acme/{source}"), 1 << 20, &Default::default());
        assert_eq!(Socket::sending(albumd.intake_port, unsigned).await.status().await, Some(401), "{source}");
    }
}

#[tokio::test]
async fn strangers_who_stall_keep_no_delivery_of_their_workspace_out() {
    let (_guard, albumd) = alone("").await;
    for (strangers, sent) in [(200, 20_000), (12, (4 << 20) - 1000)] {
        let stall = |_| Socket::sending(albumd.intake_port, head("acme/wa", 4 << 20) + &" ".repeat(sent));
        let _stalled = join_all((0..strangers).map(stall)).await;
        albumd.send("acme/wa", [text(&sent.to_string()).with("data.message.text", "t".repeat(100_000))]).await;
    }
}

#[tokio::test]
async fn stalled_uploads_keep_no_video_out() {
    let (_guard, albumd) = alone(&every_kind()).await;
    let stall = |route| {
        Socket::sending(
            albumd.intake_port,
            head(route, 32 << 20) + r#"{"data": {"message": {"base64": ""# + &"A".repeat(6 << 20),
        )
    };
    let _stalled = join_all(["other/evolution", "other/evolution", "acme/evolution"].map(stall)).await;
    albumd.send("acme/evolution", [evolution_photo("video", &content(6 << 20))]).await;
    assert_eq!(outcome(&albumd.client("reader").settled_file("video").await), "READY");
}

#[tokio::test]
async fn no_body_takes_much_more_memory_than_its_size_and_no_file_takes_its_size() {
    let (_guard, albumd) = alone(&every_kind()).await;
    albumd.send("acme/wa", [text("first")]).await;
    let before = peak_in_mib(&albumd, "intake");
    let nested = format!(r#"{{"list": [{} 0]}}"#, r#"{"":{"":{"":{"":0}}}},"#.repeat(190_000));
    for source in SOURCES.into_iter().filter(|source| *source != "twilio") {
        assert_eq!(albumd.post(&format!("acme/{source}"), nested.clone()).await, StatusCode::OK, "{source}");
    }
    assert_eq!(albumd.sh("held list -w acme").await.matches("too many values").count(), 7);
    let form = String::from_iter((0..500_000).map(|number| format!("{number}=&")));
    let forged = head("acme/twilio", form.len()) + &form;
    assert_eq!(Socket::sending(albumd.intake_port, forged).await.status().await, Some(401));

    let with_file =
        |event: serde_json::Value, mib: usize| event.to_string().replace("ZmlsZQ==", &"A".repeat(mib << 20));
    let generic = generic_event("message.received", "generic", json!({ "attachments": [{ "data": "ZmlsZQ==" }] }));
    assert_eq!(albumd.post("acme/generic", with_file(generic, 33)).await, StatusCode::OK);
    assert_eq!(albumd.post("acme/evolution", with_file(evolution_photo("video", b"file"), 200)).await, StatusCode::OK);
    let reader = albumd.client("reader");
    assert_eq!(outcome(&reader.settled_file("generic").await), "FAILED too_large");
    reader.message_when("video", |_| true).await;
    let growth = peak_in_mib(&albumd, "intake") - before;
    assert!(growth < 128, "intake grew by {growth} MiB");
}

#[tokio::test]
async fn a_signed_flood_at_one_workspace_starves_no_other() {
    let (_guard, albumd) = alone("").await;
    // Small on the wire and large once read, since each item repeats the envelope.
    let messages = Vec::from_iter((0..1000).map(|id| json!({ "id": id })));
    let batch = event("conversation.history", "", json!({ "messages": messages }))
        .with("data.conversation", json!({ "id": "c".repeat(1000), "title": "t".repeat(4000) }));
    let send = |id| Socket::sending(albumd.intake_port, signed("acme/wa", &batch.clone().with("id", id).to_string()));
    let mut flood: Vec<_> = stream::iter(0..200).then(send).collect().await;

    let mut answers = FuturesUnordered::from_iter(flood.iter_mut().map(Socket::status));
    while within("a refusal", answers.next()).await.expect("some are refused") != Some(503) {}
    assert_others_are_served(&albumd).await;
}

#[tokio::test]
async fn a_small_batch_that_names_large_messages_never_holds_them_all() {
    const STORED_MIB: u64 = 160;
    let (_guard, mut albumd) = alone("").await;
    // The albums service has no part in this, and would only take time.
    albumd.kill("albums");
    let ids = Vec::from_iter((0..STORED_MIB).map(|number| number.to_string()));
    for id in &ids {
        let body = text(id).with("data.message.text", "t".repeat(500 << 10)).to_string();
        eventually("room", async || albumd.post("acme/wa", body.clone()).await.is_success().then_some(())).await;
    }
    albumd.kill("intake");
    albumd.start("intake").await;

    let copies = Vec::from_iter(ids.iter().map(|id| json!({ "id": id })));
    albumd.post("acme/wa", event("conversation.history", "sync", json!({ "messages": copies })).to_string()).await;
    let last = format!("explain {} -w acme", ids[ids.len() - 1]);
    eventually("the batch", async || albumd.sh(&last).await.contains("a history copy").then_some(())).await;
    let peak = peak_in_mib(&albumd, "intake");
    assert!(peak < STORED_MIB + 64, "intake took {peak} MiB");
}

#[tokio::test]
async fn a_watcher_past_the_limit_is_refused() {
    let (_guard, albumd) = alone("").await;
    let clients = [(); 4].map(|()| albumd.client("reader"));
    // Each is read as it opens, because the client's HTTP/2 library hangs up once too many bookmarks wait unread.
    let watch = async |nth: usize| {
        let mut responses = clients[nth % 4].api().watch(pb::WatchRequest::default()).await?.into_inner();
        Ok::<_, Status>(tokio::spawn(async move { while responses.message().await.unwrap().is_some() {} }))
    };
    let readers: Vec<_> = stream::iter(0..10_000).map(watch).buffer_unordered(64).try_collect().await.unwrap();
    assert_eq!(watch(0).await.unwrap_err().code(), Code::ResourceExhausted);
    assert_others_are_served(&albumd).await;
    assert!(readers.iter().all(|reader| !reader.is_finished()), "a watcher's stream ended");

    readers[0].abort();
    eventually("room", async || watch(0).await.ok()).await;
}

#[tokio::test]
async fn a_connection_takes_all_of_its_calls_in_one_burst() {
    let (_guard, albumd) = alone("").await;
    let client = albumd.client("reader");
    // A request that names no album is read and answered with no query, so the database's speed has no part in this.
    let get = async |_| client.api().get_album(pb::GetAlbumRequest::default()).await.unwrap_err();
    for answer in join_all((0..10_000).map(get)).await {
        assert_eq!(answer.code(), Code::InvalidArgument, "{answer}");
    }
    assert_others_are_served(&albumd).await;
}

#[tokio::test]
async fn a_waiting_claim_past_the_limit_is_refused() {
    let (_guard, albumd) = alone("workspaces.acme.consumers.bot.tokens = ['token-acme-bot']").await;
    let (worker, wait) = (albumd.client("bot"), Duration::from_mins(10).try_into().ok());
    let claim = async |_| worker.work().claim_jobs(pb::ClaimJobsRequest { wait, ..Default::default() }).await;
    let mut claims = FuturesUnordered::from_iter((0..2001).map(claim));
    assert_eq!(within("a refusal", claims.next()).await.unwrap().unwrap_err().code(), Code::ResourceExhausted);
    assert_others_are_served(&albumd).await;

    albumd.send("acme/wa", [text("a")]).await;
    assert_eq!(within("a job", claims.next()).await.unwrap().unwrap().into_inner().jobs.len(), 1);
}

#[tokio::test]
async fn a_request_with_no_token_must_be_small() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let endpoint = tonic::transport::Channel::from_shared(format!("http://127.0.0.1:{}", albumd.albums_port)).unwrap();
    let request = HealthCheckRequest { service: "s".repeat(5 << 10) };
    assert_eq!(HealthClient::new(endpoint.connect_lazy()).check(request).await.unwrap_err().code(), Code::OutOfRange);
}

#[tokio::test]
async fn an_album_of_ten_thousand_is_decided_by_the_thousand() {
    let (_guard, albumd) = alone("workspaces.acme = { missing_wait = '1h', max_wait = '1h' }").await;
    for first in (0..10_000).step_by(250) {
        let image = |index: i64| line_image(&index.to_string(), "huge", index, 10_000)["events"][0].take();
        let body = json!({ "destination": "U-bot", "events": Vec::from_iter((first..first + 250).map(image)) });
        eventually("room", async || (albumd.post("acme/line", body.to_string()).await == StatusCode::OK).then_some(()))
            .await;
    }
    let client = albumd.client("reader");
    for count in (1000..=10_000).step_by(1000) {
        client.album(|album| album.message_count >= count).await;
    }
    let album = client.album(|_| true).await;
    assert_eq!(album.messages.len(), 100);
    let decisions = client.get(&album.id).await.unwrap().decisions;
    let mut expected = [(1000, DecisionReason::MaxWait); 10];
    expected[9].1 = DecisionReason::ExpectedCount;
    assert_eq!(
        Vec::from_iter(decisions.iter().map(|decision| (decision.message_ids.len(), decision.reason()))),
        expected
    );

    let request = pb::ListMessagesRequest { album_id: album.id, page_size: 500, ..Default::default() };
    assert_eq!(
        provider_ids(&client.messages(request).await),
        Vec::from_iter((0..10_000).map(|number| number.to_string()))
    );
    assert_others_are_served(&albumd).await;
}
