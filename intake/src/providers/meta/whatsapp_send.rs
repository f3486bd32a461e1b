//! Sending on the WhatsApp Cloud API. Each status of a message repeats the mark that it was sent with.

use std::time::Duration;

use albumd_platform::{
    identity::{Scope, number_in},
    secret::Secret,
};
use serde_json::{Value, json};

use super::{errors::sort_error, settings::Meta, whatsapp::MARK};
use crate::{
    message::{NotSent, Piece, SendOutcome},
    providers::common::{
        outbound::{
            ANY, AUDIO, Answer, FileRule, JPEG_OR_PNG, Limits, MB, MP4, Request, TextLimit, alone, form_with, merge,
        },
        sending::{Call, Draft, Prepared, Target, Unfit},
    },
};

const LIMITS: Limits = Limits {
    text: TextLimit::WHATSAPP,
    files: &[
        FileRule("image", JPEG_OR_PNG, 5 * MB),
        FileRule("video", MP4, 16 * MB),
        FileRule("audio", AUDIO, 16 * MB),
        FileRule("document", ANY, 100 * MB),
    ],
    reserved: &[
        "access_token",
        "audio",
        "batch",
        MARK,
        "context",
        "document",
        "image",
        "message_id",
        "messaging_product",
        "method",
        "recipient",
        "recipient_type",
        "status",
        "text.body",
        "to",
        "type",
        "video",
    ],
};

/// The limit on messages to one person allows one in this time.
const PAIR_INTERVAL: Duration = Duration::from_secs(6);

pub(super) struct PhoneNumber<'a> {
    source: &'a Meta,
    id: &'a str,
    token: &'a Secret,
}

impl<'a> PhoneNumber<'a> {
    pub(super) fn of(source: &'a Meta, chat: &'a Scope) -> Result<Self, String> {
        Ok(Self { source, id: &chat.account, token: source.access_token.as_ref().ok_or("access_token")? })
    }

    pub(super) fn plan(draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        LIMITS.pieces(draft).map(alone)
    }

    pub(super) async fn prepare(self, call: &Call<'_>) -> Result<Prepared<'a>, NotSent> {
        let (kind, content) = match call.only_piece()? {
            Piece::Text(text) => ("text", json!({ "body": text })),
            Piece::File(file) => {
                let (kind, fields) =
                    (LIMITS.kind_of(file)?, json!({ "messaging_product": "whatsapp", "type": file.mime_type }));
                let form = form_with(&fields, vec![("file".into(), file)], &call.files.media).await?;
                let upload = self.post("media").with(|request| request.multipart(form));
                let mut content = json!({ "id": upload.upload(|answer| sort(answer, &answer.body["id"])).await? });
                if kind == "document" {
                    content["filename"] = json!(file.safe_name());
                }
                (kind, content)
            }
        };
        let mut body = address(call.to);
        (body["type"], body[kind], body[MARK]) = (json!(kind), content, json!(call.mark.text()));
        if let Some(quoted) = call.quoted {
            body["context"] = json!({ "message_id": quoted.provider_id });
        }
        merge(&mut body, call.members());
        let send = self.post("messages").json(&body).send(|answer| sort(answer, &answer.body["messages"][0]["id"]));
        Ok(Prepared { is_marked: true, ..Prepared::new(send) })
    }

    /// It also marks the message as read, and no call stops it.
    pub(super) fn typing(&self, to: &Target) -> Request {
        self.post("messages").json(&json!({
            "messaging_product": "whatsapp",
            "status": "read",
            "message_id": to.provider_id,
            "typing_indicator": { "type": "text" },
        }))
    }

    fn post(&self, edge: &str) -> Request {
        self.source.post(self.source.api_url.url([self.id, edge])).bearer(self.token)
    }
}

/// A conversation keeps the id under which it began, so the message's own addresses count first.
fn address(to: &Target) -> Value {
    let mut own = to.provider_json["from"].as_str().into_iter().chain(to.sender_addresses.iter().map(String::as_str));
    let person = own.clone().find(|it| number_in(it).is_some()).or(own.next()).unwrap_or(&to.scope.conversation);
    let (kind, name, id) = match number_in(person) {
        _ if to.conversation_type == "group" => ("group", "to", to.scope.conversation.clone()),
        Some(digits) => ("individual", "to", format!("+{digits}")),
        None => ("individual", "recipient", person.into()),
    };
    json!({ "messaging_product": "whatsapp", "recipient_type": kind, name: id })
}

fn sort(answer: &Answer, id: &Value) -> SendOutcome {
    if answer.is_success() && answer.body["error"].is_null() {
        return answer.accepted([id]);
    }
    sort_error(answer, |code, _, reason| match code {
        4 | 80_007 | 130_429 => Some(answer.too_fast(reason, None)),
        131_056 => Some(answer.too_fast_for_chat(reason, PAIR_INTERVAL)),
        100 | 190 | 131_008 | 131_009 | 131_026 | 131_047 | 131_053 => Some(answer.for_good(reason)),
        _ => None,
    })
}
