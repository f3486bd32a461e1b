//! How the latest writes to one database ended, which is what readiness goes by beside its own probe.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use super::error::Result;

/// How long a write that failed for lack of space keeps the service from being ready.
const FULL_FOR: Duration = Duration::from_secs(10);

/// Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Outcomes(Arc<Mutex<Latest>>);

#[derive(Default)]
struct Latest {
    commit: Option<Instant>,
    full_disk: Option<Instant>,
}

impl Outcomes {
    /// Whether a write has lately failed for lack of space. A small one, such as a probe, may still succeed then.
    pub(crate) fn was_full_lately(&self) -> bool {
        self.latest().full_disk.is_some_and(|at| at.elapsed() < FULL_FOR)
    }

    pub(crate) fn has_committed_since(&self, moment: Instant) -> bool {
        self.latest().commit >= Some(moment)
    }

    pub(super) fn note<T>(&self, result: Result<T>) -> Result<T> {
        if result.as_ref().is_err_and(|error| error.is_disk_full()) {
            self.latest().full_disk = Some(Instant::now());
        }
        result
    }

    pub(super) fn note_commit(&self, result: Result<()>) -> Result<()> {
        self.note(result).map(|()| self.latest().commit = Some(Instant::now()))
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
