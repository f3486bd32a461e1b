//! `mode = "poll"`, `proxy` and `albumd telegram`, against a stand-in that keeps Telegram's offset rules.

use std::time::Duration;

use albumd_proto::v1::AlbumState;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::support::{
    Database, Deployment,
    bot_api::{BAD_BYTE, BotApi, telegram_text},
    eventually,
    files::{DOWNLOADS, host, with_file},
    free_port,
    payloads::{SECRET, With, photo, telegram_photo, text},
    provider_ids, seed,
};

const POLL: &str = "workspaces.acme.sources.bot.mode = 'poll'\nworkspaces.acme.sources.bot.secrets = []\n";

async fn polling(database: Database, more: &str) -> (BotApi, Deployment) {
    let api = BotApi::start().await;
    let albumd = Deployment::running(database, &format!("{}{POLL}{more}", api.setting())).await;
    (api, albumd)
}

async fn await_messages(albumd: &Deployment, count: usize) {
    let reader = albumd.client("reader");
    eventually("every message", async || (reader.messages(Default::default()).await.len() == count).then_some(()))
        .await;
}

async fn await_log(albumd: &Deployment, words: &str) {
    eventually(words, async || albumd.logs().contains(words).then_some(())).await;
}

#[tokio::test]
async fn killing_intake_while_it_polls_loses_no_update() {
    let mut random = StdRng::seed_from_u64(seed());
    let (api, mut albumd) = polling(Database::Sqlite, "").await;
    let mut sent = 0;
    for _ in 0..12 {
        let batch = random.random_range(1..150);
        api.queue((sent..sent + batch).map(|n| telegram_text(n + 1, n % 5, "hello")));
        sent += batch;
        sleep(Duration::from_millis(random.random_range(0..100))).await;
        albumd.kill("intake");
        albumd.start("intake").await;
    }
    api.drained().await;
    await_messages(&albumd, sent as usize).await;
}

#[tokio::test]
async fn neither_an_unreadable_update_nor_a_lower_id_loses_another() {
    for database in Database::each() {
        let (api, albumd) = polling(database, "").await;
        let unreadable = telegram_text(2, 7, "").with("message.chat", Value::Null);
        api.queue([
            telegram_text(1, 7, "before"),
            unreadable,
            telegram_text(3, 7, "after é"),
            telegram_text(9, 7, BAD_BYTE),
        ]);
        api.drained().await;
        api.queue([telegram_text(4, 7, "a week later").with("update_id", 5)]);
        api.drained().await;

        await_messages(&albumd, 3).await;
        let held = albumd.run(&["held", "list", "--workspace", "acme"]).await.stdout;
        let held = String::from_utf8(held).unwrap();
        assert!(held.contains("chat.id is missing") && held.contains("not UTF-8"), "{held}");
        assert_eq!(albumd.client("reader").message_when("3", |_| true).await.text, "after é");
        assert!(api.stub.calls("/getUpdates").iter().all(|call| call.json()["allowed_updates"] == json!([])));
        assert_eq!(albumd.post("acme/bot", "{}").await, 404);
    }
}

#[tokio::test]
async fn a_webhook_is_reported_and_removed_only_on_request() {
    let api = BotApi::start().await;
    api.state.send_modify(|state| state.webhook = "https://bot.example/their-secret".into());
    api.queue([telegram_text(1, 7, "hello")]);
    let albumd = Deployment::running(Database::Sqlite, &(api.setting() + POLL)).await;
    await_log(&albumd, "has a webhook or another poller").await;
    api.stub.await_calls("/getUpdates", 3).await;
    assert_eq!(api.stub.calls("Webhook").len(), 0);

    let telegram = async |action: &[&str]| albumd.run(&[&["telegram", "--workspace", "acme"], action].concat()).await;
    let status: Value = serde_json::from_slice(&telegram(&["status", "--json"]).await.stdout).unwrap();
    let (error, at) = ("Connection refused", "2026-03-01T09:00:00Z");
    assert_eq!(
        status,
        json!({ "url": "https://bot.example/…", "pendingUpdates": 1, "lastError": error, "lastErrorAt": at })
    );
    assert!(!telegram(&["set-webhook", "https://albumd.example"]).await.status.success());
    assert!(telegram(&["delete-webhook"]).await.status.success());
    await_messages(&albumd, 1).await;
    assert!(!albumd.logs().contains("bot-secret"));
}

#[tokio::test]
async fn set_webhook_gives_telegram_the_route_and_the_secret() {
    let api = BotApi::start().await;
    let kinds = "workspaces.acme.sources.bot.allowed_updates = ['message', 'message_reaction']";
    let mut albumd = Deployment::new(Database::Sqlite, &(api.setting() + kinds));
    let command = ["telegram", "--workspace", "acme", "set-webhook", "https://albumd.example"];
    assert!(albumd.run(&command).await.status.success());
    let expected = json!({ "url": "https://albumd.example/webhooks/acme/bot", "secret_token": SECRET, "allowed_updates": ["message", "message_reaction"] });
    assert_eq!(api.stub.calls("/setWebhook")[0].json(), expected);

    for wrong in
        ["bot_token = '4242:bot-secret-revoked'".into(), format!("api_url = 'http://127.0.0.1:{}'", free_port())]
    {
        albumd.configure(&format!("workspaces.acme.sources.bot.{wrong}"));
        let output = albumd.run(&command).await;
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains("Bot API") && !error.contains("bot-secret"), "{error}");
    }
}

