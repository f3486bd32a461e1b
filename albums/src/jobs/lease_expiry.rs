//! Seeing to what no commit in this process signals: leases that run out, delays that end, and other replicas' jobs.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use albumd_platform::{names::WorkspaceName, tasks::Worker};
use tokio::time::sleep;

use super::queue::JobQueue;
use crate::store::Database;

const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// Looks at the jobs of all workspaces together, and wakes the [`LeaseExpiry`] of each that has something to do.
pub(crate) struct JobCheck {
    pub database: Database,
    pub queues: BTreeMap<WorkspaceName, Arc<JobQueue>>,
}

impl Worker for JobCheck {
    async fn step(&mut self) -> anyhow::Result<()> {
        sleep(CHECK_INTERVAL).await;
        let found = self.database.workspaces_with_job_work().await?;
        let due = found.with_due_jobs.iter().filter_map(|name| self.queues.get(name));
        let ready = found.with_ready_jobs.iter().filter_map(|name| self.queues.get(name));
        for queue in due.chain(ready.filter(|queue| queue.has_open_claims())) {
            queue.needs_a_look.notify_one();
        }
        Ok(())
    }
}

/// Looks after the jobs of one workspace.
pub(crate) struct LeaseExpiry {
    queue: Arc<JobQueue>,
    /// A consumer may have been `ordered` before this start or reload, and nothing else would free the jobs that it blocked.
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
        } else if !self.may_have_blocked_jobs {
            self.queue.needs_a_look.notified().await;
        }
        Ok(())
    }
}
