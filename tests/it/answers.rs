//! Each row of intake's answer table: what a sender hears, and what is stored.

use std::time::Duration;

use albumd_platform::time::Time;
use reqwest::{Response, StatusCode, header::RETRY_AFTER};
use serde_json::{Value, json};

use crate::support::{
    Database, Deployment, Link, eventually,
    payloads::{With, event, line_image, sign, sign_unifyport, telegram_photo, text},
};

/// The provider's id of every message that was stored before now, sorted.
async fn stored(albumd: &Deployment) -> Vec<String> {
    let sentinel = format!("sentinel-{}", rand::random::<u32>());
    albumd.send("acme/wa", [text(&sentinel)]).await;
    let mut ids = eventually("the sentinel", async || {
        let messages = albumd.client("reader").messages(Default::default()).await;
        Some(Vec::from_iter(messages.into_iter().map(|message| message.provider_message_id)))
            .filter(|ids| ids.contains(&sentinel))
    })
    .await;
    ids.retain(|id| !id.starts_with("sentinel"));
    ids.sort();
    ids
}

/// The cause of each held delivery.
async fn held(albumd: &Deployment) -> Vec<String> {
    let lines = albumd.sh_json("held list").await;
    lines.iter().map(|line| line["cause"].as_str().unwrap().into()).collect()
}

async fn attempt(albumd: &Deployment, payload: &Value) -> Response {
    let body = payload.to_string();
    albumd.webhook("acme/wa").headers(sign("acme/wa", body.as_bytes())).body(body).send().await.unwrap()
}

fn history(messages: impl IntoIterator<Item = Value>) -> Value {
    event("conversation.history", "history", json!({ "messages": Vec::from_iter(messages) }))
}

#[tokio::test]
async fn what_is_acknowledged_survives_a_kill_and_is_stored_once() {
    for database in Database::each() {
        let mut albumd = Deployment::new(database, "");
        albumd.start("intake").await;
        let answer = attempt(&albumd, &text("a")).await;
        assert_eq!((answer.status(), answer.text().await.unwrap()), (StatusCode::OK, String::new()));
        albumd.send("acme/wa", [text("b")]).await;
        albumd.kill("intake");

        albumd.start("intake").await;
        albumd.start("albums").await;
        albumd.send("acme/wa", [text("b")]).await;
        assert_eq!(stored(&albumd).await, ["a", "b"]);
    }
}

#[tokio::test]
async fn what_is_no_message_is_acknowledged_and_ignored() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let kinds = ["message.read", "message.reaction", "conversation.cleared", "not.invented.yet"];
        albumd.send("acme/wa", kinds.map(|kind| text("a").with("type", kind))).await;
        let update = text("a").with("type", "message.updated");
        let changes = ["message_pin", "poll_vote"].map(|change| update.clone().with("data.event.change_type", change));
        albumd.send("acme/wa", changes.into_iter().chain([update.with("data.message.type", "call")])).await;
        albumd.send("acme/bot", [json!({ "update_id": 1, "poll": { "id": "1" } })]).await;
        albumd.send("acme/line", [line_image("a", "set", 1, 1).with("events.0.type", "follow")]).await;
        albumd.send("acme/line", [json!({ "destination": "U-bot", "events": [] })]).await;

        assert_eq!((stored(&albumd).await, held(&albumd).await), (vec![], vec![]));
    }
}

#[tokio::test]
async fn what_is_unreadable_or_past_a_limit_is_held_with_its_cause() {
    let with = |path: &str, value: Value| text("bad").with(&format!("data.{path}"), value).to_string().into_bytes();
    let cases = [
        (b"id=1".to_vec(), "not JSON"),
        (b"[]".to_vec(), "not a JSON object"),
        (b"{\"text\": \"caf\xe9\"}".to_vec(), "not UTF-8"),
        ("{\"a\":".repeat(100_000).into_bytes(), "recursion limit"),
        (with("message.id", Value::Null), "message.id is missing"),
        (with("conversation", Value::Null), "data.conversation.id is missing"),
        (with("message.id", json!("i".repeat(1025))), "message.id is longer than 1024 bytes"),
        (with("sender.name", json!("n".repeat(4097))), "sender.name is longer than 4096 bytes"),
        (with("message.text", json!("t".repeat(512 << 10))), "larger than 512 KiB"),
        (with("message.attachments", json!(vec![json!({}); 257])), "more than 256 attachments"),
        (history(vec![json!({ "id": "bad" }); 10_001]).to_string().into_bytes(), "more than 10000 items"),
        (
            history([json!({ "text": "no id" }), json!({ "id": "neighbour" })]).to_string().into(),
            "message.id is missing",
        ),
    ];
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        for (body, _) in &cases {
            assert_eq!(albumd.post("acme/wa", body.clone()).await, StatusCode::OK);
        }
        let longest = "z".repeat(1024);
        let fullest = text("at the limits")
            .with("data.message.id", &longest)
            .with("data.message.text", "t".repeat(500 << 10))
            .with("data.message.attachments", vec![json!({}); 256]);
        albumd.send("acme/wa", [fullest]).await;

        let mut causes = held(&albumd).await;
        for (_, words) in &cases {
            causes.remove(causes.iter().position(|cause| cause.contains(words)).expect(words));
        }
        assert_eq!(causes, [""; 0]);
        assert_eq!(stored(&albumd).await, ["neighbour", &longest]);
    }
}

