//! Opening each full fixture: the API shows what the release showed, and the unfinished work finishes.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::{
    relay::v1::{ReportProgressRequest, SourceProgress, Watermark, relay_service_client::RelayServiceClient},
    v1::{self as pb, JobState, ReviewAction},
};
use axum::response::IntoResponse;
use serde_json::Value;

use super::{
    setting::{FILE_PORT, Kept, client_of_other, fixture, in_chat, read, restore, settings},
    since_format_2, since_format_3, snapshot,
};
use crate::support::{
    Client, Database, Deployment,
    bot_api::BotApi,
    files::{content, host_at},
    payloads::{photo, text},
    provider_ids,
    stub::{Gate, Stub},
    work::{carried, seconds},
};

const RELEASED: [&str; 3] = ["1-full", "2-full", "3-full"];

#[tokio::test]
async fn every_released_format_shows_the_same_and_finishes_its_work() {
    let (files, outage_over) = host_at(FILE_PORT).await;
    outage_over.open();
    for (name, database) in RELEASED.into_iter().flat_map(|name| Database::each().map(move |database| (name, database)))
    {
        let kind = if matches!(database, Database::Sqlite) { "sqlite" } else { "postgres" };
        let folder = fixture(name).join(kind);
        // An update that the bot has refused is listed as held only until the bot takes it.
        let (api, bot_is_back) = (BotApi::start().await, Gate::default());
        let gate = bot_is_back.clone();
        let existing_bot = Stub::start(move |_| {
            let gate = gate.clone();
            async move {
                gate.opened().await;
                ().into_response()
            }
        })
        .await;
        let mut albumd = Deployment::new(database, &settings(&api, &existing_bot));
        restore(&albumd, &folder).await;
        let kept: Kept = read(&folder, "kept.json");
        // Since format 3 a copy counts as a restore. With no home on record, it passes for the original.
        for service in ["albums", "intake"].into_iter().filter(|_| kept.has_stored_workspace) {
            albumd.execute(service, "UPDATE history SET home = NULL").await;
        }

        albumd.start("albums").await;
        snapshot::assert_unchanged(&read(&folder, "shown.json"), &snapshot::of_api(&albumd, &kept).await, name);
        what_clients_kept_still_works(&albumd, &kept).await;
        a_report_fires_a_stored_timer(&albumd).await;

        albumd.start("intake").await;
        let held = Value::from(albumd.sh_json("held").await);
        snapshot::assert_unchanged(&read(&folder, "held.json"), &held, "held");
        bot_is_back.open();
        queued_work_finishes(&albumd, &existing_bot).await;
        // The recording left this link at a first answer of 410, which this host has yet to give.
        albumd.http.get(format!("{}/status-once/410/{kind}", files.url)).send().await.unwrap();
        an_operator_deals_with_the_rest(&albumd, &existing_bot).await;
        every_waiting_job_is_offered_once(&albumd).await;
        if let Some(lease_id) = &kept.sending_lease_id {
            since_format_2::still_works(&albumd, lease_id).await;
        }
        if kept.has_stored_workspace {
            since_format_3::still_works(&albumd, &files, kind).await;
        }
    }
}

async fn what_clients_kept_still_works(albumd: &Deployment, kept: &Kept) {
    let browser = Client::new(albumd.albums_port, &kept.browser_token);
    assert_eq!(provider_ids(&browser.messages(Default::default()).await), ["second", "first"]);
    assert_eq!(browser.find_jobs(Default::default()).await.len(), 2);
    assert_eq!(albumd.fetch(&kept.media_url).send().await.unwrap().bytes().await.unwrap(), content(300));

    let (worker, lease_id) = (client_of_other(albumd, "bot"), kept.lease_id.clone());
    let longer = pb::ExtendLeaseRequest { lease_id: lease_id.clone(), lease: seconds(3600), ..Default::default() };
    worker.work().extend_lease(longer).await.unwrap();
    worker.work().complete_job(pb::CompleteJobRequest { lease_id, ..Default::default() }).await.unwrap();
    worker.await_jobs(JobState::Completed, 2).await;

    // The stored jobs and reviews can be found by their conversation too.
    for (conversation_id, jobs, reviews) in [("vanished", 1, 1), ("chat", 1, 1)] {
        let scope = Some(pb::Scope { conversation_id: conversation_id.into(), ..Default::default() });
        let request = pb::CreateTokenRequest { scope, ..Default::default() };
        let token = albumd.client("admin").api().create_token(request).await.unwrap().into_inner().token;
        let browser = Client::new(albumd.albums_port, &token);
        browser.await_jobs(JobState::Unspecified, jobs).await;
        browser.await_reviews(false, reviews).await;
    }
}

