//! The way of each part of a reply: intake is asked to get ready, the try is recorded as begun, and intake reports.
//!
//! Intake writes to the provider only for a try that has begun here. A try with no result may have been sent, so it is
//! followed by another only if intake says that the provider would not show the part twice, or if a person says so.

use std::time::Duration;

use albumd_platform::time::{Time, duration_of};
use albumd_proto::relay::v1::{Evidence, NotSent, PartAnswer, Ready, part_answer, part_report::Outcome};

use super::{
    lease::LeaseNumber,
    reply::{NewReply, PartState, Reply, Step},
    send::{SendAttempt, SendState},
    staleness::Staleness,
    state::TurnState,
    turn::Turn,
    writes::TurnWrites,
};

const TRIED_FOR: Duration = Duration::from_hours(24);

/// A provider forgets a retry key after a day, so a part in doubt is repeated for less than that.
const REPEATED_FOR: Duration = Duration::from_hours(23);

const REVIEW_AFTER: Duration = Duration::from_secs(30);

/// The back-off grows beyond this only to a tenth of the time for which the part has been failing.
const LONGEST_EARLY_BACK_OFF: Duration = Duration::from_secs(30);

/// What a try's result may take to get here, on top of the try itself.
const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// How far a provider's clock may be behind ours.
const CLOCK_SKEW: Duration = Duration::from_mins(1);

/// What intake says about a reply.
#[derive(Clone, Debug)]
pub(crate) enum ReplyEvent {
    Answered { try_id: u64, answer: PartAnswer },
    Reported { try_id: u64, outcome: Outcome },
}

/// A turn with its reply taken out, while one event changes both.
pub(super) struct Progress<'a> {
    turn: &'a mut Turn,
    reply: Reply,
    lease: LeaseNumber,
    now: Time,
    next: Next,
}

/// What an event leaves to be done.
#[derive(PartialEq)]
enum Next {
    Wait,
    Ask,
    /// The reply is over, or has been dropped.
    Forget,
}

/// What bears on whether a try may begin, and on when the next one does.
pub(super) struct Circumstances {
    pub stale: Option<Staleness>,
    /// The turn is paused or deleted, which not even `even_if_stale` overrules.
    pub is_barred: bool,
    /// The usual delay after some number of failures.
    pub back_off: fn(u16) -> Duration,
}

impl Circumstances {
    /// Why a reply must not go out, if it must not.
    pub(super) fn stops(&self, reply: &Reply) -> Option<Staleness> {
        self.stale.filter(|_| self.is_barred || !reply.even_if_stale)
    }
}

