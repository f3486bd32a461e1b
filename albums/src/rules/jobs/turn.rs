//! A turn is the jobs of one thread that go to one worker under one lease.
//!
//! Each job begins as a turn of its own. With a `turn_gap`, a thread's waiting turns become one at their first lease.
//! It stays one from then on: it is retried, held for review, released and requeued whole. More can join it only after
//! it has been taken back as stale.

use std::{mem::take, time::Duration};

use albumd_platform::{
    identity::{ConversationKey, DecisionId, ReviewId, Scope, ThreadKey},
    names::{ConsumerName, SourceName, WorkspaceName},
    position::Position,
    record::is_default,
    time::Time,
};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

use super::{
    consumer::ConsumerPolicy,
    job::{Content, Job, JobTemplate},
    lease::{Lease, LeaseId, LeaseNumber},
    reply::Reply,
    retries::Attempts,
    send::{SendAttempt, SendState},
    staleness::Staleness,
    state::TurnState,
};
use crate::rules::{
    messages::TimeOrder,
    review::{Cause, HoldCause, Review},
};

/// A turn's id, which is its first job's decision, and its consumer.
pub(crate) type TurnKey = (DecisionId, ConsumerName);

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Turn {
    #[n(0)]
    pub workspace: WorkspaceName,
    #[n(1)]
    pub consumer: ConsumerName,
    /// It is empty once all its jobs are erased.
    #[n(2)]
    pub scope: Scope,
    #[n(3)]
    pub conversation: ConversationKey,
    /// The messages of a conversation that are in none of its threads count as one thread.
    #[n(4)]
    pub thread: ThreadKey,
    /// Where its messages came from. See [`JobTemplate::source`].
    #[n(5)]
    pub source: Option<SourceName>,
    /// At least one, in the order in which their messages were written.
    #[n(6)]
    pub jobs: Vec<Job>,

    #[n(7)]
    pub state: TurnState,
    /// When its lease, its delay or the present step of its reply ends.
    #[n(8)]
    pub due_at: Option<Time>,
    #[n(9)]
    pub updated_at: Time,
    /// Since when it has needed nothing but a worker's success.
    #[n(10)]
    pub owed_since: Option<Time>,
    #[cbor(n(11), skip_if = "is_default")]
    pub attempts: Attempts,
    /// Its latest lease. This stays after the lease ends, because the worker may still report.
    #[n(12)]
    pub lease: Option<Lease>,
    /// The send that its latest lease began, if any.
    #[n(13)]
    pub send: Option<SendAttempt>,

    #[cbor(n(14), skip_if = "is_default")]
    pub last_error: String,
    /// What its worker sent, or why it sent nothing.
    #[cbor(n(15), skip_if = "is_default")]
    pub send_note: String,
    #[n(16)]
    pub operator_action: Option<OperatorAction>,
    /// How often it has gone out as a new piece of work: with newer messages, or for a person after it was done.
    #[cbor(n(17), skip_if = "is_default")]
    pub revision: u16,

    /// The customer has added, edited or deleted something since it first went out in this revision.
    #[cbor(n(18), skip_if = "is_default")]
    pub customer_wrote: bool,
    /// It has been taken back, and more can join it until its next lease.
    #[cbor(n(19), skip_if = "is_default")]
    pub is_reopened: bool,
    /// The decisions on photos that came for its albums after it went out. They get jobs only if it is reopened.
    #[cbor(n(20), skip_if = "is_default")]
    pub late_decisions: Vec<DecisionId>,
    /// That is why it is dismissed.
    #[cbor(n(21), skip_if = "is_default")]
    pub was_answered_by_staff: bool,
    /// The latest message from staff at the time that a person handed it to its consumer.
    #[n(22)]
    pub overruled_staff: Option<TimeOrder>,
    /// Its worker completed it with no send, and `send_note` says why.
    #[cbor(n(23), skip_if = "is_default")]
    pub was_skipped: bool,

    /// Its worker's reply, until that has been sent, dropped or dismissed.
    #[n(24)]
    pub reply: Option<Box<Reply>>,
    /// How often a reply has put it in review, which can happen several times under one lease.
    #[cbor(n(25), skip_if = "is_default")]
    pub reply_reviews: u16,
    /// Why it was last taken back to go out again.
    #[n(26)]
    pub reopened_as: Option<Staleness>,
}

/// The record of what a person did to a turn.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct OperatorAction {
    /// The number of a `pb::JobAction`.
    #[n(0)]
    pub(super) action: i32,
    #[n(1)]
    pub(super) note: String,
    #[n(2)]
    pub(super) at: Time,
}

impl OperatorAction {
    pub(crate) fn new(action: pb::JobAction, note: &str, at: Time) -> Self {
        Self { action: action.into(), note: note.into(), at }
    }
}

/// What a turn is.
impl Turn {
    pub(crate) fn id(&self) -> DecisionId {
        self.jobs[0].decision
    }

    pub(crate) fn key(&self) -> TurnKey {
        (self.id(), self.consumer.clone())
    }

