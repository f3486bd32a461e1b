//! Sending replies: with the free reply token while that works, and otherwise as a push, which can be repeated.

use std::time::Duration;

use albumd_platform::{secret::Secret, time::Time};
use futures::future::BoxFuture;
use http::Method;
use serde_json::{Value, json};

use super::{event::REPLY_TOKEN, settings::Line};
use crate::{
    message::{NotSent, Piece, Reason, SendOutcome},
    providers::common::{
        api::url_under,
        details::elements,
        file::FileError,
        file_api::NOT_PUBLIC,
        outbound::{
            Answer, FileRule, JPEG_OR_PNG, Limits, MB, MP4, Request, TextLimit, grouped, merge, require_file_urls,
        },
        sending::{Call, Draft, Prepared, Sending, Target, Unfit},
    },
};

/// LINE also takes audio, but only with its duration, which albumd does not measure.
const LIMITS: Limits = Limits {
    text: TextLimit::utf16(5000),
    files: &[FileRule("image", JPEG_OR_PNG, 10 * MB), FileRule("video", MP4, 200 * MB)],
    reserved: &["messages", "originalContentUrl", "previewImageUrl", "quoteToken", REPLY_TOKEN, "text", "to", "type"],
};

const MOST_MESSAGES: usize = 5;
const LARGEST_PREVIEW: u64 = MB;

/// These members of `provider_json` belong to the call, and any other to its last message.
const OF_THE_CALL: [&str; 2] = ["customAggregationUnits", "notificationDisabled"];

/// Each is a little less than LINE promises.
const TOKEN_LASTS: Duration = Duration::from_secs(55);
const RETRY_KEY_LASTS: Duration = Duration::from_hours(23);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way<'a> {
    Reply { token: &'a str, is_repeat: bool },
    Push,
}

impl Sending for Line {
    fn plan(&self, _: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        require_file_urls(draft)?;
        if !draft.files.is_empty() && draft.public_url.is_some_and(|url| url.scheme() != "https") {
            return Err(Unfit::CannotReply("LINE fetches files only if intake.public_url begins with https://".into()));
        }
        Ok(grouped(LIMITS.pieces(draft)?, |pieces| pieces.len() <= MOST_MESSAGES))
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let (way, mut body, access) = (way(call)?, body(call)?, self.access().await?);
            let request = match way {
                Way::Reply { token, .. } => {
                    body[REPLY_TOKEN] = json!(token);
                    self.post(&["message", "reply"], &access)
                }
                Way::Push => {
                    body["to"] = json!(call.to.scope.conversation);
                    self.post(&["message", "push"], &access).with(|it| it.header("x-line-retry-key", call.mark.uuid()))
                }
            };
            let send = async move {
                let mut is_token_stale = false;
                let outcome = request.json(&body).send(|answer| {
                    is_token_stale = answer.status == 401 && self.channel_id.is_some();
                    if is_token_stale { answer.for_now("it refuses the token that it gave") } else { sort(answer, way) }
                });
                let outcome = outcome.await;
                if is_token_stale {
                    self.forget(&access).await;
                }
                outcome
            };
            Ok(Prepared { uses_fallback: way == Way::Push, ..Prepared::new(send) })
        })
    }

    fn repeats_safely(&self) -> bool {
        true
    }

    fn typing_interval(&self, to: &Target) -> Option<Duration> {
        (!matches!(&*to.conversation_type, "group" | "room")).then_some(Duration::from_secs(4))
    }

    /// No call stops it, so it is shown for the shortest time that LINE has.
    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            if is_on {
                let access = self.token().await.map_err(|_| anyhow::anyhow!("LINE gives no token"))?;
                let body = json!({ "chatId": to.scope.conversation, "loadingSeconds": 5 });
                self.post(&["chat", "loading", "start"], &access).json(&body).ask().await?;
            }
            Ok(())
        })
    }
}

