//! The manual's procedures for backing up and restoring.

use std::{fs, process::Command};

use albumd_proto::v1::{DecisionKind, ReviewCause};
use sqlx::{Connection, Executor, PgConnection};

use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, later, with_file},
    payloads::{With, photo, text},
    program,
    shell::{assert_fails, finish, printed},
    work::{carried, consumer},
};

/// SQLite, and PostgreSQL if both a server and its programs are named.
fn databases() -> impl Iterator<Item = Database> {
    Database::each()
        .filter(|database| matches!(database, Database::Sqlite) || program("ALBUMD_TEST_POSTGRES_BIN").is_some())
}

async fn postgres(albumd: &Deployment, name: &str, arguments: &[&str]) {
    let mut command = Command::new(program("ALBUMD_TEST_POSTGRES_BIN").unwrap().join(name));
    command.current_dir(albumd.folder()).args(["--dbname", &albumd.postgres_url().unwrap()]).args(arguments);
    printed(finish(command).await);
}

async fn back_up(albumd: &Deployment) {
    match albumd.postgres_url() {
        None => drop(albumd.sh("backup saved").await),
        Some(_) => postgres(albumd, "pg_dump", &["--format=custom", "--file=saved.dump"]).await,
    }
}

async fn lose(albumd: &mut Deployment, service: &str) {
    albumd.kill(service);
    let Some(url) = albumd.postgres_url() else {
        for ending in ["db", "db-wal", "db-shm"] {
            fs::remove_file(albumd.folder().join(format!("albumd-data/{service}.{ending}"))).unwrap();
        }
        return;
    };
    let drop_schema = sqlx::AssertSqlSafe(format!("DROP SCHEMA {service} CASCADE"));
    PgConnection::connect(&url).await.unwrap().execute(drop_schema).await.unwrap();
}

async fn restore(albumd: &Deployment, service: &str) {
    let Some(url) = albumd.postgres_url() else {
        let [from, to] = ["saved", "albumd-data"].map(|folder| albumd.folder().join(format!("{folder}/{service}.db")));
        return fs::copy(from, to).map(drop).unwrap();
    };
    let create_schema = sqlx::AssertSqlSafe(format!("CREATE SCHEMA {service}"));
    PgConnection::connect(&url).await.unwrap().execute(create_schema).await.unwrap();
    postgres(albumd, "pg_restore", &["--schema", service, "saved.dump"]).await;
}

#[tokio::test]
async fn a_whole_installation_comes_back_from_a_backup() {
    for database in databases() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let worker = albumd.client("bot");
        albumd.send("acme/wa", [with_file("done", format!("{}/ok/3000", host.url))]).await;
        worker.complete(&worker.claim().await).await.unwrap();
        albumd.send("acme/wa", [text("unfinished")]).await;
        let unfinished = worker.claim().await;
        albumd.stop("albums").await;
        albumd.send("acme/wa", [text("in the outbox")]).await;
        back_up(&albumd).await;

        albumd.start("albums").await;
        assert_eq!(carried(&worker.claim().await), ["in the outbox"]);
        let cursor = worker.watch(Default::default()).await.unwrap().cursor;
        for service in ["intake", "albums"] {
            lose(&mut albumd, service).await;
            restore(&albumd, service).await;
        }
        if albumd.postgres_url().is_none() {
            let media = albumd.folder().join("albumd-data/media");
            fs::remove_dir_all(&media).and_then(|()| fs::rename(albumd.folder().join("saved/media"), media)).unwrap();
        }
        assert!(albumd.sh("resync --both").await.contains("1 unfinished job"));
        albumd.start("albums").await;
        albumd.start("intake").await;

        albumd.send("acme/wa", [text("sentinel")]).await;
        let worker = albumd.client("bot");
        assert_eq!(carried(&worker.claim().await), ["sentinel"]);
        assert_eq!(worker.messages(Default::default()).await.len(), 4);
        assert_eq!(worker.read(&worker.ready_file("done").await).await.unwrap(), content(3000));
        let review = albumd.client("admin").await_reviews(false, 1).await.remove(0);
        assert_eq!((review.cause(), review.decision), (ReviewCause::Restored, unfinished.decision));
        worker.assert_expired(cursor).await;
    }
}

#[tokio::test]
async fn resync_refills_albums_and_no_old_message_is_answered_again() {
    for (database, has_backup) in
        databases().map(|database| (database, true)).chain(Database::each().map(|database| (database, false)))
    {
        let mut albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let worker = albumd.client("bot");
        albumd.send("acme/wa", [text("erased")]).await;
        let erased = worker.claim().await;
        worker.complete(&erased).await.unwrap();
        let cursor = worker.watch(Default::default()).await.unwrap().cursor;
        if has_backup {
            back_up(&albumd).await;
        }
        albumd.sh(&format!("erase message {} -w acme", erased.messages[0].id)).await;
        albumd
            .send("acme/wa", [text("answered"), photo("a", "album", Some(1), Some(1)), photo("x", "open", None, None)])
            .await;
        for _ in 0..3 {
            worker.complete(&worker.claim().await).await.unwrap();
        }
        let before = worker.album(|album| album.provider_album_id == "album").await;

        lose(&mut albumd, "albums").await;
        let edit = |words: String| {
            later("message.updated", text("answered")).with("id", &words).with("data.message.text", words)
        };
        albumd.send("acme/wa", (10..50).map(|number| edit(format!("edit {number}")))).await;
        albumd.send("acme/wa", [photo("y", "open", Some(1), Some(1)), text("unanswered")]).await;
        if has_backup {
            restore(&albumd, "albums").await;
        }
        albumd.sh("resync").await;
        albumd.start("albums").await;

        let worker = albumd.client("bot");
        assert_eq!(carried(&worker.claim().await), ["unanswered"]);
        let open = worker.album(|album| album.provider_album_id == "open").await;
        let decided = async || worker.get(&open.id).await.unwrap().decisions.pop();
        assert_eq!(eventually("the late sibling", decided).await.kind(), DecisionKind::Supplement);
        assert_eq!(worker.claim_ready().await, []);

        let after = worker.get(&before.id).await.unwrap().album.unwrap();
        assert!(after.version >= before.version && after.messages == before.messages);
        let texts = Vec::from_iter(worker.messages(Default::default()).await.into_iter().map(|message| message.text));
        assert_eq!(texts, ["text of unanswered", "text of y", "text of x", "text of a", "edit 49"]);
        worker.assert_expired(cursor).await;
    }
}

#[tokio::test]
async fn backup_overwrites_nothing_and_leaves_postgresql_to_its_own_tools() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        if albumd.postgres_url().is_some() {
            assert_fails(albumd.attempt("backup saved").await, 1, "pg_dump");
        } else {
            assert_fails(albumd.attempt("backup albumd-data").await, 1, "is not empty");
            assert_fails(albumd.attempt("backup albumd-data/media/saved").await, 1, "inside media.store");
            assert!(albumd.stored_files().is_empty());
        }
    }
}
