//! A file is ready only once it is whole, and nothing partial stays, in a folder or in S3.

use std::fs;

use axum::{http::StatusCode, response::IntoResponse};

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, later, outcome, with_file},
    s3::S3,
    stub::Stub,
};

/// Several parts in either store, and a short last one.
const LARGE: usize = 12_000_000;

#[tokio::test]
async fn a_crash_leaves_no_partial_file_in_a_folder() {
    let ((host, gate), mut albumd) = (host().await, Deployment::running(Database::Sqlite, DOWNLOADS).await);
    albumd.send("acme/wa", [with_file("a", format!("{}/held/{LARGE}", host.url))]).await;
    let partial = eventually("a partial file", async || albumd.stored_files().pop()).await;
    albumd.kill("intake");
    albumd.let_intakes_claims_lapse().await;
    gate.open();
    albumd.start("intake").await;

    let reader = albumd.client("reader");
    assert!(reader.read(&reader.ready_file("a").await).await.unwrap() == content(LARGE));
    eventually("the partial file to go", async || (!partial.exists()).then_some(())).await;
    assert_eq!(albumd.stored_files().len(), 1);
}

#[tokio::test]
async fn a_store_that_takes_no_file_fails_it_until_a_retry() {
    let (host, _) = host().await;
    let albumd = Deployment::running(Database::Sqlite, &format!("{DOWNLOADS} media.max_attempts = 2")).await;
    let obstacle = albumd.folder().join("albumd-data/media/acme");
    fs::write(&obstacle, "a file where the workspace's folder belongs").unwrap();
    let sizes = ["10", "3000000"];
    albumd.send("acme/wa", sizes.map(|size| with_file(size, format!("{}/file/{size}", host.url)))).await;
    for size in sizes {
        assert_eq!(outcome(&albumd.client("reader").settled_file(size).await), "FAILED store_failed");
    }

    fs::remove_file(obstacle).unwrap();
    assert!(albumd.run(&["media", "retry", "--workspace", "acme"]).await.status.success());
    for size in sizes {
        assert_eq!(albumd.client("reader").ready_file(size).await.size.to_string(), size);
    }
}

#[tokio::test]
async fn s3_keeps_serves_and_removes_files() {
    let Some(s3) = S3::start().await else { return };
    let ((host, _), mut albumd) = (host().await, Deployment::new(Database::Sqlite, DOWNLOADS));
    s3.start_service(&mut albumd, "albums").await;
    s3.start_service(&mut albumd, "intake").await;
    let (reader, sizes) = (albumd.client("reader"), [0, 100, 2_000_000, LARGE]);
    let messages = sizes.map(|size| with_file(&size.to_string(), format!("{}/file/{size}", host.url)));
    albumd.send("acme/wa", messages.clone()).await;
    for size in sizes {
        assert!(reader.read(&reader.ready_file(&size.to_string()).await).await.unwrap() == content(size), "{size}");
    }
    let url = reader.ready_file(&LARGE.to_string()).await.url;
    let tail = albumd.fetch(&url).header("range", "bytes=-10").send().await.unwrap().bytes().await.unwrap();
    assert_eq!(tail, content(LARGE)[LARGE - 10..]);
    assert_eq!((s3.objects().await.len(), s3.unfinished_uploads().await), (sizes.len(), 0));

    albumd.send("acme/wa", messages.map(|message| later("message.deleted", message))).await;
    eventually("an empty bucket", async || (s3.objects().await.is_empty()).then_some(())).await;

    albumd.send("acme/wa", [with_file("kept", format!("{}/file/1", host.url))]).await;
    let file = reader.ready_file("kept").await;
    drop(s3);
    assert_eq!(reader.read(&file).await.unwrap_err().code(), tonic::Code::Unavailable);
    assert_eq!(albumd.fetch(&file.url).send().await.unwrap().status(), 503);
}

#[tokio::test]
async fn a_bucket_with_no_bulk_deletion_loses_a_deleted_file() {
    let bucket = Stub::start(async |call| match call.uri.query().unwrap_or_default() {
        "" => [("etag", "\"1\"")].into_response(),
        query if query.contains("list-type") => "<ListBucketResult/>".into_response(),
        _ => StatusCode::NOT_IMPLEMENTED.into_response(),
    })
    .await;
    let ((host, _), mut albumd) = (host().await, Deployment::new(Database::Sqlite, DOWNLOADS));
    albumd.configure(S3::STORE);
    let variables = [
        ("AWS_ENDPOINT", &*bucket.url),
        ("AWS_ALLOW_HTTP", "true"),
        ("AWS_ACCESS_KEY_ID", "key"),
        ("AWS_SECRET_ACCESS_KEY", "secret"),
    ];
    for service in ["albums", "intake"] {
        albumd.start_in(service, &variables).await;
    }
    let message = with_file("a", format!("{}/file/100", host.url));
    albumd.send("acme/wa", [message.clone()]).await;
    albumd.client("reader").ready_file("a").await;
    let written = bucket.calls("").into_iter().find(|call| call.body == content(100)).unwrap();

    albumd.send("acme/wa", [later("message.deleted", message)]).await;
    assert!(bucket.await_calls(written.path(), 2).await[1].body.is_empty());
}

#[tokio::test]
async fn a_crash_or_a_cut_leaves_no_parts_in_s3() {
    let Some(s3) = S3::start().await else { return };
    let ((host, gate), mut albumd) = (host().await, Deployment::new(Database::Sqlite, DOWNLOADS));
    s3.start_service(&mut albumd, "albums").await;
    s3.start_service(&mut albumd, "intake").await;
    albumd.send("acme/wa", [with_file("crashed", format!("{}/held/{LARGE}", host.url))]).await;
    // Cloudflare R2 refuses an upload whose parts, but for the last, differ in size.
    let parts = eventually("two parts", async || Some(s3.parts().await).filter(|parts| parts.len() == 2)).await;
    assert_eq!(parts, [5 << 20; 2]);
    albumd.kill("intake");
    albumd.let_intakes_claims_lapse().await;
    gate.open();
    s3.start_service(&mut albumd, "intake").await;
    albumd.send("acme/wa", [with_file("cut", format!("{}/cut-once/{LARGE}", host.url))]).await;

    let reader = albumd.client("reader");
    for id in ["cut", "crashed"] {
        assert!(reader.read(&reader.ready_file(id).await).await.unwrap() == content(LARGE), "{id}");
    }
    eventually("the parts to go", async || (s3.unfinished_uploads().await == 0).then_some(())).await;
    assert_eq!(s3.objects().await.len(), 2);
}

#[tokio::test]
async fn a_write_that_lands_after_its_files_removal_is_removed_too() {
    for database in Database::each() {
        let (host, _) = host().await;
        let albumd = Deployment::running(database, DOWNLOADS).await;
        let message = with_file("a", format!("{}/ok/3000", host.url));
        albumd.send("acme/wa", [message.clone()]).await;
        albumd.client("reader").ready_file("a").await;
        let path = albumd.stored_files().remove(0);
        albumd.send("acme/wa", [later("message.deleted", message)]).await;
        eventually("the removal", async || (!path.exists()).then_some(())).await;
        fs::write(&path, "late").unwrap();
        eventually("a second removal", async || {
            // This shortens the 20 seconds until then.
            albumd
                .execute(
                    "intake",
                    "UPDATE orphan_files SET due_at = due_at - 1000000 WHERE due_at > 0 AND removals = 1",
                )
                .await;
            (!path.exists()).then_some(())
        })
        .await;
    }
}
