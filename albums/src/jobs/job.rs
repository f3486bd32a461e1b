//! One consumer's job for one decision, and every way in which it can change. Nothing here does I/O.

use std::{collections::BTreeSet, fmt, str::FromStr, time::Duration};

use albumd_platform::{
    identity::{ConversationKey, DecisionId, MalformedId, MessageId, ReviewId, Scope},
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1 as pb;
use serde::{Deserialize, Serialize};

use crate::{
    Consumer, OnLeaseExpiry,
    review::{Cause, Review},
    store::messages::Brief,
    view,
};

/// The numbers are stored, and those up to `Leased` are the unfinished ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
pub(crate) enum State {
    /// Behind something else in its conversation, whose end will wake it.
    Blocked = 0,
    /// Until `due_at`.
    Delayed = 1,
    /// The next claim looks at it.
    Ready = 2,
    Leased = 3,
    Completed = 4,
    Dead = 5,
    InReview = 6,
    Dismissed = 7,
}

impl From<State> for pb::JobState {
    fn from(state: State) -> Self {
        match state {
            State::Blocked | State::Delayed | State::Ready => Self::Waiting,
            State::Leased => Self::Leased,
            State::Completed => Self::Completed,
            State::Dead => Self::Dead,
            State::InReview => Self::InReview,
            State::Dismissed => Self::Dismissed,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub decision: DecisionId,
    pub consumer: String,
    pub conversation: ConversationKey,
    pub scope: Scope,
    /// Of its earliest live message.
    pub arrival: i64,
    /// Roughly the bytes that it takes in a response.
    pub size: usize,
    pub trace: Trace,
    pub created_at: Time,
    pub updated_at: Time,

    pub state: State,
    /// When its lease or delay ends.
    pub due_at: Option<Time>,
    /// The end of its wait for files or for a retry.
    pub not_before: Time,
    /// Its messages whose files are pending.
    pub awaited: Vec<MessageId>,
    /// Leases in all, and leases since it was last requeued.
    pub attempts: i32,
    tries: u16,
    /// The latest lease's number, which stays after the lease ends.
    pub lease: Option<u64>,
    /// The other jobs of the turn that it leads. Once sent, a turn stays the same, so that its id keeps its meaning.
    pub rest_of_turn: Vec<DecisionId>,
    pub last_error: String,
    /// Its decision has been erased. It stays, without content, because a lease and a turn are known by its id.
    #[serde(default)]
    pub erased: bool,
}

/// Names one lease of one job, or of the turn that the job leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LeaseId {
    pub decision: DecisionId,
    pub number: u64,
}

impl fmt::Display for LeaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.decision, self.number)
    }
}

impl FromStr for LeaseId {
    type Err = MalformedId;

    fn from_str(text: &str) -> Result<Self, MalformedId> {
        let (decision, number) = text.trim().split_once('-').ok_or(MalformedId)?;
        Ok(Self { decision: decision.parse()?, number: u64::from_str_radix(number, 16).map_err(|_| MalformedId)? })
    }
}

/// What a worker does with its lease.
#[derive(Clone, Debug)]
pub(crate) enum Report {
    Complete,
    Extend(Duration),
    Fail { cause: String, retry: Retry },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Retry {
    Never,
    After(Duration),
    /// After the usual back-off, and no sooner than this.
    BackOff(Duration),
}

impl Job {
    pub(crate) fn new(
        decision: DecisionId,
        consumer: &str,
        place: (ConversationKey, &Scope),
        arrival: i64,
        now: Time,
    ) -> Self {
        Self {
            decision,
            consumer: consumer.into(),
            conversation: place.0,
            scope: place.1.clone(),
            arrival,
            size: 0,
            trace: Trace::default(),
            created_at: now,
            updated_at: now,
            state: State::Ready,
            due_at: None,
            not_before: now,
            awaited: Vec::new(),
            attempts: 0,
            tries: 0,
            lease: None,
            rest_of_turn: Vec::new(),
            last_error: String::new(),
            erased: false,
        }
    }

    /// Tells a new job about its messages. It waits for their pending files, for `media_wait` at most.
    pub(crate) fn carry(&mut self, messages: &[&Brief], media_wait: Duration) {
        let content: i64 = messages.iter().map(|brief| brief.size).sum();
        self.size = (content as usize).min(view::MOST_BYTES) + 40 * messages.len() + 512;
        self.awaited = messages.iter().filter(|brief| brief.has_pending_files()).map(|brief| brief.id).collect();
        if !self.awaited.is_empty() {
            self.not_before = self.created_at + media_wait;
            self.offer(self.created_at);
        }
    }

    /// Takes note of messages whose files are no longer pending.
    pub(crate) fn files_settled(&mut self, settled: &BTreeSet<MessageId>, now: Time) {
        self.awaited.retain(|id| !settled.contains(id));
        if self.awaited.is_empty() {
            self.not_before = now;
            self.offer(now);
        }
    }

