//! An album, and the table by which its undecided children are decided.

use std::collections::BTreeSet;

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId, Scope},
    names::SourceName,
    position::Position,
    record::is_default,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1::{AlbumState, DecisionKind, DecisionReason};
use minicbor::{Decode, Encode};

use super::{child::Child, decision::DraftDecision, policy::Policy, tally::Tally};
use crate::rules::{
    messages::{DisplayOrder, LiveOriginal, Message, Receipt, TimeOrder},
    size::{INLINE_BYTES, INLINE_MESSAGES},
};

const MOST_IN_A_DECISION: usize = 1000;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Album {
    #[n(0)]
    pub id: AlbumId,
    #[n(1)]
    pub scope: Scope,
    #[n(2)]
    pub provider_id: String,
    /// The sender of its first child.
    #[n(3)]
    pub sender_id: String,
    /// The arrival of its first child.
    #[n(4)]
    pub arrival: Position,
    /// The position of its latest feed entry.
    #[n(5)]
    pub version: Position,
    #[n(6)]
    pub tally: Tally,

    /// Undecided children with a live original. While there are any, the album waits.
    #[cbor(n(7), skip_if = "is_default")]
    waiting: Vec<LiveOriginal>,
    /// Undecided children without one. They start no wait, and go along with the next decision.
    #[cbor(n(8), skip_if = "is_default")]
    without_original: BTreeSet<MessageId>,
    /// It has had its first decision, even if the record of that is gone.
    #[n(9)]
    pub was_decided: bool,
    #[n(10)]
    pub decision_count: i64,
    #[n(11)]
    pub first_decision: Option<DecisionId>,

    /// The source of its newest live original. Its timer runs on that source's watermark.
    #[n(12)]
    pub source: SourceName,
    /// The trace of its newest live original.
    #[cbor(n(13), skip_if = "is_default")]
    pub trace: Trace,
    /// The time of its newest live original.
    #[n(14)]
    pub heard_at: Option<Time>,
    #[n(15)]
    pub decided_at: Option<Time>,
    /// It has been put in the review queue for a flag.
    #[cbor(n(16), skip_if = "is_default")]
    pub was_reviewed: bool,
    /// Its waiting children may have been answered already, by a job that was lost with a database.
    #[cbor(n(17), skip_if = "is_default")]
    pub restored: bool,
    /// The thread of its first live original, in which all of its jobs are.
    #[cbor(n(18), skip_if = "is_default")]
    pub thread_id: String,
    /// When intake received its first child.
    #[cbor(n(19), default)]
    pub created_at: Time,
    /// The time of its latest feed entry.
    #[cbor(n(20), default)]
    pub updated_at: Time,
    /// Its conversation is a group or a channel.
    #[cbor(n(21), skip_if = "is_default")]
    pub is_in_group: bool,
}

/// An album with the time at which to look at it again, if it waits.
pub(crate) struct AlbumWithTimer {
    pub album: Album,
    pub deadline: Option<Time>,
}

/// An album with as many of its first children as fit in a response, in display order.
pub(crate) struct AlbumWithChildren {
    pub album: Album,
    pub children: Vec<Message>,
}

impl AlbumWithChildren {
    pub(crate) fn sorted(album: Album, mut children: Vec<Message>) -> Self {
        children.sort_by_cached_key(|child| DisplayOrder::of(&child.content));
        Self { album, children }
    }
}

/// What an album with undecided live children is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wait {
    /// When the wait ends, or `None` if the album is to be decided at once.
    pub deadline: Option<Time>,
    pub reason: DecisionReason,
    pub kind: DecisionKind,
    /// The earliest of the children that wait.
    pub first: LiveOriginal,
    pub inbound: bool,
}

impl Album {
    pub(crate) fn new(id: AlbumId, scope: Scope, provider_id: String, sender_id: String, first_child: Receipt) -> Self {
        Self {
            id,
            scope,
            provider_id,
            sender_id,
            arrival: first_child.arrival,
            created_at: first_child.time,
            updated_at: first_child.time,
            is_in_group: false,
            version: Position::default(),
            tally: Tally::default(),
            waiting: Vec::new(),
            without_original: BTreeSet::new(),
            was_decided: false,
            decision_count: 0,
            first_decision: None,
            source: SourceName::default(),
            trace: Trace::default(),
            heard_at: None,
            decided_at: None,
            was_reviewed: false,
            restored: false,
            thread_id: String::new(),
        }
    }

    /// Adds a child. One that `has_decision` from its time as a standalone message gets no second one.
    pub(crate) fn add(&mut self, child: &Child, has_decision: bool) {
        self.tally.add(child);
        if !has_decision {
            self.without_original.insert(child.id);
            self.start_waiting_if_live(child);
        }
    }

