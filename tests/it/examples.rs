//! The examples, against the real services.

#[path = "../../examples/watch.rs"]
#[expect(dead_code, reason = "its main reads the command line")]
mod watch;

use std::collections::BTreeSet;

use albumd_proto::v1::JobState;
use axum::{Json, http::StatusCode, response::IntoResponse};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::stand_ins::{Kind, Shop};
use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, FILE_SIZE, button_press, telegram_text},
    eventually,
    files::{DOWNLOADS, content},
    free_port, one_heavy_test_at_a_time,
    payloads::{BOT_TOKEN, SECRET, With, telegram_photo, text},
    scripts::Language,
    stub::Stub,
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

#[tokio::test]
async fn the_readmes_bot_answers_each_turn_once_on_every_kind_of_source() {
    for language in Language::each() {
        let mut shop = Shop::open(Database::Sqlite, &Kind::ALL, "").await;
        for name in ["bot-1", "bot-2"] {
            let bot = shop.albumd.script(language, language.example_bot(), "bot");
            shop.albumd.spawn(name, bot);
        }
        let chats = Kind::ALL.map(|kind| shop.chat(kind));
        for (earlier, text) in ["Are you open?", "Until when?"].into_iter().enumerate() {
            for chat in &chats {
                chat.says(text).await;
            }
            shop.bot.await_jobs(JobState::Completed, (earlier + 1) * chats.len()).await;
        }
        let expected = [
            "You said: Are you open? (photos: 0, earlier messages: 0)",
            "You said: Until when? (photos: 0, earlier messages: 2)",
        ];
        for chat in &chats {
            assert_eq!(chat.texts(), expected, "{:?} in {language:?}", chat.kind());
        }
    }
}

fn python() -> Option<Language> {
    Language::each().find(|language| *language == Language::Python)
}

/// A Telegram bot whose consumer `worker` takes turns and has these further keys.
async fn telegram_shop(keys: &str) -> (Deployment, BotApi) {
    let (api, consumer) = (BotApi::start().await, consumer("worker", &["ordered = true", keys]));
    (Deployment::running(Database::Sqlite, &[DOWNLOADS, &api.setting(), &consumer].concat()).await, api)
}

#[tokio::test]
async fn the_language_model_gets_the_history_and_the_photos_and_its_words_are_the_reply() {
    let Some(language) = python() else { return };
    let model = Stub::start(async |call| {
        let message = json!({ "role": "assistant", "content": format!("answer {}", call.earlier) });
        Json(json!({ "choices": [{ "index": 0, "finish_reason": "stop", "message": message }] })).into_response()
    })
    .await;
    let (mut albumd, api) = telegram_shop("turn_gap = '1s'").await;
    let mut bot = albumd.script(language, "examples/python/language_model.py", "worker");
    bot.envs([("OPENAI_BASE_URL", &*model.url), ("OPENAI_API_KEY", "key"), ("MODEL", "stand-in")]);
    albumd.spawn("bot", bot);

    albumd.send("acme/bot", [telegram_text(10, 7, "Do you print?")]).await;
    albumd.client("worker").await_jobs(JobState::Completed, 1).await;
    let file = json!({ "file_id": "scan", "file_unique_id": "scan", "mime_type": "image/jpeg" });
    let photo = telegram_text(11, 7, "").with("message.document", file);
    albumd.send("acme/bot", [photo, telegram_text(12, 7, "This one")]).await;
    assert_eq!(api.stub.await_calls("/sendMessage", 2).await[1].json()["text"], "answer 1");

    let asked = model.calls("/chat/completions")[1].json();
    let photo = json!({ "url": format!("data:image/jpeg;base64,{}", STANDARD.encode(content(FILE_SIZE))) });
    let turn = json!([{ "type": "image_url", "image_url": photo }, { "type": "text", "text": "This one" }]);
    let expected = [("user", json!("Do you print?")), ("assistant", json!("answer 0")), ("user", turn)];
    let expected = expected.map(|(role, content)| json!({ "role": role, "content": content }));
    assert_eq!(asked["messages"].as_array().unwrap()[1..], expected);
}

