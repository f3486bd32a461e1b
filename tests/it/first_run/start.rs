//! The demo, and `serve` with no configuration.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use serde_json::json;

use super::newcomer::Newcomer;
use crate::support::{
    eventually, free_port,
    payloads::{photo, telegram_photo},
    shell::{assert_fails, finish, printed},
};

#[tokio::test]
async fn the_demo_needs_nothing_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut demo = Command::new(env!("CARGO_BIN_EXE_albumd"));
    demo.arg("demo").current_dir(&folder).env_clear().env("TMPDIR", folder.path());

    let story = printed(finish(demo).await);
    for words in [
        "albumd has it already",
        "initial decision",
        "supplement decision",
        "[1, 2, 3, 4]",
        "4 photos and 1 question",
        "Bot:      Of your 4 photos, I would print the first.",
        "4 ready",
    ] {
        assert!(story.contains(words), "{story}");
    }
    assert!(!story.contains("token"), "{story}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn serve_writes_a_private_file_whose_comments_work() {
    let mut user = Newcomer::new();
    let (file, intake) = (user.path("albumd.toml"), user.albumd.intake_port);
    let mut with_no_variables = user.command(&["intake"]);
    with_no_variables.env_clear();
    assert_fails(finish(with_no_variables).await, 1, "`albumd init` writes one");
    assert_fails(user.run(&["serve", "--config", "albumd.toml"]).await, 1, "cannot read");
    assert!(!file.exists());

    user.set("WORKSPACES__MAIN__DOWNLOAD_MEDIA", "false");
    user.serve().await;
    user.albumd.has_printed(&format!("127.0.0.1:{intake}/webhooks/main/unifyport")).await;
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(!printed(user.run(&["check"]).await).contains("FAILED"));
    assert!(user.albumd.stop("serve").await.success());

    // Every source is uncommented, and only Telegram's and the generic one are filled in.
    let written = fs::read_to_string(&file).unwrap();
    let is_setting = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let (head, sources) = written.split_at(written.find("# Telegram.").unwrap());
    let lines = sources.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
    let nowhere = format!("\"http://127.0.0.1:{}\"", free_port());
    let sources = Vec::from_iter(lines).join("\n").replace("bot_token = \"<fill in>\"", "bot_token = \"123:token\"");
    let sources = sources.replace("\nmode = \"poll\"", &format!("\napi_url = {nowhere}"));
    let sources = sources.replace("reply_url = \"<fill in>\"", &format!("reply_url = {nowhere}"));
    fs::write(&file, [head, &sources].concat()).unwrap();
    user.serve().await;

    let data = json!({ "account_id": "shop", "conversation_id": 1, "message_id": 1, "text": "Hello" });
    let generic = json!({ "type": "message.received", "timestamp": "2026-03-01T09:00:00Z", "data": data });
    fs::create_dir(user.path("saved")).unwrap();
    fs::write(user.path("saved/1.json"), telegram_photo(1, "album").to_string()).unwrap();
    fs::write(user.path("saved/2.JSON"), format!("\u{feff}{}", photo("a", "album", Some(1), Some(1)))).unwrap();
    fs::write(user.path("saved/3.json"), generic.to_string()).unwrap();
    assert_eq!(printed(user.run(&["send", "saved"]).await), "Intake accepted 3 payloads.\n");
    let jobs = async || printed(user.run(&["jobs", "--json"]).await);
    let jobs = eventually("three jobs", async || Some(jobs().await).filter(|text| text.lines().count() == 3)).await;
    assert!(["telegram-bot", "whatsapp", "in-house"].iter().all(|provider| jobs.contains(provider)), "{jobs}");
    user.assert_no_secret_in(&user.albumd.logs());
}

#[tokio::test]
async fn a_night_with_albumd_stopped_is_no_fault_and_no_gap_of_the_chat() {
    let mut user = Newcomer::serving().await;
    let bot = user.bot().await;
    let answer = async { bot.reply(&bot.claim().await, "Good night").await.unwrap() };
    printed(tokio::join!(user.chat(&[], "Hello"), answer).0);
    assert!(user.albumd.stop("serve").await.success());
    user.albumd.lengthen_outage_by(8 * 3600).await;

    user.serve().await;
    let status = printed(user.run(&["status"]).await);
    assert_eq!(status.matches("may be missing").count(), 1, "{status}");
    assert!(status.contains("Messages to source unifyport"), "{status}");
    assert!(status.contains("if you have not connected it, nothing is missing"), "{status}");
}
