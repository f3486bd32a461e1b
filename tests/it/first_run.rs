//! A newcomer's first minutes: the demo, and `serve` in an empty folder.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use crate::support::{
    Database, Deployment, eventually,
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
    let mut albumd = Deployment::new(Database::Sqlite, "");
    let (folder, intake, albums) = (albumd.folder().to_owned(), albumd.intake_port, albumd.albums_port);
    let bare = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_albumd"));
        command.args(arguments).current_dir(&folder).env_clear();
        command
    };
    let on_free_ports = |arguments: &[&str]| {
        let mut command = bare(arguments);
        command.env("ALBUMD__INTAKE__LISTEN", format!("127.0.0.1:{intake}"));
        command.env("ALBUMD__ALBUMS__LISTEN", format!("127.0.0.1:{albums}"));
        command.env("ALBUMD__WORKSPACES__MAIN__DOWNLOAD_MEDIA", "false");
        command
    };
    let file = folder.join("albumd.toml");
    assert_fails(finish(bare(&["intake"])).await, 1, "`albumd serve` writes one");
    assert_fails(finish(bare(&["serve", "--config", "albumd.toml"])).await, 1, "cannot read");
    assert!(!file.exists());

    albumd.spawn("serve", on_free_ports(&["serve"]));
    albumd.has_printed(&format!("127.0.0.1:{intake}/webhooks/main/unifyport")).await;
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(!printed(finish(on_free_ports(&["check"])).await).contains("FAILED"));
    assert!(albumd.stop("serve").await.success());

    let written = fs::read_to_string(&file).unwrap();
    let optional = [
        "[workspaces",
        "kind",
        "bot_token",
        "secrets",
        "tokens",
        "ordered",
        "turn_gap",
        "channel_id",
        "verify_token",
        "access_token",
        "account_sid",
        "api_",
        "page_tokens",
        "reply_url",
        "provider",
        "public_url",
    ];
    let is_optional = |line: &&str| optional.iter().any(|start| line.starts_with(start));
    let lines = written.lines().map(|line| line.strip_prefix("# ").filter(is_optional).unwrap_or(line));
    fs::write(&file, Vec::from_iter(lines).join("\n")).unwrap();
    albumd.spawn("serve", on_free_ports(&["serve"]));
    albumd.ready("serve", intake).await;

    fs::create_dir(folder.join("saved")).unwrap();
    fs::write(folder.join("saved/1.json"), telegram_photo(1, "album").to_string()).unwrap();
    fs::write(folder.join("saved/2.JSON"), format!("\u{feff}{}", photo("a", "album", Some(1), Some(1)))).unwrap();
    assert_eq!(printed(finish(on_free_ports(&["send", "saved"])).await), "Intake accepted 2 payloads.\n");
    let jobs = async || printed(finish(on_free_ports(&["jobs", "--json"])).await);
    let jobs = eventually("two jobs", async || Some(jobs().await).filter(|text| text.lines().count() == 2)).await;
    assert!(jobs.contains("telegram-bot") && jobs.contains("whatsapp"), "{jobs}");

    let secrets = Vec::from_iter(written.split('"').filter(|part| part.len() == 48 && !part.contains(' ')));
    assert!(!secrets.is_empty() && secrets.iter().all(|secret| !albumd.logs().contains(secret)));
}