    pub(crate) fn lease_id(&self) -> Option<LeaseId> {
        Some(LeaseId { decision: self.id(), number: self.lease?.number })
    }

    /// Its job for a decision, unless that has been erased.
    pub(crate) fn job(&self, decision: DecisionId) -> Option<&Job> {
        self.listed_jobs().find(|job| job.decision == decision)
    }

    /// Those that have not been erased.
    pub(crate) fn listed_jobs(&self) -> impl Iterator<Item = &Job> {
        self.jobs.iter().filter(|job| !job.is_erased())
    }

    /// The arrival of its earliest live message.
    pub(crate) fn arrival(&self) -> Position {
        self.jobs.iter().map(|job| job.arrival).fold(Position::MAX, Position::min)
    }

    pub(crate) fn created_at(&self) -> Time {
        self.jobs.iter().map(|job| job.created_at).fold(self.jobs[0].created_at, Time::min)
    }

    /// Roughly the bytes that it takes in a response.
    pub(crate) fn size(&self) -> usize {
        self.jobs.iter().map(|job| job.size).sum()
    }

    /// The end of its waits for files, for content and for a retry.
    pub(super) fn not_before(&self) -> Time {
        self.jobs.iter().map(|job| job.whole_at).fold(self.attempts.retry_at, Time::max)
    }

    pub(crate) fn awaits_files(&self) -> bool {
        self.jobs.iter().any(|job| !job.awaited.is_empty())
    }

    /// Whether more can still join it.
    pub(crate) fn is_open(&self) -> bool {
        self.state.is_waiting() && (self.attempts.total == 0 || self.is_reopened)
    }

    /// Whether a worker would get anything to answer.
    pub(crate) fn has_content(&self) -> bool {
        self.jobs.iter().any(|job| job.content == Content::Present)
    }

    /// A worker's words may quote any of the turn's messages, so none are kept after an erasure.
    pub(super) fn may_keep_notes(&self) -> bool {
        !self.jobs.iter().any(Job::is_erased)
    }

    pub(super) fn send_state(&self) -> Option<SendState> {
        self.send.map(|send| send.state)
    }

    /// A person dismisses an unconfirmed send when they have seen that the customer has the reply.
    pub(super) fn may_have_been_done(&self) -> bool {
        let is_dismissed_by_a_person = self.state == TurnState::Dismissed && !self.was_answered_by_staff;
        self.state == TurnState::Completed
            || self.reply.as_ref().is_some_and(|reply| reply.may_have_gone_out())
            || (is_dismissed_by_a_person && self.send_state() == Some(SendState::Overruled))
    }

    /// The id of the review that holds it, while one does.
    pub(crate) fn review_id(&self) -> ReviewId {
        let name = format!("job {} {}", self.attempts.total, self.consumer);
        ReviewId::new(
            &self.id().0,
            &if self.reply_reviews == 0 { name } else { format!("{name} {}", self.reply_reviews) },
        )
    }

    /// The review that holds it. A turn whose decisions have all been erased has nothing to review.
    pub(super) fn review(&self, cause: HoldCause, now: Time) -> Option<Review> {
        Some(Review {
            rest_of_turn: self.jobs[1..].iter().map(|job| job.decision).collect(),
            first_remaining: Some(self.listed_jobs().next()?.decision),
            ..Review::open(self.review_id(), cause(self.id(), self.consumer.clone()), &self.scope, now)
        })
    }

    /// The review for a turn that its worker has just left in doubt.
    pub(super) fn review_after_lease(&self, now: Time) -> Option<Review> {
        let is_unconfirmed = self.send_state() == Some(SendState::Unconfirmed);
        self.review(if is_unconfirmed { Cause::SendUnconfirmed } else { Cause::WorkerVanished }, now)
    }
}

/// How a turn changes. `lease_ends`, `stale_turns`, `worker_action` and `reply_progress` have the ways in which a lease ends.
impl Turn {
    /// A turn of one job, which is ready or waits for what its messages still lack.
    pub(crate) fn new(work: &JobTemplate<'_>, consumer: &ConsumerName, policy: &ConsumerPolicy, now: Time) -> Self {
        let mut turn = Self {
            workspace: work.workspace.clone(),
            consumer: consumer.clone(),
            scope: work.scope.clone(),
            conversation: work.scope.key(work.workspace),
            thread: work.thread,
            source: work.source.cloned(),
            jobs: vec![Job::new(work, policy, now)],
            state: TurnState::Ready,
            due_at: None,
            updated_at: now,
            owed_since: None,
            attempts: Attempts::default(),
            lease: None,
            send: None,
            last_error: String::new(),
            send_note: String::new(),
            operator_action: None,
            revision: 0,
            customer_wrote: false,
            is_reopened: false,
            late_decisions: Vec::new(),
            was_answered_by_staff: false,
            overruled_staff: None,
            was_skipped: false,
            reply: None,
            reply_reviews: 0,
            reopened_as: None,
        };
        turn.offer(now);
        turn
    }

