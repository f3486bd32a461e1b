//! The webhooks that one source has refused in this process since its last delivery.
//!
//! Anyone can have a webhook refused, so refusals are counted in memory and recorded together.

use std::{
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use tokio::time::Instant;

/// The first refusals after a delivery decide the status, so this many are recorded without waiting.
const RECORDED_PROMPTLY: i64 = 10;
const RECORDING_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct RefusalTally(Mutex<Tally>);

#[derive(Default)]
struct Tally {
    count: i64,
    /// When the latest came, and why it was refused.
    latest: Option<(Instant, String)>,
    recorded: i64,
    recorded_at: Option<Instant>,
}

/// Refusals that the database does not have yet.
pub(super) struct Unrecorded {
    pub count: i64,
    /// How long ago the latest came.
    pub age: Duration,
    pub cause: String,
    pub is_due: bool,
}

impl RefusalTally {
    pub(crate) fn add(&self, cause: String) {
        let mut tally = self.lock();
        tally.count += 1;
        tally.latest = Some((Instant::now(), cause));
    }

    /// Begins again, because a delivery has come. Returns whether there were any refusals.
    pub(super) fn clear(&self) -> bool {
        std::mem::take(&mut *self.lock()).count > 0
    }

    pub(super) fn unrecorded(&self) -> Option<Unrecorded> {
        let Tally { count, latest, recorded, recorded_at } = &*self.lock();
        let (at, cause) = latest.as_ref().filter(|_| count > recorded)?;
        let is_due = *recorded < RECORDED_PROMPTLY || recorded_at.is_none_or(|at| at.elapsed() >= RECORDING_INTERVAL);
        Some(Unrecorded { count: count - recorded, age: at.elapsed(), cause: cause.clone(), is_due })
    }

    pub(super) fn note_recorded(&self, count: i64) {
        let mut tally = self.lock();
        // A delivery may have cleared it while they were being written.
        tally.recorded = tally.count.min(tally.recorded + count);
        tally.recorded_at = Some(Instant::now());
    }

    fn lock(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_flood_is_recorded_in_full_with_few_writes() {
        let (tally, mut writes) = (RefusalTally::default(), Vec::new());
        for _ in 0..2500 {
            tally.add("forged".into());
            if let Some(due) = tally.unrecorded().filter(|unrecorded| unrecorded.is_due) {
                tally.note_recorded(due.count);
                writes.push(due.count);
            }
            tokio::time::advance(Duration::from_millis(10)).await;
        }
        assert_eq!(writes, [vec![1; 10], vec![1000; 2]].concat());
        assert_eq!(tally.unrecorded().unwrap().count, 490);
        assert!(tally.clear() && tally.unrecorded().is_none() && !tally.clear());
    }
}
