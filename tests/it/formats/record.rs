//! Recording a release's fixture: one history, on each database, that leaves every kind of row behind.

use std::{env, fs, net::Ipv4Addr, path::Path, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::{
    relay::v1::{self as relay, relay_service_server::SERVICE_NAME},
    v1::{self as pb, JobState, ReviewAction, ReviewCause},
};
use axum::{http::StatusCode, response::IntoResponse};
use prost::Message;
use serde_json::{Value, json};

use super::{
    setting::{FILE_PORT, Kept, client_of_other, copy, fixture, in_chat, settings},
    since_format_2, since_format_3, snapshot,
};
use crate::support::{
    Cluster, Database, Deployment,
    bot_api::{BotApi, button_press, telegram_text},
    eventually,
    files::{host_at, later, with_file},
    payloads::{With, event, line_image, photo, sign_unifyport, telegram_photo, text},
    program,
    stub::Stub,
    work::{carried, seconds},
};

/// These have rows only for a while, or only in data from an older format. None holds a message or a job.
const MAY_BE_EMPTY: [&str; 7] =
    ["failed_replies", "includes", "polling_leases", "purges", "removed_files", "restores", "upgrades"];

#[tokio::test]
#[ignore = "it writes to the source tree"]
async fn record_a_release() {
    let folder = fixture(&format!("{}-full", env::var("ALBUMD_TEST_FORMAT").unwrap()));
    let (files, _never_opened) = host_at(FILE_PORT).await;
    for (name, cluster) in [("sqlite", None), ("postgres", Some(Cluster::new().unwrap()))] {
        let api = BotApi::start().await;
        let broken_bot = Stub::start(async |_| StatusCode::BAD_GATEWAY.into_response()).await;
        let mut albumd = Deployment::new(Database::Sqlite, &settings(&api, &broken_bot));
        albumd.binary = program("ALBUMD_TEST_RELEASE").unwrap();
        for url in cluster.iter().map(Cluster::url) {
            albumd.configure(&format!("intake.database = '{url}'\nalbums.database = '{url}'"));
        }
        let recording = Recording { albumd, cluster, api, database: name, files: &files, kept: Kept::default() };
        recording.record(&folder.join(name)).await;
    }
}

struct Recording<'a> {
    albumd: Deployment,
    database: &'a str,
    cluster: Option<Cluster>,
    api: BotApi,
    files: &'a Stub,
    kept: Kept,
}