impl Line {
    fn post(&self, path: &[&str], access: &Secret) -> Request {
        let url = url_under(&self.main_host(), ["v2", "bot"].iter().chain(path).copied());
        Request::new(&self.http, Method::POST, url).bearer(access).hiding(&*self.secrets)
    }

    async fn access(&self) -> Result<Secret, NotSent> {
        self.token().await.map_err(|error| match error {
            FileError::Final(Reason::BlockedAddress) => NotSent::ForNow(NOT_PUBLIC.into()),
            FileError::Final(_) => NotSent::ForGood("LINE gives no token for channel_id and secrets".into()),
            _ => NotSent::ForNow("cannot reach LINE to fetch a token".into()),
        })
    }
}

/// Only the very same call is safe to make for a part in doubt.
fn way<'a>(call: &Call<'a>) -> Result<Way<'a>, NotSent> {
    let token = call.to.provider_json[REPLY_TOKEN].as_str().filter(|token| !token.is_empty() && call.part.is_first);
    match (call.in_doubt_since, token.filter(|_| !call.uses_fallback)) {
        (None, Some(token)) if call.to.age < TOKEN_LASTS => Ok(Way::Reply { token, is_repeat: false }),
        (None, _) => Ok(Way::Push),
        (Some(_), Some(token)) => Ok(Way::Reply { token, is_repeat: true }),
        (Some(since), None) if call.uses_fallback && Time::now().since(since) < RETRY_KEY_LASTS => Ok(Way::Push),
        (Some(_), None) => Err(NotSent::ForGood("it can no longer be repeated safely".into())),
    }
}

/// All of a call but its recipient.
fn body(call: &Call<'_>) -> Result<Value, NotSent> {
    let mut messages = call.part.pieces.iter().map(|piece| message(call, piece)).collect::<Result<Vec<_>, _>>()?;
    if let Some(token) = call.quoted.and_then(|quoted| quoted.provider_json["quoteToken"].as_str())
        && let Some(text) = messages.iter_mut().find(|message| message["type"] == "text")
    {
        text["quoteToken"] = json!(token);
    }
    let (of_call, of_message) = call.members().into_iter().partition(|(name, _)| OF_THE_CALL.contains(&&**name));
    if let Some(last) = messages.last_mut() {
        merge(last, of_message);
    }
    let mut body = json!({ "messages": messages });
    merge(&mut body, of_call);
    Ok(body)
}

fn message(call: &Call<'_>, piece: &Piece) -> Result<Value, NotSent> {
    let file = match piece {
        Piece::Text(text) => return Ok(json!({ "type": "text", "text": text })),
        Piece::File(file) => file,
    };
    let (kind, url) = (LIMITS.kind_of(file)?, call.files.url(file)?);
    let is_own_preview = kind == "image" && file.stored.size <= LARGEST_PREVIEW;
    let preview = if is_own_preview { url.clone() } else { call.files.preview_url(file)? };
    Ok(json!({ "type": kind, "originalContentUrl": url, "previewImageUrl": preview }))
}