impl Turn {
    /// Changes a turn that has a reply, and has intake asked if its next try is due.
    pub(super) fn with_reply(&mut self, now: Time, writes: &mut TurnWrites, change: impl FnOnce(&mut Progress<'_>)) {
        let Some((lease, reply)) = self.lease.zip(self.reply.take()) else { return };
        let mut progress = Progress { turn: self, reply: *reply, lease: lease.number, now, next: Next::Wait };
        change(&mut progress);
        let Progress { reply, next, .. } = progress;
        self.reply = (next != Next::Forget && !self.state.is_closed()).then(|| Box::new(reply));
        if next == Next::Ask {
            writes.replies_to_ask_about.insert(self.key(), self.clone());
        }
    }

    /// Ends its lease with its worker's reply.
    pub(super) fn take_reply(&mut self, new: &NewReply, around: &Circumstances, now: Time, writes: &mut TurnWrites) {
        self.lease.iter_mut().for_each(|lease| lease.has_replied = true);
        (self.reply, self.send) = (Some(Box::new(new.reply.clone())), None);
        (self.send_note, self.last_error) = Default::default();
        if self.may_keep_notes() {
            self.send_note.clone_from(&new.note);
        }
        self.set_state(TurnState::Sending, None, now);
        self.with_reply(now, writes, |progress| match &new.answer {
            Some(answer) => progress.take_answer(answer, around),
            None => progress.ask(),
        });
    }

    /// Whether no other turn of its thread may go out, if its consumer is `ordered`.
    ///
    /// A review lets the thread go on, unless albumd is still repeating the part, which could then overtake a later reply.
    pub(crate) fn holds_its_thread(&self) -> bool {
        let is_repeating = self.due_at.is_some() && self.reply.as_ref().is_some_and(|reply| reply.part.is_repeated);
        matches!(self.state, TurnState::Leased | TurnState::Sending)
            || (self.state == TurnState::InReview && is_repeating)
    }

    /// Has a turn that is ready and has a reply left from before send that, in place of going to a worker.
    pub(super) fn send_if_ready(&mut self, now: Time, writes: &mut TurnWrites) {
        if self.state == TurnState::Ready && self.reply.is_some() {
            self.set_state(TurnState::Sending, None, now);
            self.with_reply(now, writes, |progress| progress.ask());
            writes.put(self.clone());
        }
    }

    /// The try at its reply that intake may make now.
    pub(super) fn begun_try(&self) -> Option<u64> {
        self.reply.as_ref().filter(|reply| reply.step == Step::Writing)?.part.open_try
    }

    /// Takes away a reply that may quote something erased. The turn goes out again if the customer has none of it.
    pub(super) fn erase_reply(&mut self, now: Time) {
        let Some(reply) = self.reply.take() else { return };
        match self.state {
            state if state.is_unfinished() && reply.may_have_gone_out() => self.dismiss(now),
            TurnState::Sending => self.take_back_as_stale(Staleness::CustomerWrote, Duration::ZERO, now),
            TurnState::InReview => self.due_at = None,
            _ => {}
        }
    }
}

impl Progress<'_> {
    pub(super) fn apply(&mut self, event: &ReplyEvent, around: &Circumstances) {
        // After a restore the reply may have gone much further than it shows, so nothing but a person moves it.
        if self.turn.state != TurnState::Sending && self.turn.send_state() != Some(SendState::Unconfirmed) {
            return;
        }
        let Reply { step, try_id: asked, .. } = self.reply;
        match event {
            ReplyEvent::Answered { try_id, answer } if (step, asked) == (Step::Asking, *try_id) => {
                self.take_answer(answer, around);
            }
            ReplyEvent::Answered { .. } => {}
            ReplyEvent::Reported { try_id, outcome } => self.take_report(*try_id, outcome, around),
        }
    }

    fn take_answer(&mut self, PartAnswer { plan, step }: &PartAnswer, around: &Circumstances) {
        if !plan.is_empty() && self.reply.draft.take().is_some() {
            self.reply.parts = plan.iter().cloned().map(Into::into).collect();
        }
        let for_good = |cause| NotSent { cause, is_final: true, ..NotSent::default() };
        match step {
            Some(part_answer::Step::Ready(ready)) => self.begin(ready, around),
            Some(part_answer::Step::NotSent(not_sent)) => self.after_refusal(not_sent, around),
            Some(part_answer::Step::Unfit(unfit)) => {
                self.after_refusal(&for_good(format!("reply.{}: {}", unfit.field, unfit.problem)), around);
            }
            Some(part_answer::Step::CannotReply(cause)) => self.after_refusal(&for_good(cause.clone()), around),
            Some(part_answer::Step::AwaitsReport(_)) | None => self.stop(),
        }
    }

    fn begin(&mut self, ready: &Ready, around: &Circumstances) {
        match around.stops(&self.reply) {
            Some(cause) if !self.reply.may_have_gone_out() => {
                (self.turn.send, self.turn.send_note, self.turn.last_error) = Default::default();
                self.turn.take_back_as_stale(cause, Duration::ZERO, self.now);
                self.next = Next::Forget;
            }
            // A person has been asked about it, and someone may have answered the customer since.
            Some(_) if self.turn.state == TurnState::InReview => self.stop(),
            _ => {
                let part = &mut self.reply.part;
                part.is_repeated |= part.may_be_sent_since.is_some();
                part.has_unknown_try |= part.open_try.replace(self.reply.try_id).is_some();
                part.may_be_sent_since.get_or_insert(self.now);
                (part.uses_fallback, part.mark_key, part.echo_key) =
                    (ready.uses_fallback, ready.mark_key, ready.echo_key);
                if self.turn.send_state().is_none_or(|state| !state.is_open()) {
                    self.turn.send = Some(SendAttempt { began_at: self.now, state: SendState::Begun, number: 0 });
                }
                self.reply.step = Step::Writing;
                self.turn.due_at = Some(self.now + duration_of(ready.time_limit) + TIME_TO_REPORT);
            }
        }
    }

