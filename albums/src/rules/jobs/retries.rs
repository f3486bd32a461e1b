//! How often and for how long a job is tried before it is dead.

use std::time::Duration;

use albumd_platform::time::Time;

use super::{
    consumer::{ConsumerPolicy, OnLeaseExpiry, RetryLimit},
    job::Job,
    send::SendState,
    state::JobState,
};

/// Under a limit of time, a job is dead once this many of its leases have run out, since it may be what kills workers.
const MOST_LOST_LEASES: u16 = 5;

/// No limit of time ends a job that has had fewer leases, since its workers may have been away for most of that time.
const FEWEST_ATTEMPTS: u16 = 5;

/// A job that is still being returned this long after its first return is dead.
const RETURNS_LAST: Duration = Duration::from_hours(24);

/// Under a limit of time, no back-off in a job's first hour is longer, so a customer is answered soon after an outage.
const LONGEST_EARLY_BACK_OFF: Duration = Duration::from_secs(30);
const EARLY: Duration = Duration::from_hours(1);

impl Job {
    /// The delay after a failure whose worker names none. `growing` is the back-off for its number of attempts.
    pub(super) fn back_off(&self, growing: Duration, policy: &ConsumerPolicy, now: Time) -> Duration {
        match policy.retry_limit {
            RetryLimit::Time(_) if self.has_failed_for(now) < EARLY => growing.min(LONGEST_EARLY_BACK_OFF),
            _ => growing,
        }
    }

    /// Moves on from a lease that has run out.
    pub(super) fn lose_lease(&mut self, policy: &ConsumerPolicy, now: Time) {
        self.last_error = "the lease ran out".into();
        self.lost_leases = self.lost_leases.saturating_add(1);
        match policy.on_lease_expiry {
            _ if self.send_state() == Some(SendState::Begun) => self.hold_as_unconfirmed(now),
            OnLeaseExpiry::Review => self.set_state(JobState::InReview, None, now),
            OnLeaseExpiry::Retry => self.retry_or_die(Duration::ZERO, policy, now),
        }
    }

    /// Offers it again `delay` after a failure, unless its consumer has tried for long enough.
    pub(super) fn retry_or_die(&mut self, delay: Duration, policy: &ConsumerPolicy, now: Time) {
        self.failing_since.get_or_insert(now);
        let may_retry = match policy.retry_limit {
            RetryLimit::Attempts(most) => self.attempts_spent < most.get(),
            RetryLimit::Time(longest) => {
                let is_out_of_time = self.has_failed_for(now) >= longest && self.attempts_spent >= FEWEST_ATTEMPTS;
                !is_out_of_time && self.lost_leases < MOST_LOST_LEASES
            }
        };
        self.offer_after_or_die(may_retry.then_some(delay), now);
    }

    /// Offers it again after `delay`, and gives back the attempt that its latest lease spent.
    pub(super) fn take_back(&mut self, delay: Duration, now: Time) {
        self.was_returned = true;
        self.attempts_spent = self.attempts_spent.saturating_sub(1);
        let since = *self.returned_since.get_or_insert(now);
        let may_return = now.since(since) < RETURNS_LAST || self.attempts < FEWEST_ATTEMPTS.into();
        self.offer_after_or_die(may_return.then_some(delay), now);
    }

    /// Whether a lease has ended without success since it was last requeued.
    pub(crate) fn is_being_retried(&self) -> bool {
        self.failing_since.is_some() || self.returned_since.is_some()
    }

    fn has_failed_for(&self, now: Time) -> Duration {
        self.failing_since.map_or(Duration::ZERO, |since| now.since(since))
    }

    fn offer_after_or_die(&mut self, delay: Option<Duration>, now: Time) {
        match delay {
            Some(delay) => self.offer_after(delay, now),
            None => self.set_state(JobState::Dead, None, now),
        }
    }
}
