//! The providers' file servers. Every name has a file, and no link expires.

use axum::{
    Json, Router,
    extract::Path,
    http::HeaderMap,
    routing::{get, post},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// Serves the files and these other routes until the runtime ends, and returns its port.
pub(super) async fn start(file_bytes: fn(&str) -> String, others: Router) -> u16 {
    type Names = Path<(String, String)>;
    let locate =
        async |Json(call): Json<Value>| Json(json!({ "ok": true, "result": { "file_path": call["file_id"] } }));
    let look_up = async |Path((_, name)): Names, headers: HeaderMap| {
        Json(json!({ "url": format!("http://{}/files/{name}", headers["host"].to_str().unwrap()) }))
    };
    let in_base64 = async move |Path(workspace): Path<String>, Json(call): Json<Value>| {
        let name = format!("{workspace}-evolution-{}-0", call["message"]["key"]["id"].as_str().unwrap());
        Json(json!({ "base64": STANDARD.encode(file_bytes(&name)) }))
    };
    let router = others
        .route("/{workspace}/meta/{name}", get(look_up))
        .route("/{workspace}/evolution/chat/getBase64FromMediaMessage/shop", post(in_base64))
        .route("/{workspace}/waha/api/files/{name}", get(async move |Path((_, name)): Names| file_bytes(&name)))
        .route("/files/{name}", get(async move |Path(name): Path<String>| file_bytes(&name)))
        .route("/telegram/{bot}/getFile", post(locate))
        .route("/telegram/file/{bot}/{name}", get(async move |Path((_, name)): Names| file_bytes(&name)))
        .route(
            "/line/{workspace}/v2/bot/message/{id}/content",
            get(async move |Path((workspace, id)): Names| file_bytes(&format!("{workspace}-line-{id}-0"))),
        );
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(axum::serve(listener, router).into_future());
    port
}