    fn take_report(&mut self, try_id: u64, outcome: &Outcome, around: &Circumstances) {
        let is_open = self.reply.part.open_try == Some(try_id);
        match outcome {
            Outcome::Accepted(mark) if *mark == self.reply.mark(self.lease) => self.after_acceptance(),
            Outcome::NotSent(not_sent) if is_open => {
                self.reply.part.open_try = None;
                if !self.reply.part.has_unknown_try && self.reply.part.found.is_none() {
                    self.end_doubt();
                }
                self.after_refusal(not_sent, around);
            }
            // Intake has given up waiting to hear that this try has begun, so it must not begin any more.
            Outcome::NotSent(_) if (self.reply.step, self.reply.try_id) == (Step::Asking, try_id) => self.ask(),
            Outcome::Unknown(cause) if is_open => {
                (self.reply.part.open_try, self.reply.part.has_unknown_try) = (None, true);
                self.begin_doubt(cause);
                let delay = self.count_failure(around);
                self.go_on_after(delay);
            }
            Outcome::Evidence(evidence) => self.take_evidence(evidence),
            Outcome::Accepted(_) | Outcome::NotSent(_) | Outcome::Unknown(_) => {}
        }
    }

    fn take_evidence(&mut self, Evidence { key, provider_id, failure, sent_at }: &Evidence) {
        let is_ours = self.reply.evidence_keys().contains(&Some(*key));
        let part = &mut self.reply.part;
        let is_older = sent_at.zip(part.may_be_sent_since).is_some_and(|(sent, began)| Time(sent) + CLOCK_SKEW < began);
        // An echo shows that a message was made, and so counts for less than a receipt which says that it failed.
        let is_news = part.found.as_ref().is_none_or(|found| found.is_ok() && failure.is_some());
        if is_ours && is_news && !is_older {
            part.found = Some(failure.clone().map_or(Ok(provider_id.clone()), Err));
            // A receipt can overtake the provider's answer, which then says more.
            if self.reply.step != Step::Writing {
                self.go_on_after(Duration::ZERO);
            }
        }
    }

    fn after_acceptance(&mut self) {
        let was_in_review = self.turn.state == TurnState::InReview;
        self.reply.parts.drain(..self.reply.parts.len().min(1));
        self.reply.sent_parts += 1;
        self.reply.part = PartState::default();
        self.turn.last_error.clear();
        if self.reply.parts.is_empty() {
            self.turn.set_send_state(SendState::Sent);
            self.turn.set_state(TurnState::Completed, None, self.now);
            self.next = Next::Forget;
        } else {
            self.end_doubt();
            if was_in_review { self.queue() } else { self.ask() }
        }
    }

    fn after_refusal(
        &mut self,
        NotSent { cause, retry_after, is_final, uses_fallback }: &NotSent,
        around: &Circumstances,
    ) {
        self.reply.part.uses_fallback |= uses_fallback;
        if !cause.is_empty() && self.reply.part.review_at.is_none() {
            self.note_error(cause);
        }
        if *is_final && self.reply.part.found.is_none() {
            return self.give_up();
        }
        self.reply.part.failing_since.get_or_insert(self.now);
        let delay = retry_after.map_or_else(|| self.count_failure(around), duration_of);
        self.go_on_after(delay);
    }

    /// Moves on once its turn's `due_at` has passed.
    pub(super) fn when_due(&mut self) {
        self.reply.part.failing_since.get_or_insert(self.now);
        match self.reply.step {
            Step::Writing => self.begin_doubt("intake stopped, or lost its database, while it was sending"),
            Step::Asking if self.reply.part.may_be_sent_since.is_none() => self.note_error("intake did not answer"),
            Step::Asking | Step::Resting | Step::Stopped => {}
        }
        if self.turn.state == TurnState::Sending && self.reply.part.review_at.is_some_and(|at| at <= self.now) {
            self.turn.reply_reviews = self.turn.reply_reviews.wrapping_add(1);
            self.turn.hold_as_unconfirmed(self.now);
        }
        if self.reply.step == Step::Stopped { self.stop() } else { self.go_on_after(Duration::ZERO) }
    }

