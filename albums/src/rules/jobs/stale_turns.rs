//! When the answer to a turn would be out of date, and what becomes of the turn then.

use std::time::Duration;

use albumd_platform::time::Time;

use super::{
    consumer::ConsumerPolicy, rejection::Rejection, staleness::Staleness, state::TurnState, turn::Turn,
    writes::TurnWrites,
};
use crate::rules::messages::{TimeOrder, is_too_soon};

/// What people have done that bears on one turn. The default is that they have done nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct StaffActivity {
    /// When the pause of its conversation ends, or ended, for its consumer.
    pub paused_until: Time,
    /// The provider's time of the message that began that pause, if it may have been an automatic greeting.
    pub in_doubt_at: Option<Time>,
    /// The place of the latest message from staff in its thread.
    pub last_message: Option<TimeOrder>,
}

impl StaffActivity {
    pub(super) fn pauses(&self, now: Time) -> bool {
        self.paused_until > now
    }

    /// Whether the pause came from the greeting to this very turn, whose webhook has overtaken the turn's own.
    pub(crate) fn is_paused_by_a_greeting_to(&self, turn: &Turn, now: Time) -> bool {
        let greets = |time| turn.listed_jobs().any(|job| is_too_soon(job.last_written.sort_time, time));
        self.pauses(now) && self.in_doubt_at.is_some_and(greets)
    }

    /// Whether a consumer loses the jobs that staff have answered, even if its workers never ask about staleness.
    pub(super) fn prevails_over(&self, consumer: Option<&ConsumerPolicy>, now: Time) -> bool {
        self.pauses(now) || consumer.is_some_and(|consumer| consumer.pause_after_staff.is_some())
    }

    fn has_answered(&self, turn: &Turn) -> bool {
        self.last_message > turn.overruled_staff
            && turn.listed_jobs().all(|job| Some(job.last_written) < self.last_message)
    }
}

impl Turn {
    /// Of a turn that is being answered. After `max_wait` no new message makes it stale, so that every customer is answered.
    pub(super) fn staleness(&self, staff: &StaffActivity, max_wait: Duration, now: Time) -> Option<Staleness> {
        let causes = [
            (!self.has_content(), Staleness::Deleted),
            (staff.has_answered(self), Staleness::StaffAnswered),
            (staff.pauses(now), Staleness::Paused),
            (self.customer_wrote && now < self.created_at() + max_wait, Staleness::CustomerWrote),
        ];
        causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
    }

    /// Whether it must not be answered now, even by a worker that does not mind staleness.
    pub(super) fn is_barred(&self, staff: &StaffActivity, now: Time) -> bool {
        staff.pauses(now) || !self.has_content()
    }

    /// What to tell a worker that waits on its latest lease. It is `None` while there is nothing to tell.
    pub(crate) fn news_for_worker(
        &self,
        staff: &StaffActivity,
        max_wait: Duration,
        now: Time,
    ) -> Option<Result<Staleness, Rejection>> {
        match self.state {
            TurnState::Leased => self.staleness(staff, max_wait, now).map(Ok),
            TurnState::Completed => Some(Err(Rejection::job_completed())),
            _ => Some(Err(Rejection::lease_ended())),
        }
    }

    /// Ends its lease at no cost of an attempt, and dismisses it or has it wait for what has yet to join it.
    pub(super) fn take_back_as_stale(&mut self, cause: Staleness, delay: Duration, now: Time) {
        self.lease.iter_mut().for_each(|lease| lease.ended_as = Some(cause));
        self.attempts.refund();
        match cause {
            Staleness::StaffAnswered => self.dismiss_as_answered(now),
            // An offer dismisses a turn that has nothing left to answer.
            Staleness::Deleted => self.offer(now),
            Staleness::Paused | Staleness::CustomerWrote => {
                (self.is_reopened, self.reopened_as) = (true, Some(cause));
                self.offer_after(delay, now);
            }
        }
    }

    fn dismiss_as_answered(&mut self, now: Time) {
        self.last_error = Staleness::StaffAnswered.to_string();
        self.was_answered_by_staff = true;
        self.dismiss(now);
    }
}

/// Records that the customer has added, edited or deleted something in the thread of an unfinished turn.
pub(crate) fn note_customer_wrote(turn: &mut Turn, policy: &ConsumerPolicy, writes: &mut TurnWrites) {
    if policy.turn_gap.is_some() && turn.attempts.total > 0 && !turn.customer_wrote {
        turn.customer_wrote = true;
        writes.put(turn.clone());
    }
}

/// Dismisses, holds or frees a waiting turn, as its conversation's pause and its thread's staff messages require.
pub(crate) fn follow_staff(
    mut turn: Turn,
    staff: &StaffActivity,
    policy: Option<&ConsumerPolicy>,
    now: Time,
    writes: &mut TurnWrites,
) {
    if writes.chosen_by_a_person.remove(&turn.key()) {
        turn.overruled_staff = staff.last_message;
        writes.put(turn.clone());
    }
    if staff.prevails_over(policy, now) && staff.has_answered(&turn) {
        turn.dismiss_as_answered(now);
        writes.count_stale(&turn, Staleness::StaffAnswered);
        writes.put_ended(turn);
    } else if staff.pauses(now) {
        if (turn.state, turn.due_at) != (TurnState::Paused, Some(staff.paused_until)) {
            turn.set_state(TurnState::Paused, Some(staff.paused_until), now);
            writes.put(turn);
        }
    } else {
        if turn.state == TurnState::Paused {
            // The pause was no wait for a worker.
            turn.owed_since = Some(now);
            turn.offer(now);
            writes.put_changed(turn.clone());
        }
        if !policy.is_some_and(|policy| policy.ordered) {
            turn.send_if_ready(now, writes);
        }
    }
}
