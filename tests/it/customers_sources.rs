//! What a put does at its sources' providers, and what the status says when that does not work.

use albumd_proto::v1 as pb;
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{
    Database, Deployment,
    bot_api::{BotApi, telegram_text},
    eventually, free_port,
    operator::ADMIN,
    payloads::{BOT_TOKEN, PUBLIC_URL, SECRET, With},
    work::assert_refused,
};

async fn deploy(database: Database) -> (BotApi, Deployment) {
    let settings = format!("intake.public_url = '{PUBLIC_URL}'{ADMIN}");
    (BotApi::start().await, Deployment::without_files(database, &settings).await)
}

fn with_bot(api: &BotApi) -> Value {
    let bot = json!({ "kind": "telegram", "secrets": SECRET, "bot_token": BOT_TOKEN, "api_url": api.stub.url });
    json!({ "sources": { "bot": bot } })
}

async fn problems(albumd: &Deployment) -> Vec<pb::Problem> {
    albumd.operator().in_workspace("shop").status().await.unwrap().problems
}

/// Waits until these words are in the only problem, as it will be in two minutes, and returns its advice.
async fn await_fault(albumd: &Deployment, words: &str) -> String {
    eventually(words, async || {
        albumd.execute("intake", "UPDATE failure_runs SET first_at = last_at - 120000000").await;
        match &problems(albumd).await[..] {
            [only] if only.is_fault && only.summary.contains(words) => Some(only.advice.clone()),
            _ => None,
        }
    })
    .await
}

async fn await_no_problem(albumd: &Deployment) {
    eventually("no problem", async || problems(albumd).await.is_empty().then_some(())).await;
}

#[tokio::test]
async fn a_bot_that_has_never_been_polled_is_a_fault_until_it_is() {
    for database in Database::each() {
        let (api, albumd) = deploy(database).await;
        api.state.send_modify(|state| state.webhook = format!("{PUBLIC_URL}/of-another-program"));
        albumd.operator().put("shop", with_bot(&api).with("sources.bot.mode", "poll")).await.unwrap();
        assert!(
            await_fault(&albumd, "has a webhook or another poller").await.contains("delete-webhook -s bot -w shop")
        );
        albumd.sh("telegram delete-webhook -s bot -w shop").await;
        await_no_problem(&albumd).await;

        // No server listens there.
        let bot = with_bot(&api)["sources"]["bot"].take().with("api_url", format!("http://127.0.0.1:{}", free_port()));
        albumd.operator().put("shop", json!({ "sources": { "new": bot.with("mode", "poll") } })).await.unwrap();
        assert!(await_fault(&albumd, "cannot be reached").await.contains("api_url"));
    }
}

#[tokio::test]
async fn a_put_sets_a_bots_webhook_and_removes_it_for_polling() {
    let (api, albumd) = deploy(Database::Sqlite).await;
    let put = albumd.operator().put("shop", with_bot(&api)).await.unwrap();
    assert_eq!(api.state.borrow().webhook, format!("{PUBLIC_URL}/webhooks/shop/bot"));
    assert_eq!(put.workspace.unwrap().webhook_urls["bot"], api.state.borrow().webhook);

    api.queue([telegram_text(1, 7, "hello")]);
    let put = albumd.operator().put("shop", with_bot(&api).with("sources.bot.mode", "poll")).await.unwrap();
    assert_eq!(put.warnings, [""; 0]);
    api.drained().await;
}

#[tokio::test]
async fn a_bot_serves_one_source() {
    let (api, mut albumd) = deploy(Database::Sqlite).await;
    let (operator, bot) = (albumd.operator(), with_bot(&api));
    let assert_taken = async |settings: Value| {
        let refusal = operator.put("rival", settings).await;
        assert!(!["shop", BOT_TOKEN].iter().any(|secret| format!("{refusal:?}").contains(secret)), "{refusal:?}");
        assert_refused(refusal, Code::InvalidArgument, "workspaces.rival.sources.bot.bot_token: it is in use");
    };
    assert_taken(bot.clone().with("sources.another", bot["sources"]["bot"].clone())).await;
    operator.put("shop", bot.clone()).await.unwrap();
    assert_taken(bot.clone()).await;
    assert_taken(bot.clone().with("sources.bot.mode", "poll")).await;
    assert_eq!(api.stub.calls("/setWebhook").len(), 1);

    operator.delete("shop").await.unwrap();
    operator.put("rival", bot.clone()).await.unwrap();
    albumd.configure(&toml::to_string(&json!({ "workspaces": { "in-a-file": bot } })).unwrap());
    assert!(albumd.reload("intake").await.contains("reloaded the configuration"));
    assert_taken(bot).await;
}

#[tokio::test]
async fn a_webhook_that_was_not_set_is_a_fault_until_a_put_sets_it_or_a_delivery_comes() {
    for database in Database::each() {
        let (api, albumd) = deploy(database).await;
        let put = async |settings| albumd.operator().put("shop", settings).await.unwrap().warnings.concat();
        let warnings = put(with_bot(&api).with("sources.bot.bot_token", "4242:wrong")).await;
        assert!(warnings.contains("sources.bot: its webhook was not set") && !warnings.contains("wrong"), "{warnings}");
        let advice = await_fault(&albumd, "refuses the credentials").await;
        assert!(advice.contains("`workspaces.shop.sources.bot.bot_token` and put the workspace again"), "{advice}");
        put(with_bot(&api)).await;
        assert_eq!(problems(&albumd).await, []);

        api.state.send_modify(|state| state.is_down = true);
        put(with_bot(&api)).await;
        await_fault(&albumd, "could not be set").await;
        albumd.send("shop/bot", [telegram_text(1, 7, "hello")]).await;
        await_no_problem(&albumd).await;
    }
}
