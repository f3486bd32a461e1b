//! Claiming a new message's downloads in the transaction that receives it.
//!
//! That spares each a scan of the queue and a transaction of its own. It is done only while no download waits for its
//! turn, so that none is overtaken.

use std::sync::{
    Arc, Mutex, MutexGuard,
    atomic::{AtomicBool, Ordering},
};

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use crate::message::{ClaimedDownload, DownloadQueue};

/// One workspace's. Nothing is claimed until a scheduler [allows](Self::allow) it.
pub(crate) struct EarlyClaims {
    is_allowed: AtomicBool,
    room: Arc<Semaphore>,
    committed: Mutex<Vec<EarlyClaim>>,
    were_added: Notify,
}

pub(crate) struct EarlyClaim {
    pub queue: DownloadQueue,
    pub download: ClaimedDownload,
    /// It is to be held until the attempt has ended.
    pub room: OwnedSemaphorePermit,
}

impl Default for EarlyClaims {
    fn default() -> Self {
        Self {
            is_allowed: false.into(),
            room: Semaphore::new(0).into(),
            committed: Mutex::default(),
            were_added: Notify::new(),
        }
    }
}

impl EarlyClaims {
    /// Lets this many more such downloads be under way at once.
    pub(crate) fn add_room(&self, downloads: usize) {
        self.room.add_permits(downloads);
    }

    pub(crate) fn allow(&self, is_allowed: bool) {
        self.is_allowed.store(is_allowed, Ordering::Relaxed);
    }

    /// If not, the queue may have downloads that are due.
    pub(crate) fn is_allowed(&self) -> bool {
        self.is_allowed.load(Ordering::Relaxed)
    }

    pub(super) fn reserve(&self) -> Option<OwnedSemaphorePermit> {
        self.is_allowed().then(|| self.room.clone().try_acquire_owned().ok())?
    }

    pub(super) fn add(&self, committed: Vec<EarlyClaim>) {
        if !committed.is_empty() {
            self.committed().extend(committed);
            self.were_added.notify_one();
        }
    }

    /// Waits for claims that have been committed. It loses none if it is cancelled.
    pub(crate) async fn next(&self) -> Vec<EarlyClaim> {
        self.were_added.notified().await;
        std::mem::take(&mut self.committed())
    }

    fn committed(&self) -> MutexGuard<'_, Vec<EarlyClaim>> {
        self.committed.lock().expect("nothing panics under this lock")
    }
}