async fn a_report_fires_a_stored_timer(albumd: &Deployment) {
    let mut relay = RelayServiceClient::connect(format!("http://127.0.0.1:{}", albumd.albums_port)).await.unwrap();
    // Going past the grace that follows a gap spares the test a minute's wait.
    let (now, after_the_grace) = (Time::now(), Time::now() + Duration::from_mins(2));
    let watermark = Watermark {
        workspace: "acme".into(),
        source: "line".into(),
        applied_through: after_the_grace.0,
        interrupted: false,
    };
    let source = SourceProgress { watermark: Some(watermark), latest_arrival: Some(i64::MAX), ..Default::default() };
    let report =
        ReportProgressRequest { time: now.0, applied_through: now.0, sources: vec![source], witnessed_mark: 0 };
    let mut request = tonic::Request::new(report);
    request.metadata_mut().insert("authorization", "Bearer token-relay".parse().unwrap());
    relay.report_progress(request).await.unwrap();
    let is_decided =
        |album: &pb::Album| album.provider_album_id == "short" && album.state() == pb::AlbumState::Provisional;
    albumd.client("reader").album(is_decided).await;
}

async fn queued_work_finishes(albumd: &Deployment, existing_bot: &Stub) {
    let reader = albumd.client("reader");
    for (id, size) in [("pending", 400), ("unrelayed", 500)] {
        assert_eq!(reader.read(&reader.ready_file(id).await).await.unwrap(), content(size));
    }
    reader.message_when("two", |message| message.text == "edited in the outbox").await;
    reader.message_when("abandoned", |message| message.deleted).await;
    // Since format 2, a button press has a queue of its own.
    let (press, messages): (Vec<_>, Vec<_>) = forwarded(existing_bot, 3).await.into_iter().partition(|id| *id == 1004);
    assert_eq!((press, messages), (vec![1004], vec![1002, 1003]));

    // Ids derive as they did, so an edit finds its original, a repeat is known, and what was erased stays so.
    let events = [
        in_chat("erased", photo("erased", "erased", Some(1), Some(1))),
        text("erased later"),
        in_chat("vanished", text("vanished")),
        in_chat("collecting", photo("second of two", "collecting", Some(2), Some(2))),
        text("unseen"),
    ];
    albumd.send("acme/wa", events).await;
    assert_eq!(reader.message_when("unseen", |_| true).await.text, "an early edit");
    assert!(provider_ids(&reader.messages(Default::default()).await).iter().all(|id| !id.starts_with("erased")));
}

async fn forwarded(existing_bot: &Stub, count: usize) -> Vec<i64> {
    let calls = existing_bot.await_calls("", count).await;
    Vec::from_iter(calls.iter().map(|call| call.json()["update_id"].as_i64().unwrap()))
}

async fn an_operator_deals_with_the_rest(albumd: &Deployment, existing_bot: &Stub) {
    let admin = albumd.client("admin");
    albumd.attempt("held replay --all -w acme").await;
    let still_held = albumd.sh_json("held").await;
    assert!(still_held.len() == 1 && still_held[0]["cause"].as_str().unwrap().contains("not JSON"), "{still_held:?}");
    assert_eq!(forwarded(existing_bot, 4).await[3], 1001);

    assert_eq!(albumd.sh("media retry -w acme").await, "Queued 1 file again.\n");
    admin.ready_file("dead").await;
    let dead = admin.await_jobs(JobState::Dead, 1).await.remove(0).decision.unwrap();
    albumd.sh(&format!("jobs requeue {} -w acme", dead.id)).await;
    for review in admin.await_reviews(false, 3).await {
        admin.resolve(&review, ReviewAction::Release, "").await.unwrap();
    }
}

async fn every_waiting_job_is_offered_once(albumd: &Deployment) {
    let mut owed = BTreeSet::from([
        vec!["blocked"],
        vec!["dead"],
        vec!["first of two", "second of two"],
        vec!["late"],
        vec!["pending"],
        vec!["refused"],
        vec!["released"],
        vec!["restored"],
        vec!["short"],
        vec!["stale"],
        vec!["unrelayed"],
        vec!["unseen"],
        vec!["vanished"],
    ]);
    let worker = albumd.client("bot");
    while !owed.is_empty() {
        let job = worker.claim().await;
        let before = owed.len();
        owed.retain(|messages| *messages != carried(&job));
        assert!(owed.len() < before, "{:?} was not owed", carried(&job));
        worker.complete(&job).await.unwrap();
    }
    worker.await_jobs(JobState::Waiting, 0).await;
}
