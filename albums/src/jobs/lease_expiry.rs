//! Polling for what no commit in this process signals: leases that run out, delays that end, and other replicas' jobs.

use std::{sync::Arc, time::Duration};

use albumd_platform::tasks::Worker;
use tokio::time::sleep;

use super::queue::JobQueue;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct LeaseExpiry {
    queue: Arc<JobQueue>,
    /// A consumer may have been `ordered` before this start, and nothing else would free the jobs that it blocked.
    may_have_blocked_jobs: bool,
}

impl LeaseExpiry {
    pub(crate) fn new(queue: Arc<JobQueue>) -> Self {
        Self { queue, may_have_blocked_jobs: true }
    }
}

impl Worker for LeaseExpiry {
    async fn step(&mut self) -> anyhow::Result<()> {
        let store = &self.queue.workspace.store;
        if self.may_have_blocked_jobs {
            self.may_have_blocked_jobs = store.unblock_unordered_jobs().await?;
        }
        let pending = store.pending_work().await?;
        for consumer in &pending.consumers_with_ready_jobs {
            store.signal_job_ready(consumer);
        }
        if pending.any_job_is_due {
            self.queue.calls.expire_due().await?;
        } else {
            sleep(POLL_INTERVAL).await;
        }
        Ok(())
    }
}
