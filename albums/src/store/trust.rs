//! What this process knows of whether its database has gone back in time.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use albumd_platform::{db::Result, time::Time};
use tokio::{
    sync::{Mutex, watch},
    time::{Instant, timeout_at},
};

use super::tables::restores::Restore;

/// Only intake notices when a whole disk has been put back. So after a start, jobs wait this long for its first call.
const WAIT_FOR_INTAKE: Duration = Duration::from_secs(2);

/// No database is replaced in less time than this, so claims that come close together share one check.
const CHECK_HOLDS_FOR: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Trust {
    /// The latest mark that intake has presented and that the database has. `None` until intake's first call.
    pub witnessed: watch::Sender<Option<Time>>,
    /// The latest restore that every workspace is known to have accepted.
    pub accepted: Mutex<Option<Restore>>,
    has_allowed_leases: AtomicBool,
    waits_until: OnceLock<Instant>,
    last_check: Mutex<Option<(Instant, Result<bool>)>>,
}

impl Trust {
    /// Whether jobs may be leased, by a recent answer or else by `check`.
    pub(super) async fn allows_leases(&self, check: impl Future<Output = Result<bool>>) -> Result<bool> {
        if !self.has_allowed_leases() {
            let deadline = *self.waits_until.get_or_init(|| Instant::now() + WAIT_FOR_INTAKE);
            let _has_called = timeout_at(deadline, self.witnessed.subscribe().wait_for(Option::is_some)).await.is_ok();
        }
        let mut last_check = self.last_check.lock().await;
        if let Some((_, answer)) = last_check.as_ref().filter(|(at, _)| at.elapsed() < CHECK_HOLDS_FOR) {
            return answer.clone();
        }
        let answer = check.await;
        self.has_allowed_leases.fetch_or(matches!(answer, Ok(true)), Ordering::Relaxed);
        last_check.insert((Instant::now(), answer)).1.clone()
    }

    pub(super) fn has_allowed_leases(&self) -> bool {
        self.has_allowed_leases.load(Ordering::Relaxed)
    }
}
