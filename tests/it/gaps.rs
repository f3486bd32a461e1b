//! Our own outages make no child late and end no turn, and a slow delivery holds back no more timers than it must.

use std::time::Duration;

use albumd_proto::v1::{self as pb, DecisionKind, JobState};
use axum::response::IntoResponse;
use futures::{StreamExt, stream};
use reqwest::StatusCode;
use serde_json::{Value, json};
use sqlx::{Connection, Executor, PgConnection};
use tonic::Code;

use crate::support::{
    Client, Database, Deployment, Watcher, free_port,
    payloads::{With, photo, telegram_photo, text},
    provider_ids,
    s3::S3,
    sources::{self, evolution_message, evolution_photo},
    stub::{Call, Gate, Stub},
    work::{carried, consumer},
};

const QUIET: &str = "workspaces.acme.quiet_period = '4s'";
const LONGER_THAN_QUIET: Duration = Duration::from_secs(5);

/// Sends the first photo of an album, and watches from where the albums service has it.
async fn begin_album(albumd: &Deployment) -> Watcher {
    let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
    albumd.send("acme/wa", [photo("1", "album", None, None)]).await;
    assert_eq!(watcher.next().await.unwrap().decision, None);
    watcher
}

/// It gives the album's size, so the decision does not wait for a grace that is as long as the write has hung.
fn last_photo() -> Value {
    photo("2", "album", None, Some(2))
}

/// Watches until a token expires, which shows that the quiet period has passed on albums' own clock.
async fn assert_nothing_changes(albumd: &Deployment, cursor: &str) {
    let request = pb::CreateTokenRequest { lifetime: LONGER_THAN_QUIET.try_into().ok(), ..Default::default() };
    let token = albumd.client("admin").api().create_token(request).await.unwrap().into_inner().token;
    let request = pb::WatchRequest { cursor: cursor.into(), ..Default::default() };
    let first = async { Client::new(albumd.albums_port, &token).watch(request).await?.next().await };
    assert_eq!(first.await.unwrap_err().code(), Code::Unauthenticated);
}

async fn assert_decided_whole(watcher: &mut Watcher) {
    let (decision, album) = watcher.decision().await;
    assert_eq!((decision.kind(), decision.message_ids.len()), (DecisionKind::Initial, 2));
    assert_eq!(provider_ids(&album.messages), ["1", "2"]);
}

#[tokio::test]
async fn no_timer_fires_while_intake_is_silent() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, QUIET).await;
        let mut watcher = begin_album(&albumd).await;
        albumd.kill("intake");
        assert_nothing_changes(&albumd, &watcher.cursor).await;

        albumd.start("intake").await;
        // The sender is slow to notice, and the gap's length is made up for.
        tokio::time::sleep(Duration::from_secs(1)).await;
        albumd.send("acme/wa", [photo("2", "album", None, None)]).await;
        assert_decided_whole(&mut watcher).await;
    }
}

#[tokio::test]
async fn a_write_that_hangs_splits_no_album() {
    for database in Database::each() {
        let albumd = Deployment::running(database, QUIET).await;
        let mut watcher = begin_album(&albumd).await;
        let block = albumd.block_intakes_writes().await;
        assert_eq!(albumd.post("acme/wa", last_photo().to_string()).await, StatusCode::SERVICE_UNAVAILABLE);
        // The sender backs off for longer than the quiet period.
        assert_nothing_changes(&albumd, &watcher.cursor).await;

        drop(block);
        albumd.send("acme/wa", [last_photo()]).await;
        assert_decided_whole(&mut watcher).await;
    }
}

#[tokio::test]
async fn a_write_that_hangs_in_one_replica_splits_no_album_though_another_is_idle() {
    let Some(database) = Database::postgres() else { return };
    let (mut albumd, port) = (Deployment::running(database, QUIET).await, free_port());
    let mut replica = albumd.command(&["intake"]);
    replica.env("ALBUMD__INTAKE__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("idle-intake", replica);
    albumd.ready("idle-intake", port).await;

    let mut watcher = begin_album(&albumd).await;
    let block = albumd.block_intakes_writes().await;
    assert_eq!(albumd.post("acme/wa", last_photo().to_string()).await, StatusCode::SERVICE_UNAVAILABLE);
    assert_nothing_changes(&albumd, &watcher.cursor).await;
    drop(block);
    assert_decided_whole(&mut watcher).await;
}

#[tokio::test]
async fn a_timer_survives_an_outage_of_albums_and_waits_for_the_backlog() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, QUIET).await;
        let cursor = begin_album(&albumd).await.cursor;
        albumd.kill("albums");
        tokio::time::sleep(LONGER_THAN_QUIET).await;
        albumd.send("acme/wa", [photo("2", "album", None, None)]).await;

        albumd.start("albums").await;
        let request = pb::WatchRequest { cursor, ..Default::default() };
        assert_decided_whole(&mut albumd.client("reader").watch(request).await.unwrap()).await;
    }
}

