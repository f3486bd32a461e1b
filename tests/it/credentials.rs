//! Credentials that a provider refuses are named, are a fault, and cost no file once they are corrected.

use albumd_proto::v1 as pb;
use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, telegram_text},
    eventually,
    files::{DOWNLOADS, content, outcome},
    operator::ADMIN,
    payloads::{BOT_TOKEN, PUBLIC_URL, line_image, telegram_photo},
    sources::{self, evolution_message, meta_message},
    stub::{Call, Gate, Stub},
};

/// The file API of every kind. It refuses all credentials until the gate opens, and those for `withheld` always.
async fn file_api() -> (Stub, Gate) {
    fn answer(call: &Call, accepts: bool) -> Response {
        let kind = call.path().split('/').nth(1).unwrap();
        match (kind, accepts && !call.path().contains("withheld")) {
            ("meta", false) => (StatusCode::BAD_REQUEST, Json(json!({ "error": { "code": 190 } }))).into_response(),
            (_, false) => StatusCode::UNAUTHORIZED.into_response(),
            ("meta", true) => Json(json!({ "url": format!("http://{}/file", call.header("host")) })).into_response(),
            ("evolution", true) => Json(json!({ "base64": STANDARD.encode(content(10)) })).into_response(),
            _ if call.path().ends_with("getWebhookInfo") => Json(json!({ "result": {} })).into_response(),
            _ if call.path().ends_with("getFile") => Json(json!({ "result": { "file_path": "a" } })).into_response(),
            _ => content(10).into_response(),
        }
    }
    let gate = Gate::default();
    let theirs = gate.clone();
    (Stub::start(move |call| std::future::ready(answer(&call, theirs.is_open()))).await, gate)
}

async fn deploy(database: Database, api: &Stub) -> Deployment {
    let urls = ["bot", "line"].map(|source| format!("workspaces.acme.sources.{source}.api_url = '{}'\n", api.url));
    Deployment::running(database, &[DOWNLOADS, &urls.concat(), &sources::setting("acme", &api.url)].concat()).await
}

/// Waits until exactly `count` sources have refused credentials, and returns those problems.
async fn await_refusals(albumd: &Deployment, count: usize) -> Vec<pb::Problem> {
    eventually(&format!("{count} refusals of credentials"), async || {
        let mut problems = albumd.client("admin").status().await.unwrap().problems;
        problems.retain(|problem| problem.kind == "credentials_refused" && problem.is_fault);
        (problems.len() == count).then_some(problems)
    })
    .await
}

#[tokio::test]
async fn every_kind_names_its_refused_key_and_fetches_the_file_once_that_works() {
    for database in Database::each() {
        let (api, accepts) = file_api().await;
        let albumd = deploy(database, &api).await;
        let waha = json!({ "id": "false_200@c.us_w", "hasMedia": true, "media": { "url": "http://waha/api/files/w" } });
        let waha = json!({ "event": "message", "session": "shop", "payload": waha });
        let evolution = evolution_message("e", json!({ "imageMessage": { "url": api.url } }));
        let cases = [
            ("bot", "bot_token", "1", telegram_photo(1, "album").to_string()),
            ("evolution", "api_key", "e", evolution.to_string()),
            ("line", "access_token", "l", line_image("l", "set", 1, 1).to_string()),
            ("meta", "access_token", "m", meta_message("m", "image", json!({ "id": "m" })).to_string()),
            ("twilio", "secrets", "MM1", format!("MessageSid=MM1&To=1&From=2&MediaUrl0={}/Media/ME1", api.url)),
            ("waha", "api_key", "w", waha.to_string()),
        ];
        for (source, .., body) in &cases {
            assert_eq!(albumd.post(&format!("acme/{source}"), body.clone()).await, StatusCode::OK);
        }
        let reader = albumd.client("reader");
        for ((source, key, id, _), problem) in cases.iter().zip(await_refusals(&albumd, cases.len()).await) {
            let (key, file) = (format!("workspaces.acme.sources.{source}.{key}"), reader.settled_file(id).await);
            assert_eq!((outcome(&file), &file.refused_key), ("FAILED unauthorized".into(), &key));
            for text in [problem.advice, albumd.sh(&format!("explain {id} -w acme")).await, albumd.logs()] {
                assert!(text.contains(&key), "{key} is not in {text}");
            }
        }

        accepts.open();
        albumd.reload("intake").await;
        for (.., id, _) in &cases {
            assert_eq!(reader.ready_file(id).await.refused_key, "");
        }
        await_refusals(&albumd, 0).await;
    }
}

