//! What becomes of a turn whose lease has ended without success.

use std::time::Duration;

use albumd_platform::time::Time;

use super::{
    consumer::{ConsumerPolicy, OnLeaseExpiry},
    send::SendState,
    state::TurnState,
    turn::Turn,
};

impl Turn {
    /// Moves on from a lease that has run out.
    pub(super) fn lose_lease(&mut self, policy: &ConsumerPolicy, now: Time) {
        self.last_error = "the lease ran out".into();
        self.attempts.lost = self.attempts.lost.saturating_add(1);
        match policy.on_lease_expiry {
            _ if self.send_state() == Some(SendState::Begun) => self.hold_as_unconfirmed(now),
            OnLeaseExpiry::Review => self.set_state(TurnState::InReview, None, now),
            OnLeaseExpiry::Retry => self.retry_or_die(Duration::ZERO, policy, now),
        }
    }

    /// Offers it again `delay` after a failure, unless its consumer has tried for long enough.
    pub(super) fn retry_or_die(&mut self, delay: Duration, policy: &ConsumerPolicy, now: Time) {
        let may_retry = self.attempts.fail(policy, now);
        self.offer_after_or_die(may_retry.then_some(delay), now);
    }

    /// Offers it again after `delay`, and gives back the attempt that its latest lease spent.
    pub(super) fn take_back(&mut self, delay: Duration, now: Time) {
        self.lease.iter_mut().for_each(|lease| lease.was_returned = true);
        let may_retry = self.attempts.give_back(now);
        self.offer_after_or_die(may_retry.then_some(delay), now);
    }

    fn offer_after_or_die(&mut self, delay: Option<Duration>, now: Time) {
        match delay {
            Some(delay) => self.offer_after(delay, now),
            None => self.set_state(TurnState::Dead, None, now),
        }
    }
}
