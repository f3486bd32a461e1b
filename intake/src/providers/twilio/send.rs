//! Sending replies. Each message has a status callback whose signed query holds its mark.

use std::time::Duration;

use albumd_platform::secret::Secret;
use futures::future::BoxFuture;
use http::Method;
use serde_json::Value;
use url::Url;

use super::{
    form::{self, MARK, is_whatsapp},
    listing::time_in,
    settings::Twilio,
};
use crate::{
    message::{NotSent, Piece, SendOutcome},
    providers::common::{
        api::url_under,
        details::elements,
        json::Lenient,
        outbound::{ANY, Answer, FileRule, Limits, MB, Request, TextLimit, alone, grouped, require_file_urls},
        sending::{Call, Draft, Prepared, Sending, Target, Unfit},
    },
};

const OF_MMS: Limits = Limits {
    text: TextLimit::utf16(1600),
    files: &[FileRule("image", &["image/jpeg", "image/png", "image/gif"], LARGEST_MMS), FileRule("other", ANY, MB / 2)],
    reserved: &[
        "AccountSid",
        "ApplicationSid",
        "Body",
        "ContentSid",
        "FallbackFrom",
        "From",
        "MediaUrl",
        "MessagingServiceSid",
        "StatusCallback",
        "To",
    ],
};

const OF_WHATSAPP: Limits =
    Limits { files: &[FileRule("image", &["image/*"], 5 * MB), FileRule("other", NO_IMAGES, 16 * MB)], ..OF_MMS };

/// Twilio chooses by a file's type how to send it, so a large image cannot go as a document.
const NO_IMAGES: &[&str] = &["application/*", "audio/*", "text/*", "video/*"];

const MOST_FILES_IN_MMS: usize = 10;
const LARGEST_MMS: u64 = 5 * MB;

impl Sending for Twilio {
    fn plan(&self, to: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        require_file_urls(draft)?;
        if is_whatsapp(&to.scope) {
            return OF_WHATSAPP.pieces(draft).map(alone);
        }
        let size = |piece: &Piece| if let Piece::File(file) = piece { Some(file.stored.size) } else { None };
        let total = |pieces: &[Piece]| pieces.iter().map(size).sum::<Option<u64>>();
        let fit = |pieces: &[Piece]| total(pieces).is_some_and(|total| total <= LARGEST_MMS);
        Ok(grouped(OF_MMS.pieces(draft)?, |pieces| pieces.len() <= MOST_FILES_IN_MMS && fit(pieces)))
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let mut fields = Vec::from(parties(call.to));
            for piece in &call.part.pieces {
                fields.push(match piece {
                    Piece::Text(text) => ("Body".into(), text.clone()),
                    Piece::File(file) => ("MediaUrl".into(), call.files.url(file)?),
                });
            }
            let callback = callback(call);
            let is_marked = callback.is_some();
            fields.extend(callback.map(|url| ("StatusCallback".into(), url.into())));
            for (name, value) in call.members() {
                let values = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice).iter();
                let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
                fields.extend(values.filter(|value| !value.is_null()).map(|value| (name.clone(), text(value))));
            }
            Ok(Prepared { is_marked, ..Prepared::new(self.send(fields)) })
        })
    }

    fn look_up<'a>(&'a self, call: &'a Call<'a>) -> Option<BoxFuture<'a, Vec<String>>> {
        // The list's filter goes by the day of sending, and so would miss a message that is still queued.
        let mut url = self.url(&["Messages.json"]);
        url.query_pairs_mut().extend_pairs(parties(call.to));
        Some(Box::pin(async move {
            let page = self.ask(|token| self.request(Method::GET, url.clone(), token)).await.unwrap_or_default();
            let found = elements(&page["messages"]).iter().rev().filter(|message| could_be(call, message));
            found.filter_map(|message| message["sid"].non_empty_text()).collect()
        }))
    }

    fn typing_interval(&self, to: &Target) -> Option<Duration> {
        is_whatsapp(&to.scope).then_some(Duration::from_secs(20))
    }

    /// It also marks the message as read, and no call stops it.
    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            if is_on {
                let host = self.api_url.sibling("api.twilio.com", "messaging.twilio.com");
                let url = url_under(&host, ["v2", "Indicators", "Typing.json"]);
                let fields = [("channel".into(), "whatsapp".into()), ("messageId".into(), to.provider_id.clone())];
                self.ask(|token| self.request(Method::POST, url.clone(), token).form(&fields)).await?;
            }
            Ok(())
        })
    }
}

impl Twilio {
    fn request(&self, method: Method, url: Url, token: &Secret) -> Request {
        Request::new(&self.api_url.http, method, url)
            .with(|request| self.authorize(request, token))
            .hiding(&*self.secrets)
    }

