//! Twilio.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Redirect},
};
use base64::{Engine, engine::general_purpose::STANDARD};

use super::{closed_api, deploy};
use crate::support::{
    Database, Deployment,
    files::{content, host, outcome},
    payloads::{SECRET, sign},
    shell::assert_fails,
    stub::Stub,
};

#[tokio::test]
async fn no_answer_holds_text_that_twilio_would_send_to_the_customer() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let message = "MessageSid=SM1&To=1&From=2";
    let cases = [
        (message, message, 200),
        ("MessageStatus=sent", "MessageStatus=sent", 200),
        ("To=1", "To=1", 200),
        (message, "A=1", 401),
    ];
    for (body, signed, status) in cases {
        let route = "acme/twilio?from=a%20b";
        let answer = albumd.webhook(route).headers(sign(route, signed.as_bytes())).body(body).send().await.unwrap();
        assert_eq!((answer.status().as_u16(), answer.headers()["content-type"].as_bytes()), (status, &b"text/xml"[..]));
        assert!(answer.text().await.unwrap().ends_with("?><Response/>"));
    }
}

#[tokio::test]
async fn the_credentials_reach_the_api_and_neither_a_redirect_nor_another_host() {
    let (host, _) = host().await;
    let link = format!("{}/ok/100", host.url);
    let api = Stub::start(move |call| {
        let answer = if call.earlier == 0 {
            StatusCode::NOT_FOUND.into_response()
        } else {
            Redirect::temporary(&link).into_response()
        };
        async { answer }
    })
    .await;
    let albumd = deploy(Database::Sqlite, &api).await;
    let form = format!("MessageSid=MM1&To=1&From=2&MediaUrl1={}/ok/50&MediaUrl0={}/Media/ME1", host.url, api.url);
    assert_eq!(albumd.post("acme/twilio", form).await, StatusCode::OK);

    let bot = albumd.client("bot");
    let files = bot.claim().await.messages.remove(0).attachments;
    assert_eq!(Vec::from_iter(files.iter().map(outcome)), ["READY", "READY"]);
    assert_eq!(bot.read(&files[0]).await.unwrap(), content(100));
    assert_eq!(api.calls("")[1].header("authorization"), format!("Basic {}", STANDARD.encode(format!("AC1:{SECRET}"))));
    assert!(host.calls("").iter().all(|call| call.header("authorization").is_empty()));
}

#[tokio::test]
async fn a_source_does_not_start_without_the_public_url() {
    let source = "workspaces.acme.sources.sms = { kind = 'twilio', secrets = ['token'], account_sid = 'AC1' }";
    assert_fails(Deployment::new(Database::Sqlite, source).run(&["intake"]).await, 1, "intake.public_url");
}
