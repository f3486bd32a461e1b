//! LINE's Messaging API.

use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{
    chat::Seen,
    dialect::*,
    kind::{Address, Variant},
    request::Request,
};
use crate::support::payloads::With;

pub(super) struct Line;

fn recipient(request: &Request, id: &Value) -> Result<Address, Refusal> {
    let to = request.chat(&request.sole_account(), number_after("U", id).or(number_after("C", id)))?;
    ((to.variant == Variant::Group) == text(id).starts_with('C')).then_some(to).ok_or(Refusal::NoSuchChat)
}

fn is_uuid(key: &str) -> bool {
    key.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && key.chars().all(|it| it == '-' || it.is_ascii_hexdigit())
}

fn send(to: Address, key: Option<String>, messages: &[Value]) -> Result<Call, Refusal> {
    require((1..=5).contains(&messages.len()), "Size must be between 1 and 5")?;
    let mut draft = Draft { key, messages: messages.len(), ..Draft::new(to, "") };
    for message in messages {
        let (types, size): (&[&str], _) = match text(&message["type"]) {
            "text" => {
                draft.text += if draft.text.is_empty() { "" } else { "\n" };
                draft.text += limited(&message["text"], 5000)?;
                draft = draft.quoting(&message["quoteToken"], "quote-")?;
                continue;
            }
            "image" => (PICTURES, 10 * MB),
            "video" => (&["video/mp4"], 200 * MB),
            "audio" if message["duration"].is_u64() => (&["audio/"], 200 * MB),
            _ => return Err(invalid("the type of a message is wrong")),
        };
        require(message["quoteToken"].is_null(), "only a text can quote")?;
        draft.files.push(Offered(Content::url(&message["originalContentUrl"]), types, size));
        if message["type"] != "audio" {
            draft.previews.push(Offered(Content::url(&message["previewImageUrl"]), PICTURES, MB));
        }
    }
    Ok(Call::Send(draft))
}

fn sent(seen: &Seen) -> Value {
    json!({ "sentMessages": Vec::from_iter(seen.ids.iter().map(|id| json!({ "id": id, "quoteToken": format!("quote-{id}") }))) })
}

impl Dialect for Line {
    fn keys(&self, api_url: &str, bot: &str) -> String {
        format!("kind = 'line'\napi_url = '{api_url}'\naccess_token = 'credential-of-{bot}'")
    }

    fn inbound(&self, from: &Address, number: u64, text: &str) -> Value {
        let event = json!({
            "type": "message", "mode": "active", "timestamp": now().as_millisecond(), "webhookEventId": format!("event-{number}"),
            "deliveryContext": { "isRedelivery": false }, "source": { "type": "user", "userId": format!("U{}", from.customer) },
            "message": { "type": "text", "id": number.to_string(), "text": text, "quoteToken": format!("quote-{number}") },
        });
        let with_token = event.clone().with("replyToken", format!("reply-{number}"));
        let event = match from.variant {
            Variant::NoToken => event,
            Variant::Group => {
                with_token.with("source.type", "group").with("source.groupId", format!("C{}", from.customer))
            }
            _ => with_token,
        };
        json!({ "destination": from.account_id(), "events": [event] })
    }

    fn read(&self, request: &Request) -> Result<Call, Refusal> {
        let (fields, bot, key) = (&request.fields, request.sole_account(), request.header("x-line-retry-key"));
        authorize(request.header("authorization") == format!("Bearer credential-of-{bot}"))?;
        match &*request.path {
            "v2/bot/message/push" => {
                require(key.is_empty() || is_uuid(key), "the retry key is no UUID")?;
                send(
                    recipient(request, &fields["to"])?,
                    (!key.is_empty()).then(|| key.into()),
                    list(&fields["messages"]),
                )
            }
            "v2/bot/message/reply" => {
                require(key.is_empty() && fields["to"].is_null(), "a reply takes neither a retry key nor a recipient")?;
                let to = request.chat(&bot, author_of("reply-", &fields["replyToken"]))?;
                send(to, Some(plain(&fields["replyToken"])), list(&fields["messages"]))
            }
            "v2/bot/chat/loading/start" => {
                let (to, seconds) = (recipient(request, &fields["chatId"])?, fields["loadingSeconds"].as_u64());
                require(to.variant != Variant::Group, "Only user id is acceptable")?;
                require(seconds.is_none_or(|it| it % 5 == 0 && (5..=60).contains(&it)), "loadingSeconds is wrong")?;
                Ok(Call::typing(to, true, answer(202, json!({}))))
            }
            _ => Err(Refusal::NotFound),
        }
    }

    fn accepted(&self, _: &Address, seen: &Seen) -> Response {
        answer(200, sent(seen))
    }

    fn repeated(&self, _: &Address, first: &Seen) -> Response {
        let body = sent(first).with("message", "The retry key is already accepted");
        ([("x-line-accepted-request-id", &*first.ids[0])], answer(409, body)).into_response()
    }

    fn refused(&self, refusal: &Refusal, _: &Request) -> Response {
        let (status, message) = match refusal {
            Refusal::Unauthorized => (401, "Authentication failed".into()),
            Refusal::SpentToken => (400, "Invalid reply token".into()),
            Refusal::Blocked => (403, "This account is blocked from using the API".into()),
            Refusal::NotFound => (404, "Not found".into()),
            Refusal::NotNow(_) => (429, "The API rate limit has been exceeded. Try again later.".into()),
            Refusal::Broken => (500, "Internal server error".into()),
            other => (400, format!("The request body has 1 error(s): {other:?}")),
        };
        answer(status, json!({ "message": message }))
    }
}
