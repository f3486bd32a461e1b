//! Posting replies to the gateway's `reply_url`. The gateway deduplicates them, so a send in doubt is repeated.

use std::time::Duration;

use albumd_platform::{identity::Scope, secret::Secret, standard_webhooks::signature_of, time::Time};
use anyhow::anyhow;
use futures::future::BoxFuture;
use hmac::Mac;
use http::Method;
use serde_json::{Value, json};
use url::Url;

use super::{Generic, HEADERS};
use crate::{
    message::{File, NotSent, Piece, SendOutcome},
    providers::common::{
        json::Lenient,
        outbound::{ANY, Answer, FileRule, JsonWithFiles, Limits, Request, TextLimit, merge},
        sending::{Call, Draft, Prepared, Sending, Target, Unfit, needs},
    },
};

const LIMITS: Limits = Limits {
    text: TextLimit::NONE,
    files: &[FileRule("attachment", ANY, u64::MAX)],
    reserved: &["account_id", "attachments", "conversation_id", "reply_to", "text", "thread_id"],
};

const KEY: &str = "reply_url";

impl Sending for Generic {
    fn missing_keys(&self, _: Option<&Scope>) -> Vec<String> {
        Vec::from_iter(self.reply_url.is_none().then(|| KEY.into()))
    }

    fn plan(&self, _: &Target, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        self.reply_url.as_ref().ok_or_else(|| Unfit::CannotReply(needs(KEY)))?;
        Ok(vec![LIMITS.pieces(draft)?])
    }

    fn prepare<'a>(&'a self, call: &'a Call<'a>) -> BoxFuture<'a, Result<Prepared<'a>, NotSent>> {
        Box::pin(async move {
            let (mut data, mut files) = (address(call.to), JsonWithFiles::new(&call.files.media));
            data["reply_to"] = json!(call.quoted.map(|quoted| &quoted.provider_id));
            data["text"] = json!(if let Some(Piece::Text(text)) = call.part.pieces.last() { text } else { "" });
            data["attachments"] = Value::from_iter(call.part_files().map(|file| {
                let (kind, name) = (File::kind_of(Some(&file.mime_type)), file.safe_name());
                json!({ "kind": kind, "mime_type": file.mime_type, "file_name": name, "data": files.add(file) })
            }));
            merge(&mut data, call.members());
            let event = event("message.send", call.files.signed_at, data);

            let mut signing = self.signing(call.mark.text());
            files.read(&event, |bytes| signing.update(bytes)).await?;
            let request = self.post(signing).ok_or_else(|| NotSent::ForGood(needs(KEY)))?;
            Ok(Prepared::new(files.attach(&event, request).await?.send(sort)))
        })
    }

    fn repeats_safely(&self) -> bool {
        true
    }

    fn typing_interval(&self, _: &Target) -> Option<Duration> {
        self.reply_url.as_ref().map(|_| Duration::from_secs(5))
    }

    fn set_typing<'a>(&'a self, to: &'a Target, is_on: bool) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            if !is_on {
                return Ok(());
            }
            let event = event("typing", Time::now(), address(to));
            let mut signing = self.signing(format!("typing-{:032x}", rand::random::<u128>()));
            signing.update(event.to_string().as_bytes());
            self.post(signing).ok_or_else(|| anyhow!(needs(KEY)))?.json(&event).ask().await.map(drop)
        })
    }
}

/// The signatures of one request, which have yet to see its body. During a rotation the gateway has only one secret.
struct Signing {
    id: String,
    timestamp: String,
    macs: Vec<hmac::Hmac<sha2::Sha256>>,
}

impl Signing {
    fn update(&mut self, bytes: &[u8]) {
        self.macs.iter_mut().for_each(|mac| mac.update(bytes));
    }
}

impl Generic {
    fn signing(&self, id: String) -> Signing {
        let timestamp = Time::now().seconds().to_string();
        let macs = self.keys().map(|key| key.mac_before_body(id.as_bytes(), timestamp.as_bytes())).collect();
        Signing { id, timestamp, macs }
    }

    fn post(&self, Signing { id, timestamp, macs }: Signing) -> Option<Request> {
        let url = Url::parse(self.reply_url.as_ref()?.expose()).ok()?;
        // A server's error may repeat a part of the URL, and a short part is no secret.
        let parts = self.reply_url.as_ref()?.expose().split(['/', '?', '&', '=', ':', '@']);
        let parts = Vec::from_iter(parts.filter(|part| part.len() >= 8).map(Secret::from));
        let signatures = Vec::from_iter(macs.into_iter().map(signature_of)).join(" ");
        let headers = HEADERS.into_iter().zip([id, timestamp, signatures]);
        let request = Request::new(&self.http, Method::POST, url).hiding(&parts).hiding(&*self.secrets);
        Some(request.with(|request| headers.fold(request, |request, (name, value)| request.header(name, value))))
    }
}

fn event(kind: &str, at: Time, data: Value) -> Value {
    json!({ "type": kind, "timestamp": at.to_string(), "data": data })
}

fn address(Target { scope, thread_id, .. }: &Target) -> Value {
    let thread_id = Some(thread_id).filter(|id| !id.is_empty());
    json!({ "account_id": scope.account, "conversation_id": scope.conversation, "thread_id": thread_id })
}

fn sort(answer: &Answer) -> SendOutcome {
    let reason = answer.body["error"].as_str().unwrap_or_default();
    match answer.status {
        200..300 => SendOutcome::Accepted(Vec::from_iter(answer.body["message_id"].id("").ok().flatten())),
        // The gateway may still be at work on an earlier try.
        408 | 409 => answer.unknown(reason),
        400..500 if answer.status != 429 => answer.for_good(reason),
        _ => answer.by_status(reason),
    }
}
