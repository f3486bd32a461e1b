//! `albumd init` and `albumd run`.

use std::{fs, os::unix::fs::PermissionsExt};

use nix::sys::signal::Signal;

use super::newcomer::Newcomer;
use crate::support::{
    Database, Deployment, eventually,
    shell::{assert_fails, finish, printed},
    token,
    work::consumer,
};

#[tokio::test]
async fn every_kind_passes_the_check_and_answers_a_chat_before_it_has_credentials() {
    for kind in ["evolution", "generic", "line", "meta", "telegram", "twilio", "unifyport", "waha"] {
        let mut user = Newcomer::new();
        let steps = printed(user.run(&["init", kind]).await);
        assert!(steps.contains("albumd run python bot.py") && steps.contains("https://YOUR_HOST"), "{steps}");
        assert_eq!(user.path("albumd.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        user.shorten_turns();
        user.serve().await;

        let is_off = format!("workspaces.main.sources.{kind}: it is off until you fill in ");
        let checked = printed(user.run(&["check"]).await);
        let remarks = Vec::from_iter(checked.lines().filter(|line| !line.starts_with("ok ")));
        assert!(matches!(remarks[..], [only] if only.contains(&is_off)), "{checked}");
        user.albumd.has_printed(&is_off).await;
        let status = printed(user.run(&["status"]).await);
        assert!(status.contains(&format!("TO DO Source {kind} is off until you fill in ")), "{status}");
        let forged = user.albumd.webhook(&format!("main/{kind}")).body("{}").send().await.unwrap();
        assert_eq!(forged.status(), 404);

        let bot = user.bot().await;
        let answer = async { bot.reply(&bot.claim().await, kind).await.unwrap() };
        let (chat, _) = tokio::join!(user.chat(&[], "Hello"), answer);
        assert_eq!(printed(chat), format!("You: Hello\nBot: {kind}\n"));
        user.assert_no_secret_in(&(steps + &checked + &user.albumd.logs()));
    }
}

#[tokio::test]
async fn init_takes_several_kinds_and_another_file_and_overwrites_nothing() {
    let user = Newcomer::new();
    let unknown = user.run(&["init", "signal"]).await;
    assert!(unknown.status.code() == Some(2) && String::from_utf8_lossy(&unknown.stderr).contains("meta, twilio"));

    let steps = printed(user.run(&["init", "LINE", "Telegram", "line", "WhatsApp", "--config", "my bot.toml"]).await);
    assert!(steps.contains("albumd -c 'my bot.toml' chat") && steps.contains("@BotFather"), "{steps}");
    let written = fs::read_to_string(user.path("my bot.toml")).unwrap();
    let table: toml::Table = written.parse().unwrap();
    let mut sources = Vec::from_iter(table["workspaces"]["main"]["sources"].as_table().unwrap().keys());
    sources.sort();
    assert_eq!(sources, ["line", "meta", "telegram", "terminal"]);
    assert_fails(user.run(&["-c", "my bot.toml", "telegram", "status"]).await, 1, "it is off until you fill in");

    assert_fails(user.run(&["init", "meta", "--config", "my bot.toml"]).await, 1, "exists");
    assert_eq!(fs::read_to_string(user.path("my bot.toml")).unwrap(), written);
    assert!(!user.path("albumd.toml").exists());
}

#[tokio::test]
async fn run_gives_a_program_its_consumers_token_and_passes_its_exit_code_on() {
    let albumd = Deployment::new(Database::Sqlite, &(consumer("bot", &[]) + "consumers.pool.tokens = ['shared']"));
    let given = async |flags: &[&str]| {
        let program = ["/bin/sh", "-c", r#"echo "$ALBUMD_URL $ALBUMD_WORKSPACE $ALBUMD_TOKEN"; exit 7"#];
        albumd.run(&[&["run"], flags, &program].concat()).await
    };
    for (flags, workspace, token) in [
        (&["-w", "acme", "--consumer", "bot"][..], "acme", token("acme", "bot")),
        (&["-w", "other"], "other", "shared".into()),
        (&[], "", "shared".into()),
    ] {
        let output = given(flags).await;
        assert_eq!(output.status.code(), Some(7), "{output:?}");
        let expected = format!("http://127.0.0.1:{} {workspace} {token}\n", albumd.albums_port);
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }
    let mut with_a_setting = albumd.command(&["run", "/usr/bin/env"]);
    with_a_setting.env("ALBUMD__RELAY_TOKENS", "not-the-bots");
    assert!(!printed(finish(with_a_setting).await).contains("not-the-bots"));
    assert_fails(given(&["-w", "acme"]).await, 2, "--consumer is needed: choose from bot, pool");
    assert_fails(given(&["-w", "acne"]).await, 2, "choose from acme, other; this command needs a workspace of the");
    assert_fails(albumd.attempt("run -w other ./absent").await, 1, "cannot run \"./absent\"");
}

#[tokio::test]
async fn the_status_names_a_source_that_is_off_until_a_reload_finds_it_filled_in() {
    let mut user = Newcomer::new();
    printed(user.run(&["init", "generic"]).await);
    user.serve().await;
    let (file, url) = (user.path("albumd.toml"), format!("http://127.0.0.1:{}", user.chat_port));
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("<fill in>", &url)).unwrap();
    let status = async || printed(user.run(&["status"]).await);
    assert!(status().await.contains("TO DO Source generic is off until you fill in reply_url."));

    user.albumd.signal("serve", Signal::SIGHUP);
    eventually("the reload", async || status().await.ends_with("All is well.\n").then_some(())).await;
}
