//! The leases that show typing.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard},
};

use tokio::sync::oneshot;

use crate::rules::jobs::LeaseId;

/// Those of one workspace. Dropping a sender stops its lease's.
#[derive(Default)]
pub(super) struct Typing(Mutex<HashMap<LeaseId, oneshot::Sender<()>>>);

impl Typing {
    /// Stops it at once, where otherwise the end of the lease is noticed a moment later.
    pub(super) fn stop(&self, lease: LeaseId) {
        self.leases().remove(&lease);
    }

    pub(super) fn leases(&self) -> MutexGuard<'_, HashMap<LeaseId, oneshot::Sender<()>>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
