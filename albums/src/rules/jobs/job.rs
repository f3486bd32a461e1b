//! One consumer's job for one decision, and how time and operators change it. `worker_action` has what workers do.

use std::time::Duration;

use albumd_platform::{
    identity::{ConversationKey, DecisionId, MessageId, ReviewId, Scope, ThreadKey},
    names::{ConsumerName, SourceName},
    position::Position,
    record::is_default,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

use super::{
    consumer::ConsumerPolicy,
    lease::LeaseNumber,
    send::{SendAttempt, SendState},
    state::JobState,
};
use crate::rules::{
    messages::{Lack, MessageSummary},
    review::Review,
    size::INLINE_BYTES,
};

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
    /// The end of its wait for files, for content or for a retry.
    #[n(11)]
    pub not_before: Time,
    /// The messages whose pending files or missing content it waits for.
    #[cbor(n(12), skip_if = "is_default")]
    pub awaited: Vec<MessageId>,
    /// How many leases it has had in all.
    #[n(13)]
    pub attempts: i32,
    /// How many leases it has had since it was last requeued, less those that were returned. `max_attempts` limits it.
    #[n(14)]
    pub attempts_spent: u16,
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
    /// Absent if its messages are in no thread.
    #[n(19)]
    pub(super) thread: Option<ThreadKey>,
    /// The job whose `rest_of_turn` has it.
    #[n(20)]
    pub first_of_turn: Option<DecisionId>,
    /// When it first failed since it was last requeued.
    #[n(21)]
    pub failing_since: Option<Time>,
    /// The send that its latest lease began, if any.
    #[n(22)]
    pub send: Option<SendAttempt>,
    #[cbor(n(23), skip_if = "is_default")]
    pub send_note: String,
    #[n(24)]
    pub operator_action: Option<OperatorAction>,
    /// Its position in its turn, from 1, and the size of that turn, if that has other jobs.
    #[n(25)]
    pub(super) place_in_turn: Option<(i32, i32)>,
    /// The source whose watermark its `turn_gap` runs on.
    #[n(26)]
    pub source: Option<SourceName>,
    /// How many of its leases have run out since it was last requeued.
    #[cbor(n(27), skip_if = "is_default")]
    pub(super) lost_leases: u16,
    /// When it was first returned since it was last requeued.
    #[n(28)]
    pub(super) returned_since: Option<Time>,
    /// Its latest lease has been returned, so a repeat of that call must give back no further attempt.
    #[cbor(n(29), skip_if = "is_default")]
    pub(super) was_returned: bool,
    /// When its earliest message was written.
    #[n(30)]
    pub(super) written_at: Option<Time>,
    /// Every message of it has been deleted. It stays unfinished only while a worker has it or its turn needs it.
    #[cbor(n(31), skip_if = "is_default")]
    pub(super) is_withdrawn: bool,
    /// Since when it has needed nothing but a worker's success. It is set by its first lease, and by a requeue.
    #[n(32)]
    pub owed_since: Option<Time>,
    /// When its latest lease was last extended.
    #[n(33)]
    pub renewed_at: Option<Time>,
    /// Content has come since its latest lease, whose worker may yet complete it without that.
    #[cbor(n(34), skip_if = "is_default")]
    pub(super) has_unseen_content: bool,
    /// How often a person has had it done again after it was done.
    #[cbor(n(35), skip_if = "is_default")]
    pub repeats: u16,
}

/// The record of what a person did to a job.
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

/// What every consumer's job for one decision is made from.
pub(crate) struct JobTemplate<'a> {
    pub decision: DecisionId,
    pub conversation: ConversationKey,
    pub scope: &'a Scope,
    pub thread_id: &'a str,
    /// Absent if a person asks for the job, so that nothing is on its way from any source.
    pub source: Option<&'a SourceName>,
    pub arrival: Position,
    pub messages: &'a [&'a MessageSummary],
    /// The longest that it waits for the content of a stand-in.
    pub content_wait: Duration,
    pub trace: Trace,
}

