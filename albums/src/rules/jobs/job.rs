//! One consumer's job for one decision, and every way in which it can change.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    identity::{ConversationKey, DecisionId, MessageId, ReviewId, Scope},
    names::ConsumerName,
    position::Position,
    record::is_default,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

use super::{
    consumer::{ConsumerPolicy, OnLeaseExpiry},
    lease::{LeaseNumber, Retry, WorkerAction},
    rejection::Rejection,
};
use crate::rules::{
    messages::MessageSummary,
    review::{Cause, Review},
    size::INLINE_BYTES,
};

/// The numbers are stored in a column, where those up to `Leased` count as unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, strum::VariantArray)]
#[cbor(index_only)]
pub(crate) enum JobState {
    /// It waits for something earlier in its conversation, and is offered again when that ends.
    #[n(0)]
    Blocked = 0,
    /// It waits until `due_at`.
    #[n(1)]
    Delayed = 1,
    /// The next claim looks at it.
    #[n(2)]
    Ready = 2,
    /// A worker has it until `due_at`.
    #[n(3)]
    Leased = 3,
    #[n(4)]
    Completed = 4,
    /// It has used up its attempts, or its worker gave up.
    #[n(5)]
    Dead = 5,
    #[n(6)]
    InReview = 6,
    #[n(7)]
    Dismissed = 7,
}

impl JobState {
    pub(crate) fn is_waiting(self) -> bool {
        matches!(self, Self::Blocked | Self::Delayed | Self::Ready)
    }

    /// Whether it is still on its way to a worker, or with one.
    pub(crate) fn is_unfinished(self) -> bool {
        self.is_waiting() || self == Self::Leased
    }

    /// Whether it is over, with nothing left for a person to look at.
    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Self::Completed | Self::Dismissed)
    }
}

impl From<JobState> for pb::JobState {
    fn from(state: JobState) -> Self {
        match state {
            JobState::Blocked | JobState::Delayed | JobState::Ready => Self::Waiting,
            JobState::Leased => Self::Leased,
            JobState::Completed => Self::Completed,
            JobState::Dead => Self::Dead,
            JobState::InReview => Self::InReview,
            JobState::Dismissed => Self::Dismissed,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Job {
    #[n(0)]
    pub decision: DecisionId,
    #[n(1)]
    pub consumer: ConsumerName,
    #[n(2)]
    pub conversation: ConversationKey,
    #[n(3)]
    pub scope: Scope,
    /// The arrival of its earliest live message.
    #[n(4)]
    pub arrival: Position,
    /// Roughly the bytes that it takes in a response.
    #[n(5)]
    pub size: usize,
    #[cbor(n(6), skip_if = "is_default")]
    pub trace: Trace,
    #[n(7)]
    pub created_at: Time,
    #[n(8)]
    pub updated_at: Time,

    #[n(9)]
    pub state: JobState,
    /// When its lease or delay ends.
    #[n(10)]
    pub due_at: Option<Time>,
    /// The end of its wait for files or for a retry.
    #[n(11)]
    pub not_before: Time,
    /// The messages whose pending files it waits for.
    #[cbor(n(12), skip_if = "is_default")]
    pub awaited: Vec<MessageId>,
    /// How many leases it has had in all.
    #[n(13)]
    pub attempts: i32,
    /// How many leases it has had since it was last requeued, which is what `max_attempts` limits.
    #[n(14)]
    pub attempts_since_requeue: u16,
    /// Its latest lease. This stays after the lease ends, because the worker may still report.
    #[n(15)]
    pub lease: Option<LeaseNumber>,
    /// The other jobs of the turn that begins with it.
    ///
    /// A turn that is retried has the same jobs, because workers use its first decision's id to recognise a repeat.
    #[cbor(n(16), skip_if = "is_default")]
    pub rest_of_turn: Vec<DecisionId>,
    #[cbor(n(17), skip_if = "is_default")]
    pub last_error: String,
    /// Its decision has been erased. It stays, without content, because a lease and a turn are known by its id.
    #[cbor(n(18), skip_if = "is_default")]
    pub erased: bool,
}

/// What every consumer's job for one decision is made from.
pub(crate) struct JobTemplate<'a> {
    pub decision: DecisionId,
    pub conversation: ConversationKey,
    pub scope: &'a Scope,
    pub arrival: Position,
    pub messages: &'a [&'a MessageSummary],
    pub trace: Trace,
}

impl Job {
    /// A job that is ready, or that waits up to the consumer's `media_wait` for pending files.
    pub(crate) fn new(work: &JobTemplate<'_>, consumer: &ConsumerName, policy: &ConsumerPolicy, now: Time) -> Self {
        let content_size: usize = work.messages.iter().map(|message| message.size).sum();
        let pending = work.messages.iter().filter(|message| message.has_pending_files);
        let awaited: Vec<_> = pending.map(|message| message.id).collect();
        let mut job = Self {
            decision: work.decision,
            consumer: consumer.clone(),
            conversation: work.conversation,
            scope: work.scope.clone(),
            arrival: work.arrival,
            size: content_size.min(INLINE_BYTES) + 40 * work.messages.len() + 512,
            trace: work.trace.clone(),
            created_at: now,
            updated_at: now,
            state: JobState::Ready,
            due_at: None,
            not_before: if awaited.is_empty() { now } else { now + policy.media_wait },
            awaited,
            attempts: 0,
            attempts_since_requeue: 0,
            lease: None,
            rest_of_turn: Vec::new(),
            last_error: String::new(),
            erased: false,
        };
        job.offer(now);
        job
    }

