//! What is done about a time in which a source's webhooks could not be stored.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::time::Time;

/// Only so much of a gap's end is listed, and only for this long after it. WhatsApp allows no free reply later.
const LISTED_FOR: Duration = Duration::from_hours(24);

/// A gap that could not be listed is shown for long enough to outlast a weekend.
pub(crate) const GAP_KEPT_FOR: Duration = Duration::from_hours(72);

/// A webhook can come this long after its message's time, as when a gateway downloads the file first.
const MARGIN_BEFORE: Duration = Duration::from_mins(2);

/// A provider's clock may be ahead, and a load balancer takes a moment to notice that intake is back.
const MARGIN_AFTER: Duration = Duration::from_secs(30);

/// A gap is listed once more when this much has passed, by which time the provider's list has all of it.
const SETTLED_AFTER: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Period {
    pub since: Time,
    pub until: Time,
}

/// Why a gap's messages may be missing. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::FromRepr)]
#[repr(i32)]
pub(crate) enum Obstacle {
    #[strum(to_string = "intake is still listing them")]
    Untried = 0,
    #[strum(to_string = "the provider may have stopped retrying, and has no list of them")]
    NoList = 1,
    #[strum(to_string = "intake lists nothing that is over a day old")]
    TooOld = 2,
    #[strum(to_string = "there are more than intake lists for one gap")]
    TooMany = 3,
    #[strum(to_string = "the provider's API gives no usable answer")]
    Unreachable = 4,
    #[strum(to_string = "the provider's API refuses the credentials")]
    Unauthorized = 5,
    #[strum(to_string = "the provider's API refuses to list them")]
    Refused = 6,
    #[strum(to_string = "some went to a number that has not lately sent this source a webhook")]
    UnknownAccount = 7,
    #[strum(to_string = "intake's database was restored, so it cannot tell which of them have been answered")]
    Restored = 8,
}

impl Obstacle {
    /// Whether another try may get past it.
    pub(crate) fn may_pass(self) -> bool {
        matches!(self, Self::Untried | Self::Unreachable | Self::Unauthorized | Self::Refused)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    pub period: Period,
    pub obstacle: Obstacle,
    /// It outlasted the provider's retries, so the status shows it until it has been listed.
    pub is_shown: bool,
}

impl Period {
    pub(crate) fn contains(self, time: Time) -> bool {
        (self.since..=self.until).contains(&time)
    }

    /// The gaps that this outage leaves in a source whose provider retries for so long.
    pub(crate) fn gaps(self, served_since: Time, retries: Duration, has_list: bool) -> Vec<Gap> {
        let Self { since, until } = Self { since: self.since.max(served_since).min(self.until), ..self };
        let is_shown = until.since(since) > retries;
        let gap = |since, until, obstacle| Gap { period: Self { since, until }, obstacle, is_shown };
        match until - LISTED_FOR {
            _ if served_since >= until => Vec::new(),
            _ if !has_list => Vec::from_iter(is_shown.then(|| gap(since, until, Obstacle::NoList))),
            oldest if since < oldest => {
                vec![gap(since, oldest, Obstacle::TooOld), gap(oldest, until, Obstacle::Untried)]
            }
            _ => vec![gap(since, until, Obstacle::Untried)],
        }
    }

    /// The times that this gap's messages may have, in whole seconds as providers give them.
    ///
    /// What came before the source was first served was another program's to answer.
    pub(crate) fn to_list(self, served_since: Time) -> Self {
        let since = (self.since - MARGIN_BEFORE).max(served_since);
        Self { since: Time::from_seconds(since.seconds()), until: self.until + MARGIN_AFTER }
    }

    pub(crate) fn is_too_old_to_list(self, now: Time) -> bool {
        now.since(self.until) > LISTED_FOR
    }

    /// When to list this gap again, after a try that began at `began`. `delay` is the wait after a failure.
    pub(crate) fn next_try(self, obstacle: Option<Obstacle>, began: Time, now: Time, delay: Duration) -> Option<Time> {
        match obstacle.is_some_and(Obstacle::may_pass) {
            true => Some(now + delay).filter(|due| !self.is_too_old_to_list(*due)),
            false => Some(self.until + SETTLED_AFTER).filter(|due| *due > began),
        }
    }
}

/// Which accounts have sent webhooks to which sources. A provider's list can also have those of other programs.
#[derive(Default)]
pub(crate) struct KnownAccounts {
    /// By the key of each account, whether this source is among those that it has sent one to.
    pub is_ours: BTreeMap<i64, bool>,
    /// This source has never had a webhook, so nothing shows which accounts are meant for it.
    pub is_unused: bool,
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const RETRIES: Duration = Duration::from_secs(15);

    fn period(since: i64, until: i64) -> Period {
        Period { since: Time::from_seconds(since), until: Time::from_seconds(until) }
    }

    #[test]
    fn a_first_start_leaves_no_gap_and_nothing_before_it_is_listed() {
        assert_eq!(period(0, 900).gaps(Time::from_seconds(900), RETRIES, true), []);
        assert_eq!(period(500, 900).to_list(Time(450_700_000)), period(450, 930));
        assert_eq!(period(500, 900).to_list(Time(0)), period(380, 930));
    }

    #[test]
    fn a_gap_is_listed_once_more_when_it_has_settled_and_a_failure_is_retried_for_a_day() {
        let next = |obstacle, now| {
            let now = Time::from_seconds(now);
            period(0, 100).next_try(obstacle, now, now, Duration::from_secs(5)).map(Time::seconds)
        };
        assert_eq!([next(None, 101), next(None, 160), next(Some(Obstacle::TooMany), 160)], [Some(160), None, None]);
        assert_eq!(
            [101, 86_495, 86_496].map(|now| next(Some(Obstacle::Refused), now)),
            [Some(106), Some(86_500), None]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_moment_is_listed_or_shown_unless_the_provider_still_retries(
            length in prop_oneof![0..40i64, 80_000..200_000i64],
            percent in 0..=100i64,
            has_list: bool,
        ) {
            let gaps = period(10, 10 + length).gaps(Time(0), RETRIES, has_list);
            let moment = Time::from_seconds(10 + length * percent / 100);
            let is_covered = gaps.iter().any(|gap| gap.period.contains(moment) && (gap.is_shown || gap.obstacle.may_pass()));
            prop_assert_eq!(is_covered, has_list || length > 15);
            for Gap { period, obstacle, is_shown } in gaps {
                prop_assert_eq!(is_shown, length > 15);
                prop_assert!(!obstacle.may_pass() || period.until.since(period.since) <= LISTED_FOR);
            }
        }
    }
}
