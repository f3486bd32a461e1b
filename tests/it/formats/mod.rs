//! Data that a released version stored opens, whole, in this one.
//!
//! Each numbered folder is what `albumd backup` made of the same small history. Never change one. When a release
//! changes a migration or a record, add the next with `ALBUMD_TEST_FORMAT=2 cargo test record_this_format -- --ignored`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use albumd_proto::v1::{self as pb, DecisionKind, JobState};
use serde_json::json;

use crate::support::{
    Database, Deployment,
    files::{DOWNLOADS, content, host, later},
    payloads::{With, photo, text},
    provider_ids,
    work::{carried, consumer},
};

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/formats")
}

fn deployment() -> Deployment {
    let rest = "workspaces.acme.late_items = 'review'\nretention = { deliveries = 'forever', feed = 'forever' }\n";
    Deployment::new(Database::Sqlite, &[DOWNLOADS, &consumer("bot", &[]), rest].concat())
}

#[tokio::test]
#[ignore = "it writes to the source tree"]
async fn record_this_format() {
    let (folder, (files, _)) = (formats().join(std::env::var("ALBUMD_TEST_FORMAT").unwrap()), host().await);
    let mut albumd = deployment();
    albumd.start("albums").await;
    albumd.start("intake").await;
    let client = albumd.client("reader");
    let cursor = client.watch(Default::default()).await.unwrap().cursor;

    let with_file =
        photo("a", "album", Some(1), Some(1)).with("data.message.attachments.0.url", format!("{}/file/100", files.url));
    albumd.send("acme/wa", [with_file, photo("b", "album", Some(2), None), json!({ "unreadable": true })]).await;
    client.ready_file("a").await;
    client.await_reviews(false, 2).await;
    albumd.kill("albums");
    albumd.send("acme/wa", [text("in the outbox")]).await;
    albumd.sh(&format!("backup {}", folder.display())).await;
    fs::write(folder.join("cursor"), cursor).unwrap();
}

#[tokio::test]
async fn every_released_format_opens_whole() {
    let folders = Vec::from_iter(formats().read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir()));
    assert!(!folders.is_empty());
    for folder in folders {
        let mut albumd = deployment();
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(&folder)
                .arg(albumd.folder().join("albumd-data"))
                .status()
                .unwrap()
                .success()
        );
        albumd.start("albums").await;
        albumd.start("intake").await;
        let (client, cursor) = (albumd.client("bot"), fs::read_to_string(folder.join("cursor")).unwrap());

        let mut watcher = client.watch(pb::WatchRequest { cursor, ..Default::default() }).await.unwrap();
        for kind in [DecisionKind::Initial, DecisionKind::Review, DecisionKind::Standalone] {
            assert_eq!(watcher.decision().await.0.kind(), kind);
        }
        assert_eq!(client.read(&client.ready_file("a").await).await.unwrap(), content(100));
        assert_eq!(client.await_reviews(false, 2).await.len(), 2);
        assert_eq!(albumd.sh_json("held list").await.len(), 1);
        assert_eq!(carried(&client.claim().await), ["a"]);

        // Ids still derive as they did, so an edit finds its message and a repeat makes no job.
        let edit = later("message.updated", text("a").with("data.message.text", "edited"));
        albumd.send("acme/wa", [photo("b", "album", Some(2), None), edit]).await;
        let album = client.album(|album| album.messages[0].text == "edited").await;
        assert_eq!(provider_ids(&album.messages), ["a", "b"]);
        assert_eq!(
            client
                .list_jobs(pb::ListJobsRequest { state: JobState::Unspecified.into(), ..Default::default() })
                .await
                .len(),
            2
        );
    }
}
