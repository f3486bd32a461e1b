//! One decision's part in a turn.

use std::time::Duration;

use albumd_platform::{
    identity::{DecisionId, MessageId, Scope, ThreadKey},
    names::{SourceName, WorkspaceName},
    position::Position,
    record::is_default,
    telemetry::Trace,
    time::Time,
};
use minicbor::{Decode, Encode};

use super::consumer::ConsumerPolicy;
use crate::rules::{
    messages::{Lack, MessageSummary, TimeOrder},
    size::INLINE_BYTES,
};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Job {
    #[n(0)]
    pub decision: DecisionId,
    /// The arrival of its earliest live message.
    #[n(1)]
    pub arrival: Position,
    /// When its earliest message was written.
    #[n(2)]
    pub written_at: Time,
    #[n(3)]
    pub created_at: Time,
    /// Roughly the bytes that it takes in a response.
    #[n(4)]
    pub size: usize,
    #[cbor(n(5), skip_if = "is_default")]
    pub trace: Trace,
    #[cbor(n(6), skip_if = "is_default")]
    pub content: Content,
    /// The messages whose pending files or missing content it waits for.
    #[cbor(n(7), skip_if = "is_default")]
    pub awaited: Vec<MessageId>,
    /// When that wait ends, or ended.
    #[n(8)]
    pub whole_at: Time,
    /// Content has come since its turn's latest lease, whose worker may yet complete the turn without that.
    #[cbor(n(9), skip_if = "is_default")]
    pub has_unseen_content: bool,
    /// The place of its latest message, which says whether staff wrote after it.
    #[n(10)]
    pub last_written: TimeOrder,
    /// It is a choice that has yet to go out, so its turn waits for nothing after it.
    #[cbor(n(11), skip_if = "is_default")]
    pub ends_turn: bool,
    /// It was made as a standalone message came, or as an album reached its total, so no timer has run before it.
    #[cbor(n(12), skip_if = "is_default")]
    pub is_made_on_arrival: bool,
}

/// Whether a job has anything for a worker to answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub(crate) enum Content {
    #[default]
    #[n(0)]
    Present,
    /// Its sender has deleted every message of it.
    #[n(1)]
    Deleted,
    /// Its decision is gone, and no list shows it. It stays in its turn, which may be known by its id.
    #[n(2)]
    Erased,
}

/// What every consumer's job for one decision is made from.
pub(crate) struct JobTemplate<'a> {
    pub decision: DecisionId,
    pub workspace: &'a WorkspaceName,
    pub scope: &'a Scope,
    pub thread: ThreadKey,
    /// Absent if a person asks for the job, so that nothing is on its way from any source.
    pub source: Option<&'a SourceName>,
    pub arrival: Position,
    pub messages: &'a [&'a MessageSummary],
    pub is_choice: bool,
    pub is_made_on_arrival: bool,
    /// The longest that it waits for the content of a stand-in.
    pub content_wait: Duration,
    pub trace: Trace,
}

impl Job {
    pub(super) fn new(work: &JobTemplate<'_>, policy: &ConsumerPolicy, now: Time) -> Self {
        let content_size: usize = work.messages.iter().map(|message| message.size).sum();
        let places = work.messages.iter().map(|message| message.time_order());
        let mut job = Self {
            decision: work.decision,
            arrival: work.arrival,
            written_at: work.messages.iter().map(|message| message.written_at).min().unwrap_or(now),
            created_at: now,
            size: content_size.min(INLINE_BYTES) + 40 * work.messages.len() + 512,
            trace: work.trace.clone(),
            content: Content::Present,
            awaited: Vec::new(),
            whole_at: now,
            has_unseen_content: false,
            last_written: places.max().unwrap_or(TimeOrder { sort_time: now, arrival: work.arrival }),
            ends_turn: work.is_choice,
            is_made_on_arrival: work.is_made_on_arrival,
        };
        job.wait_until_whole(work, policy, now);
        job
    }

    /// Has it wait for the files and the content that its messages lack, for as long as the settings allow.
    pub(super) fn wait_until_whole(&mut self, work: &JobTemplate<'_>, policy: &ConsumerPolicy, now: Time) {
        let wait_for = |message: &MessageSummary| match message.lacks? {
            Lack::Files => Some(policy.media_wait),
            Lack::Content => Some(work.content_wait),
        };
        let (awaited, waits): (_, Vec<_>) =
            work.messages.iter().filter_map(|message| Some((message.id, wait_for(message)?))).unzip();
        self.awaited = awaited;
        self.whole_at = now + waits.into_iter().max().unwrap_or_default();
    }

    pub(super) fn stop_waiting(&mut self, now: Time) {
        self.awaited.clear();
        self.whole_at = self.whole_at.min(now);
    }

    pub(crate) fn is_erased(&self) -> bool {
        self.content == Content::Erased
    }
}