    /// During a rotation, only one of the secrets is the account's.
    async fn send(&self, fields: Vec<(String, String)>) -> SendOutcome {
        let mut tokens = self.secrets.iter().peekable();
        loop {
            let (token, mut status) = (tokens.next().expect("a source has a secret"), 0);
            let request = self.request(Method::POST, self.url(&["Messages.json"]), token).form(&fields);
            let outcome = request.send(|answer| {
                status = answer.status;
                sort(answer)
            });
            let outcome = outcome.await;
            if status != 401 || tokens.peek().is_none() {
                return outcome;
            }
        }
    }

    async fn ask(&self, request: impl Fn(&Secret) -> Request) -> anyhow::Result<Value> {
        let mut answer = request(&self.secrets[0]).ask().await;
        for token in &self.secrets[1..] {
            if answer.is_err() {
                answer = request(token).ask().await;
            }
        }
        answer
    }
}

/// A conversation on WhatsApp may have the customer's user id, while their messages come from their number.
fn parties(to: &Target) -> [(String, String); 2] {
    let customer = to.provider_json["From"].non_empty_text().unwrap_or_else(|| to.scope.conversation.clone());
    [("To".into(), customer), ("From".into(), to.scope.account.clone())]
}

/// Twilio would refuse a message whose callback has an underscore in its host.
fn callback(call: &Call<'_>) -> Option<Url> {
    let mut url =
        Url::parse(call.webhook_url?).ok().filter(|url| url.host_str().is_some_and(|it| !it.contains('_')))?;
    url.query_pairs_mut().append_pair(MARK, &call.mark.text());
    Some(url)
}

/// Whether a listed message could be the part in doubt.
fn could_be(call: &Call<'_>, message: &Value) -> bool {
    let text = if let [Piece::Text(text)] = &call.part.pieces[..] { text.as_str() } else { "" };
    message["body"].as_str().unwrap_or_default().trim() == text.trim()
        && message["num_media"].positive::<usize>().unwrap_or_default() == call.part_files().count()
        && !message["status"].as_str().is_some_and(form::is_failure)
        && time_in(&message["date_created"]).is_some_and(|made| call.could_have_made(made))
}

fn sort(answer: &Answer) -> SendOutcome {
    let (code, message) = (answer.body["code"].integer(), answer.body["message"].as_str().unwrap_or_default());
    let reason = &code.map_or_else(|| message.into(), |code| format!("error {code}: {message}"));
    match (answer.status, code) {
        (200..300, _) => answer.accepted([&answer.body["sid"]]),
        (400, Some(21_211 | 21_610 | 21_617)) => answer.for_good(reason),
        _ => answer.by_status(reason),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::providers::test_sender::{Sender, file, text_part};

    const SMS: &str = "MessageSid=SM1&To=%2B100&From=%2B200&Body=a";

    #[tokio::test]
    async fn the_list_gives_only_a_recent_message_with_the_same_text_that_has_not_failed() {
        let message = |sid, body, status, minute| {
            let made = format!("Thu, 01 Oct 2026 10:0{minute}:00 +0000");
            json!({ "sid": sid, "body": body, "status": status, "date_created": made, "num_media": "0" })
        };
        let page = json!({ "messages": [
            message("other", "c", "sent", 2),
            message("failed", "b", "undelivered", 2),
            message("ours", "b", "queued", 1),
            message("earlier", "b", "sent", 0),
        ] });
        let (sender, since) = (Sender::new("twilio", SMS).await, "2026-10-01T10:01:01Z".parse::<jiff::Timestamp>());
        assert_eq!(sender.look_up("b", since.unwrap().into(), page).await, ["ours"]);
        assert_eq!(sender.seen()[0].uri.query(), Some("To=%2B200&From=%2B100"));
    }

    #[tokio::test]
    async fn only_a_refused_token_makes_way_for_the_next() {
        let sender = Sender::with_keys("twilio", SMS, json!({ "secrets": ["new", "old"] })).await;
        for (status, requests) in [(401, 2), (500, 1)] {
            assert_eq!(sender.send(sender.call(&text_part("b")), status, &json!({})).await.1.len(), requests);
        }
    }

    #[tokio::test]
    async fn an_mms_takes_files_up_to_its_size() {
        let sender = Sender::new("twilio", SMS).await;
        let calls = sender.plan("b", &vec![file("image/png", 2 * MB); 3], json!({})).unwrap();
        assert_eq!(Vec::from_iter(calls.iter().map(Vec::len)), [2, 1, 1]);
        let cause = "file 1: it has 1000000 bytes, and the provider takes 500.0 kB of video/mp4";
        assert_eq!(sender.plan("", &[file("video/mp4", MB)], json!({})), Err(Unfit::Field("files", cause.into())));
    }
}
