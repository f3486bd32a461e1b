//! A slow file costs only itself, and a backlog only its own chat.

use std::time::Duration;

use axum::response::IntoResponse;
use futures::future::join_all;
use serde_json::json;

use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, host, with_file},
    payloads::{With, text},
    stub::Stub,
};

async fn send_slow_files(albumd: &Deployment, host: &Stub, count: usize) -> Vec<String> {
    let urls = Vec::from_iter((0..count).map(|n| format!("{}/held/10/{n}", host.url)));
    albumd.send("acme/wa", urls.iter().map(|url| with_file(url, url))).await;
    urls
}

/// The slow files end only when their gate opens, and albumd gives a silent one up only after 30 seconds.
async fn assert_a_healthy_file_passes(albumd: &Deployment, host: &Stub) {
    albumd.send("acme/wa", [with_file("healthy", format!("{}/file/10", host.url))]).await;
    albumd.client("reader").ready_file("healthy").await;
    assert!(host.calls("").iter().all(|call| call.earlier == 0), "a slow file had to time out first");
}

#[tokio::test]
async fn slow_files_let_a_healthy_one_on_their_host_pass_and_still_finish_in_one_try() {
    let ((host, gate), albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    let slow = send_slow_files(&albumd, &host, 9).await;
    assert_a_healthy_file_passes(&albumd, &host).await;
    gate.open();
    for id in slow {
        albumd.client("reader").ready_file(&id).await;
    }
    assert_eq!(host.calls("").len(), 10);
}

#[tokio::test]
async fn slow_hosts_cannot_take_every_slot() {
    let (hosts, albumd) =
        (join_all((0..5).map(|_| host())).await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    for (host, _) in &hosts[1..] {
        send_slow_files(&albumd, host, 10).await;
    }
    assert_a_healthy_file_passes(&albumd, &hosts[0].0).await;
    assert!(hosts.iter().flat_map(|(host, _)| host.calls("")).all(|call| call.earlier == 0));
}

#[tokio::test]
async fn more_slow_files_than_there_is_room_for_are_put_off_and_lose_no_attempt() {
    for database in Database::each() {
        let settings = format!("{DOWNLOADS} media = {{ parallel_downloads = 8, max_attempts = 1 }}");
        let ((host, gate), albumd) = (host().await, Deployment::running(database, &settings).await);
        let slow = send_slow_files(&albumd, &host, 30).await;
        // The host has one slot and four for slow files, so the sixth request shows that the fifth was stopped.
        host.await_calls("", 6).await;
        albumd.send("acme/wa", [with_file("healthy", format!("{}/file/10", host.url))]).await;
        albumd.client("reader").ready_file("healthy").await;
        assert!(host.calls("").len() < 30, "it waited behind them all");
        gate.open();
        // This spares the test the 20 seconds for which they are put off.
        albumd.execute("intake", "UPDATE downloads SET due_at = due_at - 20000000 WHERE object IS NULL").await;
        for id in slow {
            albumd.client("reader").ready_file(&id).await;
        }
    }
}

#[tokio::test]
async fn one_chats_backlog_does_not_keep_another_chats_files_waiting() {
    const BACKLOG: usize = 200;
    for database in Database::each() {
        let host = Stub::start(async |_| {
            tokio::time::sleep(Duration::from_millis(300)).await;
            "file".into_response()
        })
        .await;
        let albumd = Deployment::running(database, &format!("{DOWNLOADS} media.parallel_downloads = 16")).await;
        let files = |name: &str, count| {
            Vec::from_iter((0..count).map(|n| json!({ "url": format!("{}/{n}/{name}", host.url) })))
        };
        let message = |chat: &str, count| {
            text(chat).with("data.conversation.id", chat).with("data.message.attachments", files(chat, count))
        };
        albumd.send("acme/wa", [message("large", BACKLOG), message("small", 3)]).await;
        host.await_calls("/small", 3).await;
        assert!(host.calls("/large").len() < BACKLOG / 2, "it waited behind them");
    }
}
