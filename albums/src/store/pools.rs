//! What this process knows of where each shared consumer has ready jobs.
//!
//! Commits in this process say so at once. A read of the database finds all others, so nothing is lost with this.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, RwLock},
};

use albumd_platform::{
    names::{ConsumerName, WorkspaceName},
    time::Throttle,
};
use tokio::sync::Notify;

use crate::rules::jobs::Rotation;

/// Each shared consumer that a worker has called for. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Pools(Arc<RwLock<HashMap<ConsumerName, Arc<PoolState>>>>);

#[derive(Default)]
pub(crate) struct PoolState {
    rotation: Mutex<Rotation>,
    /// Wakes a waiting claim.
    pub wake: Notify,
    /// Each open claim holds a clone.
    pub open_claims: Arc<()>,
    pub last_read: Throttle,
    pub last_noted: Throttle,
}

impl Pools {
    pub(crate) fn of(&self, consumer: &ConsumerName) -> Arc<PoolState> {
        self.0.write().expect("nothing panics under this lock").entry(consumer.clone()).or_default().clone()
    }

    pub(crate) fn with_open_claims(&self) -> Vec<ConsumerName> {
        let pools = self.0.read().expect("nothing panics under this lock");
        pools
            .iter()
            .filter(|(_, pool)| Arc::strong_count(&pool.open_claims) > 1)
            .map(|(name, _)| name.clone())
            .collect()
    }

    pub(crate) fn signal_job_ready(&self, workspace: &WorkspaceName, consumer: &ConsumerName) {
        if let Some(pool) = self.0.read().expect("nothing panics under this lock").get(consumer) {
            pool.change(|rotation| rotation.add(workspace));
        }
    }
}

impl PoolState {
    /// Changes the rotation, and wakes a claim if any workspace is then in it.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Rotation) -> T) -> T {
        let mut rotation = self.rotation();
        let result = change(&mut rotation);
        if !rotation.is_empty() {
            self.wake.notify_one();
        }
        result
    }

    pub(crate) fn knows_of_no_job(&self) -> bool {
        self.rotation().is_empty()
    }

    fn rotation(&self) -> MutexGuard<'_, Rotation> {
        self.rotation.lock().expect("nothing panics under this lock")
    }
}
