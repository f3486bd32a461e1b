//! Seeing to what no commit in this process signals: leases that run out, delays that end, and other replicas' jobs.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use albumd_platform::{names::WorkspaceName, tasks::Worker};
use tokio::time::sleep;

use super::queue::JobQueue;
use crate::store::Database;

const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// Looks at the jobs of all workspaces together, and wakes each claim and each [`LeaseExpiry`] that has something to do.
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
        let mut consumers = BTreeSet::new();
        for queue in due.chain(ready.filter(|queue| queue.has_open_claims())) {
            let rules = queue.workspace.store.rules();
            consumers.extend(rules.consumers.keys().map(|consumer| (rules.name.clone(), consumer.clone())));
        }
        for polled in self.database.poll_consumers(&consumers).await? {
            let queue = &self.queues[&polled.workspace];
            if polled.has_ready_turn {
                queue.workspace.store.signal_job_ready(&polled.consumer);
            }
            if polled.has_due_turn {
                queue.needs_a_look.notify_one();
            }
        }
        Ok(())
    }
}

/// Looks after the jobs of one workspace.
pub(crate) struct LeaseExpiry {
    queue: Arc<JobQueue>,
    /// A consumer may have been `ordered` before this start or reload, and nothing else would free the turns that it blocked.
    may_have_blocked_turns: bool,
}

impl LeaseExpiry {
    pub(crate) fn new(queue: Arc<JobQueue>) -> Self {
        Self { queue, may_have_blocked_turns: true }
    }
}

impl Worker for LeaseExpiry {
    async fn step(&mut self) -> anyhow::Result<()> {
        let workspace = &self.queue.workspace;
        while self.may_have_blocked_turns {
            self.may_have_blocked_turns = workspace.store.unblock_unordered_turns().await?;
        }
        self.queue.needs_a_look.notified().await;
        while workspace.writer.expire_due().await? {}
        Ok(())
    }
}
