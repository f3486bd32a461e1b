//! A stand-in for the Telegram Bot API, written from its documentation.

use std::time::Duration;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use tokio::{sync::watch, time::timeout};

use super::{
    files::content,
    payloads::BOT_TOKEN,
    stub::{Call, Stub},
    within,
};

/// The size of every file that it serves.
pub(crate) const FILE_SIZE: usize = 2000;

/// A poll sends these words in an update as a byte that is not UTF-8, followed by a raw control character.
pub(crate) const BAD_BYTE: &str = "<bad byte>";

#[derive(Default)]
pub(crate) struct State {
    /// The updates that no offset has confirmed.
    pub updates: Vec<Value>,
    pub webhook: String,
    /// Every call fails, as behind a broken gateway.
    pub is_down: bool,
    /// How many polls were ended because another began.
    pub conflicts: usize,
    polls: usize,
}

pub(crate) struct BotApi {
    pub stub: Stub,
    pub state: watch::Sender<State>,
}

impl BotApi {
    pub(crate) async fn start() -> Self {
        let state = watch::Sender::<State>::default();
        let theirs = state.clone();
        Self { stub: Stub::start(move |call| answer(call, theirs.clone())).await, state }
    }

    /// The setting that points `acme/bot` at it.
    pub(crate) fn setting(&self) -> String {
        format!("workspaces.acme.sources.bot.api_url = '{}'\n", self.stub.url)
    }

    pub(crate) fn queue(&self, updates: impl IntoIterator<Item = Value>) {
        self.state.send_modify(|state| state.updates.extend(updates));
    }

    /// Waits until every update has been confirmed.
    pub(crate) async fn drained(&self) {
        within("confirmation", self.state.subscribe().wait_for(|state| state.updates.is_empty())).await.unwrap();
    }
}

/// An update with a text message in a private chat.
pub(crate) fn telegram_text(id: i64, chat: i64, text: &str) -> Value {
    let from = json!({ "id": chat, "is_bot": false, "first_name": "Customer" });
    let chat = json!({ "id": chat, "type": "private" });
    json!({ "update_id": 1000 + id, "message": { "message_id": id, "date": 1_772_355_600, "chat": chat, "from": from, "text": text } })
}

/// An update with a text message in a topic of the forum -100.
pub(crate) fn in_topic(id: i64, topic: i64) -> Value {
    let mut update = telegram_text(id, 7, "in a topic");
    update["message"]["chat"] = json!({ "id": -100, "type": "supergroup", "is_forum": true });
    update["message"]["message_thread_id"] = topic.into();
    update["message"]["is_topic_message"] = true.into();
    update
}

/// An update for a pressed button in the chat 7.
pub(crate) fn button_press(id: i64, data: &str) -> Value {
    let message = &telegram_text(1, 7, "Choose")["message"];
    let press =
        json!({ "id": "press", "from": message["from"], "message": message, "chat_instance": "7", "data": data });
    json!({ "update_id": 1000 + id, "callback_query": press })
}

fn success(result: Value) -> Response {
    Json(json!({ "ok": true, "result": result })).into_response()
}

fn refusal(status: u16, description: &str, parameters: Value) -> Response {
    let body = json!({ "ok": false, "error_code": status, "description": description, "parameters": parameters });
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

async fn answer(call: Call, state: watch::Sender<State>) -> Response {
    if state.borrow().is_down {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    if let Some(path) = call.path().strip_prefix(&format!("/file/bot{BOT_TOKEN}/")) {
        return match (path, call.earlier) {
            ("photos/stale-once", 0) | ("photos/on-disk", _) => StatusCode::NOT_FOUND.into_response(),
            ("photos/empty-once", 0) => content(0).into_response(),
            ("photos/short-once", 0) | ("photos/short", _) => content(3).into_response(),
            _ => content(FILE_SIZE).into_response(),
        };
    }
    let Some(method) = call.path().strip_prefix(&format!("/bot{BOT_TOKEN}/")) else {
        return refusal(401, "Unauthorized", json!({}));
    };
    let parameters = call.json();
    match method {
        "getUpdates" => get_updates(&parameters, &state).await,
        "getFile" => get_file(parameters["file_id"].as_str().unwrap(), call.earlier == 0),
        "sendMessage" => success(telegram_text(9000 + call.earlier as i64, 7, "sent")["message"].take()),
        "getWebhookInfo" => {
            let State { webhook, updates, .. } = &*state.borrow();
            let (date, error) = (1_772_355_600, "Connection refused");
            success(
                json!({ "url": webhook, "pending_update_count": updates.len(), "last_error_date": date, "last_error_message": error }),
            )
        }
        "setWebhook" | "deleteWebhook" => {
            state.send_modify(|state| state.webhook = parameters["url"].as_str().unwrap_or_default().into());
            success(json!(true))
        }
        _ => success(json!(true)),
    }
}

/// A file's id says how its download goes.
fn get_file(id: &str, is_first_call: bool) -> Response {
    match id {
        "big" => refusal(400, "Bad Request: file is too big", json!({})),
        "invalid" => refusal(400, "Bad Request: invalid file_id", json!({})),
        "unavailable" => refusal(400, "Bad Request: wrong file_id or the file is temporarily unavailable", json!({})),
        "flooded" if is_first_call => refusal(429, "Too Many Requests: retry after 2", json!({ "retry_after": 2 })),
        path if path.starts_with('/') => success(json!({ "file_path": path })),
        "short-once" | "short" => success(json!({ "file_path": format!("photos/{id}"), "file_size": FILE_SIZE })),
        name => success(json!({ "file_path": format!("photos/{name}") })),
    }
}

/// An offset forgets every update below it, and a new poll ends the one that waits.
async fn get_updates(parameters: &Value, state: &watch::Sender<State>) -> Response {
    if !state.borrow().webhook.is_empty() {
        return refusal(409, "Conflict: can't use getUpdates method while webhook is active", json!({}));
    }
    let (offset, mut poll) = (parameters["offset"].as_i64().unwrap_or(0), 0);
    state.send_modify(|state| {
        state.updates.retain(|update| update["update_id"].as_i64().unwrap() >= offset);
        state.polls += 1;
        poll = state.polls;
    });
    let wait = Duration::from_secs(parameters["timeout"].as_u64().unwrap_or(0));
    let is_over = |state: &State| !state.updates.is_empty() || state.polls != poll || state.is_down;
    drop(timeout(wait, state.subscribe().wait_for(is_over)).await);
    if state.borrow().polls != poll {
        state.send_modify(|state| state.conflicts += 1);
        return refusal(409, "Conflict: terminated by other getUpdates request", json!({}));
    }
    let answer = json!({ "ok": true, "result": Vec::from_iter(state.borrow().updates.iter().take(100)) }).to_string();
    Vec::from_iter(answer.split(BAD_BYTE).map(str::as_bytes)).join(&[0xff, 0x01][..]).into_response()
}
