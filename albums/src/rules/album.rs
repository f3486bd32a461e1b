//! An album, and the table by which its undecided children are decided.

use std::collections::BTreeSet;

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId, Scope},
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1::{AlbumState, DecisionKind, DecisionReason, Flag};
use serde::{Deserialize, Serialize};

use super::{Live, Member, Policy, tally::Tally};

const MOST_IN_A_DECISION: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Album {
    pub id: AlbumId,
    pub scope: Scope,
    pub provider_id: String,
    /// Of its first child.
    pub sender_id: String,
    pub arrival: i64,
    /// The position of its latest feed entry.
    pub version: i64,
    pub tally: Tally,

    /// Undecided children with a live original. While there are any, the album waits.
    waiting: Vec<Live>,
    /// Undecided children without one. They start no wait, and go along with the next decision.
    dormant: BTreeSet<MessageId>,
    /// Its first decision is behind it, even if the record of that is gone.
    pub handled: bool,
    pub decisions: i64,
    pub first_decision: Option<DecisionId>,

    /// The source, trace and time of the newest live original.
    pub source: String,
    pub trace: Trace,
    pub heard_at: Option<Time>,
    pub decided_at: Option<Time>,
    /// It has been put in the review queue for a flag.
    pub reviewed: bool,
    /// It was waiting in a restored database, so its children may have been answered since.
    pub restored: bool,
}

/// A decision, before it has its display order and its time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub id: DecisionId,
    pub kind: DecisionKind,
    pub reason: DecisionReason,
    pub flags: Vec<Flag>,
    pub messages: Vec<MessageId>,
    pub inbound: bool,
    /// Of its earliest live message.
    pub arrival: i64,
    /// How many decisions its album had before.
    pub ordinal: i64,
    pub restored: bool,
}

impl Verdict {
    /// A message in no album has nothing to wait for.
    pub(crate) fn standalone(live: Live) -> Self {
        Self {
            id: live.id.decision(),
            kind: DecisionKind::Standalone,
            reason: DecisionReason::NoAlbum,
            flags: Vec::new(),
            messages: vec![live.id],
            inbound: live.inbound,
            arrival: live.arrival,
            ordinal: 0,
            restored: false,
        }
    }
}

/// What an album with undecided live children is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wait {
    /// `None` is at once.
    pub deadline: Option<Time>,
    pub reason: DecisionReason,
    pub kind: DecisionKind,
    pub first: Live,
    pub inbound: bool,
}

impl Album {
    pub(crate) fn new(id: AlbumId, scope: Scope, provider_id: String, sender_id: String, arrival: i64) -> Self {
        Self {
            id,
            scope,
            provider_id,
            sender_id,
            arrival,
            version: 0,
            tally: Tally::default(),
            waiting: Vec::new(),
            dormant: BTreeSet::new(),
            handled: false,
            decisions: 0,
            first_decision: None,
            source: String::new(),
            trace: Trace::default(),
            heard_at: None,
            decided_at: None,
            reviewed: false,
            restored: false,
        }
    }

    /// Adds a child. It is `decided` if it had a decision as a standalone message.
    pub(crate) fn join(&mut self, member: &Member, decided: bool) {
        self.tally.add(member);
        if !decided {
            self.dormant.insert(member.id);
            self.wake(member);
        }
    }

    /// Replaces a child with its next revision. That restarts nothing, unless it brings the live original.
    pub(crate) fn revise(&mut self, before: &Member, after: &Member) {
        self.tally.remove(before);
        self.tally.add(after);
        self.wake(after);
    }

    /// Removes an erased child.
    pub(crate) fn leave(&mut self, member: &Member) {
        self.tally.remove(member);
        self.forget(member.id);
    }

    /// Counts a child as decided, by a decision whose record is lost.
    pub(crate) fn mark_handled(&mut self, id: MessageId) {
        self.forget(id);
        self.handled = true;
    }

    fn wake(&mut self, member: &Member) {
        self.waiting.extend(member.live.filter(|_| self.dormant.remove(&member.id)));
    }

    fn forget(&mut self, id: MessageId) {
        self.waiting.retain(|live| live.id != id);
        self.dormant.remove(&id);
    }

    pub(crate) fn state(&self) -> AlbumState {
        if self.tally.has_expected_count() {
            AlbumState::ExpectedCountReached
        } else if !self.waiting.is_empty() && !self.handled {
            AlbumState::Collecting
        } else {
            AlbumState::Provisional
        }
    }

    /// The arrival of the newest child that waits.
    pub(crate) fn newest_waiting(&self) -> Option<i64> {
        self.waiting.iter().map(|live| live.arrival).max()
    }

    /// The decision table.
    pub(crate) fn wait(&self, policy: &Policy) -> Option<Wait> {
        let first = *self.waiting.iter().min_by_key(|live| live.arrival)?;
        let newest = self.waiting.iter().map(|live| live.time).max()?;
        let silence = match self.tally.agreed_total() {
            Some(total) if self.tally.messages < total => (newest + policy.missing_wait, DecisionReason::MissingWait),
            _ => (newest + policy.quiet_period, DecisionReason::QuietPeriod),
        };
        let (deadline, reason) = if self.tally.has_expected_count() {
            (None, DecisionReason::ExpectedCount)
        } else if self.waiting.len() + self.dormant.len() >= MOST_IN_A_DECISION {
            (None, DecisionReason::MaxWait)
        } else if first.time + policy.max_wait < silence.0 {
            (Some(first.time + policy.max_wait), DecisionReason::MaxWait)
        } else {
            (Some(silence.0), silence.1)
        };
        let kind = if self.handled { policy.late_items.into() } else { DecisionKind::Initial };
        Some(Wait { deadline, reason, kind, first, inbound: self.waiting.iter().any(|live| live.inbound) })
    }

    /// Decides the undecided children, if their wait needs no timer or `is_over` says that it has run out.
    pub(crate) fn decide(&mut self, policy: &Policy, is_over: impl FnOnce(Time, Time) -> bool) -> Option<Verdict> {
        let wait = self.wait(policy)?;
        if wait.deadline.is_some_and(|deadline| !is_over(wait.first.time, deadline)) {
            return None;
        }
        let live = self.waiting.drain(..).map(|live| live.id);
        let messages = live.chain(std::iter::from_fn(|| self.dormant.pop_first())).take(MOST_IN_A_DECISION).collect();
        let verdict = Verdict {
            id: wait.first.id.decision(),
            kind: wait.kind,
            reason: wait.reason,
            flags: self.tally.flags(),
            messages,
            inbound: wait.inbound,
            arrival: wait.first.arrival,
            ordinal: self.decisions,
            restored: std::mem::take(&mut self.restored),
        };
        self.handled = true;
        self.decisions += 1;
        self.first_decision.get_or_insert(verdict.id);
        Some(verdict)
    }
}
