//! What this process remembers of a database's marks, which [`history`](super::history) explains.

use std::sync::{Arc, Mutex, MutexGuard};

use super::mark_file::MarkFile;
use crate::time::Time;

/// Clones share one memory.
#[derive(Clone, Default)]
pub(super) struct Remembered(Arc<Mutex<Marks>>);

#[derive(Default)]
pub(super) struct Marks {
    /// The highest that it has committed or read.
    pub highest: Time,
    /// The highest that it has committed.
    pub own: Time,
    /// What `own` was at the last look. A commit that follows a restore hides that from `own`, but not from this.
    pub own_at_last_look: Time,
    pub file: Option<MarkFile>,
}

impl Remembered {
    pub(super) fn lock(&self) -> MutexGuard<'_, Marks> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
