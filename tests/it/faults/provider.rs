//! The providers' file servers. Every name has a file, and no link expires.

use axum::{
    Json, Router,
    extract::Path,
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::model::file_bytes;

/// Serves until the runtime ends, and returns its port.
pub(super) async fn start() -> u16 {
    type Names = Path<(String, String)>;
    let locate =
        async |Json(call): Json<Value>| Json(json!({ "ok": true, "result": { "file_path": call["file_id"] } }));
    let router = Router::new()
        .route("/files/{name}", get(async |Path(name): Path<String>| file_bytes(&name)))
        .route("/telegram/{bot}/getFile", post(locate))
        .route("/telegram/file/{bot}/{name}", get(async |Path((_, name)): Names| file_bytes(&name)))
        .route(
            "/line/{workspace}/v2/bot/message/{id}/content",
            get(async |Path((workspace, id)): Names| file_bytes(&format!("{workspace}-line-{id}-0"))),
        );
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(axum::serve(listener, router).into_future());
    port
}