#[tokio::test]
async fn one_replica_polls_and_another_takes_over() {
    let Some(database) = Database::postgres() else { return };
    let ((api, mut albumd), port) = (polling(database, "").await, free_port());
    api.stub.await_calls("/getUpdates", 1).await;
    let mut replica = albumd.command(&["intake"]);
    replica.env("ALBUMD__INTAKE__LISTEN", format!("127.0.0.1:{port}"));
    albumd.spawn("replica", replica);
    albumd.ready("replica", port).await;
    // A whole long poll passes undisturbed.
    api.stub.await_calls("/getUpdates", api.stub.calls("/getUpdates").len().max(2) + 1).await;
    assert_eq!(api.state.borrow().conflicts, 0);

    api.queue([telegram_text(1, 7, "to the first")]);
    api.drained().await;
    albumd.kill("intake");
    albumd.let_intakes_claims_lapse().await;
    api.queue([telegram_text(2, 7, "to the second")]);
    await_messages(&albumd, 2).await;
}

#[tokio::test]
async fn a_failing_poll_holds_its_own_timers_and_no_others() {
    let (api, albumd) = polling(Database::Sqlite, "workspaces.acme.quiet_period = '3s'").await;
    let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
    api.queue([telegram_photo(1, "album")]);
    api.drained().await;
    api.state.send_modify(|state| state.is_down = true);
    albumd.send("acme/wa", [photo("younger", "album", None, None)]).await;
    assert_eq!(provider_ids(&watcher.decision().await.1.messages), ["younger"]);
    albumd.client("reader").album(|album| album.state() == AlbumState::Collecting).await;

    api.queue([telegram_photo(2, "album")]);
    api.state.send_modify(|state| state.is_down = false);
    assert_eq!(watcher.decision().await.0.message_ids.len(), 2);
}

#[tokio::test]
async fn a_proxy_carries_calls_to_api_url_and_nothing_else() {
    // An HTTP proxy gets whole URLs, so the stand-in can play one that leads to itself.
    let (proxy, (host, _), unreachable) = (BotApi::start().await, host().await, free_port());
    let keys = format!("api_url = 'http://127.0.0.1:{unreachable}', proxy = '{}', mode = 'poll'", proxy.stub.url);
    let settings =
        format!("{DOWNLOADS}workspaces.acme.sources.bot = {{ {keys}, forward_url = '{}/file/0' }}", host.url);
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    proxy.queue([telegram_photo(1, "album"), telegram_text(2, 7, "forwarded")]);
    albumd.send("acme/wa", [with_file("direct", format!("{}/file/1", host.url))]).await;

    albumd.client("reader").ready_file("1").await;
    host.await_calls("", 2).await;
    assert!(proxy.stub.calls("").iter().all(|call| call.uri.port_u16() == Some(unreachable)));
}

#[tokio::test]
async fn status_and_check_warn_when_the_webhook_is_not_albumds() {
    let api = BotApi::start().await;
    let mut albumd = Deployment::running(Database::Sqlite, &api.setting()).await;
    let cases = [
        ("", None, Some("has no webhook")),
        ("https://bot.example/their-secret", None, Some("https://bot.example/… is not albumd's")),
        ("https://albumd.example/prefix/webhooks/acme/bot", None, None),
        ("https://staging.example/webhooks/acme/bot", Some("https://albumd.example"), Some("is not albumd's")),
        ("https://albumd.example/hook", Some("https://albumd.example/hook"), None),
    ];
    for (webhook, expected, warning) in cases {
        api.state.send_modify(|state| state.webhook = webhook.into());
        expected
            .into_iter()
            .for_each(|url| albumd.configure(&format!("workspaces.acme.sources.bot.webhook_url = '{url}'")));
        for (command, start) in
            [("telegram status -w acme", "Warning"), ("check", "WARNING workspaces.acme.sources.bot")]
        {
            let printed = albumd.sh(command).await;
            let line = printed.lines().find(|line| line.starts_with(start));
            assert_eq!(line.is_some(), warning.is_some(), "{printed}");
            assert!(line.zip(warning).is_none_or(|(line, words)| line.contains(words)), "{printed}");
            assert!(!printed.contains("their-secret"), "{printed}");
        }
    }
}

#[tokio::test]
async fn a_commit_that_hangs_between_two_polled_photos_splits_no_album() {
    // What waits for the database is the second photo, or an update that keeps it at Telegram.
    for first_to_wait in [telegram_photo(3, "album"), telegram_text(2, 8, "another chat")] {
        for database in Database::each() {
            let (api, albumd) = polling(database, "workspaces.acme.quiet_period = '3s'").await;
            let reader = albumd.client("reader");
            api.queue([telegram_photo(1, "album")]);
            let album = reader.album(|_| true).await;
            let block = albumd.block_intakes_writes().await;
            api.queue([first_to_wait.clone()]);
            // This wait outlasts the quiet period, and holds no timer of this workspace by itself.
            assert_eq!(albumd.post("other/wa", text("a").to_string()).await, 503);
            api.queue([telegram_photo(3, "album")]);
            drop(block);

            let decided = async || reader.get(&album.id).await.unwrap().decisions.into_iter().next();
            assert_eq!(eventually("a decision", decided).await.message_ids.len(), 2);
        }
    }
}
