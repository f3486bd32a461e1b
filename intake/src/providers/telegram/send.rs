//! Sending replies. Telegram has no key, receipt or list by which a send in doubt could be settled.

use std::time::Duration;

use albumd_platform::secret::Secret;
use futures::future::BoxFuture;
use http::Method;
use serde_json::{Value, json};

use super::{settings::Telegram, update::in_chat};
use crate::{
    message::{NotSent, Piece, ReplyFile, SendOutcome},
    providers::common::{
        api::url_under,
        details::elements,
        json::Lenient,
        outbound::{
            ANY, Answer, FileRule, JPEG_OR_PNG, Limits, MB, MP4, Request, TextLimit, form_with, grouped, merge,
        },
        sending::{Call, Draft, Prepared, Sending, Target, Unfit},
    },
};

const LIMITS: Limits = Limits {
    text: TextLimit::code_points(4096),
    files: &[
        FileRule("photo", JPEG_OR_PNG, 10 * MB),
        FileRule("video", MP4, 50 * MB),
        FileRule("document", ANY, 50 * MB),
    ],
    reserved: &[
        "business_connection_id",
        "callback_query_id",
        "chat_id",
        "direct_messages_topic_id",
        "document",
        "media",
        "message_thread_id",
        "method",
        "photo",
        "receiver_user_id",
        "reply_parameters",
        "reply_to_message_id",
        "text",
        "video",
    ],
};

/// What may share an album.
const ALBUMS: [&[&str]; 2] = [&["photo", "video"], &["document"]];
const LARGEST_ALBUM: usize = 10;

impl Sending for Telegram {
    fn plan(&self, to: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        self.address(to).map_err(Unfit::CannotReply)?;
        let pieces = LIMITS.pieces(draft)?;
        let has_markup = ["parse_mode", "entities"].iter().any(|name| draft.provider_json.contains_key(*name));
        if has_markup && pieces.len() > draft.files.len() + 1 {
            let cause = "with markup it may have 4,096 characters, since splitting it could break the markup";
            return Err(Unfit::Field("text", cause.into()));
        }
        let is_album = |pieces: &[Piece], kinds| pieces.iter().all(|piece| LIMITS.sends_as(piece, kinds));
        Ok(grouped(pieces, |pieces| pieces.len() <= LARGEST_ALBUM && ALBUMS.iter().any(|it| is_album(pieces, it))))
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let mut body = self.address(call.to).map_err(NotSent::ForGood)?;
            // A button press has an id of albumd's making, and cannot be quoted.
            if let Some(id) = call.quoted.and_then(|quoted| quoted.provider_id.parse::<i64>().ok()) {
                body["reply_parameters"] = json!({ "message_id": id, "allow_sending_without_reply": true });
            }
            merge(&mut body, call.members());
            let (mut files, is_album) = (Vec::new(), call.part.pieces.len() > 1);
            let method = match &call.part.pieces[..] {
                [Piece::Text(text)] => {
                    body["text"] = json!(text);
                    "sendMessage"
                }
                [Piece::File(file)] => {
                    let kind = LIMITS.kind_of(file)?;
                    files.push((kind.into(), file));
                    match kind {
                        "photo" => "sendPhoto",
                        "video" => "sendVideo",
                        _ => "sendDocument",
                    }
                }
                _ => {
                    files.extend(call.part_files().enumerate().map(|(index, file)| (format!("file-{index}"), file)));
                    let member = |(name, file): &(String, &ReplyFile)| {
                        Ok(json!({ "type": LIMITS.kind_of(file)?, "media": format!("attach://{name}") }))
                    };
                    body["media"] = files.iter().map(member).collect::<Result<_, NotSent>>()?;
                    "sendMediaGroup"
                }
            };
            let request = if files.is_empty() {
                self.post(method).json(&body)
            } else {
                let form = form_with(&body, files, &call.files.media).await?;
                self.post(method).with(|request| request.multipart(form))
            };
            let send = request.send(move |answer| sort(answer, is_album));
            Ok(Prepared { has_plain_echo: body["business_connection_id"].is_string(), ..Prepared::new(send) })
        })
    }

    fn typing_interval(&self, to: &Target) -> Option<Duration> {
        let is_in_channel = to.conversation_type == "channel" || is_direct_message(to);
        (self.address(to).is_ok() && !is_in_channel).then_some(Duration::from_secs(4))
    }

    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            let (true, Ok(mut body)) = (is_on, self.address(to)) else { return Ok(()) };
            body["action"] = json!("typing");
            self.post("sendChatAction").json(&body).ask().await.map(drop)
        })
    }
}

impl Telegram {
    fn post(&self, method: &str) -> Request {
        let url = url_under(&self.api_url, [&*self.path_segment(), method]);
        // An error may spell the token's colon in another way.
        let after_colon = self.bot_token.expose().split(':').skip(1).filter(|part| !part.is_empty());
        let request = Request::new(&self.http, Method::POST, url);
        request.hiding(&Vec::from_iter(after_colon.map(Secret::from))).hiding(&*self.secrets)
    }

