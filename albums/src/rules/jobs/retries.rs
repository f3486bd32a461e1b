//! How often and for how long a turn is tried before it is dead.

use std::time::Duration;

use albumd_platform::{record::is_default, time::Time};
use minicbor::{Decode, Encode};

use super::consumer::{ConsumerPolicy, RetryLimit};

/// Under a limit of time, a turn is dead once this many of its leases have run out, since it may be what kills workers.
const MOST_LOST_LEASES: u16 = 5;

/// No limit of time ends a turn that has had fewer leases, since its workers may have been away for most of that time.
const FEWEST_ATTEMPTS: u16 = 5;

/// A turn that is still being returned this long after its first return is dead.
const RETURNS_LAST: Duration = Duration::from_hours(24);

/// Under a limit of time, no back-off in a turn's first hour is longer, so a customer is answered soon after an outage.
const LONGEST_EARLY_BACK_OFF: Duration = Duration::from_secs(30);
const EARLY: Duration = Duration::from_hours(1);

/// What has become of a turn's leases. All but `total` start afresh when it is requeued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Attempts {
    /// How many leases it has had in all.
    #[n(0)]
    pub total: i32,
    /// How many of them count towards `max_attempts`, as those that were returned do not.
    #[n(1)]
    pub spent: u16,
    /// How many have run out.
    #[cbor(n(2), skip_if = "is_default")]
    pub lost: u16,
    #[n(3)]
    pub failing_since: Option<Time>,
    #[n(4)]
    pub returned_since: Option<Time>,
    /// When its latest back-off ends, or ended.
    #[cbor(n(5), skip_if = "is_default")]
    pub retry_at: Time,
}

impl Attempts {
    pub(super) fn begin(&mut self) {
        self.total += 1;
        self.spent = self.spent.saturating_add(1);
    }

    /// Whether a lease has ended without success.
    pub(crate) fn any_failed(&self) -> bool {
        self.failing_since.is_some() || self.returned_since.is_some()
    }

    /// The delay after a failure whose worker names none. `growing` is the back-off for this number of attempts.
    pub(super) fn back_off(&self, growing: Duration, policy: &ConsumerPolicy, now: Time) -> Duration {
        match policy.retry_limit {
            RetryLimit::Time(_) if self.have_failed_for(now) < EARLY => growing.min(LONGEST_EARLY_BACK_OFF),
            _ => growing,
        }
    }

    /// Counts a failure, and returns whether another attempt may follow.
    pub(super) fn fail(&mut self, policy: &ConsumerPolicy, now: Time) -> bool {
        self.failing_since.get_or_insert(now);
        match policy.retry_limit {
            RetryLimit::Attempts(most) => self.spent < most.get(),
            RetryLimit::Time(longest) => {
                let is_out_of_time = self.have_failed_for(now) >= longest && self.spent >= FEWEST_ATTEMPTS;
                !is_out_of_time && self.lost < MOST_LOST_LEASES
            }
        }
    }

    /// Has the latest attempt not count.
    pub(super) fn refund(&mut self) {
        self.spent = self.spent.saturating_sub(1);
    }

    /// Refunds an attempt that its worker gave up, and returns whether another may follow.
    pub(super) fn give_back(&mut self, now: Time) -> bool {
        self.refund();
        now.since(*self.returned_since.get_or_insert(now)) < RETURNS_LAST || self.total < FEWEST_ATTEMPTS.into()
    }

    fn have_failed_for(&self, now: Time) -> Duration {
        self.failing_since.map_or(Duration::ZERO, |since| now.since(since))
    }
}
