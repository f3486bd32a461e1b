//! Retention and `albumd erase`: what goes is gone, and stays gone.

use albumd_proto::v1::{self as pb, change::Subject, removal::What};
use futures::future::join_all;
use serde_json::json;
use sqlx::{Connection, Executor, SqliteConnection};

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, host, with_file},
    payloads::{With, event, photo, text},
    provider_ids,
    shell::assert_fails,
    work::{carried, consumer},
};

#[tokio::test]
async fn an_erased_sender_leaves_both_databases_and_the_store_and_never_comes_back() {
    for database in Database::each() {
        let (host, _) = host().await;
        let albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let worker = albumd.client("bot");
        let private = [with_file("file", format!("{}/ok/100", host.url)), photo("photo", "album", Some(1), Some(1))]
            .map(|body| body.with("data.message.text", "private words").with("data.sender.id", "private-sender"));
        albumd.send("acme/wa", private.iter().cloned().chain([text("kept")])).await;
        for _ in 0..3 {
            worker.claim().await;
        }

        let counts = |dry_run| json!({ "dryRun": dry_run, "messages": 2, "files": 1, "rawPayloads": 2 });
        assert_eq!(albumd.sh_json("erase sender private-sender --dry-run").await, [counts(true)]);
        assert!(albumd.stores("private words").await && albumd.stored_files().len() == 1);
        let mut erased = albumd.sh_json("erase sender private-sender").await;
        // The command waits only three seconds for the relay, which a busy machine can exceed.
        erased[0].as_object_mut().unwrap().remove("awaitsRelay");
        assert_eq!(erased, [counts(false)]);
        assert!(albumd.stored_files().is_empty());
        albumd.await_gone("private words").await;
        albumd.await_gone("private-sender").await;

        let history = event("conversation.history", "sync", json!({ "messages": [private[1]["data"]["message"]] }));
        albumd.send("acme/wa", private.into_iter().chain([history, text("sentinel")])).await;
        assert_eq!(carried(&worker.claim().await), ["sentinel"]);
        assert_eq!(provider_ids(&worker.messages(Default::default()).await), ["sentinel", "kept"]);
        assert!(!albumd.stores("private words").await && albumd.stores("text of kept").await);
    }
}

#[tokio::test]
async fn an_erasure_takes_only_its_subject() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let client = albumd.client("reader");
        let in_chat = |id, chat| text(id).with("data.conversation.id", chat);
        albumd.send("other/wa", [in_chat("b", "two")]).await;
        albumd
            .send(
                "acme/wa",
                [("a", "one"), ("b", "two"), ("c", "three"), ("d", "one")].map(|pair| in_chat(pair.0, pair.1)),
            )
            .await;
        let last = client.message_when("d", |_| true).await;

        for subject in
            [&*format!("message {}", last.id), "conversation whatsapp shop two", "sender customer --conversation three"]
        {
            let erased = albumd.sh(&format!("erase {subject} -w acme")).await;
            assert!(erased.starts_with("Erased 1 message, 0 files and 1 raw payload."), "{subject}: {erased}");
        }
        let only_a = async || (provider_ids(&client.messages(Default::default()).await) == ["a"]).then_some(());
        eventually("the erasures", only_a).await;
        assert!(albumd.sh("explain b -w other").await.contains("the original"));
    }
}

#[tokio::test]
async fn expired_messages_are_announced_as_removed_and_make_no_job_again() {
    for database in Database::each() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let worker = albumd.client("bot");
        let files = with_file("", format!("{}/ok/100", host.url))["data"]["message"]["attachments"].clone();
        let old = photo("old", "album", Some(1), Some(1)).with("data.message.attachments", files);
        albumd.send("acme/wa", [old.clone()]).await;
        let job = worker.claim().await;
        let mut watcher = worker.watch(Default::default()).await.unwrap();

        let mut keep_messages = async |time: &str| {
            albumd.configure(&format!("retention.messages = '{time}'"));
            albumd.stop("intake").await;
            albumd.start("intake").await;
        };
        keep_messages("1s").await;
        let message = job.messages[0].clone();
        for what in
            [What::MessageId(message.id), What::AlbumId(message.album_id), What::Conversation(message.scope.unwrap())]
        {
            assert_eq!(watcher.next().await.unwrap().subject, Some(Subject::Removal(pb::Removal { what: Some(what) })));
        }
        keep_messages("forever").await;
        eventually("the file to go", async || albumd.stored_files().is_empty().then_some(())).await;

        albumd.send("acme/wa", [old, text("sentinel")]).await;
        assert_eq!(carried(&worker.claim().await), ["sentinel"]);
        assert_eq!(worker.albums(Default::default()).await, []);
    }
}

#[tokio::test]
async fn old_bodies_and_cursors_expire_while_messages_and_held_bodies_stay() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "retention = { deliveries = '1s', feed = '1s', held = '1h' }").await;
        let client = albumd.client("reader");
        let cursor = client.watch(Default::default()).await.unwrap().cursor;
        albumd.post("acme/wa", "not JSON").await;
        albumd.send("acme/wa", [text("a")]).await;

        let is_pruned = async || albumd.sh("explain a -w acme").await.contains("no longer kept").then_some(());
        eventually("the body to go", is_pruned).await;
        let resume = pb::WatchRequest { cursor: cursor.clone(), ..Default::default() };
        eventually("the cursor to expire", async || client.watch(resume.clone()).await.err()).await;
        client.assert_expired(cursor).await;
        assert_eq!(albumd.sh_json("held").await.len(), 1);
        assert_eq!(client.message_when("a", |_| true).await.text, "text of a");
    }
}

#[tokio::test]
async fn an_open_read_leaves_an_erasure_unfinished_until_it_ends() {
    join_all(["intake", "albums"].map(async |service| {
        let albumd = Deployment::running(Database::Sqlite, "").await;
        albumd.send("acme/wa", [text("a").with("data.message.text", "private words")]).await;
        albumd.client("reader").message_when("a", |_| true).await;
        let url = format!("sqlite://{}/albumd-data/{service}.db", albumd.folder().display());
        let mut other_program = SqliteConnection::connect(&url).await.unwrap();
        other_program.execute("BEGIN; SELECT count(*) FROM workspaces").await.unwrap();

        // The command judges the albums database only once the erasure has reached it.
        let first = albumd.attempt("erase sender customer -w acme").await;
        assert!(!first.status.success() || String::from_utf8_lossy(&first.stdout).contains("as soon as"), "{first:?}");
        let words = format!("unfinished: another program has a read open on {service}.database");
        assert_fails(albumd.attempt("erase sender customer -w acme").await, 1, &words);
        albumd.send("acme/wa", [text("webhooks go on")]).await;

        other_program.execute("ROLLBACK").await.unwrap();
        albumd.await_gone("private words").await;
    }))
    .await;
}
