//! Retention leaves nothing that grows, and goes by the right time whatever a clock has done.

use std::{fs, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use crate::{
    restore::backups::{await_relayed, back_up, databases, lose, restore},
    support::{
        Database, Deployment, eventually,
        files::{DOWNLOADS, content, host, with_file},
        payloads::{With, photo, text},
        program, provider_ids,
        work::consumer,
    },
};

const BRIEFLY: &str = "retention = { messages = '1s', deliveries = '1s', feed = '1s', expired_ids = '1s' }\n";

async fn reload(albumd: &mut Deployment, settings: &str) {
    albumd.configure(settings);
    for service in ["albums", "intake"] {
        albumd.reload(service).await;
    }
}

/// Waits until no table has more rows than these.
async fn await_few_rows(albumd: &Deployment, most: i64) {
    // A file's removal is repeated for ten minutes.
    let has_many = |(table, rows): &(String, i64)| *rows > most && table != "orphan_files";
    for service in ["intake", "albums"] {
        eventually("the rows to go", async || {
            let large = Vec::from_iter(albumd.row_counts(service).await.into_iter().filter(has_many));
            println!("{service} has {large:?}");
            tokio::time::sleep(Duration::from_millis(500)).await;
            large.is_empty().then_some(())
        })
        .await;
    }
}

#[tokio::test]
async fn no_table_keeps_a_row_for_each_expired_message_album_file_or_customer() {
    const CUSTOMERS: i64 = 20;
    for database in Database::each() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, &(consumer("bot", &[]) + DOWNLOADS)).await;
        let (worker, file) = (albumd.client("bot"), format!("{}/ok/100", host.url));
        for number in 0..CUSTOMERS {
            let chat = format!("1555000{number:04}@s.whatsapp.net");
            let in_chat =
                |event: serde_json::Value| event.with("data.conversation.id", &*chat).with("data.sender.id", &*chat);
            let messages = [
                with_file(&format!("file {number}"), &file),
                photo(&format!("child {number}"), "album", Some(1), Some(1)),
            ];
            albumd.send("acme/wa", messages.map(in_chat)).await;
            worker.complete(&worker.claim().await).await.unwrap();
            worker.give_up(&worker.claim().await).await;
        }
        assert_eq!(albumd.row_counts("albums").await["turns"], 2 * CUSTOMERS);

        reload(&mut albumd, BRIEFLY).await;
        await_few_rows(&albumd, CUSTOMERS / 2).await;
    }
}

#[tokio::test]
async fn what_was_erased_stays_erased_after_expired_ids_are_forgotten() {
    for database in Database::each() {
        let mut albumd = Deployment::running(database, "").await;
        let reader = albumd.client("reader");
        albumd.send("acme/wa", [text("erased"), text("expired")]).await;
        albumd.sh(&format!("erase message {} -w acme", reader.message_when("erased", |_| true).await.id)).await;
        reload(&mut albumd, BRIEFLY).await;
        let only_one = async |service, table| albumd.row_counts(service).await[table] == 1;
        eventually("the expired id to go", async || {
            let has_expired = reader.messages(Default::default()).await.is_empty();
            (has_expired && only_one("intake", "messages").await && only_one("albums", "tombstones").await)
                .then_some(())
        })
        .await;

        reload(&mut albumd, "retention.messages = 'forever'").await;
        albumd.send("acme/wa", [text("erased"), text("sentinel")]).await;
        reader.message_when("sentinel", |_| true).await;
        assert_eq!(provider_ids(&reader.messages(Default::default()).await), ["sentinel"]);
    }
}

#[tokio::test]
async fn a_backup_brings_back_no_message_or_file_that_expired_and_was_forgotten() {
    for database in databases() {
        let (host, _) = host().await;
        let mut albumd = Deployment::running(database, DOWNLOADS).await;
        let (reader, with_file) = (albumd.client("reader"), |id| with_file(id, format!("{}/ok/3000", host.url)));
        albumd.send("acme/wa", [with_file("expired")]).await;
        reader.ready_file("expired").await;
        let file = albumd.stored_files().remove(0);
        back_up(&albumd).await;

        reload(&mut albumd, BRIEFLY).await;
        eventually("the message and its file to be forgotten", async || {
            let is_gone = !file.exists();
            let rows = albumd.row_counts("intake").await;
            (is_gone && rows["messages"] + rows["removed_dated_files"] == 0).then_some(())
        })
        .await;
        reload(&mut albumd, "retention.messages = 'forever'").await;
        albumd.send("acme/wa", [with_file("kept")]).await;
        let kept = reader.ready_file("kept").await;
        // As if that file had waited in a held delivery, and so were older than its message.
        albumd.execute("intake", &format!("UPDATE forgotten_files SET named_through = {}", Time::now().0)).await;

        lose(&mut albumd, "albums").await;
        restore(&albumd, "albums").await;
        fs::write(&file, content(3000)).unwrap();
        assert!(albumd.sh("resync").await.contains("removed 1 erased file"));
        albumd.start("albums").await;
        await_relayed(&albumd).await;
        assert_eq!(provider_ids(&reader.messages(Default::default()).await), ["kept"]);
        assert_eq!((file.exists(), reader.read(&kept).await.unwrap()), (false, content(3000)));
    }
}

/// On PostgreSQL the services go by the server's clock, which these processes cannot change.
#[tokio::test]
async fn a_clock_that_was_a_year_ahead_misdates_no_later_album_and_stops_no_retention() {
    let Some(faketime) = program("ALBUMD_TEST_FAKETIME") else { return };
    let mut albumd = Deployment::new(Database::Sqlite, "");
    for (service, port) in [("albums", albumd.albums_port), ("intake", albumd.intake_port)] {
        let mut command = albumd.command(&[service]);
        command.env("LD_PRELOAD", &faketime).env("FAKETIME", "+365d").env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        albumd.spawn(service, command);
        albumd.ready(service, port).await;
    }
    let reader = albumd.client("reader");
    // Telegram's webhooks have no signed time that would be stale.
    let chat = serde_json::json!({ "id": 1, "type": "private" });
    let update =
        serde_json::json!({ "update_id": 1, "message": { "message_id": 1, "date": 1, "chat": chat, "text": "early" } });
    albumd.send("acme/bot", [update]).await;
    reader.message_when("1", |_| true).await;
    for service in ["intake", "albums"] {
        albumd.stop(service).await;
    }

    albumd.start("albums").await;
    albumd.start("intake").await;
    let since = Time::now();
    albumd.send("acme/wa", [photo("child", "album", Some(1), Some(1))]).await;
    let (album, until) = (reader.album(|_| true).await, Time::now());
    for time in [album.created_at, album.updated_at] {
        assert!((since..until).contains(&time.unwrap().into()), "{album:?}");
    }
    let time = Some(pb::TimeRange { since: Some(since.into()), until: Some(until.into()) });
    assert_eq!(reader.albums(pb::ListAlbumsRequest { time, ..Default::default() }).await.len(), 1);

    reload(&mut albumd, BRIEFLY).await;
    eventually("both to expire", async || {
        let rows = albumd.row_counts("albums").await;
        (rows["messages"] + rows["feed"] == 0).then_some(())
    })
    .await;
}