    pub(super) fn set_state(&mut self, state: JobState, due_at: Option<Time>, now: Time) {
        self.state = state;
        self.due_at = due_at;
        self.updated_at = now;
        if !state.is_waiting() || self.not_before <= now {
            self.awaited.clear();
        }
    }

    /// Makes it ready, or has it wait until it can be.
    pub(super) fn offer(&mut self, now: Time) {
        if self.not_before > now {
            self.set_state(JobState::Delayed, Some(self.not_before), now);
        } else {
            self.set_state(JobState::Ready, None, now);
        }
    }

    /// Stops waiting for the files of these messages.
    pub(super) fn files_settled(&mut self, settled: &BTreeSet<MessageId>, now: Time) {
        self.awaited.retain(|message| !settled.contains(message));
        if self.awaited.is_empty() {
            self.not_before = now;
            self.offer(now);
        }
    }

    pub(super) fn start_lease(&mut self, number: LeaseNumber, until: Time, now: Time) {
        self.attempts += 1;
        self.attempts_since_requeue = self.attempts_since_requeue.saturating_add(1);
        self.lease = Some(number);
        self.set_state(JobState::Leased, Some(until), now);
    }

    /// Moves on from a lease or a delay that has ended, and returns any review that this opens.
    pub(super) fn come_due(&mut self, policy: &ConsumerPolicy, now: Time) -> Option<Review> {
        if self.state != JobState::Leased {
            self.offer(now);
            return None;
        }
        self.last_error = "the lease ran out".into();
        match policy.on_lease_expiry {
            OnLeaseExpiry::Review => self.hold_for_review(Cause::WorkerVanished, now),
            OnLeaseExpiry::Retry => {
                self.retry_or_die(Some(Duration::ZERO), policy, now);
                None
            }
        }
    }

    /// Applies what the holder of its latest lease does.
    ///
    /// A completion counts even after the lease has run out, because the work has been done and must not be repeated.
    pub(super) fn apply(
        &mut self,
        action: &WorkerAction,
        back_off: Duration,
        policy: &ConsumerPolicy,
        now: Time,
    ) -> Result<(), Rejection> {
        match (action, self.state) {
            (WorkerAction::Complete, JobState::Completed) => {}
            (WorkerAction::Complete, _) => self.set_state(JobState::Completed, None, now),
            (_, JobState::Completed) => return Err(Rejection::conflict("the job is completed")),
            (WorkerAction::Extend(length), JobState::Leased) => self.due_at = Some(now + *length),
            (WorkerAction::Extend(_), _) => return Err(Rejection::conflict("the lease has ended")),
            (WorkerAction::Fail { cause, retry }, state)
                if state == JobState::Leased || (state.is_waiting() && *retry == Retry::Never) =>
            {
                // A worker's error may quote the message, so an erased job keeps none.
                if !self.erased {
                    self.last_error.clone_from(cause);
                }
                let delay = match *retry {
                    Retry::Never => None,
                    Retry::After(delay) => Some(delay),
                    Retry::BackOff(least) => Some(back_off.max(least)),
                };
                self.retry_or_die(delay, policy, now);
            }
            (WorkerAction::Fail { .. }, _) => {}
        }
        Ok(())
    }

    fn retry_or_die(&mut self, delay: Option<Duration>, policy: &ConsumerPolicy, now: Time) {
        match delay {
            Some(delay) if self.attempts_since_requeue < policy.max_attempts.get() => {
                self.not_before = now + delay;
                self.offer(now);
            }
            _ => self.set_state(JobState::Dead, None, now),
        }
    }

    /// Gives a finished job a fresh set of attempts, outside any turn that it was in.
    pub(super) fn requeue(&mut self, now: Time) {
        // A repeat of its last worker's report must not undo this. Only a worker that vanished has yet to report.
        if self.state != JobState::InReview {
            self.lease = None;
        }
        self.attempts_since_requeue = 0;
        self.not_before = now;
        self.rest_of_turn.clear();
        self.offer(now);
    }

    /// Takes it out of the queue, and returns the review that can release it. An erased job has nothing to review.
    pub(crate) fn hold_for_review(
        &mut self,
        cause: fn(DecisionId, ConsumerName) -> Cause,
        now: Time,
    ) -> Option<Review> {
        self.set_state(JobState::InReview, None, now);
        let cause = cause(self.decision, self.consumer.clone());
        (!self.erased).then(|| Review::open(self.review_id(), cause, &self.scope, now))
    }

    /// The id of the review that holds it, while one does.
    pub(super) fn review_id(&self) -> ReviewId {
        ReviewId::new(&self.decision.0, &format!("job {} {}", self.attempts, self.consumer))
    }

    /// What remains once its decision is erased. That is nothing, unless a worker may still report on its lease.
    pub(super) fn erase(self) -> Option<Self> {
        let may_be_reported = self.lease.is_some() && !self.state.is_closed();
        may_be_reported.then(|| Self { scope: Scope::default(), last_error: String::new(), erased: true, ..self })
    }

    /// The job as an operator sees it.
    pub(crate) fn to_status(&self, decision: Option<pb::Decision>) -> pb::JobStatus {
        pb::JobStatus {
            consumer: self.consumer.to_string(),
            decision,
            scope: Some(self.scope.clone().into()),
            state: pb::JobState::from(self.state).into(),
            attempts: self.attempts,
            last_error: self.last_error.clone(),
            updated_at: Some(self.updated_at.into()),
            due_at: self.due_at.map(Into::into),
        }
    }
}
