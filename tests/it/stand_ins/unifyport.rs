//! UnifyPort.

use axum::response::Response;
use serde_json::{Value, json};

use super::{chat::Seen, dialect::*, kind::Address, request::Request};
use crate::support::payloads::With;

const KEY: &str = "credential-of-unifyport";

pub(super) struct UnifyPort;

fn event(at: &Address, direction: &str, id: &str, text: &str) -> Value {
    let chat = format!("chat-{}", at.customer);
    let sender = if direction == "inbound" { chat.clone() } else { at.account_id() };
    let message =
        json!({ "id": id, "type": "text", "direction": direction, "text": text, "reply_token": format!("quote-{id}") });
    json!({
        "id": format!("event-{id}"), "type": "message.received", "provider": "whatsapp", "account_id": at.account_id(),
        "occurred_at": now(), "data": { "conversation": { "id": chat, "type": "user" }, "sender": { "id": sender }, "message": message },
    })
}

impl Dialect for UnifyPort {
    fn keys(&self, api_url: &str, _: &str) -> String {
        format!("kind = 'unifyport'\napi_url = '{api_url}'\napi_key = '{KEY}'")
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        event(from, "inbound", &self.id(number), text)
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        authorize(request.header("x-api-key") == KEY)?;
        (request.path == "v1/messages").then_some(()).ok_or(Refusal::NotFound)?;
        let (fields, message) = (&request.fields, &request.fields["message"]);
        let customer = number_after("chat-", &fields["to"]["id"]).filter(|_| fields["to"]["type"] == "user");
        let to = request.chat(text(&fields["account_id"]), customer)?;
        let draft = match text(&message["type"]) {
            "text" => Draft::new(to, limited(&message["text"], GATEWAY_TEXT)?),
            "image" | "video" | "audio" | "document" => {
                let files = vec![Offered(Content::url(&message["url"]), ANY, 100 * MB)];
                Draft { files, ..Draft::new(to, text(&message["caption"])) }
            }
            _ => return Err(invalid("the type is wrong")),
        };
        draft.quoting(&fields["reply_to"]["reply_token"], "quote-").map(Call::Send)
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        let data = json!({ "message_id": seen.ids[0], "account_id": to.account_id(), "status": "accepted" });
        answer(200, json!({ "request_id": "request", "data": data }))
    }

    fn refused(&self, refusal: &Refusal, _: &Request) -> Response {
        let name = format!("{refusal:?}").to_lowercase();
        let body = json!({ "request_id": "request", "error": { "code": name, "message": name } });
        match refusal {
            Refusal::Unauthorized => answer(401, body),
            Refusal::NotFound => answer(404, body),
            Refusal::NotNow(_) => answer(502, body.with("error.numeric_code", 30021)),
            Refusal::Broken => answer(502, body),
            _ => answer(400, body),
        }
    }

    /// No echo is promised, so one comes only when a test asks.
    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        (report == Report::Echo).then(|| event(to, "outbound", &seen.ids[0], &seen.text))
    }
}
