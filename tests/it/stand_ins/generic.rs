//! A gateway that speaks albumd's own format.

use axum::response::{IntoResponse, Response};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use standardwebhooks::Webhook;

use super::{chat::Seen, dialect::*, kind::Address, request::Request};
use crate::support::payloads::{GENERIC_KEY, With};

const THREAD: &str = "thread-7";

pub(super) struct Generic;

fn secret() -> String {
    format!("whsec_{}", STANDARD.encode(GENERIC_KEY))
}

fn event(at: &Address, id: &str, text: &str) -> Value {
    let data = json!({
        "account_id": at.account_id(), "conversation_id": at.customer.to_string(), "thread_id": THREAD, "message_id": id,
        "text": text, "sent_at": now(),
    });
    json!({ "type": "message.received", "timestamp": now(), "data": data })
}

impl Dialect for Generic {
    fn keys(&self, api_url: &str, _: &str) -> String {
        format!("kind = 'generic'\nprovider = 'in-house'\nsecrets = ['{}']\nreply_url = '{api_url}/replies'", secret())
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        event(from, &self.id(number), text)
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        authorize(Webhook::new(&secret()).unwrap().verify(&request.body, &request.headers).is_ok())?;
        let data = &request.fields["data"];
        let customer = number_after("", &data["conversation_id"]).filter(|_| data["thread_id"] == THREAD);
        let to = request.chat(text(&data["account_id"]), customer)?;
        if request.fields["type"] == "typing" {
            return Ok(Call::typing(to, true, answer(200, json!({}))));
        }
        require(request.fields["type"] == "message.send", "the type is wrong")?;
        let file = |file: &Value| match &file["url"] {
            Value::Null => Content::base64(&file["data"], &file["mime_type"], &file["file_name"]),
            url => Ok(Content::url(url)),
        };
        let files = list(&data["attachments"]).iter().map(|it| Ok(Offered(file(it)?, ANY, usize::MAX)));
        let (files, key) = (files.collect::<Result<_, _>>()?, Some(request.header("webhook-id").into()));
        Draft { files, key, ..Draft::new(to, text(&data["text"])) }.quoting(&data["reply_to"], "").map(Call::Send)
    }

    fn accepted(&self, _: &Address, seen: &Seen) -> Response {
        answer(200, json!({ "message_id": seen.ids[0] }))
    }

    fn refused(&self, refusal: &Refusal, _: &Request) -> Response {
        let body = json!({ "error": format!("{refusal:?}").to_lowercase() });
        match refusal {
            Refusal::Unauthorized => answer(401, body),
            Refusal::NotNow(seconds) => ([("retry-after", *seconds)], answer(429, body)).into_response(),
            Refusal::Broken => answer(500, body),
            _ => answer(400, body),
        }
    }

    /// A gateway may echo, so one comes only when a test asks.
    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        (report == Report::Echo).then(|| event(to, &seen.ids[0], &seen.text).with("data.author", "bot"))
    }
}
