//! Deliveries that have reached intake and are slow to be stored.
//!
//! Such a delivery may bring a child of any album of its source, so it holds back the deadlines that are later than its
//! coming. It holds back no earlier one, or else a steady stream of slow deliveries would stop the timers for good.

use std::time::Duration;

use albumd_platform::time::Time;
use minicbor::{Decode, Encode};

/// A stall lasts at least until the next report or two have come.
const SHORTEST_GRACE: Duration = Duration::from_millis(600);
pub(super) const LONGEST_GRACE: Duration = Duration::from_secs(60);

/// How many stalls are told apart. Beyond that, the two that are most alike are joined.
const KEPT: usize = 8;

/// A deadline that is later than `since` does not pass before `until`.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
struct Stall {
    #[n(0)]
    since: Time,
    #[n(1)]
    until: Time,
}

/// The stalls of one source, from all replicas of intake, in order of `since`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub(super) struct Stalls([Option<Stall>; KEPT]);

impl Stalls {
    /// Adds that a delivery, which came at `since`, was still waiting at `time`.
    ///
    /// Its sender may be holding back further messages meanwhile, so it is given as long again to catch up.
    pub(super) fn with(self, since: Time, time: Time) -> Self {
        let until = time + time.since(since).clamp(SHORTEST_GRACE, LONGEST_GRACE);
        let mut all = Vec::from_iter(self.iter().chain([Stall { since, until }]));
        all.sort_by_key(|stall| stall.since);
        if all.len() > KEPT {
            // Joining two holds back the deadlines between their beginnings for the time between their ends.
            let needless_wait = |&later: &usize| {
                let (earlier, later) = (all[later - 1], all[later]);
                later.since.since(earlier.since).as_micros() * later.until.since(earlier.until).as_micros()
            };
            let later = (1..all.len()).min_by_key(needless_wait).unwrap_or(KEPT);
            all[later - 1].until = all[later - 1].until.max(all[later].until);
            all.remove(later);
        }
        Self::of(all.into_iter())
    }

    /// Those that still count at `time`. One that begins much later is from before the clock was set back.
    pub(super) fn remaining(self, time: Time, applied_through: Time) -> Self {
        Self::of(self.iter().filter(|stall| stall.until > applied_through && stall.since < time + LONGEST_GRACE))
    }

    /// When a deadline passes, given the deliveries that came before it.
    pub(super) fn postpone(self, deadline: Time) -> Time {
        self.iter().filter(|stall| stall.since < deadline).map(|stall| stall.until).fold(deadline, Time::max)
    }

    /// The latest deadline that has passed, once the source has been applied through this time.
    pub(super) fn passed_through(self, applied_through: Time) -> Time {
        let lasting = self.iter().filter(|stall| stall.until > applied_through);
        lasting.map(|stall| stall.since).fold(applied_through, Time::min)
    }

    fn iter(self) -> impl Iterator<Item = Stall> {
        self.0.into_iter().flatten()
    }

    fn of(mut stalls: impl Iterator<Item = Stall>) -> Self {
        Self(std::array::from_fn(|_| stalls.next()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn milli(milliseconds: i64) -> Time {
        Time(1000 * milliseconds)
    }

    /// When a deadline passes, if each replica reports five times a second since when its oldest delivery has waited.
    fn passes_at(deadline: i64, waiting_since: impl Fn(i64) -> Vec<i64>) -> Option<i64> {
        let mut stalls = Stalls::default();
        (0..200_000).step_by(200).find(|&now| {
            for since in waiting_since(now) {
                stalls = stalls.remaining(milli(now), milli(now)).with(milli(since), milli(now));
            }
            stalls.postpone(milli(deadline)) <= milli(now)
        })
    }

    #[test]
    fn steady_slow_deliveries_postpone_a_deadline_only_for_those_that_came_before_it() {
        assert_eq!(passes_at(10_000, |now| vec![now - 400]), Some(10_800));
        for slow in [1000, 3000, 20_000] {
            let passed = passes_at(30_000, |now| vec![now - slow]).unwrap() - 30_000;
            assert!((2 * slow - 200..2 * slow + slow / 3).contains(&passed), "{passed} ms for {slow} ms");
        }
    }

    #[test]
    fn a_delivery_that_hangs_holds_back_only_later_deadlines() {
        // Each report measures the wait afresh, so its beginning varies a little.
        let hung = |now| Vec::from_iter([now - 400].into_iter().chain((now > 10_400).then_some(10_100 + now % 7)));
        assert_eq!(passes_at(10_000, hung), Some(10_800));
        assert_eq!(passes_at(10_200, hung), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_deadline_passes_sooner_because_stalls_were_joined(
            reports in vec((0..50_000i64, 0..9000i64), 1..40),
            deadline in 0..60_000i64,
            now in 0..80_000i64,
        ) {
            let add = |stalls: Stalls, &(since, wait): &(i64, i64)| stalls.with(milli(since), milli(since + wait));
            let (all, deadline, now) = (reports.iter().fold(Stalls::default(), add), milli(deadline), milli(now));
            for report in &reports {
                prop_assert!(all.postpone(deadline) >= add(Stalls::default(), report).postpone(deadline));
            }
            prop_assert_eq!(all.postpone(deadline) <= now, deadline <= all.passed_through(now));
        }
    }
}