    /// The members that say where a call goes.
    fn address(&self, to: &Target) -> Result<Value, String> {
        let id = |text: &str| text.parse::<i64>().map_or_else(|_| json!(text), Value::from);
        let mut address = json!({ "chat_id": id(&to.scope.conversation) });
        match to.scope.account.split_once('/').unwrap_or((&to.scope.account, "")) {
            (bot, _) if bot != self.bot_id() => return Err("bot_token is not that of this chat's bot".into()),
            (_, "guest") => return Err("albumd cannot reply in a chat where the bot is a guest".into()),
            (_, "") => {}
            (_, connection) => address["business_connection_id"] = json!(connection),
        }
        if !to.thread_id.is_empty() {
            let name = if is_direct_message(to) { "direct_messages_topic_id" } else { "message_thread_id" };
            address[name] = id(&to.thread_id);
        }
        Ok(address)
    }
}

/// Whether it was written to a channel's direct messages, which have a topic for each person.
fn is_direct_message(to: &Target) -> bool {
    in_chat(&to.provider_json)["direct_messages_topic"]["topic_id"].positive::<i64>().is_some()
}

fn sort(answer: &Answer, is_album: bool) -> SendOutcome {
    let (result, reason) = (&answer.body["result"], answer.body["description"].as_str().unwrap_or_default());
    if answer.is_success() {
        let messages = if is_album { elements(result) } else { std::slice::from_ref(result) };
        return match answer.accepted(messages.iter().map(|message| &message["message_id"])) {
            // Telegram has scheduled the message, which has no id until it appears.
            SendOutcome::Accepted(ids) if ids.iter().any(|id| id == "0") => SendOutcome::Accepted(Vec::new()),
            outcome => outcome,
        };
    }
    // One member that fails makes an album's answer an error, even if the others have gone out.
    let is_about_the_chat = reason == "Bad Request: chat not found" || reason.starts_with("Forbidden: bot ");
    match answer.status {
        429 => answer.too_fast(reason, answer.body["parameters"]["retry_after"].positive().map(Duration::from_secs)),
        400 | 403 if is_album && !is_about_the_chat => answer.unknown(reason),
        400 => answer.for_good(reason),
        _ => answer.by_status(reason),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::providers::test_sender::{Sender, Sorted, file, part, text_part};

    async fn sender(kind: &str, members: Value) -> Sender {
        let mut message = json!({ "message_id": 1, "chat": { "id": -7 }, "text": "a" });
        merge(&mut message, members.as_object().unwrap().clone());
        Sender::new("telegram", json!({ "update_id": 1, kind: message })).await
    }

    #[tokio::test]
    async fn a_reply_stays_in_its_topic_or_its_business_chat() {
        let cases = [
            (json!({ "is_topic_message": true, "message_thread_id": 5 }), "message_thread_id", json!(5), true),
            (json!({ "direct_messages_topic": { "topic_id": 6 } }), "direct_messages_topic_id", json!(6), false),
            (json!({ "business_connection_id": "a/b" }), "business_connection_id", json!("a/b"), true),
        ];
        for (members, name, value, has_typing) in cases {
            let sender = sender("message", members).await;
            let (_, seen) = sender.send(sender.call(&text_part("b")), 200, &json!({})).await;
            assert_eq!(seen[0].members(), json!({ "chat_id": -7, "text": "b", name: value }));
            assert_eq!(sender.sending().typing_interval(&sender.to).is_some(), has_typing);
        }
        let guest = sender("guest_message", json!({})).await;
        assert!(matches!(guest.plan("b", &[], json!({})), Err(Unfit::CannotReply(_))));
    }

    #[tokio::test]
    async fn documents_share_an_album_only_with_each_other_and_markup_is_not_split() {
        let sender = sender("message", json!({})).await;
        let files = [("image/png", 1), ("video/mp4", 1), ("image/png", 11 * MB), ("audio/ogg", 1), ("image/png", 1)];
        let calls = sender.plan("b", &files.map(|(mime_type, size)| file(mime_type, size)), json!({})).unwrap();
        assert_eq!(Vec::from_iter(calls.iter().map(Vec::len)), [2, 2, 1, 1]);

        let with_markup = |length| sender.plan(&"b".repeat(length), &[], json!({ "parse_mode": "HTML" }));
        assert!(with_markup(4096).is_ok() && matches!(with_markup(4097), Err(Unfit::Field("text", _))));
    }

    #[tokio::test]
    async fn an_albums_error_may_follow_a_send_unless_it_is_about_the_whole_call() {
        let sender = sender("message", json!({})).await;
        let album = part(vec![Piece::File(sender.store("image/png", b"a").await); 2]);
        let accepted = json!({ "result": [{ "message_id": 2 }, { "message_id": 3 }] });
        let (outcome, _) = sender.send(sender.call(&album), 200, &accepted).await;
        assert_eq!(outcome, SendOutcome::Accepted(vec!["2".into(), "3".into()]));
        for (status, description, sorted) in [
            (400, "Bad Request: failed to send message #2", Sorted::Unknown),
            (403, "Failed to send message #2", Sorted::Unknown),
            (400, "Bad Request: chat not found", Sorted::ForGood),
            (403, "Forbidden: bot was blocked by the user", Sorted::ForGood),
        ] {
            let (outcome, _) = sender.send(sender.call(&album), status, &json!({ "description": description })).await;
            assert_eq!(Sorted::from(&outcome), sorted, "{description}");
        }
    }
}
