//! The WhatsApp Cloud API, and what Meta's other APIs share with it.

use axum::response::Response;
use serde_json::{Value, json};

use super::{chat::Seen, dialect::*, kind::Address, request::Request};
use crate::support::payloads::With;

const TOKEN: &str = "credential-of-whatsapp";

pub(super) struct WhatsApp;

pub(super) fn meta_keys(api_url: &str) -> String {
    format!("kind = 'meta'\napi_url = '{api_url}'\nverify_token = 'verify-token'")
}

pub(super) fn token_of(request: &Request) -> &str {
    request.header("authorization").strip_prefix("Bearer ").unwrap_or(text(&request.query["access_token"]))
}

/// The status is always 400, because only the code counts. Meta repeats a token that it does not know.
pub(super) fn meta_error(code: u32, subcode: Option<u32>, refusal: &Refusal, request: &Request) -> Response {
    let message = match refusal {
        Refusal::Unauthorized => format!("Malformed access token {}", token_of(request)),
        Refusal::Blocked => format!("(#{code}) The message is blocked"),
        other => format!("(#{code}) {other:?}"),
    };
    let error = json!({ "message": message, "type": "OAuthException", "code": code, "fbtrace_id": "trace" });
    answer(400, json!({ "error": subcode.into_iter().fold(error, |error, it| error.with("error_subcode", it)) }))
}

fn change(at: &Address, value: Value) -> Value {
    let metadata = json!({ "display_phone_number": "15550000000", "phone_number_id": at.account_id() });
    let change =
        json!({ "field": "messages", "value": value.with("messaging_product", "whatsapp").with("metadata", metadata) });
    json!({ "object": "whatsapp_business_account", "entry": [{ "id": "1", "changes": [change] }] })
}

fn send(request: &Request, account: &str) -> Result<Draft, Refusal> {
    let fields = &request.fields;
    let by_phone = number_after("+1555", &fields["to"]).or(number_after("1555", &fields["to"]));
    let to = request.chat(account, by_phone.or(number_after("US.", &fields["recipient"])))?;
    let kind = fields["type"].as_str().unwrap_or("text");
    let content = &fields[kind];
    let draft = if kind == "text" {
        Draft::new(to, limited(&content["body"], 4096)?)
    } else {
        let (types, size): (&[&str], _) = match kind {
            "image" => (PICTURES, 5 * MB),
            "video" => (&["video/"], 16 * MB),
            "audio" if content["caption"].is_null() => (&["audio/"], 16 * MB),
            "document" => (ANY, 100 * MB),
            _ => return Err(invalid("the type is wrong")),
        };
        let file = match &content["link"] {
            Value::Null => request.kept(number_after("", &content["id"]))?,
            link => Content::url(link),
        };
        Draft { files: vec![Offered(file, types, size)], ..Draft::new(to, limited(&content["caption"], 1024)?) }
    };
    let mark = limited(&fields["biz_opaque_callback_data"], 512)?.into();
    Draft { mark, ..draft }.quoting(&fields["context"]["message_id"], "wamid.")
}

impl Dialect for WhatsApp {
    fn keys(&self, api_url: &str, _: &str) -> String {
        format!("{}\naccess_token = '{TOKEN}'", meta_keys(api_url))
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        let (phone, user) = (from.phone(), format!("US.{}", from.customer));
        let message = json!({
            "id": self.id(number), "from": phone, "from_user_id": user, "timestamp": now().as_second().to_string(),
            "type": "text", "text": { "body": text },
        });
        let contact = json!({ "wa_id": phone, "user_id": user, "profile": { "name": "Ana" } });
        change(from, json!({ "contacts": [contact], "messages": [message] }))
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        let ([account, call], fields) = (&request.segments()[..], &request.fields) else {
            return Err(Refusal::NotFound);
        };
        authorize(token_of(request) == TOKEN)?;
        require(fields["messaging_product"] == "whatsapp", "messaging_product is required")?;
        match *call {
            "media" => {
                require(text(&fields["type"]).contains('/'), "type is required")?;
                Ok(Call::Other(answer(200, json!({ "id": request.keep("file")? }))))
            }
            "messages" if fields["status"] == "read" => {
                let to = request.chat(account, author_of("wamid.", &fields["message_id"]))?;
                Ok(Call::typing(
                    to,
                    fields["typing_indicator"]["type"] == "text",
                    answer(200, json!({ "success": true })),
                ))
            }
            "messages" => send(request, account).map(Call::Send),
            _ => Err(Refusal::NotFound),
        }
    }

    fn id(&self, number: u64) -> String {
        format!("wamid.{number}")
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        let contacts = json!([{ "input": seen.fields["to"], "wa_id": to.phone() }]);
        answer(
            200,
            json!({ "messaging_product": "whatsapp", "contacts": contacts, "messages": [{ "id": seen.ids[0] }] }),
        )
    }

    fn refused(&self, refusal: &Refusal, request: &Request) -> Response {
        let code = match refusal {
            Refusal::Unauthorized => 190,
            Refusal::NoSuchChat => 131_009,
            Refusal::Blocked => 131_047,
            Refusal::NotNow(_) => 130_429,
            Refusal::Broken => 131_000,
            _ => 100,
        };
        meta_error(code, None, refusal, request)
    }

    fn usual_reports(&self) -> &'static [Report] {
        &[Report::Sent, Report::Delivered]
    }

    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        let status = json!({
            "id": seen.ids[0], "recipient_id": to.phone(), "timestamp": now().as_second().to_string(),
            "status": format!("{report:?}").to_lowercase(), "biz_opaque_callback_data": seen.mark,
        });
        let status = match report {
            Report::Echo => return None,
            Report::Failed => status.with("errors", json!([{ "code": 131_026, "title": "Message undeliverable" }])),
            _ => status,
        };
        Some(change(to, json!({ "statuses": [status] })))
    }
}
