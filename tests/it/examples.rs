//! The examples, against the real services.

#[path = "../../examples/watch.rs"]
#[expect(dead_code, reason = "its main reads the command line")]
mod watch;

use albumd_proto::v1::JobState;
use serde_json::json;
use tokio::sync::mpsc;

use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, button_press, in_topic, telegram_text},
    eventually,
    files::DOWNLOADS,
    free_port, one_heavy_test_at_a_time,
    payloads::{BOT_TOKEN, SECRET, With, telegram_photo, text},
    scripts::Language,
    stub::Call,
    token, within,
    work::consumer,
};

#[tokio::test]
async fn the_rust_watcher_resumes_after_either_side_stops() {
    let mut albumd = Deployment::running(Database::Sqlite, "").await;
    let (url, cursor_file) = (format!("http://127.0.0.1:{}", albumd.albums_port), albumd.folder().join("cursor"));
    let (seen, mut decisions) = mpsc::unbounded_channel();
    let start = |token: String| {
        let (url, cursor_file, seen) = (url.clone(), cursor_file.clone(), seen.clone());
        tokio::spawn(
            async move { watch::follow(&url, &token, &cursor_file, |decision| seen.send(decision).unwrap()).await },
        )
    };
    let mut expect = async |albumd: &Deployment, id| {
        let message = albumd.client("reader").message_when(id, |_| true).await;
        assert_eq!(within("a decision", decisions.recv()).await.unwrap().message_ids, [message.id]);
    };

    let first = start(token("acme", "reader"));
    eventually("a cursor", async || cursor_file.exists().then_some(())).await;
    albumd.send("acme/wa", [text("while both ran")]).await;
    expect(&albumd, "while both ran").await;

    albumd.kill("albums");
    albumd.send("acme/wa", [text("while albums was down")]).await;
    albumd.start("albums").await;
    expect(&albumd, "while albums was down").await;

    first.abort();
    albumd.send("acme/wa", [text("while the watcher was down")]).await;
    albumd.client("reader").message_when("while the watcher was down", |_| true).await;
    let _second = start(token("acme", "reader"));
    expect(&albumd, "while the watcher was down").await;
    assert!(within("a refusal", start("wrong".into())).await.unwrap().is_err());
}

/// Starts two copies of a language's example bot.
fn start_bots(albumd: &mut Deployment, language: Language, api: &BotApi) {
    let script = match language {
        Language::Python => "examples/python/reply_once.py",
        Language::TypeScript => "examples/typescript/reply-once.ts",
    };
    for name in ["worker-1", "worker-2"] {
        let mut command = albumd.script(language, script, "worker");
        command.envs([("BOT_TOKEN", BOT_TOKEN), ("BOT_API_URL", &api.stub.url)]);
        albumd.spawn(name, command);
    }
}

#[tokio::test]
async fn each_example_bot_answers_each_turn_once_in_its_own_thread() {
    let _guard = one_heavy_test_at_a_time().await;
    for language in Language::each() {
        let api = BotApi::start().await;
        api.state.send_modify(|state| state.refuses_next_message = true);
        let consumer = consumer("worker", &["ordered = true", "turn_gap = '1s'"]);
        let mut albumd = Deployment::running(Database::Sqlite, &[DOWNLOADS, &api.setting(), &consumer].concat()).await;

        let photos = [3, 2, 3, 4].map(|id| telegram_photo(id, "album"));
        let direct = telegram_text(8, -200, "direct")
            .with("message.direct_messages_topic", json!({ "topic_id": 7_000_000_001_i64 }));
        let business = telegram_text(9, 9, "business").with("message.business_connection_id", "shop")["message"].take();
        let others = [
            telegram_text(5, 7, "how much?"),
            in_topic(6, 10),
            in_topic(7, 20),
            direct,
            json!({ "update_id": 1, "business_message": business }),
        ];
        albumd.send("acme/bot", photos.into_iter().chain(others)).await;
        albumd.client("worker").await_jobs(JobState::Waiting, 6).await;
        start_bots(&mut albumd, language, &api);
        albumd.client("worker").await_jobs(JobState::Completed, 6).await;

        // aiogram sends a form, in which numbers are text too.
        let summary = |call: &Call| {
            let names = ["chat_id", "message_thread_id", "direct_messages_topic_id", "business_connection_id", "text"];
            names
                .map(|name| call.json().get(name).map_or("-".into(), |value| value.to_string().replace('"', "")))
                .join(" ")
        };
        let mut sent = Vec::from_iter(api.stub.calls("/sendMessage").iter().skip(1).map(summary));
        sent.sort();
        let expected = [
            "-100 10 - - Messages: 1. Files: 0.",
            "-100 20 - - Messages: 1. Files: 0.",
            "-200 - 7000000001 - Messages: 1. Files: 0.",
            "7 - - - Messages: 4. Files: 3.",
            "9 - - shop Messages: 1. Files: 0.",
        ];
        assert_eq!(sent, expected, "in {language:?}");
    }
}

#[tokio::test]
async fn the_python_bot_answers_albums_while_an_existing_aiogram_bot_keeps_the_rest() {
    let Some(language) = Language::each().find(|language| *language == Language::Python) else { return };
    let _guard = one_heavy_test_at_a_time().await;
    let (api, bot_port) = (BotApi::start().await, free_port());
    let forward = format!("workspaces.acme.sources.bot.forward_url = 'http://127.0.0.1:{bot_port}/hook'");
    let mut albumd = Deployment::running(
        Database::Sqlite,
        &[DOWNLOADS, &api.setting(), &consumer("worker", &[]), &forward].concat(),
    )
    .await;
    start_bots(&mut albumd, language, &api);
    let mut existing = albumd.script(language, "tests/it/support/webhook_bot.py", "reader");
    existing.envs([
        ("BOT_TOKEN", BOT_TOKEN),
        ("BOT_API_URL", &api.stub.url),
        ("SECRET", SECRET),
        ("PORT", &bot_port.to_string()),
    ]);
    albumd.spawn("bot", existing);
    eventually("the bot", async || albumd.http.get(format!("http://127.0.0.1:{bot_port}")).send().await.ok()).await;

    let photos =
        [(3, "a"), (2, "a"), (3, "a"), (4, "a"), (5, "b"), (6, "b")].map(|(id, album)| telegram_photo(id, album));
    albumd.send("acme/bot", photos.into_iter().chain([telegram_text(7, 7, "/start"), button_press(8, "yes")])).await;
    albumd.client("worker").await_jobs(JobState::Completed, 2).await;
    assert_eq!(api.stub.await_calls("/answerCallbackQuery", 1).await[0].json()["text"], "You chose yes.");

    let sent = Vec::from_iter(api.stub.await_calls("/sendMessage", 3).await.into_iter().map(|call| call.text()));
    assert_eq!(sent.len(), 3, "{sent:?}");
    for reply in ["Files%3A+3.", "Files%3A+2.", "Welcome."] {
        assert!(sent.iter().any(|body| body.contains(reply)), "{sent:?}");
    }
}

#[test]
fn the_readme_shows_the_python_bot_whole() {
    assert!(include_str!("../../README.md").contains(include_str!("../../examples/python/reply_once.py")));
}
