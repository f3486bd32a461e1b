//! `Watch`: resuming, bookmarks, slow watchers, and the ways in which a stream ends.

use albumd_proto::v1::{self as pb, change::Subject};
use tonic::Code;
use tonic_types::StatusExt;

use crate::support::{
    Client, Database, Deployment, Link, Watcher, eventually,
    payloads::{With, text},
    token,
};

fn from(cursor: &str) -> pb::WatchRequest {
    pb::WatchRequest { cursor: cursor.into(), ..Default::default() }
}

/// The provider's id of the standalone message that changes next.
async fn next(watcher: &mut Watcher) -> String {
    match watcher.next().await.unwrap().subject {
        Some(Subject::Message(message)) => message.provider_message_id,
        other => panic!("{other:?}"),
    }
}

/// Sends more than any buffer holds, each message once `watcher` has the one before.
async fn overfill(albumd: &Deployment, watcher: &mut Watcher) -> Vec<String> {
    let ids = Vec::from_iter((0..40).map(|id| id.to_string()));
    for id in &ids {
        albumd.send("acme/wa", [text(id).with("data.message.text", "t".repeat(100 << 10))]).await;
        assert_eq!(next(watcher).await, *id);
    }
    ids
}

#[tokio::test]
async fn a_watch_resumes_after_a_kill_with_no_gap_and_no_repeat() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, "").await;
        let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
        albumd.send("acme/wa", [text("a")]).await;
        assert_eq!(next(&mut watcher).await, "a");
        albumd.send("acme/wa", [text("b")]).await;
        albumd.kill("albums");
        albumd.send("acme/wa", [text("c")]).await;
        albumd.start("albums").await;

        let mut resumed = albumd.client("reader").watch(from(&watcher.cursor)).await.unwrap();
        assert_eq!([next(&mut resumed).await, next(&mut resumed).await], ["b", "c"]);
        albumd.send("acme/wa", [text("d")]).await;
        assert_eq!(next(&mut resumed).await, "d");
    }
}

/// This takes the bookmark that opens a watch. Those that follow every ten seconds are tested on a paused clock.
#[tokio::test]
async fn a_bookmark_carries_a_quiet_watcher_past_what_retention_removes() {
    let albumd = Deployment::running(Database::Sqlite, "retention.feed = '1s'").await;
    let client = albumd.client("reader");
    let scope = Some(pb::Scope { conversation_id: "quiet".into(), ..Default::default() });
    let quiet = |cursor: &str| pb::WatchRequest { scope: scope.clone(), ..from(cursor) };
    let earlier = client.watch(quiet("")).await.unwrap().cursor;
    albumd.send("acme/wa", [text("elsewhere")]).await;

    let expired = eventually("pruning", async || client.watch(quiet(&earlier)).await.err()).await;
    assert_eq!(expired.code(), Code::OutOfRange);
    assert_eq!(expired.get_details_error_info().unwrap().reason, "CURSOR_EXPIRED");

    let bookmark = client.watch(quiet("")).await.unwrap().cursor;
    let mut resumed = client.watch(quiet(&bookmark)).await.unwrap();
    albumd.send("acme/wa", [text("here").with("data.conversation.id", "quiet")]).await;
    assert_eq!(next(&mut resumed).await, "here");
}

#[tokio::test]
async fn a_damaged_or_foreign_cursor_is_invalid() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let own = albumd.client("reader").watch(Default::default()).await.unwrap().cursor;
    let other = Client::new(albumd.albums_port, &token("other", "reader"));
    let foreign = other.watch(Default::default()).await.unwrap().cursor;
    for cursor in [&foreign, &own[1..], "not a cursor"] {
        assert_eq!(albumd.client("reader").watch(from(cursor)).await.err().unwrap().code(), Code::InvalidArgument);
    }
}

#[tokio::test]
async fn a_watcher_that_does_not_read_holds_up_nobody_and_misses_nothing() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let mut idle = albumd.client("reader").watch(Default::default()).await.unwrap();
        let mut keen = albumd.client("reader").watch(Default::default()).await.unwrap();
        for id in overfill(&albumd, &mut keen).await {
            assert_eq!(next(&mut idle).await, id);
        }
        albumd.send("acme/wa", [text("live again")]).await;
        assert_eq!(next(&mut idle).await, "live again");
    }
}

#[tokio::test]
async fn sigterm_ends_streams_as_unavailable_and_waits_for_no_idle_watcher() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    let _idle = albumd.client("reader").watch(Default::default()).await.unwrap();
    let mut keen = albumd.client("reader").watch(Default::default()).await.unwrap();
    overfill(&albumd, &mut keen).await;

    assert!(albumd.stop("albums").await.success());
    let ended = keen.next().await.unwrap_err();
    assert_eq!((ended.code(), ended.message()), (Code::Unavailable, "the albums service is shutting down"));
}

#[tokio::test]
async fn a_replica_without_its_database_sends_its_watchers_away() {
    let Some(database) = Database::postgres() else { return };
    let mut albumd = Deployment::new(database, "");
    let proxy = albumd.proxy_database("albums");
    albumd.start("albums").await;
    albumd.start("intake").await;
    let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
    for id in ["caught up", "live"] {
        albumd.send("acme/wa", [text(id)]).await;
        assert_eq!(next(&mut watcher).await, id);
    }
    proxy.set(Link::Cut);
    assert_eq!(watcher.next().await.unwrap_err().code(), Code::Unavailable);
}
