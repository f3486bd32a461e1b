//! Files that come through Telegram's `getFile`.

use std::{fs, os::unix::fs::symlink, time::Duration};

use serde_json::Value;

use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, FILE_SIZE},
    files::{DOWNLOADS, content, outcome},
    payloads::{BOT_TOKEN, With, telegram_photo},
};

async fn outcome_of(albumd: &Deployment, id: i64, file_id: &str) -> String {
    albumd.send("acme/bot", [telegram_photo(id, "album").with("message.photo.0.file_id", file_id)]).await;
    outcome(&albumd.client("reader").settled_file(&id.to_string()).await)
}

#[tokio::test]
async fn permanent_and_passing_errors_are_told_apart() {
    let api = BotApi::start().await;
    // The Bot API is on loopback too, and needs no allowance.
    let settings = format!("{DOWNLOADS}{} media = {{ max_attempts = 2, allow_networks = [] }}", api.setting());
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let cases = [
        ("flooded", "READY", 2),
        ("plain", "READY", 1),
        ("stale-once", "READY", 2),
        ("empty-once", "READY", 2),
        ("short-once", "READY", 2),
        ("short", "FAILED wrong_size", 2),
        ("on-disk", "FAILED not_served", 2),
        ("big", "FAILED too_large", 1),
        ("invalid", "FAILED rejected", 1),
        ("unavailable", "FAILED unreachable", 2),
    ];
    for (id, (file_id, expected, tries)) in (1..).zip(cases) {
        assert_eq!(outcome_of(&albumd, id, file_id).await, expected, "{file_id}");
        let asked_for = |file: &Value| file["file_id"] == file_id;
        assert_eq!(api.stub.calls("/getFile").iter().map(|call| call.json()).filter(asked_for).count(), tries);
    }
    let flooded = api.stub.calls("/getFile");
    assert!(flooded[1].at - flooded[0].at >= Duration::from_secs(2));

    let reader = albumd.client("reader");
    assert_eq!(reader.read(&reader.ready_file("1").await).await.unwrap(), content(FILE_SIZE));
    assert!(!format!("{:?}{}", reader.messages(Default::default()).await, albumd.logs()).contains("bot-secret"));
}

#[tokio::test]
async fn a_revoked_token_is_named_as_the_reason() {
    let api = BotApi::start().await;
    let settings = format!("{DOWNLOADS}{} workspaces.acme.sources.bot.bot_token = '4242:revoked'", api.setting());
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    assert_eq!(outcome_of(&albumd, 1, "plain").await, "FAILED unauthorized");
}

#[tokio::test]
async fn local_paths_are_read_only_beneath_local_files() {
    let (api, disk) = (BotApi::start().await, tempfile::tempdir().unwrap());
    let path = |name: &str| format!("{}/{name}", disk.path().display());
    fs::create_dir(path("files")).unwrap();
    fs::write(path("files/photo"), content(10)).unwrap();
    fs::write(path("files-not"), "private").unwrap();
    symlink(path("files-not"), path("files/link")).unwrap();

    let mut albumd = Deployment::running(Database::Sqlite, &format!("{DOWNLOADS}{}", api.setting())).await;
    assert_eq!(outcome_of(&albumd, 1, &path("files/photo")).await, "FAILED blocked_path");

    albumd.kill("intake");
    albumd.configure(&format!("workspaces.acme.sources.bot.local_files = '{}'", path("files")));
    albumd.start("intake").await;
    assert_eq!(outcome_of(&albumd, 2, &path("files/photo")).await, "READY");
    for (id, outside) in (3..).zip(["files-not", "files/../files-not", "files/link", "files"]) {
        assert_eq!(outcome_of(&albumd, id, &path(outside)).await, "FAILED blocked_path", "{outside}");
    }
}

#[tokio::test]
async fn a_relative_path_is_read_from_the_bots_own_folder_and_must_have_the_declared_size() {
    let (api, disk) = (BotApi::start().await, tempfile::tempdir().unwrap());
    fs::create_dir_all(disk.path().join(BOT_TOKEN).join("photos")).unwrap();
    fs::write(disk.path().join(BOT_TOKEN).join("photos/on-disk"), content(10)).unwrap();
    fs::write(disk.path().join("another-bots"), "private").unwrap();
    let keys = format!("media.max_attempts = 1\nworkspaces.acme.sources.bot.local_files = '{}'", disk.path().display());
    let albumd = Deployment::running(Database::Sqlite, &[DOWNLOADS, &api.setting(), &keys].concat()).await;
    let cases = [("on-disk", "READY"), ("served-in-front", "READY"), ("../../another-bots", "FAILED blocked_path")];
    for (id, (file_id, expected)) in (1..).zip(cases) {
        assert_eq!(outcome_of(&albumd, id, file_id).await, expected, "{file_id}");
    }
    let reader = albumd.client("reader");
    assert_eq!(reader.read(&reader.ready_file("1").await).await.unwrap(), content(10));

    let declared = telegram_photo(9, "album").with("message.photo.0.file_size", FILE_SIZE + 1);
    albumd.send("acme/bot", [declared]).await;
    assert_eq!(outcome(&reader.settled_file("9").await), "FAILED wrong_size");
}