    /// Takes in the jobs of another turn of its thread. Both must be open.
    pub(super) fn join(&mut self, other: Self) {
        if other.attempts.total > self.attempts.total {
            self.attempts = other.attempts;
        }
        self.revision = self.revision.max(other.revision);
        self.is_reopened |= other.is_reopened;
        self.reopened_as = self.reopened_as.or(other.reopened_as);
        // A turn that has gone out before and now has more jobs needs a new revision.
        self.customer_wrote = self.is_reopened;
        self.overruled_staff = self.overruled_staff.max(other.overruled_staff);
        self.jobs.extend(other.jobs);
        self.jobs.sort_by_key(|job| (job.written_at, job.arrival));
        self.source = self.source.take().or(other.source);
        self.operator_action = other.operator_action.or(self.operator_action.take());
    }

    pub(super) fn set_state(&mut self, state: TurnState, due_at: Option<Time>, now: Time) {
        (self.state, self.due_at, self.updated_at) = (state, due_at, now);
        self.reply.take_if(|_| state.is_closed() || state == TurnState::Leased);
        for job in self.jobs.iter_mut().filter(|job| !state.is_waiting() || job.whole_at <= now) {
            job.stop_waiting(now);
        }
    }

    /// Makes it ready, or has it wait until it can be. If it has nothing left to answer, it is dismissed.
    pub(super) fn offer(&mut self, now: Time) {
        self.wait_as(TurnState::Ready, now);
    }

    /// As [`Self::offer`], for a turn that is not the next of its thread.
    pub(super) fn block(&mut self, now: Time) {
        self.wait_as(TurnState::Blocked, now);
    }

    fn wait_as(&mut self, state: TurnState, now: Time) {
        if !self.has_content() {
            if self.may_keep_notes() {
                self.last_error = "its sender deleted it before it was answered".into();
            }
            self.set_state(TurnState::Dismissed, None, now);
        } else if self.not_before() > now {
            self.set_state(TurnState::Delayed, Some(self.not_before()), now);
        } else {
            self.set_state(state, None, now);
        }
    }

    pub(super) fn offer_after(&mut self, delay: Duration, now: Time) {
        self.attempts.retry_at = now + delay;
        self.offer(now);
    }

    pub(super) fn start_lease(&mut self, number: LeaseNumber, until: Time, now: Time) {
        self.owed_since = self.owed_since.or(Some(self.not_before().min(now)));
        self.attempts.begin();
        self.lease = Some(Lease::new(number));
        self.jobs.iter_mut().for_each(|job| (job.has_unseen_content, job.ends_turn) = (false, false));
        if take(&mut self.is_reopened) && take(&mut self.customer_wrote) {
            self.revision = self.revision.saturating_add(1);
        }
        // A note about a send that did not happen would be misread as this attempt's.
        if self.send.take().is_some_and(|send| send.state == SendState::NotSent) {
            self.send_note.clear();
        }
        self.set_state(TurnState::Leased, Some(until), now);
    }

    pub(super) fn set_send_state(&mut self, state: SendState) {
        self.send = self.send.map(|send| SendAttempt { state, ..send });
    }

    pub(super) fn hold_as_unconfirmed(&mut self, now: Time) {
        self.set_send_state(SendState::Unconfirmed);
        self.set_state(TurnState::InReview, None, now);
    }

    /// Gives a finished turn a fresh set of attempts, in which a worker answers it again.
    pub(super) fn requeue(&mut self, now: Time) {
        // A repeat of its last worker's report must not undo this. Only a worker that vanished has yet to report.
        if self.state != TurnState::InReview {
            self.lease = None;
        }
        self.revision = self.revision.saturating_add(self.may_have_been_done().into());
        // It goes out as the person saw it.
        (self.customer_wrote, self.is_reopened, self.late_decisions, self.reply) = Default::default();
        (self.was_answered_by_staff, self.was_skipped, self.reopened_as) = Default::default();
        self.overrule_send();
        self.attempts = Attempts { total: self.attempts.total, ..Attempts::default() };
        self.owed_since = Some(now);
        self.offer_after(Duration::ZERO, now);
    }

    pub(super) fn dismiss(&mut self, now: Time) {
        self.overrule_send();
        self.set_state(TurnState::Dismissed, None, now);
    }

    fn overrule_send(&mut self) {
        if self.send_state().is_some_and(SendState::is_open) {
            self.set_send_state(SendState::Overruled);
        }
    }

    /// Leaves nothing of the jobs whose decisions have been erased but their place in the turn.
    pub(crate) fn erase_jobs(&mut self, is_erased: impl Fn(&DecisionId) -> bool, now: Time) {
        for job in self.jobs.iter_mut().filter(|job| is_erased(&job.decision)) {
            job.content = Content::Erased;
            job.stop_waiting(now);
        }
        (self.last_error, self.send_note, self.operator_action) = Default::default();
        if self.listed_jobs().next().is_none() {
            self.scope = Scope::default();
        }
        if self.state.is_waiting() {
            self.offer(now);
        }
    }
}
