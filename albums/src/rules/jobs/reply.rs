//! A worker's reply, which stays with its turn until the provider has taken all of it.
//!
//! Intake splits it into parts, of which each is one call to the provider. `reply_progress` has the way of each part.

use std::time::Duration;

use albumd_platform::{identity::digest, record::is_default, time::Time};
use albumd_proto::{
    relay::v1::{PartAnswer, PartQuestion, part_question},
    v1::{self as pb, reply_file::Content},
};
use minicbor::{Decode, Encode, bytes::ByteVec};
use prost::Message;

use super::{lease::LeaseNumber, rejection::Rejection, send::send_note_of};

const LONGEST_TEXT: usize = 64 << 10;
const MOST_FILES: usize = 10;
const LONGEST_NAME: usize = 255;
const LONGEST_URL: usize = 8 << 10;
pub(crate) const MOST_FILE_DATA: usize = 32 << 20;

/// A reply as its worker gave it, which is within the limits that hold for every provider.
#[derive(Clone, Debug)]
pub(crate) struct Draft(pb::Reply);

impl Draft {
    /// Returns it with the data of its files, which is never stored here.
    pub(crate) fn new(mut reply: pb::Reply) -> Result<(Self, Vec<bytes::Bytes>), Rejection> {
        let take_data = |file: &mut pb::ReplyFile| match &mut file.content {
            Some(Content::Data(data)) => std::mem::take(data),
            _ => bytes::Bytes::new(),
        };
        let is_empty = |file: &pb::ReplyFile| match &file.content {
            Some(Content::Data(data)) => data.is_empty(),
            Some(Content::Url(text) | Content::AttachmentId(text)) => text.trim().is_empty(),
            None => true,
        };
        let has_a_long_field = |file: &pb::ReplyFile| {
            let is_long = matches!(&file.content, Some(Content::Url(text) | Content::AttachmentId(text)) if text.len() > LONGEST_URL);
            is_long || file.file_name.len().max(file.mime_type.len()) > LONGEST_NAME
        };
        if reply.text.trim().is_empty() {
            reply.text.clear();
        }
        let has_an_empty_file = reply.files.iter().any(is_empty);
        let data = Vec::from_iter(reply.files.iter_mut().map(take_data));
        let faults = [
            (reply.text.is_empty() && reply.files.is_empty(), "reply", "it needs a text or a file"),
            (reply.text.len() > LONGEST_TEXT, "reply.text", "it is larger than 64 KiB"),
            (reply.provider_json.len() > LONGEST_TEXT, "reply.provider_json", "it is larger than 64 KiB"),
            (reply.quote_message_id.len() > LONGEST_NAME, "reply.quote_message_id", "it is not a Message.id"),
            (reply.files.len() > MOST_FILES, "reply.files", "there are more than 10"),
            (has_an_empty_file, "reply.files", "each needs data, a url or an attachment_id"),
            (
                reply.files.iter().any(has_a_long_field),
                "reply.files",
                "a name or a type may have 255 bytes, and a URL 8 KiB",
            ),
            (
                data.iter().map(bytes::Bytes::len).sum::<usize>() > MOST_FILE_DATA,
                "reply.files",
                "they have more than 32 MiB of data",
            ),
        ];
        match faults.into_iter().find(|(applies, ..)| *applies) {
            Some((_, field, problem)) => Err(Rejection::Invalid(field, problem.into())),
            None => Ok((Self(reply), data)),
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.0.text
    }
}

/// A `Reply` call on its way to the commit.
#[derive(Clone, Debug)]
pub(crate) struct NewReply {
    pub reply: Reply,
    /// The turn's send note.
    pub(super) note: String,
    /// It is the answer to a push, and so shows how the send went that the push began.
    pub(super) answers_a_push: bool,
    /// What intake has said of its first part, unless intake is away.
    pub answer: Option<PartAnswer>,
}

impl NewReply {
    /// `try_id` must be random, since a worker may repeat its call while the first is under way.
    pub(crate) fn new(draft: &Draft, even_if_stale: bool, answers_a_push: bool, try_id: u64, now: Time) -> Self {
        let reply = Reply {
            draft: Some(draft.0.encode_to_vec().into()),
            parts: Vec::new(),
            sent_parts: 0,
            has_files: !draft.0.files.is_empty(),
            even_if_stale,
            marked_at: now,
            try_id,
            step: Step::Asking,
            part: PartState::default(),
            own_pause: None,
        };
        Self { reply, note: send_note_of(draft.text()), answers_a_push, answer: None }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Reply {
    /// A `pb::Reply`, until intake has split it.
    #[n(0)]
    pub(super) draft: Option<ByteVec>,
    /// Those that the provider has yet to take.
    #[n(1)]
    pub(super) parts: Vec<ByteVec>,
    #[n(2)]
    pub(super) sent_parts: u32,
    #[n(3)]
    pub has_files: bool,
    #[n(4)]
    pub(super) even_if_stale: bool,
    /// The marks of its parts derive from this, so a change makes them new to the provider.
    #[n(6)]
    pub(super) marked_at: Time,
    /// Of the latest question to intake.
    #[n(7)]
    pub try_id: u64,
    #[n(8)]
    pub(super) step: Step,
    #[n(9)]
    pub(super) part: PartState,
    /// The end of a pause that its own consumer has begun since, as a bot does that says a person will take over.
    #[n(10)]
    pub own_pause: Option<Time>,
}

/// What the first of a reply's remaining parts waits for. Its turn's `due_at` says until when.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub(super) enum Step {
    /// Its next try, or its turn's place in its thread.
    #[n(0)]
    Resting,
    /// Intake's word that it is ready.
    #[n(1)]
    Asking,
    /// The result of the try that has begun.
    #[n(2)]
    Writing,
    /// A report or a person, since no further try is safe.
    #[n(3)]
    Stopped,
}

/// What has become of the tries at one part.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(super) struct PartState {
    /// The try that has begun and has no result yet.
    #[n(0)]
    pub open_try: Option<u64>,
    /// When the first try began that may have been sent.
    #[n(1)]
    pub may_be_sent_since: Option<Time>,
    /// A try other than the open one may have been sent, so no refusal ends the doubt.
    #[cbor(n(2), skip_if = "is_default")]
    pub has_unknown_try: bool,
    /// When it goes to a person if it is still in doubt.
    #[n(3)]
    pub review_at: Option<Time>,
    #[cbor(n(4), skip_if = "is_default")]
    pub uses_fallback: bool,
    /// These two are the keys of the evidence that can settle it.
    #[n(5)]
    pub mark_key: Option<i64>,
    #[n(6)]
    pub echo_key: Option<i64>,
    /// The provider's id for it, or why it was not delivered, as a receipt or an echo has shown.
    #[n(7)]
    pub found: Option<Result<String, String>>,
    #[cbor(n(8), skip_if = "is_default")]
    pub failures: u16,
    #[n(9)]
    pub failing_since: Option<Time>,
    /// It has been tried again while in doubt, as the provider allows.
    #[cbor(n(10), skip_if = "is_default")]
    pub is_repeated: bool,
}

impl Reply {
    /// How long intake may take to get ready. With files it may have to fetch and to upload them.
    pub(crate) fn time_to_ask(&self) -> Duration {
        Duration::from_secs(if self.has_files { 120 } else { 30 })
    }

