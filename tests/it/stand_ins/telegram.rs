//! The Telegram Bot API's calls that send.

use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::*,
    kind::{Address, Variant},
    request::Request,
};
use crate::support::payloads::With;

const CONNECTION: &str = "connection-1";
const TOPIC: &str = "7";

pub(super) struct Telegram;

fn chat_id(at: &Address) -> i64 {
    let is_group = matches!(at.variant, Variant::Topic | Variant::ChannelDirect);
    if is_group { -1_000_000_000_000 - at.customer as i64 } else { at.customer as i64 }
}

fn message(at: &Address, number: u64, text: &str) -> Value {
    let from = json!({ "id": at.customer, "is_bot": false, "first_name": "Ana" });
    let chat = json!({ "id": chat_id(at), "type": if chat_id(at) < 0 { "supergroup" } else { "private" } });
    let message = json!({ "message_id": number, "date": now().as_second(), "chat": chat, "from": from, "text": text });
    match at.variant {
        Variant::Topic => {
            message.with("chat.is_forum", true).with("message_thread_id", 7).with("is_topic_message", true)
        }
        Variant::Business => message.with("business_connection_id", CONNECTION),
        Variant::ChannelDirect => message
            .with("chat.is_direct_messages", true)
            .with("direct_messages_topic", json!({ "topic_id": at.customer, "user": from })),
        _ => message,
    }
}

fn own_message(to: &Address, id: &str, text: &str) -> Value {
    let bot = json!({ "id": to.account_id().parse::<u64>().unwrap(), "is_bot": true, "first_name": "Shop" });
    let message = message(to, id.parse().unwrap(), text);
    match to.variant {
        Variant::Business => {
            message.with("from.id", 99).with("from.first_name", "Owner").with("sender_business_bot", bot)
        }
        _ => message.with("from", bot),
    }
}

fn success(result: Value) -> Response {
    answer(200, json!({ "ok": true, "result": result }))
}

/// A call that lacks its topic or its connection would reach someone else.
fn recipient(request: &Request) -> Result<Address, Refusal> {
    let field = |name| plain(&request.fields[name]);
    let id = field("chat_id").parse::<i64>().map_err(|_| Refusal::NoSuchChat)?;
    let to = request.chat(&request.sole_account(), Some(id.unsigned_abs() % 10_000_000))?;
    let only_in = |variant, value: &str| if to.variant == variant { value.to_owned() } else { String::new() };
    let is_right = id == chat_id(&to)
        && field("message_thread_id") == only_in(Variant::Topic, TOPIC)
        && field("business_connection_id") == only_in(Variant::Business, CONNECTION)
        && field("direct_messages_topic_id") == only_in(Variant::ChannelDirect, &to.customer.to_string());
    is_right.then_some(to).ok_or(Refusal::NoSuchChat)
}

fn file(request: &Request, kind: &str, place: &Value) -> Result<Offered, Refusal> {
    let content = match text(place).strip_prefix("attach://") {
        Some(name) => Content::File(request.upload(name)?),
        None if place.is_null() => Content::File(request.upload(kind)?),
        None => Content::url(place),
    };
    match kind {
        "photo" => Ok(Offered(content, &["image/"], 10 * MB)),
        "video" | "document" => Ok(Offered(content, ANY, 50 * MB)),
        _ => Err(invalid("unsupported media type")),
    }
}

impl Dialect for Telegram {
    fn keys(&self, api_url: &str, bot: &str) -> String {
        format!("kind = 'telegram'\napi_url = '{api_url}'\nbot_token = '{bot}:credential-of-the-bot'")
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        let name = if from.variant == Variant::Business { "business_message" } else { "message" };
        json!({ "update_id": number, name: message(from, number, text) })
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        let ([token, method], fields) = (&request.segments()[..], &request.fields) else {
            return Err(Refusal::NotFound);
        };
        authorize(*token == format!("bot{}:credential-of-the-bot", request.sole_account()))?;
        let draft = |text: &Value, limit| {
            let text = super::dialect::text(text);
            at_most(text.chars().count(), limit)?;
            Draft::new(recipient(request)?, text).quoting(&request.nested("reply_parameters")["message_id"], "")
        };
        Ok(match *method {
            "sendMessage" => Call::Send(draft(&fields["text"], 4096)?),
            "sendPhoto" | "sendVideo" | "sendDocument" => {
                let kind = method["send".len()..].to_lowercase();
                Call::Send(Draft {
                    files: vec![file(request, &kind, &fields[&kind])?],
                    ..draft(&fields["caption"], 1024)?
                })
            }
            "sendMediaGroup" => {
                let media = request.nested("media");
                let members = list(&media);
                let documents = members.iter().filter(|member| member["type"] == "document").count();
                require((2..=10).contains(&members.len()), "an album has 2 to 10 members")?;
                require([0, members.len()].contains(&documents), "documents cannot be mixed with other types")?;
                let files = members.iter().map(|member| file(request, text(&member["type"]), &member["media"]));
                let caption = String::from_iter(members.iter().map(|member| text(&member["caption"])));
                let (files, messages) = (files.collect::<Result<_, _>>()?, members.len());
                Call::Send(Draft { files, messages, ..draft(&caption.into(), 1024)? })
            }
            "sendChatAction" => {
                let to = recipient(request)?;
                require(fields["action"] == "typing" && to.variant != Variant::ChannelDirect, "wrong action")?;
                Call::typing(to, true, success(json!(true)))
            }
            "getWebhookInfo" => Call::Other(success(json!({ "url": "", "pending_update_count": 0 }))),
            _ => return Err(Refusal::NotFound),
        })
    }

    fn accepted(&self, to: &Address, seen: &Seen) -> Response {
        match &seen.ids[..] {
            [id] => success(own_message(to, id, &seen.text)),
            ids => success(ids.iter().map(|id| own_message(to, id, "").with("media_group_id", &ids[0])).collect()),
        }
    }

    fn refused(&self, refusal: &Refusal, _: &Request) -> Response {
        let (status, description) = match refusal {
            Refusal::Unauthorized => (401, "Unauthorized".into()),
            Refusal::NoSuchChat => (400, "Bad Request: chat not found".into()),
            Refusal::TooLong => (400, "Bad Request: message is too long".into()),
            Refusal::Blocked => (403, "Forbidden: bot was blocked by the user".into()),
            Refusal::NotFound => (404, "Not Found".into()),
            Refusal::NotNow(seconds) => (429, format!("Too Many Requests: retry after {seconds}")),
            Refusal::Broken => (500, "Internal Server Error".into()),
            other => (400, format!("Bad Request: {other:?}")),
        };
        let body = json!({ "ok": false, "error_code": status, "description": description });
        match *refusal {
            Refusal::NotNow(seconds) => {
                ([("retry-after", seconds)], answer(status, body.with("parameters.retry_after", seconds)))
                    .into_response()
            }
            _ => answer(status, body),
        }
    }

    fn report(&self, to: &Address, seen: &Seen, report: Report) -> Option<Value> {
        let message = own_message(to, &seen.ids[0], &seen.text);
        (report == Report::Echo && to.variant == Variant::Business)
            .then(|| json!({ "update_id": message["message_id"], "business_message": message }))
    }
}
