//! The HTTP side of the demo's chat platform: its files, and UnifyPort's call that sends a message.

use albumd_platform::{server::Port, tasks::Tasks};
use axum::{
    Json, Router,
    extract::State,
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::pictures;

pub(super) struct Api {
    pub url: String,
    /// The text of the latest message that a customer got.
    pub latest_reply: watch::Receiver<String>,
}

impl Api {
    pub(super) fn serve(tasks: &Tasks) -> anyhow::Result<Self> {
        let (replies, latest_reply) = watch::channel(String::new());
        let port = Port::bind(([127, 0, 0, 1], 0).into(), None)?;
        let url = format!("http://{}", port.address);
        let routes =
            Router::new().route("/pictures/{number}", get(pictures::picture)).route("/v1/messages", post(send));
        port.serve(routes.with_state(replies), tasks);
        Ok(Self { url, latest_reply })
    }
}

async fn send(State(replies): State<watch::Sender<String>>, Json(call): Json<Value>) -> Json<Value> {
    replies.send_replace(call["message"]["text"].as_str().unwrap_or_default().into());
    let id = format!("reply-{}", rand::random::<u64>());
    Json(json!({ "data": { "message_id": id, "account_id": call["account_id"], "status": "accepted" } }))
}
