//! Which rows are old enough to go, when a clock may have been wrong as some of them were written.

use std::time::Duration;

use crate::{position::Position, time::Time};

/// The moment by which ages are judged, and the time before which a row is old.
#[derive(Clone, Copy, Debug)]
pub struct Cutoff {
    /// The database's clock.
    pub now: Time,
    /// What was written before this is old.
    pub before: Time,
}

impl Cutoff {
    /// For what is kept this long. `None` is for ever.
    pub fn new(now: Time, keep_for: Option<Duration>) -> Self {
        Self { now, before: keep_for.map_or(Time(i64::MIN), |age| now - age) }
    }

    /// The position up to which every row can go. `first_rows` has the time of each of the first rows, in their order.
    ///
    /// Rows go in the order in which they were written. So one that is dated too early waits for those before it, and
    /// one that is dated in the future goes with the next.
    pub fn last_expired(self, first_rows: impl IntoIterator<Item = (Position, Time)>) -> Option<Position> {
        let believable = first_rows.into_iter().filter(|(_, time)| *time <= self.now);
        believable.take_while(|(_, time)| *time < self.before).map(|(position, _)| position).last()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_time_neither_holds_other_rows_nor_takes_them_early() {
        let cutoff = Cutoff { now: Time(100), before: Time(50) };
        for (times, expected) in [
            (&[10, 20, 60][..], Some(2)),
            (&[999, 20, 60], Some(2)),
            (&[10, 999], Some(1)),
            (&[999], None),
            (&[60, -999, 70], None),
        ] {
            let rows = (1..).map(Position).zip(times.iter().copied().map(Time));
            assert_eq!(cutoff.last_expired(rows), expected.map(Position), "{times:?}");
        }
    }
}