    /// Whether the customer may have any of it.
    pub(super) fn may_have_gone_out(&self) -> bool {
        self.sent_parts > 0 || self.part.may_be_sent_since.is_some()
    }

    pub(super) fn mark(&self, lease: LeaseNumber) -> u64 {
        let parts: [&[u8]; 3] =
            [&lease.0.to_be_bytes(), &self.marked_at.0.to_be_bytes(), &self.sent_parts.to_be_bytes()];
        u64::from_be_bytes(digest(&parts))
    }

    /// The keys by which a receipt with its mark, and an echo without, lead to it.
    pub(crate) fn evidence_keys(&self) -> [Option<i64>; 2] {
        [self.part.mark_key, self.part.echo_key]
    }

    /// All of its latest question but what names its turn.
    pub(crate) fn question(&self, lease: LeaseNumber) -> PartQuestion {
        let draft = self.draft.as_ref().and_then(|draft| pb::Reply::decode(&draft[..]).ok());
        let part = || self.parts.first().map(|part| part_question::Content::Part(part.to_vec()));
        PartQuestion {
            try_id: self.try_id,
            content: draft.map(part_question::Content::Draft).or_else(part),
            mark: self.mark(lease),
            marked_at: self.marked_at.0,
            needs_relay: !self.may_have_gone_out(),
            uses_fallback: self.part.uses_fallback,
            in_doubt_since: self.part.may_be_sent_since.map(|time| time.0),
            found_id: self.part.found.clone().and_then(Result::ok),
            time_limit: self.time_to_ask().as_micros() as i64,
            ..PartQuestion::default()
        }
    }
}