    /// Has the part that has failed or is in review sent afresh, and then the rest.
    pub(super) fn resume(&mut self) {
        let was_in_review = self.turn.state == TurnState::InReview;
        // With its old mark, a provider that knows the part drops the repeat. One that has refused it needs a new one.
        if !was_in_review || self.now.since(self.reply.marked_at) > TRIED_FOR {
            self.reply.marked_at = self.now.max(Time(self.reply.marked_at.0 + 1));
        }
        self.reply.part = PartState { uses_fallback: self.reply.part.uses_fallback, ..PartState::default() };
        // It goes out as the person saw it.
        self.turn.customer_wrote = false;
        self.end_doubt();
        self.queue();
    }

    /// Has its turn wait like any other, since its thread has gone on without it: for earlier turns, a pause or staff.
    fn queue(&mut self) {
        (self.reply.step, self.turn.owed_since) = (Step::Resting, Some(self.now));
        self.turn.offer_after(Duration::ZERO, self.now);
    }

    /// Stops all that it would do by itself, since it may have gone much further after a backup was made.
    pub(super) fn freeze(&mut self) {
        self.turn.set_send_state(SendState::Begun);
        (self.reply.step, self.turn.due_at) = (Step::Stopped, None);
    }

    /// Ends a back-off, and returns whether there was one.
    pub(super) fn hurry(&mut self) -> bool {
        let is_resting = self.reply.step == Step::Resting && self.turn.state == TurnState::Sending;
        if is_resting {
            self.ask();
        }
        is_resting
    }

    fn begin_doubt(&mut self, cause: &str) {
        // The provider's answer to a repeat would read as if the part had not been sent, so the first cause stays.
        if self.reply.part.review_at.is_none() {
            self.reply.part.review_at = Some(self.now + REVIEW_AFTER);
            self.note_error(cause);
        }
    }

    fn end_doubt(&mut self) {
        let part = &mut self.reply.part;
        (part.may_be_sent_since, part.review_at, part.mark_key, part.echo_key) = Default::default();
        let state = if self.reply.may_have_gone_out() { SendState::Begun } else { SendState::NotSent };
        self.turn.set_send_state(state);
        self.turn.set_state(TurnState::Sending, None, self.now);
    }

    /// Returns the back-off.
    fn count_failure(&mut self, around: &Circumstances) -> Duration {
        let part = &mut self.reply.part;
        part.failures = part.failures.saturating_add(1);
        let failing_for = self.now.since(*part.failing_since.get_or_insert(self.now));
        (around.back_off)(part.failures).min(LONGEST_EARLY_BACK_OFF.max(failing_for / 10))
    }

    fn go_on_after(&mut self, delay: Duration) {
        let part = &self.reply.part;
        let deadline = match part.may_be_sent_since {
            Some(since) => since + REPEATED_FOR,
            None => part.failing_since.unwrap_or(self.now) + TRIED_FOR,
        };
        match part.found.clone() {
            Some(Err(cause)) => {
                self.note_error(&cause);
                self.end_doubt();
                self.give_up();
            }
            Some(Ok(_)) if delay.is_zero() || self.reply.step != Step::Asking => self.ask(),
            None if self.now >= deadline => self.give_up(),
            _ if delay.is_zero() => self.ask(),
            _ => self.wait_as(Step::Resting, Some(self.now + delay.min(TRIED_FOR))),
        }
    }

    fn give_up(&mut self) {
        if self.reply.part.may_be_sent_since.is_some() {
            self.stop();
        } else {
            self.reply.step = Step::Stopped;
            self.turn.set_state(TurnState::Dead, None, self.now);
        }
    }

    fn stop(&mut self) {
        self.reply.part.review_at.get_or_insert(self.now + REVIEW_AFTER);
        self.wait_as(Step::Stopped, None);
    }

    fn ask(&mut self) {
        self.reply.try_id = self.reply.try_id.wrapping_add(1);
        self.wait_as(Step::Asking, Some(self.now + self.reply.time_to_ask() + TIME_TO_REPORT));
        self.next = Next::Ask;
    }

    fn wait_as(&mut self, step: Step, until: Option<Time>) {
        let review_at = self.reply.part.review_at.filter(|_| self.turn.state == TurnState::Sending);
        (self.reply.step, self.turn.due_at) = (step, until.into_iter().chain(review_at).min());
    }

    fn note_error(&mut self, cause: &str) {
        if self.turn.may_keep_notes() {
            self.turn.last_error = cause.into();
        }
    }
}