impl Recording<'_> {
    async fn record(mut self, folder: &Path) {
        self.restart("+26000d", &["other", since_format_2::WORKSPACE]).await;
        self.what_would_expire().await;
        self.kept.sending_lease_id = Some(since_format_2::record(&self.albumd).await);
        since_format_3::record(&self.albumd, self.database).await;
        self.kept.has_stored_workspace = true;
        self.restart("-2d", &["acme"]).await;
        self.send("bot", [telegram_text(1, 6, "given up after a day")]).await;
        self.restart("+0", &["acme", "other", since_format_2::WORKSPACE]).await;

        since_format_3::record_a_paused_job(&self.albumd).await;
        self.a_restored_job().await;
        self.kept.cursor = self.albumd.client("reader").watch(Default::default()).await.unwrap().cursor;
        self.finished_jobs().await;
        self.messages_of_every_kind().await;
        self.waiting_work().await;

        self.albumd.stop("intake").await;
        let first_page = pb::ListMessagesRequest { page_size: 3, ..Default::default() };
        let first_page = self.albumd.client("reader").api().list_messages(first_page).await.unwrap();
        self.kept.page_token = first_page.into_inner().next_page_token;
        let shown = snapshot::of_api(&self.albumd, &self.kept).await;
        self.albumd.stop("albums").await;

        self.albumd.start("intake").await;
        self.a_refused_message().await;
        self.what_albums_has_not_heard().await;
        self.albumd.kill("intake");

        let held = Value::from(self.albumd.sh_json("held").await);
        self.save_data(folder).await;
        for service in ["intake", "albums"] {
            for (table, rows) in self.albumd.row_counts(service).await {
                assert!(rows > 0 || MAY_BE_EMPTY.contains(&&*table), "the recording leaves {service}'s {table} empty");
            }
        }
        for (name, value) in [("kept", json!(self.kept)), ("shown", shown), ("held", held)] {
            fs::write(folder.join(format!("{name}.json")), format!("{value:#}\n")).unwrap();
        }
    }

    /// Runs these workspaces, with every clock at an offset that libfaketime understands.
    async fn restart(&mut self, offset: &str, workspaces: &[&str]) {
        let library = program("ALBUMD_TEST_FAKETIME").unwrap();
        let clock =
            [("LD_PRELOAD", library.to_str().unwrap()), ("FAKETIME", offset), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")];
        self.albumd.kill_all();
        if let Some(cluster) = &mut self.cluster {
            cluster.crash();
            cluster.start_in(&[], &clock).await;
        }
        let whole = self.albumd.config.clone();
        self.albumd.config["workspaces"].as_table_mut().unwrap().retain(|name, _| workspaces.contains(&name));
        for service in ["albums", "intake"] {
            self.albumd.start_in(service, &clock).await;
        }
        self.albumd.config = whole;
    }

    async fn send(&self, source: &str, payloads: impl IntoIterator<Item = Value>) {
        self.albumd.send(&format!("acme/{source}"), payloads).await;
    }

    fn with_file(&self, id: &str, path: &str) -> Value {
        in_chat(id, with_file(id, format!("{}/{path}", self.files.url)))
    }

    /// Sends a message in a conversation of its own, and lets its lease run out into a review.
    async fn vanish_with(&self, id: &str) -> pb::Review {
        let admin = self.albumd.client("admin");
        self.send("wa", [in_chat(id, text(id))]).await;
        let job = self.albumd.client("bot").claim_and_vanish().await;
        eventually("its review", async || {
            let open = admin.queues().find_reviews(pb::FindReviewsRequest::default()).await.unwrap().into_inner();
            open.reviews.into_iter().find(|review| review.decision == job.decision)
        })
        .await
    }

    /// A leased turn, a job that waits for its retry, a browser token and a media URL.
    async fn what_would_expire(&mut self) {
        let worker = client_of_other(&self.albumd, "bot");
        self.albumd.send("other/wa", [text("first"), in_chat("chat", self.with_file("second", "file/300"))]).await;
        self.kept.media_url = worker.ready_file("second").await.url;
        let turn = worker.claim().await;
        assert_eq!(carried(&turn), ["first", "second"]);
        self.kept.lease_id = turn.lease_id;

        self.albumd.send("other/wa", [in_chat("delayed", text("delayed"))]).await;
        let failure = pb::FailJobRequest { cause: "busy".into(), retry_after: seconds(3600), ..Default::default() };
        worker.fail(&worker.claim().await, failure).await.unwrap();

        let request = pb::CreateTokenRequest { scope: turn.messages[0].scope.clone(), ..Default::default() };
        let created = client_of_other(&self.albumd, "admin").api().create_token(request).await.unwrap();
        self.kept.browser_token = created.into_inner().token;
    }

    async fn a_restored_job(&mut self) {
        self.send("wa", [in_chat("restored", text("restored"))]).await;
        self.albumd.client("bot").await_jobs(JobState::Waiting, 1).await;
        self.albumd.stop("albums").await;
        self.albumd.sh("resync -w acme").await;
        self.albumd.start("albums").await;
    }

    /// Completed, dead, dismissed and reviewed jobs, and the reviews of a late child and of a flag.
    async fn finished_jobs(&self) {
        let (worker, admin) = (self.albumd.client("bot"), self.albumd.client("admin"));
        let child = |id, index| {
            let url = format!("{}/file/{}", self.files.url, 100 * index);
            photo(id, "done", Some(index), Some(2)).with("data.message.attachments.0.url", url)
        };
        self.send("wa", [child("one", 1), child("two", 2)]).await;
        worker.complete(&worker.claim().await).await.unwrap();
        self.send("wa", [child("late", 3)]).await;
        let reviews = admin.await_reviews(false, 3).await;
        let flagged = reviews.iter().find(|review| review.cause() == ReviewCause::FlaggedAlbum).unwrap();
        admin.resolve(flagged, ReviewAction::Dismiss, "").await.unwrap();

        self.send("wa", [self.with_file("dead", &format!("status-once/410/{}", self.database))]).await;
        assert_eq!(admin.settled_file("dead").await.reason, "expired");
        let failure = pb::FailJobRequest { cause: "no file".into(), give_up: true, ..Default::default() };
        worker.fail(&worker.claim().await, failure).await.unwrap();
        self.vanish_with("vanished").await;
        admin.resolve(&self.vanish_with("dismissed").await, ReviewAction::Dismiss, "").await.unwrap();
    }

    /// None of these leaves a job that waits.
    async fn messages_of_every_kind(&self) {
        let (worker, echo) = (self.albumd.client("bot"), |id| text(id).with("data.message.direction", "outbound"));
        let copies = [text("old"), photo("older", "history", None, None)].map(|copy| copy["data"]["message"].clone());
        let events = [
            later("message.updated", text("one").with("data.message.text", "edited \0 相簿")),
            later("message.updated", text("unseen").with("data.message.text", "an early edit")),
            event("conversation.history", "sync", json!({ "messages": copies })),
            event("message.read", "receipt", json!({})),
            echo("deleted"),
            later("message.deleted", echo("deleted")),
            echo("erased later"),
            in_chat("erased", photo("erased", "erased", Some(1), Some(1))),
        ];
        self.send("wa", events).await;
        worker.complete(&worker.claim().await).await.unwrap();
        self.albumd.sh("erase conversation whatsapp shop erased -w acme").await;

        self.api.queue([telegram_photo(10, "polled")]);
        worker.complete(&worker.claim().await).await.unwrap();

        self.albumd.post("acme/wa", "not JSON").await;
        let (stale, long_ago) = (in_chat("stale", text("stale")).to_string(), Time::now() - Duration::from_hours(1));
        self.albumd
            .webhook("acme/wa")
            .headers(sign_unifyport(stale.as_bytes(), long_ago))
            .body(stale)
            .send()
            .await
            .unwrap();
    }

    /// Jobs that are ready, blocked or wait for a file, collecting albums, and updates that the bot has not taken.
    async fn waiting_work(&self) {
        let (worker, admin) = (self.albumd.client("bot"), self.albumd.client("admin"));
        let released = self.vanish_with("released").await;
        let collecting = [photo("first of two", "collecting", Some(1), Some(2)), text("blocked")];
        self.send("wa", collecting.map(|event| in_chat("collecting", event))).await;
        self.send("wa", [self.with_file("pending", "down/400")]).await;
        let without_file = json!({ "type": "external" });
        self.send("line", [line_image("short", "short", 1, 2).with("events.0.message.contentProvider", without_file)])
            .await;
        self.send("bot", [telegram_text(2, 7, "waits"), telegram_text(3, 7, "waits behind"), button_press(4, "yes")])
            .await;
        for id in ["pending", "short", "3"] {
            worker.message_when(id, |_| true).await;
        }
        assert_eq!(worker.claim_ready().await, []);
        admin.resolve(&released, ReviewAction::Release, "").await.unwrap();
    }

    /// No real child is refused by the albums service of its own release, so a stand-in does that.
    async fn a_refused_message(&self) {
        let refuse = async |framed: bytes::Bytes| {
            let refuse = |entry: relay::Entry| relay::Refusal { message_id: entry.message_id, cause: "a test".into() };
            let batches = relay::ApplyRequest::decode(&framed[5..]).unwrap().batches.into_iter();
            let results = batches.map(|batch| relay::BatchResult {
                failure: None,
                refusals: batch.entries.into_iter().map(refuse).collect(),
            });
            let answer = relay::ApplyResponse { mark: 0, results: results.collect() }.encode_to_vec();
            let trailers = [("grpc-status".parse().unwrap(), "0".parse().unwrap())].into_iter().collect();
            let framed = bytes::Bytes::from([&[0], &(answer.len() as u32).to_be_bytes()[..], &answer].concat());
            let body =
                http_body_util::BodyExt::with_trailers(http_body_util::Full::new(framed), async { Some(Ok(trailers)) });
            ([("content-type", "application/grpc")], axum::body::Body::new(body))
        };
        let router = axum::Router::new().route(&format!("/{SERVICE_NAME}/Apply"), axum::routing::post(refuse));
        let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, self.albumd.albums_port)).await.unwrap();
        self.send("wa", [in_chat("refused", text("refused"))]).await;
        let is_parked = async || self.albumd.sh("held -w acme").await.contains("a test").then_some(());
        let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
        let server = axum::serve(listener, router).with_graceful_shutdown(async { drop(stopped.await) });
        let parked = async move {
            eventually("the refusal", is_parked).await;
            drop(stop);
        };
        tokio::join!(server.into_future(), parked).0.unwrap();
    }

    /// An outbox with a message, an edit and an erasure, a download in mid-flight, and a file that is to be removed.
    async fn what_albums_has_not_heard(&self) {
        let story = self.albumd.run(&["explain", "erased later", "-w", "acme", "--json"]).await.stdout;
        let id = serde_json::from_slice::<Value>(&story).unwrap()["messageId"].take();
        self.albumd.sh(&format!("erase message {} -w acme", id.as_str().unwrap())).await;

        let (requests, abandoned) =
            (self.files.calls("/in-flight").len(), self.with_file("abandoned", "held/9/in-flight"));
        let abandoned = abandoned.with("data.message.direction", "outbound");
        let edit = later("message.updated", text("two").with("data.message.text", "edited in the outbox"));
        self.send("wa", [self.with_file("unrelayed", "held/500/in-flight"), abandoned.clone(), edit]).await;
        self.files.await_calls("/in-flight", requests + 2).await;
        self.send("wa", [later("message.deleted", abandoned)]).await;
    }

    async fn save_data(&self, folder: &Path) {
        let data = folder.join("albumd-data");
        let Some(cluster) = &self.cluster else {
            self.albumd.sh(&format!("backup {}", data.display())).await;
            return;
        };
        fs::create_dir_all(&data).unwrap();
        copy(&self.albumd.folder().join("albumd-data/media"), &data);
        fs::write(folder.join("dump.sql"), cluster.dump()).unwrap();
    }
}
