//! Evolution API.

use axum::response::Response;
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::*,
    kind::{Address, Variant},
    request::Request,
};

const KEY: &str = "credential-of-evolution";

pub(super) struct Evolution;

fn jid(at: &Address) -> String {
    format!("{}@s.whatsapp.net", at.phone())
}

fn event(at: &Address, name: &str, data: Value) -> Value {
    json!({ "event": name, "instance": at.account_id(), "sender": "15550000000@s.whatsapp.net", "apikey": KEY, "data": data })
}

fn own_message(to: &Address, seen: &Seen) -> Value {
    let message = match seen.files.first() {
        Some(file) => {
            let name = format!("{}Message", text(&seen.fields["mediatype"]));
            json!({ name: { "mimetype": file.mime_type, "caption": seen.text } })
        }
        None => json!({ "conversation": seen.text }),
    };
    let key = json!({ "remoteJid": jid(to), "fromMe": true, "id": seen.ids[0] });
    json!({ "key": key, "status": "PENDING", "message": message, "messageTimestamp": seen.time.as_second(), "source": "web" })
}

fn file(request: &Request) -> Result<Offered, Refusal> {
    let (fields, media) = (&request.fields, &request.fields["media"]);
    let content = match text(media) {
        "" => Content::File(request.upload("file")?),
        url if url.starts_with("http") => Content::url(media),
        _ => Content::base64(media, &fields["mimetype"], &fields["fileName"])?,
    };
    let types: &[&str] = match text(&fields["mediatype"]) {
        "image" => &["image/"],
        "video" | "audio" | "document" => ANY,
        _ => return Err(invalid("mediatype is wrong")),
    };
    Ok(Offered(content, types, 100 * MB))
}

impl Dialect for Evolution {
    fn keys(&self, api_url: &str, _: &str) -> String {
        format!("kind = 'evolution'\napi_url = '{api_url}'\napi_key = '{KEY}'")
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        let key = json!({ "remoteJid": jid(from), "fromMe": false, "id": self.id(number) });
        let data = json!({ "key": key, "pushName": "Ana", "message": { "conversation": text }, "messageTimestamp": now().as_second() });
        event(from, "messages.upsert", data)
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        let ([group, call, instance], fields) = (&request.segments()[..], &request.fields) else {
            return Err(Refusal::NotFound);
        };
        authorize(request.header("apikey") == KEY)?;
        let phone = text(&fields["number"]).trim_end_matches("@s.whatsapp.net");
        let to = || request.chat(instance, number_after("1555", &phone.into()));
        let draft = |words: &Value| {
            let draft = Draft::new(to()?, limited(words, GATEWAY_TEXT)?);
            let id = fields["messageId"].as_str().filter(|_| draft.to.variant != Variant::NoOwnIds).map(String::from);
            Draft { id, ..draft }.quoting(&request.nested("quoted")["key"]["id"], "3EB0")
        };
        Ok(match (*group, *call) {
            ("message", "sendText") => Call::Send(draft(&fields["text"])?),
            ("message", "sendMedia") => Call::Send(Draft { files: vec![file(request)?], ..draft(&fields["caption"])? }),
            ("chat", "sendPresence") => {
                let delay = fields["delay"].as_u64().ok_or_else(|| invalid("delay is required"))?;
                let (is_on, answer) =
                    (fields["presence"] == "composing", answer(201, json!({ "presence": fields["presence"] })));
                Call::Typing { to: to()?, is_on, delay, answer }
            }
            ("chat", "findMessages") => {
                let id = &fields["where"]["key"]["id"];
                let found = request.look_up(|to, seen| *id == seen.ids[0] && to.account_id() == *instance);
                let records = Vec::from_iter(found.iter().map(|(to, seen)| own_message(to, seen)));
                Call::Other(answer(200, json!({ "messages": { "total": records.len(), "records": records } })))
            }
            _ => return Err(Refusal::NotFound),
        })
    }

    fn id(&self, number: u64) -> String {
        format!("3EB0{number:018}")
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        answer(201, own_message(to, seen))
    }

    fn refused(&self, refusal: &Refusal, request: &Request) -> Response {
        let (status, error, message) = match refusal {
            Refusal::Unauthorized => (401, "Unauthorized", json!("Unauthorized")),
            Refusal::NotFound => (404, "Not Found", json!(["Cannot find the route"])),
            Refusal::NoSuchChat | Refusal::Blocked => {
                (400, "Bad Request", json!([{ "exists": false, "jid": request.fields["number"] }]))
            }
            // Evolution has no rate limit of its own, so this is a proxy's.
            Refusal::NotNow(_) => (429, "Too Many Requests", json!([])),
            other => (400, "Bad Request", json!([format!("Error: {other:?}")])),
        };
        answer(status, json!({ "status": status, "error": error, "response": { "message": message } }))
    }

    fn usual_reports(&self) -> &'static [Report] {
        &[Report::Echo, Report::Sent, Report::Delivered]
    }

    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        let status = match report {
            Report::Echo => return Some(event(to, "send.message", own_message(to, seen))),
            Report::Sent => "SERVER_ACK",
            Report::Delivered => "DELIVERY_ACK",
            Report::Read => "READ",
            Report::Failed => "ERROR",
        };
        let data = json!({ "keyId": seen.ids[0], "remoteJid": jid(to), "fromMe": true, "status": status });
        Some(event(to, "messages.update", data))
    }
}
