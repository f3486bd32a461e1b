//! `forward_url`: an existing bot keeps its handlers.

use albumd_proto::v1::JobState;
use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;

use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, button_press, telegram_text},
    eventually,
    payloads::{SECRET, telegram_photo, text},
    stub::{Call, Gate, Stub},
    work::{carried, consumer},
};

fn forwarding_to(bot: &Stub) -> String {
    format!("{}workspaces.acme.sources.bot.forward_url = '{}/path-secret'\n", consumer("worker", &[]), bot.url)
}

/// The number that the update was made with.
fn number(call: &Call) -> i64 {
    call.json()["update_id"].as_i64().unwrap() - 1000
}

#[tokio::test]
async fn what_is_no_album_member_goes_to_the_bot_once_and_makes_no_job() {
    for database in Database::each() {
        let bot = Stub::start(async |_| ().into_response()).await;
        let albumd = Deployment::running(database, &forwarding_to(&bot)).await;
        let command = format!("{:#}", telegram_text(1, 7, "/start"));
        for _ in 0..2 {
            assert_eq!(albumd.post("acme/bot", command.clone()).await, 200);
        }
        let unknown = json!({ "update_id": 1004, "kind_of_next_year": { "chat": { "id": 7 } } });
        albumd.send("acme/bot", [telegram_photo(2, "album"), button_press(3, "yes"), unknown]).await;

        let mut calls = bot.await_calls("", 3).await;
        calls.sort_by_key(number);
        assert_eq!(Vec::from_iter(calls.iter().map(number)), [1, 3, 4]);
        assert_eq!(
            (&calls[0].body[..], calls[0].header("x-telegram-bot-api-secret-token")),
            (command.as_bytes(), SECRET)
        );
        let worker = albumd.client("worker");
        assert_eq!(carried(&worker.claim().await), ["2"]);
        assert_eq!(worker.message_when("1", |_| true).await.text, "/start");
        assert_eq!(worker.find_jobs(Default::default()).await.len(), 1);
    }
}

#[tokio::test]
async fn forward_all_leaves_albums_to_the_bot_too() {
    let bot = Stub::start(async |_| ().into_response()).await;
    let settings = forwarding_to(&bot) + "workspaces.acme.sources.bot.forward = 'all'";
    let albumd = Deployment::running(Database::Sqlite, &settings).await;
    let mut watcher = albumd.client("reader").watch(Default::default()).await.unwrap();
    albumd.send("acme/bot", [telegram_photo(1, "album")]).await;
    bot.await_calls("", 1).await;
    watcher.decision().await;

    albumd.send("acme/wa", [text("sentinel")]).await;
    assert_eq!(carried(&albumd.client("worker").claim().await), ["sentinel"]);
    albumd.client("worker").await_jobs(JobState::Unspecified, 1).await;
}

#[tokio::test]
async fn a_refused_update_holds_only_its_own_chat_and_outlives_a_crash() {
    for database in Database::each() {
        let mended = Gate::default();
        let theirs = mended.clone();
        let bot = Stub::start(move |call| {
            let is_refused = number(&call) == 1 && !theirs.is_open();
            async move { if is_refused { StatusCode::BAD_GATEWAY } else { StatusCode::OK }.into_response() }
        })
        .await;
        let mut albumd = Deployment::running(database, &forwarding_to(&bot)).await;
        albumd.send("acme/bot", (1..=20).map(|n| telegram_text(n, 7, "stuck"))).await;
        albumd.send("acme/bot", [telegram_text(99, 8, "another chat")]).await;
        let numbers = || Vec::from_iter(bot.calls("").iter().map(number).filter(|number| *number != 99));
        eventually("the other chat", async || bot.calls("").into_iter().find(|call| number(call) == 99)).await;
        eventually("a retry", async || numbers().get(1).copied()).await;
        albumd.kill("intake");
        assert!(numbers().iter().all(|number| *number == 1));

        mended.open();
        albumd.start("intake").await;
        let mut numbers =
            eventually("the last update", async || Some(numbers()).filter(|numbers| numbers.contains(&20))).await;
        numbers.dedup();
        assert_eq!(numbers, Vec::from_iter(1..=20));
        assert!(!albumd.logs().contains("path-secret"));
    }
}

#[tokio::test]
async fn a_method_in_the_response_is_called_as_telegram_would() {
    const FORM: &str = "application/x-www-form-urlencoded";
    const MULTIPART: &str = "--b\r\nContent-Disposition: form-data; name=\"method\"\r\n\r\nsendDice\r\n--b--\r\n";
    const REPLIES: [(&str, &str); 7] = [
        ("application/json; charset=utf-8", r#"{"method": "sendMessage", "chat_id": 7, "text": "hello"}"#),
        (FORM, "chat_id=7&method=leaveChat"),
        ("application/json", r#"{"ok": true}"#),
        ("text/plain", "method=sendPhoto"),
        (FORM, "method=deleteWebhook"),
        (FORM, "method=getUpdates&offset=-1"),
        ("multipart/form-data; boundary=b", MULTIPART),
    ];
    let api = BotApi::start().await;
    let bot = Stub::start(async |call| {
        let (content_type, body) = REPLIES[call.earlier];
        ([("content-type", content_type)], body).into_response()
    })
    .await;
    let albumd = Deployment::running(Database::Sqlite, &(forwarding_to(&bot) + &api.setting())).await;
    albumd.send("acme/bot", (1..).zip(REPLIES).map(|(n, _)| telegram_text(n, 7, "hello"))).await;

    api.stub.await_calls("/sendDice", 1).await;
    let calls = api.stub.calls("");
    let methods = calls.iter().map(|call| call.path().rsplit('/').next().unwrap());
    assert_eq!(Vec::from_iter(methods), ["sendMessage", "leaveChat", "sendDice"]);
    for (call, (content_type, body)) in calls.iter().zip([0, 1, 6].map(|at| REPLIES[at])) {
        assert_eq!((call.header("content-type"), &call.body[..]), (content_type, body.as_bytes()));
    }
}

#[tokio::test]
async fn a_refused_button_press_holds_back_no_message_and_can_be_explained_replayed_and_skipped() {
    for database in Database::each() {
        let bot = Stub::start(async |call| match number(&call) {
            1 | 4 => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
            _ => ().into_response(),
        })
        .await;
        let albumd = Deployment::running(database, &forwarding_to(&bot)).await;
        let updates =
            [button_press(1, "bad"), button_press(2, "good"), telegram_text(3, 7, "hello"), telegram_text(4, 7, "bad")];
        albumd.send("acme/bot", updates.into_iter().chain([telegram_text(5, 7, "behind")])).await;
        let has_come = |wanted| bot.calls("").iter().any(|call| number(call) == wanted);

        let held = eventually("both", async || Some(albumd.sh_json("held").await).filter(|held| held.len() == 2)).await;
        assert!(has_come(3) && !has_come(2) && !has_come(5));
        let [press, message] = [0, 1].map(|at| held[at]["id"].as_str().unwrap());
        for id in [press, message, "4"] {
            assert!(albumd.sh(&format!("explain {id} -w acme")).await.contains("forward_url answered 500"), "{id}");
        }
        assert!(albumd.sh("explain 5 -w acme").await.contains(&format!("behind delivery {message}")));
        assert!(albumd.sh(&format!("held replay {press} -w acme")).await.contains("offered to the bot again"));

        albumd.sh(&format!("held discard {press} {message} -w acme")).await;
        eventually("those behind", async || (has_come(2) && has_come(5)).then_some(())).await;
        assert_eq!(albumd.sh_json("held").await.len(), 0);
    }
}