#[tokio::test]
async fn a_stale_signature_is_refused_and_held_until_it_is_signed_afresh() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let hour = Duration::from_hours(1);
        for (id, at) in [("early", Time::now() - hour), ("late", Time::now() + hour)] {
            let body = text(id).to_string();
            let answer = albumd.webhook("acme/wa").headers(sign_unifyport(body.as_bytes(), at)).body(body).send().await;
            let answer = answer.unwrap();
            assert_eq!(answer.status(), StatusCode::UNAUTHORIZED);
            assert!(answer.text().await.unwrap().contains("outside tolerance"));
        }
        assert_eq!((stored(&albumd).await.len(), held(&albumd).await.len()), (0, 2));

        albumd.send("acme/wa", [text("early")]).await;
        assert_eq!((stored(&albumd).await, held(&albumd).await.len()), (vec!["early".into()], 1));
    }
}

#[tokio::test]
async fn what_is_forged_misdirected_or_too_large_is_refused_and_not_stored() {
    let albumd = Deployment::running(Database::Sqlite, "").await;
    let payloads =
        [("acme/wa", text("a")), ("acme/bot", telegram_photo(1, "a")), ("acme/line", line_image("a", "a", 1, 1))];
    for (route, payload) in payloads {
        let mut wrong = sign(route, b"another body");
        wrong.insert("x-telegram-bot-api-secret-token", "another-secret".parse().unwrap());
        for headers in [Default::default(), wrong] {
            let answer = albumd.webhook(route).headers(headers).json(&payload).send().await.unwrap();
            assert_eq!(answer.status(), StatusCode::UNAUTHORIZED, "{route}");
        }
    }
    for route in ["acme/unknown", "unknown/wa"] {
        assert_eq!(albumd.post(route, text("a").to_string()).await, StatusCode::NOT_FOUND);
    }
    let padded = |id, size: usize| {
        let json = text(id).to_string();
        " ".repeat(size - json.len()) + &json
    };
    assert_eq!(albumd.post("acme/wa", padded("too large", (4 << 20) + 1)).await, StatusCode::PAYLOAD_TOO_LARGE);
    eventually("room", async || albumd.post("acme/wa", padded("largest", 4 << 20)).await.is_success().then_some(()))
        .await;

    assert_eq!((stored(&albumd).await, held(&albumd).await), (vec!["largest".into()], vec![]));
}

async fn assert_told_to_retry(albumd: &Deployment) {
    let answer = attempt(albumd, &text("a")).await;
    assert_eq!(answer.status(), StatusCode::SERVICE_UNAVAILABLE);
    assert!(answer.headers().contains_key(RETRY_AFTER));
}

#[tokio::test]
async fn while_writes_hang_a_sender_is_told_to_retry() {
    for database in Database::each() {
        let albumd = Deployment::running(database, "").await;
        let block = albumd.block_intakes_writes().await;
        assert_told_to_retry(&albumd).await;
        drop(block);
        albumd.send("acme/wa", [text("a")]).await;
        assert_eq!(stored(&albumd).await, ["a"]);
    }
}

#[tokio::test]
async fn while_the_database_is_down_a_sender_is_told_to_retry() {
    let Some(database) = Database::postgres() else { return };
    let mut albumd = Deployment::new(database, "");
    let proxy = albumd.proxy_database("intake");
    albumd.start("albums").await;
    albumd.start("intake").await;
    let probe = async |path| {
        albumd.http.get(format!("http://127.0.0.1:{}/{path}", albumd.intake_port)).send().await.unwrap().status()
    };
    for link in [Link::Stalled, Link::Cut] {
        proxy.set(link);
        assert_told_to_retry(&albumd).await;
        assert_eq!((probe("healthz").await, probe("readyz").await), (StatusCode::OK, StatusCode::SERVICE_UNAVAILABLE));
    }
    proxy.set(Link::Open);
    eventually("recovery", async || attempt(&albumd, &text("b")).await.error_for_status().ok()).await;
    assert_eq!(stored(&albumd).await, ["a", "b"]);
}
