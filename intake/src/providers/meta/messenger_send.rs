//! Sending on Messenger and Instagram. Only Messenger's echo repeats a mark.

use albumd_platform::{identity::Scope, secret::Secret};
use serde_json::{Value, json};

use super::{errors::sort_error, messenger::INSTAGRAM, settings::Meta};
use crate::{
    message::{NotSent, Piece, ReplyFile, SendOutcome},
    providers::common::{
        api::url_under,
        outbound::{ANY, Answer, FileRule, JPEG_OR_PNG, Limits, MB, Request, TextLimit, form_with, grouped, merge},
        sending::{Call, Draft, Prepared, Target, Unfit},
    },
};

const RESERVED: &[&str] = &[
    "access_token",
    "batch",
    "filedata",
    "message.attachment",
    "message.attachments",
    "message.metadata",
    "message.text",
    "messaging_type",
    "method",
    "recipient",
    "reply_to",
    "sender_action",
];

const OF_MESSENGER: Limits = Limits {
    text: TextLimit::utf16(2000),
    files: &[
        FileRule("image", &["image/jpeg", "image/png", "image/gif"], 25 * MB),
        FileRule("video", &["video/*"], 25 * MB),
        FileRule("audio", &["audio/*"], 25 * MB),
        FileRule("file", ANY, 25 * MB),
    ],
    reserved: RESERVED,
};

const OF_INSTAGRAM: Limits = Limits {
    text: TextLimit::bytes(1000),
    files: &[
        FileRule("image", JPEG_OR_PNG, 8 * MB),
        FileRule("video", &["video/*"], 25 * MB),
        FileRule("audio", &["audio/*"], 25 * MB),
        FileRule("file", &["application/pdf"], 25 * MB),
    ],
    reserved: RESERVED,
};

/// Messenger may take 30, but has been reported to take only as many as Instagram.
const LARGEST_ALBUM: usize = 10;
const LARGEST_IMAGE_BY_URL: u64 = 8 * MB;

/// A Page, or an Instagram account.
pub(super) struct Inbox<'a> {
    source: &'a Meta,
    /// Of whichever of the two the token is for.
    id: &'a str,
    token: &'a Secret,
    is_instagram: bool,
    /// It is an Instagram account that is reached through no Page, and so has calls of its own.
    has_instagram_login: bool,
}

impl<'a> Inbox<'a> {
    pub(super) fn of(source: &'a Meta, chat: &'a Scope) -> Result<Self, String> {
        let is_instagram = chat.provider == INSTAGRAM;
        let page = source.instagram_pages.get(&chat.account).filter(|_| is_instagram);
        let id = page.unwrap_or(&chat.account);
        let token = source.page_tokens.get(id).ok_or_else(|| format!("page_tokens.{}", id.escape_default()))?;
        Ok(Self { source, id, token, is_instagram, has_instagram_login: is_instagram && page.is_none() })
    }

