//! Sending replies. In NOWEB and GOWS a text takes the id that albumd chooses, which holds its mark.

use std::time::Duration;

use futures::future::BoxFuture;
use http::Method;
use serde_json::{Value, json};

use super::{
    event::{raw_id, split_id},
    settings::Waha,
};
use crate::{
    message::{NotSent, Piece, SendOutcome},
    providers::common::{
        json::Lenient,
        outbound::{ANY, Answer, FileRule, JsonWithFiles, Limits, MB, MP4, Request, TextLimit, alone, merge},
        sending::{Call, Draft, Prepared, Sending, Target, Unfit},
        whatsapp::is_broadcast_list,
    },
};

/// A body may have 50 MB, and Base64 adds a third. The other sizes are WhatsApp's own.
const LIMITS: Limits = Limits {
    text: TextLimit::WHATSAPP,
    files: &[
        FileRule("sendImage", &["image/jpeg"], 16 * MB),
        FileRule("sendVideo", MP4, 16 * MB),
        FileRule("sendFile", ANY, 37 * MB),
    ],
    reserved: &["chatId", "file", "id", "reply_to", "session", "text"],
};

impl Sending for Waha {
    fn plan(&self, _: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        LIMITS.pieces(draft).map(alone)
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let (mut body, mut files) = (address(call.to), JsonWithFiles::new(&call.files.media));
            let method = match call.only_piece()? {
                Piece::Text(text) => {
                    body["text"] = json!(text);
                    "sendText"
                }
                Piece::File(file) => {
                    let data = files.add(file);
                    body["file"] = json!({ "mimetype": file.mime_type, "filename": file.safe_name(), "data": data });
                    LIMITS.kind_of(file)?
                }
            };
            if takes_id(call) {
                body["id"] = json!(call.mark.whatsapp_id());
            }
            if let Some(id) = call.quoted.and_then(long_id) {
                body["reply_to"] = json!(id);
            }
            merge(&mut body, call.members());
            let request = files.attach(&body, self.call(Method::POST, &[method])).await?;
            Ok(Prepared { is_marked: takes_id(call), has_plain_echo: true, ..Prepared::new(request.send(sort)) })
        })
    }

    fn look_up<'a>(&'a self, call: &'a Call<'a>) -> Option<BoxFuture<'a, Vec<String>>> {
        if !takes_id(call) {
            return None;
        }
        Some(Box::pin(async move {
            let id = call.mark.whatsapp_id();
            let request = self.call(Method::GET, &[&call.to.scope.account, "chats", "all", "messages", &id]);
            let message = request.ask().await.unwrap_or_default();
            let was_sent = raw_id(&message["id"], "").is_ok_and(|found| found.as_ref() == Some(&id))
                && message["ack"].integer() >= Some(1)
                && message["timestamp"].unix_seconds().is_none_or(|made| call.could_have_made(made));
            Vec::from_iter(was_sent.then_some(id))
        }))
    }

    fn typing_interval(&self, _: &Target) -> Option<Duration> {
        Some(Duration::from_secs(8))
    }

    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        let request = self.call(Method::POST, &[if is_on { "startTyping" } else { "stopTyping" }]);
        Box::pin(async move { request.json(&address(to)).ask().await.map(drop) })
    }
}

impl Waha {
    fn call(&self, method: Method, path: &[&str]) -> Request {
        let url = self.api_url.url(["api"].iter().chain(path).copied());
        Request::new(&self.api_url.http, method, url).key("x-api-key", &self.api_key).hiding(&*self.secrets)
    }
}

/// The chat is named as the engine named it, except that what came through a broadcast list is answered in private.
fn address(to: &Target) -> Value {
    let given = to.provider_json["id"].as_str().and_then(split_id).map(|(chat, ..)| chat);
    let chat = given.filter(|chat| !is_broadcast_list(chat)).unwrap_or(&to.scope.conversation);
    json!({ "session": to.scope.account, "chatId": chat })
}

/// Only WEBJS gives the question a flat `type`.
fn takes_id(call: &Call<'_>) -> bool {
    matches!(call.part.pieces[..], [Piece::Text(_)]) && !call.to.provider_json["_data"]["type"].is_string()
}

fn long_id(message: &Target) -> Option<&str> {
    message.provider_json["id"].as_str().filter(|id| split_id(id).is_some())
}

fn sort(answer: &Answer) -> SendOutcome {
    let body = &answer.body;
    match answer.status {
        // NOWEB, WEBJS and GOWS each have the id in a place of their own.
        200..300 => {
            let id =
                [&body["key"]["id"], &body["id"]["id"], &body["id"]].into_iter().find_map(|id| raw_id(id, "").ok()?);
            answer.accepted([&id.into()])
        }
        422 if body["session"].is_string() => answer.for_now(body["error"].as_str().unwrap_or_default()),
        // The body repeats the request, so nothing is quoted from it.
        500.. => {
            let said = body.to_string();
            let is_restricted = [463, 475].iter().any(|code| said.contains(&format!("server returned error {code}")));
            answer.unknown(if is_restricted { "WhatsApp restricts the account" } else { "" })
        }
        _ => answer.by_status(body["message"].as_str().unwrap_or_default()),
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::time::Time;

    use super::*;
    use crate::providers::test_sender::{MARK, Sender};

    #[tokio::test]
    async fn a_look_up_needs_an_ack_for_a_message_of_this_try() {
        let question =
            json!({ "event": "message", "session": "s", "payload": { "id": "false_2@c.us_1", "body": "a" } });
        let (sender, id) = (Sender::new("waha", question).await, MARK.whatsapp_id());
        for (ack, timestamp, is_found) in [(1, 100, true), (0, 100, false), (-1, 100, false), (2, 90, false)] {
            let message = json!({ "id": format!("true_2@c.us_{id}"), "ack": ack, "timestamp": timestamp });
            assert_eq!(sender.look_up("b", Time::from_seconds(100), message).await.contains(&id), is_found);
        }
    }
}