#[tokio::test]
async fn credentials_of_any_kind_that_are_refused_at_a_put_are_a_fault_until_they_work() {
    let (api, accepts) = file_api().await;
    let albumd = Deployment::running(Database::Sqlite, &format!("intake.public_url = '{PUBLIC_URL}'{ADMIN}")).await;
    let mut all = json!(sources::setting("shop", &api.url).parse::<toml::Table>().unwrap());
    let mut shop = all["workspaces"]["shop"].take();
    shop["sources"]["line"] = json!({ "kind": "line", "secrets": "secret", "access_token": "a", "api_url": api.url });
    shop["sources"]["bot"] = json!({ "kind": "telegram", "secrets": "secret", "bot_token": "1:a", "api_url": api.url });
    albumd.operator().put("shop", shop).await.unwrap();
    let refused = async || {
        let problems = albumd.operator().in_workspace("shop").status().await.unwrap().problems.into_iter();
        Vec::from_iter(problems.filter(|problem| problem.kind == "credentials_refused").map(|problem| problem.subject))
    };
    let kinds = ["bot", "evolution", "line", "meta", "twilio", "waha"];
    assert_eq!(refused().await, kinds);

    // A reload has each provider asked again at once.
    let asked = api.calls("").len();
    albumd.reload("intake").await;
    api.await_calls("", asked + kinds.len()).await;
    assert_eq!(refused().await, kinds);
    accepts.open();
    albumd.reload("intake").await;
    eventually("the faults to end", async || refused().await.is_empty().then_some(())).await;
}

#[tokio::test]
async fn one_withheld_file_is_no_fault_once_another_has_come() {
    let (api, accepts) = file_api().await;
    accepts.open();
    let albumd = deploy(Database::Sqlite, &api).await;
    albumd.send("acme/line", [line_image("withheld", "withheld", 1, 1)]).await;
    await_refusals(&albumd, 1).await;
    let mut ids = (0..).map(|number: u32| number.to_string());
    eventually("the fault to end", async || {
        let id = ids.next()?;
        albumd.send("acme/line", [line_image(&id, &id, 1, 1)]).await;
        albumd.client("admin").status().await.unwrap().problems.iter().all(|problem| !problem.is_fault).then_some(())
    })
    .await;
    assert_eq!(outcome(&albumd.client("reader").settled_file("withheld").await), "FAILED unauthorized");
}

#[tokio::test]
async fn a_polled_bot_with_a_refused_token_is_a_fault_until_it_is_corrected() {
    for database in Database::each() {
        let api = BotApi::start().await;
        let mut albumd = Deployment::new(database, &api.setting());
        let bot = albumd.config["workspaces"]["acme"]["sources"]["bot"].as_table_mut().unwrap();
        bot.remove("secrets");
        bot.extend([("mode".into(), "poll".into()), ("bot_token".into(), "4242:revoked".into())]);
        albumd.start("albums").await;
        albumd.start("intake").await;
        let key = "workspaces.acme.sources.bot.bot_token";
        assert!(await_refusals(&albumd, 1).await[0].advice.contains(key));
        albumd.has_printed(key).await;

        api.queue([telegram_text(1, 7, "hello")]);
        albumd.configure(&format!("{key} = '{BOT_TOKEN}'"));
        albumd.reload("intake").await;
        albumd.client("reader").message_when("1", |_| true).await;
        await_refusals(&albumd, 0).await;
        assert!(!albumd.logs().contains("revoked"));
    }
}