    fn limits(&self) -> &'static Limits {
        if self.is_instagram { &OF_INSTAGRAM } else { &OF_MESSENGER }
    }

    /// A Page's call carries one upload, so its albums go by URL.
    pub(super) fn plan(&self, draft: Draft<'_>) -> Result<Vec<Vec<Piece>>, Unfit> {
        let has_albums = self.has_instagram_login || draft.public_url.is_some();
        let can_join = |piece: &Piece| {
            self.limits().sends_as(piece, &["image"])
                && matches!(piece, Piece::File(file) if file.stored.size <= LARGEST_IMAGE_BY_URL)
        };
        let is_album = |pieces: &[Piece]| has_albums && pieces.len() <= LARGEST_ALBUM && pieces.iter().all(can_join);
        Ok(grouped(self.limits().pieces(draft)?, is_album))
    }

    pub(super) async fn prepare(self, call: &Call<'_>) -> Result<Prepared<'a>, NotSent> {
        let (message, upload) = match &call.part.pieces[..] {
            [Piece::Text(text)] => (json!({ "text": text }), None),
            [Piece::File(file)] if self.has_instagram_login => {
                (json!({ "attachment": self.linked(call, file).await? }), None)
            }
            [Piece::File(file)] => (json!({ "attachment": self.attachment(file, json!({}))? }), Some(file)),
            _ => {
                let mut attachments = Vec::new();
                for file in call.part_files() {
                    attachments.push(self.linked(call, file).await?);
                }
                (json!({ "attachments": attachments }), None)
            }
        };
        let mut body = json!({ "recipient": { "id": call.to.scope.conversation }, "message": message });
        if !self.is_instagram {
            body["message"]["metadata"] = json!(call.mark.text());
        }
        if !self.has_instagram_login {
            body["messaging_type"] = json!("RESPONSE");
        }
        // An event that came with no `mid` has an id of albumd's making, and cannot be quoted.
        if let Some(quoted) = call.quoted.filter(|quoted| !quoted.provider_id.contains(':')) {
            body["reply_to"] = json!({ "mid": quoted.provider_id });
        }
        merge(&mut body, call.members());
        let request = match upload {
            Some(file) => self.post_file("messages", &body, file, call).await?,
            None => self.post("messages").json(&body),
        };
        let send = request.send(|answer| sort(answer, "message_id"));
        Ok(Prepared { is_marked: !self.is_instagram, has_plain_echo: self.is_instagram, ..Prepared::new(send) })
    }

    pub(super) fn typing(&self, to: &Target, is_on: bool) -> Request {
        let action = if is_on { "typing_on" } else { "typing_off" };
        self.post("messages").json(&json!({ "recipient": { "id": to.scope.conversation }, "sender_action": action }))
    }

    fn attachment(&self, file: &ReplyFile, payload: Value) -> Result<Value, NotSent> {
        Ok(json!({ "type": self.limits().kind_of(file)?, "payload": payload }))
    }

    /// An attachment whose bytes are not in the send itself.
    async fn linked(&self, call: &Call<'_>, file: &ReplyFile) -> Result<Value, NotSent> {
        if !self.has_instagram_login {
            return self.attachment(file, json!({ "url": call.files.url(file)? }));
        }
        let fields = json!({ "message": { "attachment": self.attachment(file, json!({}))? } });
        let upload = self.post_file("message_attachments", &fields, file, call).await?;
        self.attachment(file, json!({ "attachment_id": upload.upload(|answer| sort(answer, "attachment_id")).await? }))
    }

    async fn post_file(&self, edge: &str, body: &Value, file: &ReplyFile, call: &Call<'_>) -> Result<Request, NotSent> {
        let form = form_with(body, vec![("filedata".into(), file)], &call.files.media).await?;
        Ok(self.post(edge).with(|request| request.multipart(form)))
    }

    fn post(&self, edge: &str) -> Request {
        if self.has_instagram_login {
            let host = self.source.api_url.sibling("graph.facebook.com", "graph.instagram.com");
            return self.source.post(url_under(&host, [self.id, edge])).bearer(self.token);
        }
        let mut url = self.source.api_url.url([self.id, edge]);
        url.query_pairs_mut().append_pair("access_token", self.token.expose());
        self.source.post(url).hiding([self.token])
    }
}

/// `id` is the member of a success that has the id.
fn sort(answer: &Answer, id: &str) -> SendOutcome {
    if answer.is_success() && answer.body["error"].is_null() {
        return answer.accepted([&answer.body[id]]);
    }
    sort_error(answer, |code, subcode, reason| match (code, subcode) {
        (1 | 2, _) => None,
        (4 | 613, _) => Some(answer.too_fast(reason, None)),
        (100 | 190 | 551 | 2_018_300, _)
        | (10, 2_018_278 | 2_534_022)
        | (200, 1_545_041 | 2_534_041)
        | (_, 2_018_300) => Some(answer.for_good(reason)),
        _ => None,
    })
}
