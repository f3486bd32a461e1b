//! `albumd backup`, and restores that `albumd resync` announces.

use std::{fs, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1::{DecisionKind, ReviewAction, ReviewCause};

use super::backups::{await_relayed, back_up, databases, in_doubt, lose, restore};
use crate::support::{
    Database, Deployment, eventually,
    files::{DOWNLOADS, content, host, later, with_file},
    payloads::{With, photo, text},
    shell::assert_fails,
    work::{carried, consumer},
};

#[tokio::test]
async fn all_that_came_after_the_backup_or_was_still_collecting_goes_to_review() {
    for database in databases() {
        let mut albumd = Deployment::running(database, &consumer("bot", &[])).await;
        let (worker, child) = (albumd.client("bot"), |id: &str, index| photo(id, &id[..1], Some(index), Some(3)));
        albumd.send("acme/wa", [text("answered"), child("a1", 1)]).await;
        worker.complete(&worker.claim().await).await.unwrap();
        worker.message_when("a1", |_| true).await;
        back_up(&albumd).await;
        albumd.send("acme/wa", [child("a2", 2), child("b1", 1), child("b2", 2), text("unfinished")]).await;
        worker.claim().await;
        await_relayed(&albumd).await;

        lose(&mut albumd, "albums").await;
        restore(&albumd, "albums").await;
        albumd.sh("resync").await;
        albumd.configure("workspaces.acme.missing_wait = '1s'");
        albumd.start("albums").await;
        assert_eq!(in_doubt(&albumd, 3).await, [&["a1", "a2"][..], &["b1", "b2"], &["unfinished"]]);

        let (admin, worker) = (albumd.client("admin"), albumd.client("bot"));
        assert_eq!(worker.claim_ready().await, []);
        let review = admin.await_reviews(false, 3).await.remove(0);
        admin.resolve(&review, ReviewAction::Release, "").await.unwrap();
        assert_eq!(worker.claim().await.decision, review.decision);
    }
}

#[tokio::test]
async fn with_no_backup_the_operator_says_since_when() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, &consumer("bot", &[])).await;
        albumd.send("acme/wa", [text("a"), photo("b", "album", Some(1), Some(1))]).await;
        await_relayed(&albumd).await;
        lose(&mut albumd, "albums").await;
        assert!(albumd.sh("resync").await.contains("again with --since"));
        albumd.sh("resync --since 1h").await;
        albumd.start("albums").await;
        assert_eq!(in_doubt(&albumd, 2).await, [["a"], ["b"]]);
    }
}

#[tokio::test]
async fn a_resync_refills_albums_though_the_clock_has_been_set_back() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, &consumer("bot", &[])).await;
        albumd.send("acme/wa", [text("a")]).await;
        await_relayed(&albumd).await;
        lose(&mut albumd, "albums").await;
        let an_hour_ahead = Time::now() + Duration::from_hours(1);
        albumd.execute("intake", &format!("INSERT INTO marks (mark) VALUES ({})", an_hour_ahead.0)).await;
        assert!(albumd.sh("resync --since 1h").await.contains("acme: queued 1 message"));
        albumd.start("albums").await;
        assert_eq!(in_doubt(&albumd, 1).await, [["a"]]);
    }
}

#[tokio::test]
async fn a_backup_brings_back_no_erased_file() {
    let (host, _) = host().await;
    let mut albumd = Deployment::running(Database::Sqlite, DOWNLOADS).await;
    albumd.send("acme/wa", ["erased", "kept"].map(|id| with_file(id, format!("{}/ok/3000", host.url)))).await;
    let reader = albumd.client("reader");
    let (_, kept) = tokio::join!(reader.ready_file("erased"), reader.ready_file("kept"));
    back_up(&albumd).await;
    albumd.sh(&format!("erase message {} -w acme", reader.message_when("erased", |_| true).await.id)).await;

    lose(&mut albumd, "albums").await;
    restore(&albumd, "albums").await;
    let media = albumd.folder().join("albumd-data/media");
    fs::remove_dir_all(&media).and_then(|()| fs::rename(albumd.folder().join("saved/media"), media)).unwrap();
    // It holds even for a customer who has left the configuration meanwhile.
    let configured = albumd.config.clone();
    albumd.config["workspaces"].as_table_mut().unwrap().remove("acme");
    assert!(albumd.sh("resync").await.contains("removed 1 erased file"));
    albumd.config = configured;
    albumd.start("albums").await;
    albumd.await_gone("text of erased").await;
    assert_eq!(albumd.stored_files().len(), 1);
    assert_eq!(albumd.client("reader").read(&kept).await.unwrap(), content(3000));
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
        worker.claim().await;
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
        assert_eq!(in_doubt(&albumd, 2).await, [["in the outbox"], ["unfinished"]]);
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
        await_relayed(&albumd).await;

        lose(&mut albumd, "albums").await;
        let edit = |words: String| {
            later("message.updated", text("answered")).with("id", &words).with("data.message.text", words)
        };
        albumd.send("acme/wa", (10..50).map(|number| edit(format!("edit {number}")))).await;
        albumd.send("acme/wa", [photo("y", "open", Some(2), Some(2)), text("unanswered")]).await;
        if has_backup {
            restore(&albumd, "albums").await;
        }
        albumd.sh("resync").await;
        albumd.start("albums").await;

        let worker = albumd.client("bot");
        assert_eq!(carried(&worker.claim().await), ["unanswered"]);
        let open = worker.album(|album| album.provider_album_id == "open").await;
        let decided = async || worker.get(&open.id).await.unwrap().decisions.pop();
        // With a backup, both children are known to have come after it, so they are decided together.
        let kind = if has_backup { DecisionKind::Initial } else { DecisionKind::Supplement };
        assert_eq!(eventually("the late sibling", decided).await.kind(), kind);
        if has_backup {
            in_doubt(&albumd, 3).await;
        } else {
            assert_eq!(albumd.client("admin").await_reviews(false, 1).await[0].cause(), ReviewCause::LateItems);
        }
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