#[tokio::test]
async fn a_timer_waits_for_a_child_behind_a_change_from_before_the_clock_was_set_back() {
    let Some(database) = Database::postgres() else { return };
    let albumd = Deployment::running(database, QUIET).await;
    let mut watcher = begin_album(&albumd).await;
    let connect = async || PgConnection::connect(&albumd.postgres_url().unwrap()).await.unwrap();
    // Intake takes this lock for that of another replica which is relaying, and goes on reporting.
    let mut relay = connect().await;
    relay.execute("BEGIN; SELECT 1 FROM intake.sources FOR UPDATE").await.unwrap();
    albumd.send("acme/wa", [text("earlier").with("data.conversation.id", "another chat")]).await;
    connect().await.execute("UPDATE intake.outbox SET queued_time = queued_time + 60000000").await.unwrap();
    albumd.send("acme/wa", [photo("2", "album", None, None)]).await;
    assert_nothing_changes(&albumd, &watcher.cursor).await;

    drop(relay);
    assert_eq!(watcher.decision().await.0.album_id, "");
    assert_decided_whole(&mut watcher).await;
}

#[tokio::test]
async fn an_outage_of_intake_splits_no_turn() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, &consumer("bot", &["ordered = true", "turn_gap = '4s'"])).await;
        let bot = albumd.client("bot");
        albumd.send("acme/wa", [text("question")]).await;
        bot.await_jobs(JobState::Waiting, 1).await;
        albumd.kill("intake");
        let claim = pb::ClaimJobsRequest { wait: LONGER_THAN_QUIET.try_into().ok(), ..Default::default() };
        assert_eq!(bot.work().claim_jobs(claim).await.unwrap().into_inner().jobs, []);

        albumd.start("intake").await;
        albumd.send("acme/wa", [text("the rest")]).await;
        assert_eq!(carried(&bot.claim().await), ["question", "the rest"]);
    }
}

/// Runs a deployment with an Evolution source, on a store whose writes end when `write` does.
///
/// On PostgreSQL it has a second replica of intake, which knows nothing of the first one's deliveries.
async fn with_slow_store<F>(database: Database, write: impl Fn() -> F + Send + Sync + 'static) -> (Deployment, Stub)
where
    F: Future<Output = ()> + Send + 'static,
{
    let store = Stub::start(move |call: Call| {
        let write = write();
        async move {
            if !call.body.is_empty() {
                write.await;
            }
            ([("etag", "1")], "<ListBucketResult/>").into_response()
        }
    })
    .await;
    let mut albumd = Deployment::new(database, &sources::setting("acme", &store.url));
    albumd.configure(&format!("{QUIET}\nworkspaces.acme.download_media = true\n{}", S3::STORE));
    let mut processes = vec![("albums", "albums", albumd.albums_port), ("intake", "intake", albumd.intake_port)];
    processes.extend(albumd.postgres_url().map(|_| ("idle-intake", "intake", free_port())));
    for (name, service, port) in processes {
        let mut command = albumd.command(&[service]);
        command.envs([("AWS_ENDPOINT", &*store.url), ("AWS_ALLOW_HTTP", "true"), ("AWS_SKIP_SIGNATURE", "true")]);
        command.env(format!("ALBUMD__{}__LISTEN", service.to_uppercase()), format!("127.0.0.1:{port}"));
        albumd.spawn(name, command);
        albumd.ready(name, port).await;
    }
    (albumd, store)
}

fn in_album(message: Value) -> Value {
    let association = json!({ "associationType": "MEDIA_ALBUM", "parentMessageKey": { "id": "album" } });
    message.with("data.message.messageContextInfo.messageAssociation", association)
}

#[tokio::test]
async fn an_upload_that_hangs_holds_back_its_own_album_and_no_other_source() {
    for database in Database::each() {
        let gate = Gate::default();
        let theirs = gate.clone();
        let write = move || {
            let gate = theirs.clone();
            async move { gate.opened().await }
        };
        let (albumd, _store) = with_slow_store(database, write).await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        albumd.send("acme/evolution", [in_album(evolution_message("1", json!({ "imageMessage": {} })))]).await;
        let elsewhere = async {
            albumd.send("acme/bot", [telegram_photo(7, "elsewhere")]).await;
            assert_eq!(provider_ids(&watcher.decision().await.1.messages), ["7"]);
            gate.open();
        };
        tokio::join!(albumd.send("acme/evolution", [in_album(evolution_photo("2", b"photo"))]), elsewhere);
        assert_decided_whole(&mut watcher).await;
    }
}

#[tokio::test]
async fn steady_slow_uploads_do_not_postpone_an_earlier_deadline_of_their_source() {
    for database in Database::each() {
        let (albumd, _store) = with_slow_store(database, || tokio::time::sleep(Duration::from_millis(1500))).await;
        let upload = async |number| {
            albumd.send("acme/evolution", [evolution_photo(&format!("photo-{number}"), b"photo")]).await;
        };
        let three_a_second = stream::iter(0..).then(async |number| {
            tokio::time::sleep(Duration::from_millis(333)).await;
            number
        });
        let decided = async {
            albumd.send("acme/evolution", [in_album(evolution_photo("1", b"photo"))]).await;
            albumd.client("reader").album(|album| album.state() == pb::AlbumState::Provisional).await
        };
        tokio::select! {
            () = three_a_second.for_each_concurrent(None, upload) => unreachable!("the uploads never end"),
            album = decided => assert_eq!(provider_ids(&album.messages), ["1"]),
        }
    }
}