    /// What remains once its decision is erased: nothing, unless a worker may still report on its lease.
    pub(super) fn erase(self) -> Option<Self> {
        let may_be_reported = self.lease.is_some() && !matches!(self.state, State::Completed | State::Dismissed);
        may_be_reported.then(|| Self { scope: Scope::default(), last_error: String::new(), erased: true, ..self })
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.state <= State::Ready
    }

    pub(super) fn set(&mut self, state: State, due_at: Option<Time>, now: Time) {
        (self.state, self.due_at, self.updated_at) = (state, due_at, now);
        if !self.is_waiting() || self.not_before <= now {
            self.awaited.clear();
        }
    }

    /// Makes it ready, or has it wait until it can be.
    pub(super) fn offer(&mut self, now: Time) {
        match self.not_before > now {
            true => self.set(State::Delayed, Some(self.not_before), now),
            false => self.set(State::Ready, None, now),
        }
    }

    pub(super) fn lend(&mut self, lease: u64, until: Time, now: Time) {
        (self.attempts, self.tries, self.lease) = (self.attempts + 1, self.tries.saturating_add(1), Some(lease));
        self.set(State::Leased, Some(until), now);
    }

    /// Its lease or its delay has ended.
    pub(super) fn come_due(&mut self, consumer: &Consumer, now: Time) -> Option<Review> {
        if self.state != State::Leased {
            self.offer(now);
            return None;
        }
        self.last_error = "the lease ran out".into();
        if consumer.on_lease_expiry == OnLeaseExpiry::Review {
            return Some(self.hold_for_review(Cause::WorkerVanished, now)).filter(|_| !self.erased);
        }
        self.retry(consumer, Some(Duration::ZERO), now);
        None
    }

    /// Applies what the holder of its latest lease says. An error says why that is no longer possible.
    ///
    /// Work that was done is done, so a completion counts even after the lease has run out.
    pub(super) fn report(
        &mut self,
        report: &Report,
        back_off: Duration,
        consumer: &Consumer,
        now: Time,
    ) -> Result<(), &'static str> {
        match (report, self.state) {
            (Report::Complete, State::Completed) => {}
            (Report::Complete, _) => self.set(State::Completed, None, now),
            (_, State::Completed) => return Err("the job is completed"),
            (Report::Extend(length), State::Leased) => self.due_at = Some(now + *length),
            (Report::Extend(_), _) => return Err("the lease has ended"),
            (Report::Fail { cause, retry }, state)
                if state == State::Leased || (self.is_waiting() && *retry == Retry::Never) =>
            {
                // A worker's error may quote the message.
                if !self.erased {
                    self.last_error.clone_from(cause);
                }
                let delay = match *retry {
                    Retry::Never => None,
                    Retry::After(delay) => Some(delay),
                    Retry::BackOff(least) => Some(back_off.max(least)),
                };
                self.retry(consumer, delay, now);
            }
            (Report::Fail { .. }, _) => {}
        }
        Ok(())
    }

    fn retry(&mut self, consumer: &Consumer, delay: Option<Duration>, now: Time) {
        match delay.filter(|_| self.tries < consumer.max_attempts.get()) {
            Some(delay) => {
                self.not_before = now + delay;
                self.offer(now);
            }
            None => self.set(State::Dead, None, now),
        }
    }

    pub(super) fn tries(&self) -> i64 {
        self.tries.into()
    }

    /// Gives a finished job a fresh set of attempts, on its own.
    pub(super) fn requeue(&mut self, now: Time) {
        // A repeat of its last worker's report must not undo this. Only a worker that vanished has yet to report.
        self.lease.take_if(|_| self.state != State::InReview);
        (self.tries, self.not_before) = (0, now);
        self.rest_of_turn.clear();
        self.offer(now);
    }

    pub(crate) fn hold_for_review(&mut self, cause: fn(DecisionId, String) -> Cause, now: Time) -> Review {
        self.set(State::InReview, None, now);
        Review::of_job(self, cause, now)
    }

    /// The id of the review that holds it, while one does.
    pub(crate) fn review_id(&self) -> ReviewId {
        ReviewId::new(&self.decision.0, &format!("job {} {}", self.attempts, self.consumer))
    }

    pub(crate) fn status(self, decision: Option<pb::Decision>) -> pb::JobStatus {
        pb::JobStatus {
            consumer: self.consumer,
            decision,
            scope: Some(self.scope.into()),
            state: pb::JobState::from(self.state).into(),
            attempts: self.attempts,
            last_error: self.last_error,
            updated_at: Some(self.updated_at.into()),
            due_at: self.due_at.map(Into::into),
        }
    }
}
