//! The WhatsApp Cloud API.

use axum::{
    Json,
    http::StatusCode,
    response::{Html, IntoResponse},
};
use serde_json::json;

use super::{closed_api, deploy};
use crate::support::{
    Database,
    files::{content, outcome},
    sources::{API_KEY, meta_message},
    stub::Stub,
};

/// At the first try, `busy` meets a rate limit, the URL of `stale` has run out, and that of `page` gives an error page.
async fn graph_api() -> Stub {
    Stub::start(async |call| {
        let is_allowed =
            call.header("authorization") == format!("Bearer {API_KEY}") && !call.header("user-agent").is_empty();
        match Vec::from_iter(call.path().split('/'))[1..] {
            _ if !is_allowed => StatusCode::UNAUTHORIZED.into_response(),
            ["meta", _, "messages"] => Json(json!({})).into_response(),
            ["meta", "busy"] if call.earlier == 0 => {
                (StatusCode::BAD_REQUEST, Json(json!({ "error": { "code": 4, "is_transient": true } }))).into_response()
            }
            ["meta", id] => {
                Json(json!({ "url": format!("http://{}/file/{id}/{}", call.header("host"), call.earlier) }))
                    .into_response()
            }
            ["file", "stale", "0"] => StatusCode::NOT_FOUND.into_response(),
            ["file", "page", "0"] => Html("<html>Try again</html>").into_response(),
            _ => content(100).into_response(),
        }
    })
    .await
}

#[tokio::test]
async fn the_handshake_needs_the_verify_token_which_is_never_logged() {
    let albumd = deploy(Database::Sqlite, &closed_api().await).await;
    let shake = async |source: &str, token: &str| {
        let query = format!("hub.mode=subscribe&hub.verify_token={token}&hub.challenge=1234");
        albumd
            .http
            .get(format!("http://127.0.0.1:{}/webhooks/acme/{source}?{query}", albumd.intake_port))
            .send()
            .await
            .unwrap()
    };
    assert_eq!(shake("meta", "verify-token").await.text().await.unwrap(), "1234");
    assert_eq!(shake("meta", "verify-token-2").await.status(), StatusCode::FORBIDDEN);
    assert_eq!(shake("waha", "verify-token").await.status(), StatusCode::METHOD_NOT_ALLOWED);
    assert!(!albumd.logs().contains("verify-token"));
}

#[tokio::test]
async fn a_file_is_looked_up_again_before_each_try() {
    let api = graph_api().await;
    let albumd = deploy(Database::Sqlite, &api).await;
    let ids = ["busy", "stale", "page"];
    albumd.send("acme/meta", ids.map(|id| meta_message(id, "image", json!({ "id": id })))).await;
    for id in ids {
        let file = albumd.client("reader").settled_file(id).await;
        assert_eq!((outcome(&file), file.size, api.calls(&format!("/meta/{id}")).len()), ("READY".into(), 100, 2));
    }
}

#[tokio::test]
async fn check_notices_a_bad_token_by_its_code() {
    let error = || (StatusCode::BAD_REQUEST, Json(json!({ "error": { "code": 190 } }))).into_response();
    let api = Stub::start(move |_| std::future::ready(error())).await;
    let output = deploy(Database::Sqlite, &api).await.run(&["check"]).await;
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(printed.contains("api_url refuses access_token"), "{printed}");
}
