//! Sending replies. From version 2.4.0 a message takes the id that albumd chooses, which holds its mark.

use std::time::Duration;

use futures::future::BoxFuture;
use http::Method;
use serde_json::json;
use tokio::time::timeout;

use super::settings::Evolution;
use crate::{
    message::{NotSent, Piece, SendOutcome},
    providers::common::{
        details::elements,
        json::Lenient,
        outbound::{Answer, GATEWAY_FILES, JsonWithFiles, Limits, Request, TextLimit, alone, merge},
        sending::{Call, Draft, Prepared, Sending, Target, Unfit},
    },
};

const LIMITS: Limits = Limits {
    text: TextLimit::WHATSAPP,
    files: GATEWAY_FILES,
    reserved: &[
        "fileName",
        "instanceId",
        "instanceName",
        "media",
        "mediatype",
        "messageId",
        "mimetype",
        "number",
        "quoted",
        "text",
    ],
};

const TYPING_LASTS: Duration = Duration::from_secs(5);

/// Evolution answers a request for typing only when that ends, so only a prompt failure is waited for.
const TYPING_FAILS_WITHIN: Duration = Duration::from_millis(500);

impl Sending for Evolution {
    fn plan(&self, _: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        LIMITS.pieces(draft).map(alone)
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let mut files = JsonWithFiles::new(&call.files.media);
            let (method, mut body) = match call.only_piece()? {
                Piece::Text(text) => ("sendText", json!({ "text": text })),
                Piece::File(file) => {
                    let (kind, name, media) = (LIMITS.kind_of(file)?, file.safe_name(), files.add(file));
                    (
                        "sendMedia",
                        json!({ "mediatype": kind, "mimetype": file.mime_type, "fileName": name, "media": media }),
                    )
                }
            };
            (body["number"], body["messageId"]) = (json!(call.to.scope.conversation), json!(call.mark.whatsapp_id()));
            if let Some(quoted) = call.quoted {
                body["quoted"] = json!({ "key": { "id": quoted.provider_id } });
            }
            merge(&mut body, call.members());
            let request = files.attach(&body, self.post(["message", method], call.to)).await?;
            Ok(Prepared { is_marked: true, has_plain_echo: true, ..Prepared::new(request.send(sort)) })
        })
    }

    /// Evolution saves a message once it has sent it, so a record says as much as the answer that was lost.
    fn look_up<'a>(&'a self, call: &'a Call<'a>) -> Option<BoxFuture<'a, Vec<String>>> {
        Some(Box::pin(async move {
            let id = call.mark.whatsapp_id();
            let request =
                self.post(["chat", "findMessages"], call.to).json(&json!({ "where": { "key": { "id": id } } }));
            let found = request.ask().await.unwrap_or_default();
            let was_sent = elements(&found["messages"]["records"]).iter().any(|record| {
                let mut states = elements(&record["MessageUpdate"]).iter().chain([record]);
                record["key"]["id"] == id
                    && states.all(|state| state["status"] != "ERROR")
                    && record["messageTimestamp"].unix_seconds().is_none_or(|made| call.could_have_made(made))
            });
            Vec::from_iter(was_sent.then_some(id))
        }))
    }

    fn typing_interval(&self, _: &Target) -> Option<Duration> {
        Some(TYPING_LASTS)
    }

    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            if !is_on {
                return Ok(());
            }
            let body =
                json!({ "number": to.scope.conversation, "presence": "composing", "delay": TYPING_LASTS.as_millis() });
            let request = self.post(["chat", "sendPresence"], to).json(&body);
            let answer = tokio::spawn(request.ask());
            timeout(TYPING_FAILS_WITHIN, answer).await.map_or(Ok(()), |answer| answer?.map(drop))
        })
    }
}

impl Evolution {
    fn post(&self, [group, method]: [&str; 2], to: &Target) -> Request {
        let url = self.api_url.url([group, method, &to.scope.account]);
        Request::new(&self.api_url.http, Method::POST, url).key("apikey", &self.api_key).hiding(&*self.secrets)
    }
}

fn sort(answer: &Answer) -> SendOutcome {
    let said = &answer.body["response"]["message"];
    let first = said.as_str().or(said[0].as_str()).or(said[0][0].as_str());
    // An exception's later lines can repeat the message.
    let reason = first.and_then(|text| text.trim().lines().next()).unwrap_or_default();
    match answer.status {
        200..300 => answer.accepted([&answer.body["key"]["id"]]),
        400 if elements(said).iter().any(|it| it["exists"] == false) => {
            answer.for_good("the number is not on WhatsApp")
        }
        // Any other 400 stays unknown, since even a failure to save a message that has been sent gives one.
        _ => answer.by_status(reason),
    }
}

#[cfg(test)]
mod tests {
    use albumd_platform::time::Time;

    use super::*;
    use crate::providers::test_sender::{MARK, Sender};

    #[tokio::test]
    async fn a_look_up_needs_a_record_of_this_try_that_has_not_failed() {
        let data = json!({ "key": { "id": "1", "remoteJid": "2@lid" }, "message": { "conversation": "a" } });
        let question = json!({ "event": "messages.upsert", "instance": "shop", "data": data });
        let (sender, id) = (Sender::new("evolution", question).await, MARK.whatsapp_id());
        for (found, status, timestamp, is_found) in
            [(&*id, "READ", 100, true), (&id, "ERROR", 100, false), (&id, "READ", 90, false), ("1", "READ", 100, false)]
        {
            let record = json!({ "key": { "id": found }, "status": status, "messageTimestamp": timestamp });
            let page = json!({ "messages": { "records": [record] } });
            assert_eq!(sender.look_up("b", Time::from_seconds(100), page).await.contains(&id), is_found);
        }
    }
}