impl Job {
    /// A job that is ready, or that waits for what its messages still lack.
    pub(crate) fn new(work: &JobTemplate<'_>, consumer: &ConsumerName, policy: &ConsumerPolicy, now: Time) -> Self {
        let content_size: usize = work.messages.iter().map(|message| message.size).sum();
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
            not_before: now,
            awaited: Vec::new(),
            attempts: 0,
            attempts_spent: 0,
            lease: None,
            rest_of_turn: Vec::new(),
            last_error: String::new(),
            erased: false,
            thread: (!work.thread_id.is_empty()).then(|| work.conversation.thread(work.thread_id)),
            first_of_turn: None,
            failing_since: None,
            send: None,
            send_note: String::new(),
            operator_action: None,
            place_in_turn: None,
            source: policy.turn_gap.and(work.source.cloned()),
            lost_leases: 0,
            returned_since: None,
            was_returned: false,
            written_at: work.messages.iter().map(|message| message.written_at).min(),
            is_withdrawn: false,
            owed_since: None,
            renewed_at: None,
            has_unseen_content: false,
            repeats: 0,
        };
        job.offer_when_whole(work, policy, now);
        job
    }

    /// An `ordered` consumer gets the jobs of each thread one at a time.
    pub(crate) fn thread(&self) -> ThreadKey {
        self.thread.unwrap_or_else(|| self.conversation.thread(""))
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

    pub(super) fn offer_after(&mut self, delay: Duration, now: Time) {
        self.not_before = now + delay;
        self.offer(now);
    }

    /// Offers it once its messages have their files and their content, or it has waited long enough for those.
    pub(super) fn offer_when_whole(&mut self, work: &JobTemplate<'_>, policy: &ConsumerPolicy, now: Time) {
        let wait_for = |message: &MessageSummary| match message.lacks? {
            Lack::Files => Some(policy.media_wait),
            Lack::Content => Some(work.content_wait),
        };
        let (awaited, waits): (_, Vec<_>) =
            work.messages.iter().filter_map(|message| Some((message.id, wait_for(message)?))).unzip();
        self.awaited = awaited;
        self.offer_after(waits.into_iter().max().unwrap_or_default(), now);
    }

    /// Whether it waits for its first lease, so that its turn can still take in more.
    pub(crate) fn has_yet_to_go_out(&self) -> bool {
        self.state.is_waiting() && self.attempts == 0
    }

    /// Whether a worker would get anything to answer.
    pub(super) fn has_content(&self) -> bool {
        !self.erased && !self.is_withdrawn
    }

    pub(super) fn start_lease(&mut self, number: LeaseNumber, until: Time, now: Time) {
        self.attempts += 1;
        self.attempts_spent = self.attempts_spent.saturating_add(1);
        self.was_returned = false;
        self.renewed_at = None;
        self.has_unseen_content = false;
        self.lease = Some(number);
        // A note about a send that did not happen would be misread as this attempt's.
        if self.send.take().is_some_and(|send| send.state == SendState::NotSent) {
            self.send_note.clear();
        }
        self.set_state(JobState::Leased, Some(until), now);
    }

    pub(super) fn send_state(&self) -> Option<SendState> {
        self.send.map(|send| send.state)
    }

    /// A person dismisses an unconfirmed send when they have seen that the customer has the reply.
    pub(super) fn may_have_been_done(&self) -> bool {
        self.state == JobState::Completed
            || (self.state == JobState::Dismissed && self.send_state() == Some(SendState::Overruled))
    }

    pub(super) fn set_send_state(&mut self, state: SendState) {
        self.send = self.send.map(|send| SendAttempt { state, ..send });
    }

    pub(super) fn hold_as_unconfirmed(&mut self, now: Time) {
        self.set_send_state(SendState::Unconfirmed);
        self.set_state(JobState::InReview, None, now);
    }

    /// Gives a finished job a fresh set of attempts.
    pub(super) fn requeue(&mut self, now: Time) {
        // A repeat of its last worker's report must not undo this. Only a worker that vanished has yet to report.
        if self.state != JobState::InReview {
            self.lease = None;
        }
        self.repeats = self.repeats.saturating_add(self.may_have_been_done().into());
        self.overrule_send();
        (self.attempts_spent, self.lost_leases) = (0, 0);
        (self.failing_since, self.returned_since) = (None, None);
        self.owed_since = Some(now);
        self.offer_after(Duration::ZERO, now);
    }

    pub(super) fn dismiss(&mut self, now: Time) {
        self.overrule_send();
        self.set_state(JobState::Dismissed, None, now);
    }

    /// Ends a job that has nothing left to answer.
    pub(super) fn dismiss_as_empty(&mut self, now: Time) {
        if !self.erased {
            self.last_error = "its sender deleted it before it went out".into();
        }
        self.set_state(JobState::Dismissed, None, now);
    }

    fn overrule_send(&mut self) {
        if self.send_state().is_some_and(SendState::is_open) {
            self.set_send_state(SendState::Overruled);
        }
    }

    /// The id of the review that holds the turn that begins with it, while one does.
    pub(super) fn review_id(&self) -> ReviewId {
        ReviewId::new(&self.decision.0, &format!("job {} {}", self.attempts, self.consumer))
    }

    pub(super) fn review_of_late_content(&self, now: Time) -> Review {
        Review::of_late_content(self.decision, self.attempts, &self.scope, now)
    }

    /// What remains once its decision is erased. That is nothing, unless its lease or its turn may still be needed.
    pub(super) fn erase(self) -> Option<Self> {
        let is_needed = (self.lease.is_some() || !self.rest_of_turn.is_empty()) && !self.state.is_closed();
        is_needed.then(|| Self {
            scope: Scope::default(),
            last_error: String::new(),
            send_note: String::new(),
            operator_action: None,
            erased: true,
            ..self
        })
    }
}
