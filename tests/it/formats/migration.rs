//! The migration from format 1, when it is killed, meets damage, has no room, or has to wait.

use std::{fs::File, path::PathBuf, time::Duration};

use axum::response::IntoResponse;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use reqwest::StatusCode;
use serde_json::Value;
use sqlx::{Connection, Executor, PgConnection};

use super::{
    setting::{fixture, read, restore, settings},
    snapshot,
};
use crate::support::{Database, Deployment, bot_api::BotApi, payloads::text, seed, shell::assert_fails, stub::Stub};

/// A deployment with the full fixture of format 1. No process has started yet.
struct Released {
    albumd: Deployment,
    folder: PathBuf,
    _servers: (BotApi, Stub),
}

impl Released {
    async fn on(database: Database) -> Self {
        let folder = fixture("1-full").join(if matches!(database, Database::Sqlite) { "sqlite" } else { "postgres" });
        let servers = (BotApi::start().await, Stub::start(async |_| ().into_response()).await);
        let mut albumd = Deployment::new(database, &settings(&servers.0, &servers.1));
        // The stored links name a port that another test serves, so no download may be tried from here.
        albumd.configure("media.allow_networks = []");
        restore(&albumd, &folder).await;
        Self { albumd, folder, _servers: servers }
    }

    async fn assert_api_is_unchanged(&self) {
        let shown = snapshot::of_api(&self.albumd, &read(&self.folder, "kept.json")).await;
        snapshot::assert_unchanged(&read(&self.folder, "shown.json"), &shown, "the API");
    }
}

/// Kills a service ever later in its migration, until one start gets through.
async fn kill_until_migrated(albumd: &mut Deployment, service: &str, random: &mut StdRng) {
    let mut delay = Duration::ZERO;
    for start in 1.. {
        albumd.spawn(service, albumd.command(&[service]));
        let [begun, listens] = [format!("migrating the database of the {service}"), format!("{service} listens")];
        let has_begun = |logs: String| logs.matches(&begun).count() == start || logs.contains(&listens);
        crate::support::within("the migration", async {
            while !has_begun(albumd.logs()) {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        })
        .await;
        tokio::time::sleep(delay).await;
        albumd.kill(service);
        if albumd.logs().contains(&listens) {
            break;
        }
        delay = delay.mul_f32(1.3) + Duration::from_micros(random.random_range(0..5000));
    }
}

/// How many messages and raw bodies intake has of the fixture's usual sender.
async fn counts_in_intake(albumd: &Deployment) -> [Value; 2] {
    let counts = albumd.sh_json("erase sender customer --dry-run").await.remove(0);
    ["messages", "rawPayloads"].map(|name| counts[name].clone())
}

#[tokio::test]
async fn a_migration_that_is_killed_again_and_again_ends_as_one_that_was_not() {
    let random = &mut StdRng::seed_from_u64(seed());
    for (database, another) in Database::each().zip(Database::each()) {
        let (mut killed, mut undisturbed) = (Released::on(database).await, Released::on(another).await);
        undisturbed.albumd.start("intake").await;
        let expected = counts_in_intake(&undisturbed.albumd).await;
        assert!(expected.iter().all(|count| count.as_i64() > Some(10)), "{expected:?}");

        kill_until_migrated(&mut killed.albumd, "intake", random).await;
        assert_eq!(counts_in_intake(&killed.albumd).await, expected);
        kill_until_migrated(&mut killed.albumd, "albums", random).await;
        killed.albumd.start("albums").await;
        killed.assert_api_is_unchanged().await;
    }
}

#[tokio::test]
async fn a_damaged_row_stops_it_with_its_name_and_it_goes_on_once_the_row_is_gone() {
    for database in Database::each() {
        let mut released = Released::on(database).await;
        let albumd = &mut released.albumd;
        // A feed entry's record is no watermark.
        let damage = "INSERT INTO watermarks SELECT workspace, 'damaged', record FROM feed LIMIT 1";
        albumd.execute("albums", damage).await;
        let failed = albumd.attempt("albums").await;
        let error = String::from_utf8(failed.stderr).unwrap();
        assert!(
            !failed.status.success() && error.contains("the row damaged of the table format_1_watermarks"),
            "{error}"
        );
        let again = albumd.attempt("albums").await;
        assert!(
            String::from_utf8(again.stderr).unwrap().contains("migrating"),
            "the next start knows that it is unfinished"
        );

        albumd.execute("albums", "DELETE FROM format_1_watermarks WHERE source = 'damaged'").await;
        albumd.start("albums").await;
        released.assert_api_is_unchanged().await;
    }
}

#[tokio::test]
async fn without_room_on_the_disk_it_changes_nothing_and_says_how_much_it_needs() {
    let mut released = Released::on(Database::Sqlite).await;
    let albumd = &mut released.albumd;
    let file = File::options().write(true).open(albumd.folder().join("albumd-data/albums.db")).unwrap();
    let (length, disk) = (file.metadata().unwrap().len(), nix::sys::statvfs::fstatvfs(&file).unwrap());
    // A hole at the end takes no space, and SQLite does not look past its last page.
    file.set_len(4 * disk.blocks_available() * disk.fragment_size()).unwrap();
    assert_fails(albumd.attempt("albums").await, 1, "of free space beside");

    file.set_len(length).unwrap();
    albumd.execute("albums", "SELECT position FROM workspaces").await;
    albumd.start("albums").await;
    released.assert_api_is_unchanged().await;
}

#[tokio::test]
async fn replicas_share_the_work_and_senders_are_meanwhile_told_to_retry() {
    let Some(database) = Database::postgres() else { return };
    let mut released = Released::on(database).await;
    let albumd = &mut released.albumd;
    let (mut second, port) = (albumd.command(&["albums"]), crate::support::free_port());
    second.env("ALBUMD__ALBUMS__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("second", second);
    albumd.start("albums").await;
    albumd.ready("second", port).await;
    released.assert_api_is_unchanged().await;

    let albumd = &mut released.albumd;
    let older_replica = albumd.block_intakes_writes().await;
    albumd.spawn("intake", albumd.command(&["intake"]));
    albumd.has_printed("migrating the database of the intake").await;
    let probe = async |path| albumd.http.get(format!("http://127.0.0.1:{}/{path}", albumd.intake_port)).send().await;
    assert_eq!(probe("healthz").await.unwrap().status(), StatusCode::OK);
    assert_eq!(probe("readyz").await.unwrap().status(), StatusCode::SERVICE_UNAVAILABLE);
    assert_eq!(albumd.post("acme/wa", text("meanwhile").to_string()).await, StatusCode::SERVICE_UNAVAILABLE);

    drop(older_replica);
    albumd.ready("intake", albumd.intake_port).await;
    albumd.send("acme/wa", [text("meanwhile")]).await;
    // An older replica begins each write with the first of these, and makes its reports from the second.
    let mut connection = PgConnection::connect(&albumd.postgres_url().unwrap()).await.unwrap();
    for released in ["SELECT position FROM intake.workspaces", "SELECT queued_at FROM intake.outbox"] {
        assert!(connection.execute(released).await.is_err(), "{released}");
    }
    albumd.client("reader").message_when("meanwhile", |_| true).await;
}