#[tokio::test]
async fn an_order_of_prints_is_repeated_only_if_the_lab_refused_it() {
    let Some(language) = python() else { return };
    let answers = [StatusCode::TOO_MANY_REQUESTS, StatusCode::OK, StatusCode::GATEWAY_TIMEOUT];
    let lab = Stub::start(move |call| std::future::ready(answers[call.earlier].into_response())).await;
    let (mut albumd, _api) = telegram_shop("turn_gap = '100ms'").await;
    let mut worker = albumd.script(language, "examples/python/order_prints.py", "worker");
    worker.env("LAB_URL", &lab.url);
    albumd.spawn("worker", worker);

    let order = |id| telegram_photo(id, &id.to_string()).with("message.caption", "Print this");
    albumd.send("acme/bot", [telegram_text(1, 8, "hello"), order(2)]).await;
    let jobs = albumd.client("worker").await_jobs(JobState::Completed, 2).await;
    assert_eq!(BTreeSet::from_iter(jobs.iter().map(|job| &*job.send_note)), ["no order", "ordered 1 prints"].into());
    assert!(lab.calls("")[1].body.windows(FILE_SIZE).any(|part| part == content(FILE_SIZE)));

    albumd.send("acme/bot", [order(3)]).await;
    albumd.client("worker").await_jobs(JobState::InReview, 1).await;
    assert_eq!(lab.calls("").len(), 3);
}

/// The blocks of code in one language on a page.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Whether `real` has everything that `shown` has. An ellipsis stands for any text.
fn resembles(real: &Value, shown: &Value) -> bool {
    match shown {
        Value::Object(members) => members.iter().all(|(name, shown)| resembles(&real[name], shown)),
        Value::Array(items) => items.iter().enumerate().all(|(at, shown)| resembles(&real[at], shown)),
        Value::String(text) if text == "…" => real.as_str().is_some_and(|real| !real.is_empty()),
        _ => real == shown,
    }
}

#[tokio::test]
async fn the_recipe_with_no_code_shows_a_real_request_and_an_answer_that_is_sent() {
    let page = include_str!("../../examples/no-code.md");
    let ([setting], [request, answer]) = (&blocks(page, "toml")[..], &blocks(page, "json")[..]) else {
        panic!("expected a setting, a request and an answer")
    };
    let [request, answer] = [request, answer].map(|block| block.parse::<Value>().unwrap());
    let reply = answer["reply"].clone();
    let flow = Stub::start(move |_| std::future::ready(Json(answer.clone()).into_response())).await;
    let setting = setting.replace("workspaces.main", "workspaces.acme").replace("https://n8n.example.com", &flow.url);
    let setting = setting.replace("whsec_…", &format!("whsec_{}", STANDARD.encode([7; 32])));
    let api = BotApi::start().await;
    let albumd = Deployment::running(Database::Sqlite, &[DOWNLOADS, &api.setting(), &setting].concat()).await;

    let photo = telegram_photo(10, "album").with("message.caption", "Can you print this?");
    albumd.send("acme/bot", [photo, telegram_text(11, 7, "In A4, please")]).await;
    assert_eq!(api.stub.await_calls("/sendMessage", 1).await[0].json()["text"], reply);
    let pushed = flow.calls("")[0].json();
    assert!(resembles(&pushed, &request), "{pushed:#}");
    let file = albumd.http.get(pushed["files"][0]["url"].as_str().unwrap()).send().await.unwrap();
    assert_eq!(file.bytes().await.unwrap(), content(FILE_SIZE));
}

#[tokio::test]
async fn the_python_bot_answers_albums_while_an_existing_aiogram_bot_keeps_the_rest() {
    let Some(language) = python() else { return };
    let _guard = one_heavy_test_at_a_time().await;
    let (api, bot_port) = (BotApi::start().await, free_port());
    let forward = format!("workspaces.acme.sources.bot.forward_url = 'http://127.0.0.1:{bot_port}/hook'");
    let mut albumd = Deployment::running(
        Database::Sqlite,
        &[DOWNLOADS, &api.setting(), &consumer("worker", &[]), &forward].concat(),
    )
    .await;
    albumd.spawn("worker", albumd.script(language, language.example_bot(), "worker"));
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
    for reply in ["photos: 3,", "photos: 2,", "Welcome."] {
        assert!(sent.iter().any(|body| body.contains(reply)), "{sent:?}");
    }
}

#[test]
fn the_readme_shows_the_python_bot_whole() {
    assert_eq!(blocks(include_str!("../../README.md"), "python"), [include_str!("../../examples/python/bot.py")]);
}
