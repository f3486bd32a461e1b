//! WAHA, with each of its three engines.

use axum::response::Response;
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::*,
    kind::{Address, Variant},
    request::Request,
};
use crate::support::payloads::With;

const KEY: &str = "credential-of-waha";

pub(super) struct Waha;

fn chat_id(at: &Address) -> String {
    format!("{}@c.us", at.phone())
}

fn event(at: &Address, name: &str, payload: Value) -> Value {
    let engine = match at.variant {
        Variant::NoOwnIds => "WEBJS",
        Variant::Gows => "GOWS",
        _ => "NOWEB",
    };
    json!({
        "id": format!("evt_{}", rand::random::<u64>()), "timestamp": now().as_millisecond(), "event": name, "engine": engine,
        "session": at.account_id(), "me": { "id": "15550000000@c.us" }, "payload": payload,
    })
}

fn message(at: &Address, from_me: bool, id: &str, text: &str) -> Value {
    let (chat, jid) = (chat_id(at), format!("{}@s.whatsapp.net", at.phone()));
    let data = match at.variant {
        Variant::NoOwnIds => {
            json!({ "id": { "fromMe": from_me, "remote": chat, "id": id }, "type": "chat", "body": text })
        }
        Variant::Gows => {
            json!({ "Info": { "ID": id, "Chat": jid, "IsFromMe": from_me }, "Message": { "conversation": text } })
        }
        _ => json!({ "key": { "remoteJid": jid, "fromMe": from_me, "id": id }, "message": { "conversation": text } }),
    };
    json!({
        "id": format!("{from_me}_{chat}_{id}"), "timestamp": now().as_second(), "from": chat, "fromMe": from_me,
        "source": if from_me { "api" } else { "app" }, "body": text, "hasMedia": false, "_data": data,
    })
}

fn own_message(to: &Address, seen: &Seen) -> Value {
    message(to, true, &seen.ids[0], &seen.text).with("hasMedia", !seen.files.is_empty())
}

impl Dialect for Waha {
    fn keys(&self, api_url: &str, _: &str) -> String {
        format!("kind = 'waha'\napi_url = '{api_url}'\napi_key = '{KEY}'")
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        event(from, "message.any", message(from, false, &self.id(number), text))
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        authorize(request.header("x-api-key") == KEY)?;
        let (fields, file) = (&request.fields, &request.fields["file"]);
        let customer =
            text(&fields["chatId"]).strip_suffix("@c.us").and_then(|phone| number_after("1555", &phone.into()));
        let to = || request.chat(text(&fields["session"]), customer);
        let draft = |words: &Value| {
            let quoted = format!("false_{}_3EB0", chat_id(&to()?));
            Draft::new(to()?, limited(words, GATEWAY_TEXT)?).quoting(&fields["reply_to"], &quoted)
        };
        let with_file = |types| {
            require(request.body.len() <= 50 * MB, "request entity too large")?;
            let content = match &file["url"] {
                Value::Null => Content::base64(&file["data"], &file["mimetype"], &file["filename"])?,
                url => Content::url(url),
            };
            Ok(Call::Send(Draft { files: vec![Offered(content, types, 100 * MB)], ..draft(&fields["caption"])? }))
        };
        match request.segments()[..] {
            ["api", "sendText"] => {
                let draft = draft(&fields["text"])?;
                let id = fields["id"].as_str().filter(|_| draft.to.variant != Variant::NoOwnIds).map(String::from);
                Ok(Call::Send(Draft { id, ..draft }))
            }
            ["api", "sendImage"] => with_file(&["image/jpeg"]),
            ["api", "sendVideo"] => with_file(&["video/mp4"]),
            ["api", "sendFile"] => with_file(ANY),
            ["api", call @ ("startTyping" | "stopTyping")] => {
                Ok(Call::typing(to()?, call == "startTyping", answer(201, json!({ "result": true }))))
            }
            ["api", _, "new-message-id"] => {
                Ok(Call::Other(answer(200, json!({ "id": format!("3EB0{:018X}", rand::random::<u64>()) }))))
            }
            ["api", session, "chats", "all", "messages", id] => {
                let is_stored = |to: &Address| to.account_id() == session && to.variant != Variant::NoOwnIds;
                let found = request.look_up(|to, seen| seen.ids[0] == id && is_stored(to));
                let (to, seen) = found.first().ok_or(Refusal::NotFound)?;
                Ok(Call::Other(answer(200, own_message(to, seen).with("ack", 1))))
            }
            _ => Err(Refusal::NotFound),
        }
    }

    fn id(&self, number: u64) -> String {
        format!("3EB0{number:018}")
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        let mut message = own_message(to, seen);
        let data = message["_data"].take();
        answer(201, if to.variant == Variant::Gows { json!({ "id": message["id"], "_data": data }) } else { data })
    }

    fn refused(&self, refusal: &Refusal, request: &Request) -> Response {
        let session = &request.fields["session"];
        match refusal {
            Refusal::Unauthorized => answer(401, json!({ "message": "Unauthorized", "statusCode": 401 })),
            Refusal::Blocked => {
                answer(403, json!({ "message": "The session is blocked for this key", "statusCode": 403 }))
            }
            Refusal::NotFound => answer(404, json!({ "message": "Not Found", "statusCode": 404 })),
            Refusal::NotNow(_) => answer(
                422,
                json!({ "error": "Session status is not as expected", "session": session, "status": "STARTING" }),
            ),
            // An engine's failure repeats the request.
            other => {
                let request = json!({ "path": request.path, "body": request.fields, "headers": { "x-api-key": KEY } });
                answer(
                    500,
                    json!({ "statusCode": 500, "exception": { "message": format!("{other:?}") }, "request": request }),
                )
            }
        }
    }

    fn usual_reports(&self) -> &'static [Report] {
        &[Report::Echo, Report::Sent, Report::Delivered]
    }

    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        let message = own_message(to, seen);
        let ack = match report {
            Report::Echo => return Some(event(to, "message.any", message)),
            Report::Sent if to.variant == Variant::Gows => return None,
            Report::Sent => 1,
            Report::Delivered => 2,
            Report::Read => 3,
            Report::Failed => -1,
        };
        // GOWS may name the chat by its LID.
        let chat = if to.variant == Variant::Gows { "99@lid".into() } else { chat_id(to) };
        let payload = json!({ "id": format!("true_{chat}_{}", seen.ids[0]), "from": chat, "fromMe": true, "ack": ack });
        Some(event(to, "message.ack", payload))
    }
}
