//! Points in time, as the databases and the relay hold them.

use std::{
    fmt,
    ops::{Add, Sub},
    sync::atomic::{AtomicI64, Ordering},
    time::Duration,
};

use minicbor::{Decode, Encode};
use prost_types::Timestamp;
use serde::{Deserialize, Serialize};

/// Microseconds since the Unix epoch. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Encode, Decode)]
#[cbor(transparent)]
pub struct Time(pub i64);

impl Time {
    /// This machine's clock. Whatever replicas must agree on uses the database's clock: see [`crate::db::Now`].
    pub fn now() -> Self {
        jiff::Timestamp::now().into()
    }

    /// How long after `earlier` this is, or zero.
    pub fn since(self, earlier: Self) -> Duration {
        duration_of(self.0.saturating_sub(earlier.0))
    }

    /// Whole seconds since the Unix epoch.
    pub fn seconds(self) -> i64 {
        self.0.div_euclid(MICROS)
    }

    /// The start of a second.
    pub fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(MICROS))
    }
}

const MICROS: i64 = 1_000_000;

/// A duration as the relay holds it. One below zero is zero.
pub fn duration_of(micros: i64) -> Duration {
    Duration::from_micros(micros.try_into().unwrap_or(0))
}

fn micros(duration: Duration) -> i64 {
    duration.as_micros().try_into().unwrap_or(i64::MAX)
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(micros(duration)))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(micros(duration)))
    }
}

impl From<jiff::Timestamp> for Time {
    fn from(time: jiff::Timestamp) -> Self {
        Self(time.as_microsecond())
    }
}

impl From<Timestamp> for Time {
    fn from(time: Timestamp) -> Self {
        Self(Self::from_seconds(time.seconds).0.saturating_add(i64::from(time.nanos / 1000)))
    }
}

impl From<Time> for Timestamp {
    fn from(time: Time) -> Self {
        Self { seconds: time.seconds(), nanos: time.0.rem_euclid(MICROS) as i32 * 1000 }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Timestamp::from(*self).fmt(f)
    }
}

/// Lets something happen at most once in an interval.
#[derive(Default)]
pub struct Throttle(AtomicI64);

impl Throttle {
    /// Whether it may happen now. If so, that counts as its latest time.
    pub fn allows(&self, now: Time, interval: Duration) -> bool {
        // A clock that has been set back must not silence it until that has caught up.
        let next = |last| (!(Time(last)..Time(last) + interval).contains(&now)).then_some(now.0);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next).is_ok()
    }
}

/// The wait before the next try of stored work that has failed `failures` times.
///
/// It begins at half a second and grows by `factor` up to five minutes, and jitter adds up to as much again.
pub fn retry_delay(failures: i64, factor: f32) -> Duration {
    use backon::BackoffBuilder;

    let delays = backon::ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(500))
        .with_max_delay(Duration::from_secs(300))
        .with_factor(factor)
        .with_jitter()
        .without_max_times();
    delays.build().take(failures.clamp(1, 32) as usize).last().unwrap_or_default()
}

/// How often to look for data that has outlived `kept_for`: a tenth of that time, between a second and a minute.
pub fn pruning_interval(kept_for: Option<Duration>) -> Duration {
    (kept_for.unwrap_or(Duration::MAX) / 10).clamp(Duration::from_secs(1), Duration::from_secs(60))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_on_both_sides_of_the_epoch_survive_protobuf() {
        for time in [-1_500_000, -1, 0, 1, 1_796_119_200_123_456].map(Time) {
            assert_eq!(Time::from(Timestamp::from(time)), time);
        }
    }

    #[test]
    fn retries_begin_within_a_second_and_level_off() {
        assert!(retry_delay(1, 3.0) <= Duration::from_secs(1));
        assert!((300..=600).contains(&retry_delay(i64::MAX, 3.0).as_secs()));
    }
}