fn sort(answer: &Answer, way: Way<'_>) -> SendOutcome {
    let (message, detail) = (answer.body["message"].as_str().unwrap_or_default(), &answer.body["details"][0]);
    let reason = [Some(message), detail["property"].as_str(), detail["message"].as_str()];
    let reason = &Vec::from_iter(reason.into_iter().flatten()).join(": ");
    match (answer.status, way) {
        // A 409 says that an earlier push with the same key was accepted.
        (200..300, _) | (409, Way::Push) => {
            answer.accepted(elements(&answer.body["sentMessages"]).iter().map(|sent| &sent["id"]))
        }
        // A token that the try in doubt has used up and one that has expired get the same answer.
        (400, Way::Reply { is_repeat: true, .. }) => answer.unknown(reason),
        (400, Way::Reply { .. }) if message.starts_with("Invalid reply token") => {
            NotSent::NeedsFallback(answer.cause(reason)).into()
        }
        (400, _) => answer.for_good(reason),
        (429, _) if message.contains("monthly limit") => answer.for_good(reason),
        _ => answer.by_status(reason),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        message::Part,
        providers::test_sender::{Sender, Sorted, file, part, text_part},
    };

    fn question() -> Value {
        let message = json!({ "id": "1", "type": "text", "text": "a" });
        let event = json!({ "type": "message", "replyToken": "once", "source": { "userId": "U" }, "message": message });
        json!({ "destination": "bot", "events": [event] })
    }

    #[tokio::test]
    async fn the_token_is_used_while_it_is_fresh_and_a_send_in_doubt_keeps_its_call() {
        let mut sender = Sender::new("line", question()).await;
        // Whether the part is the first, the token's seconds, whether the last try was a push, and the hours in doubt.
        for (is_first, age, uses_fallback, in_doubt_for, path, sorted) in [
            (true, 1, false, None, Some("reply"), Sorted::NeedsFallback),
            (true, 1, true, None, Some("push"), Sorted::ForGood),
            (false, 1, false, None, Some("push"), Sorted::ForGood),
            (true, 60, false, None, Some("push"), Sorted::ForGood),
            (true, 60, false, Some(0), Some("reply"), Sorted::Unknown),
            (true, 1, true, Some(0), Some("push"), Sorted::ForGood),
            (true, 1, true, Some(24), None, Sorted::ForGood),
        ] {
            sender.to.age = Duration::from_secs(age);
            let part = Part { is_first, ..text_part("b") };
            let in_doubt_since = in_doubt_for.map(|hours| Time::now() - Duration::from_hours(hours));
            let call = Call { uses_fallback, in_doubt_since, ..sender.call(&part) };
            let (outcome, seen) = sender.send(call, 400, &json!({ "message": "Invalid reply token" })).await;
            let called = seen.first().and_then(|request| request.uri.path().rsplit('/').next());
            assert_eq!((called, Sorted::from(&outcome)), (path, sorted));
            assert!(seen.iter().all(|it| it.headers.contains_key("x-line-retry-key") == (path == Some("push"))));
        }
    }

    #[tokio::test]
    async fn only_a_small_image_is_its_own_preview() {
        let sender = Sender::new("line", question()).await;
        let files = [("image/png", MB), ("image/png", MB + 1), ("video/mp4", 1)];
        let part = part(files.map(|(mime_type, size)| Piece::File(file(mime_type, size))).into());
        let body = body(&sender.call(&part)).unwrap();
        let is_own = elements(&body["messages"]).iter().map(|it| it["previewImageUrl"] == it["originalContentUrl"]);
        assert_eq!(Vec::from_iter(is_own), [true, false, false]);
    }

    #[tokio::test]
    async fn files_need_https_and_a_text_does_not() {
        let mut sender = Sender::new("line", question()).await;
        sender.files.public_url = "http://hooks.example.com".parse().ok();
        assert!(matches!(sender.plan("b", &[file("image/png", 1)], json!({})), Err(Unfit::CannotReply(_))));
        assert!(sender.plan("b", &[], json!({})).is_ok());
    }

    #[tokio::test]
    async fn a_fetched_token_that_is_refused_is_replaced() {
        let sender = Sender::with_keys("line", question(), json!({ "access_token": null, "channel_id": "1" })).await;
        let (part, token) = (text_part("b"), |token| (200, json!({ "access_token": token, "expires_in": 900 })));
        sender.answers([
            token("first"),
            (401, json!({})),
            token("second"),
            (200, json!({ "sentMessages": [{ "id": 2 }] })),
        ]);
        assert_eq!(Sorted::from(&sender.try_once(sender.call(&part)).await), Sorted::ForNow);
        assert_eq!(Sorted::from(&sender.try_once(sender.call(&part)).await), Sorted::Accepted);
        assert_eq!(sender.seen()[3].headers["authorization"], "Bearer second");
    }
}
