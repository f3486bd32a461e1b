//! Meta's Send API, for Messenger and for Instagram.

use axum::response::Response;
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::*,
    kind::Address,
    request::Request,
    whatsapp::{meta_error, meta_keys, token_of},
};
use crate::support::payloads::With;

pub(super) struct Messenger {
    pub is_instagram: bool,
}

impl Messenger {
    fn event(&self, at: &Address, is_ours: bool, name: &str, content: Value) -> Value {
        let (page, customer) = (json!({ "id": at.account_id() }), json!({ "id": at.customer.to_string() }));
        let (sender, recipient) = if is_ours { (page, customer) } else { (customer, page) };
        let event =
            json!({ "sender": sender, "recipient": recipient, "timestamp": now().as_millisecond(), name: content });
        let object = if self.is_instagram { "instagram" } else { "page" };
        json!({ "object": object, "entry": [{ "id": at.account_id(), "time": now().as_millisecond(), "messaging": [event] }] })
    }

    fn file(&self, request: &Request, attachment: &Value) -> Result<Offered, Refusal> {
        let payload = &attachment["payload"];
        let content = match (&payload["url"], &payload["attachment_id"]) {
            (Value::Null, Value::Null) if !self.is_instagram => Content::File(request.upload("filedata")?),
            (Value::Null, id) => request.kept(number_after("", id))?,
            (url, _) => Content::url(url),
        };
        let (types, size): (&[&str], _) = match text(&attachment["type"]) {
            "image" if self.is_instagram => (PICTURES, 8 * MB),
            "image" => (&["image/"], if payload["url"].is_null() { 25 * MB } else { 8 * MB }),
            "video" => (&["video/"], 25 * MB),
            "audio" => (&["audio/"], 25 * MB),
            "file" => (if self.is_instagram { &["application/pdf"] } else { ANY }, 25 * MB),
            _ => return Err(invalid("the type of an attachment is wrong")),
        };
        Ok(Offered(content, types, size))
    }

    fn send(&self, request: &Request, to: Address) -> Result<Draft, Refusal> {
        let message = request.nested("message");
        let (words, mark, album) =
            (limited(&message["text"], 2000)?, limited(&message["metadata"], 999)?, list(&message["attachments"]));
        if self.is_instagram {
            at_most(words.len(), 1000)?;
            require(mark.is_empty(), "Instagram documents no metadata")?;
        } else {
            require(request.fields["messaging_type"] == "RESPONSE", "messaging_type is required")?;
        }
        require(album.len() <= 10 && album.iter().all(|it| it["type"] == "image"), "an album has up to 10 images")?;
        let files = message.get("attachment").into_iter().chain(album).map(|file| self.file(request, file));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        require(words.is_empty() || files.is_empty(), "a file replaces the text")?;
        Draft { files, mark: mark.into(), ..Draft::new(to, words) }.quoting(&request.nested("reply_to")["mid"], "m_")
    }
}

impl Dialect for Messenger {
    fn keys(&self, api_url: &str, page: &str) -> String {
        format!("{}\npage_tokens.{page} = 'credential-of-{page}'", meta_keys(api_url))
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        self.event(from, false, "message", json!({ "mid": self.id(number), "text": text }))
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        let [page, call] = request.segments()[..] else { return Err(Refusal::NotFound) };
        authorize(token_of(request) == format!("credential-of-{page}"))?;
        match call {
            "message_attachments" => {
                return Ok(Call::Other(answer(200, json!({ "attachment_id": request.keep("filedata")? }))));
            }
            "messages" => {}
            _ => return Err(Refusal::NotFound),
        }
        let to = request.chat(page, number_after("", &request.nested("recipient")["id"]))?;
        let Some(action) = request.fields["sender_action"].as_str() else {
            return self.send(request, to).map(Call::Send);
        };
        require(request.fields["message"].is_null(), "an action cannot come with a message")?;
        let answer = answer(200, json!({ "recipient_id": to.customer.to_string() }));
        Ok(Call::typing(to, action == "typing_on", answer))
    }

    fn id(&self, number: u64) -> String {
        format!("m_{number}")
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        answer(200, json!({ "recipient_id": to.customer.to_string(), "message_id": seen.ids[0] }))
    }

    fn refused(&self, refusal: &Refusal, request: &Request) -> Response {
        let (code, subcode) = match (refusal, self.is_instagram) {
            (Refusal::Unauthorized, _) => (190, None),
            (Refusal::NoSuchChat, true) => (100, Some(2_534_014)),
            (Refusal::Blocked, true) => (10, Some(2_534_022)),
            (Refusal::Blocked, false) => (551, None),
            (Refusal::NotNow(_), is_instagram) => (613, is_instagram.then_some(2_534_040)),
            (Refusal::Broken, _) => (1, None),
            _ => (100, None),
        };
        meta_error(code, subcode, refusal, request)
    }

    fn usual_reports(&self) -> &'static [Report] {
        &[Report::Echo, Report::Delivered]
    }

    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        let (mid, watermark) = (&seen.ids[0], now().as_millisecond());
        let echo = json!({ "mid": mid, "is_echo": true });
        let echo = match seen.files.len() {
            0 => echo.with("text", &seen.text),
            count => echo.with("attachments", vec![json!({ "type": "image", "payload": {} }); count]),
        };
        Some(match (report, self.is_instagram) {
            (Report::Echo, true) => self.event(to, true, "message", echo),
            (Report::Echo, false) => {
                self.event(to, true, "message", echo.with("app_id", 1234).with("metadata", &seen.mark))
            }
            (Report::Delivered, false) => {
                self.event(to, false, "delivery", json!({ "mids": [mid], "watermark": watermark }))
            }
            (Report::Read, false) => self.event(to, false, "read", json!({ "watermark": watermark })),
            (Report::Read, true) => self.event(to, false, "read", json!({ "mid": mid })),
            _ => return None,
        })
    }
}