    /// Replaces a child with its next revision. That restarts no wait, unless it brings the live original.
    pub(crate) fn revise(&mut self, before: &Child, after: &Child) {
        self.tally.remove(before);
        self.tally.add(after);
        self.start_waiting_if_live(after);
    }

    /// Removes an erased child.
    pub(crate) fn remove(&mut self, child: &Child) {
        self.tally.remove(child);
        self.drop_from_undecided(child.id);
    }

    /// Counts a child as decided, by a decision whose record is lost.
    pub(crate) fn assume_decided(&mut self, child: MessageId) {
        self.drop_from_undecided(child);
        self.was_decided = true;
    }

    fn start_waiting_if_live(&mut self, child: &Child) {
        if let Some(live) = child.live
            && self.without_original.remove(&child.id)
        {
            self.waiting.push(live);
        }
    }

    fn drop_from_undecided(&mut self, child: MessageId) {
        self.waiting.retain(|live| live.id != child);
        self.without_original.remove(&child);
    }

    pub(crate) fn time_order(&self) -> TimeOrder {
        TimeOrder { sort_time: self.created_at, arrival: self.arrival }
    }

    pub(crate) fn state(&self) -> AlbumState {
        if self.tally.has_expected_count() {
            AlbumState::ExpectedCountReached
        } else if !self.waiting.is_empty() && !self.was_decided {
            AlbumState::Collecting
        } else {
            AlbumState::Provisional
        }
    }

    /// The arrival of the newest child that waits.
    pub(crate) fn newest_waiting(&self) -> Option<Position> {
        self.waiting.iter().map(|live| live.arrival).max()
    }

    /// The decision table: how long the undecided children wait, and why.
    pub(crate) fn wait(&self, policy: &Policy) -> Option<Wait> {
        let first = *self.waiting.iter().min_by_key(|live| live.arrival)?;
        let newest = self.waiting.iter().map(|live| live.time).max()?;
        let (silence_ends, silence_reason) = match self.tally.agreed_total() {
            Some(total) if self.tally.messages < total => (newest + policy.missing_wait, DecisionReason::MissingWait),
            _ => (newest + policy.quiet_period, DecisionReason::QuietPeriod),
        };
        let (deadline, reason) = if self.tally.has_expected_count() {
            (None, DecisionReason::ExpectedCount)
        } else if self.waiting.len() + self.without_original.len() >= MOST_IN_A_DECISION {
            (None, DecisionReason::MaxWait)
        } else if first.time + policy.max_wait < silence_ends {
            (Some(first.time + policy.max_wait), DecisionReason::MaxWait)
        } else {
            (Some(silence_ends), silence_reason)
        };
        let kind = if self.was_decided { policy.late_items.into() } else { DecisionKind::Initial };
        Some(Wait { deadline, reason, kind, first, inbound: self.waiting.iter().any(|live| live.inbound) })
    }

    /// Decides the undecided children, if their wait needs no timer or has run out.
    ///
    /// `has_run_out` is given the start of the wait and its deadline.
    pub(crate) fn decide(
        &mut self,
        policy: &Policy,
        has_run_out: impl FnOnce(Time, Time) -> bool,
    ) -> Option<DraftDecision> {
        let wait = self.wait(policy)?;
        if wait.deadline.is_some_and(|deadline| !has_run_out(wait.first.time, deadline)) {
            return None;
        }
        let live = self.waiting.drain(..).map(|live| live.id);
        let messages =
            live.chain(std::iter::from_fn(|| self.without_original.pop_first())).take(MOST_IN_A_DECISION).collect();
        let decision = DraftDecision {
            id: wait.first.id.decision(),
            album: Some(self.id),
            kind: wait.kind,
            reason: wait.reason,
            flags: self.tally.flags(),
            messages,
            inbound: wait.inbound,
            arrival: wait.first.arrival,
            ordinal: self.decision_count,
            restored: std::mem::take(&mut self.restored),
        };
        self.was_decided = true;
        self.decision_count += 1;
        self.first_decision.get_or_insert(decision.id);
        Some(decision)
    }

    /// Whether a response can hold all of its children.
    pub(crate) fn fits_inline(&self) -> bool {
        self.tally.messages <= INLINE_MESSAGES as i64 && self.tally.size <= INLINE_BYTES as i64
    }

    /// The most bytes that it takes in a response.
    pub(crate) fn response_size(&self) -> usize {
        let ids = [&self.provider_id, &self.scope.provider, &self.scope.account, &self.scope.conversation];
        (self.tally.size as usize).min(INLINE_BYTES) + ids.map(String::len).iter().sum::<usize>() + 256
    }
}
