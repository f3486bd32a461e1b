//! What every kind has in common: its refusals, and the commands that know it.

use std::fs;

use axum::response::IntoResponse;
use reqwest::StatusCode;
use serde_json::json;

use super::{closed_api, deploy};
use crate::support::{
    Database,
    sources::{API_KEY, evolution_message, generic_event, meta_message},
    stub::Stub,
};

/// For each source, a text whose id is the source's name, and its sender.
fn texts() -> [(&'static str, String, &'static str); 5] {
    let waha = json!({ "event": "message", "session": "shop", "payload": { "id": "false_300@c.us_waha", "body": "words-of-waha" } });
    let generic =
        generic_event("message.received", "generic", json!({ "text": "words-of-generic", "sender": { "id": 7 } }));
    [
        ("meta", meta_message("meta", "text", json!({ "body": "words-of-meta" })).to_string(), "US.200"),
        ("twilio", "MessageSid=twilio&To=%2B100&From=%2B200&Body=words-of-twilio\n".into(), "+200"),
        (
            "evolution",
            evolution_message("evolution", json!({ "conversation": "words-of-evolution" })).to_string(),
            "200@s.whatsapp.net",
        ),
        ("waha", waha.to_string(), "300@c.us"),
        ("generic", generic.to_string(), "7"),
    ]
}

#[tokio::test]
async fn send_explain_and_erase_know_each_kind() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    for (source, body, _) in texts() {
        fs::write(albumd.folder().join("payload"), body).unwrap();
        albumd.sh("send payload --workspace acme").await;
        let message = albumd.client("reader").message_when(source, |_| true).await;
        assert_eq!(message.text, format!("words-of-{source}"));
        assert!(albumd.sh(&format!("explain {source} --workspace acme")).await.contains(&message.id));
    }
    for (source, _, sender) in texts() {
        albumd.sh(&format!("erase sender {sender} --workspace acme")).await;
        albumd.await_gone(&format!("words-of-{source}")).await;
    }
}

#[tokio::test]
async fn an_unsigned_body_is_refused_and_a_signed_one_that_cannot_be_read_is_held() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    for (source, body, _) in texts() {
        let route = format!("acme/{source}");
        assert_eq!(albumd.webhook(&route).body(body).send().await.unwrap().status(), StatusCode::UNAUTHORIZED);
        assert_eq!(albumd.post(&route, format!("{{ broken {source}")).await, StatusCode::OK);
    }
    assert_eq!(albumd.sh_json("held").await.len(), 5);
    assert!(!albumd.stores("words-of").await);
}

#[tokio::test]
async fn check_names_each_source_whose_credentials_are_refused() {
    let api = closed_api().await;
    let mut albumd = deploy(Database::Sqlite, &api).await;
    albumd.configure(&format!("workspaces.acme.sources.line.api_url = '{}'", api.url));
    let output = albumd.run(&["check"]).await;
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    for source in ["meta", "twilio", "evolution", "waha", "line"] {
        assert!(printed.lines().any(|line| line.contains(source) && line.contains("api_url refuses")), "{printed}");
    }
    assert!(!printed.contains(API_KEY));
}

#[tokio::test]
async fn check_tells_a_refused_token_from_a_missing_file() {
    for (code, is_refused) in [(190, true), (100, false)] {
        let answer = move || (StatusCode::BAD_REQUEST, json!({ "error": { "code": code } }).to_string());
        let api = Stub::start(move |_| async move { answer().into_response() }).await;
        let printed = deploy(Database::Sqlite, &api).await.sh("check").await;
        assert_eq!(printed.contains("sources.meta: api_url refuses access_token"), is_refused, "{printed}");
    }
}
