//! Seeing to what no commit in this process signals: leases that run out, delays that end, and other replicas' jobs.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use albumd_platform::{db, names::WorkspaceName, tasks::Worker};
use tokio::time::sleep;

use super::queue::JobQueue;
use crate::{rules::jobs::TurnState, store::Database};

pub(super) const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// How many checks after a start or a reload look for blocked turns. A transaction may finish by the earlier rules.
const CHECKS_FOR_BLOCKED_TURNS: usize = 5;

/// Looks at the jobs of all workspaces together, and wakes each claim and each [`LeaseExpiry`] that has something to do.
pub(crate) struct JobCheck {
    database: Database,
    queues: BTreeMap<WorkspaceName, Arc<JobQueue>>,
    checks: usize,
}

impl Worker for JobCheck {
    async fn step(&mut self) -> anyhow::Result<()> {
        // It sleeps last, or reloads that follow each other closely would keep it from ever checking.
        self.wake_claims_and_expiry().await?;
        if self.checks < CHECKS_FOR_BLOCKED_TURNS {
            self.find_blocked_turns().await?;
            self.checks += 1;
        }
        sleep(CHECK_INTERVAL).await;
        Ok(())
    }
}

impl JobCheck {
    pub(crate) fn new(database: Database, queues: BTreeMap<WorkspaceName, Arc<JobQueue>>) -> Self {
        Self { database, queues, checks: 0 }
    }

    /// A consumer may have been `ordered` before this start or reload, and nothing else would free the turns that it blocked.
    async fn find_blocked_turns(&self) -> db::Result<()> {
        for queue in
            self.database.workspaces_with(TurnState::Blocked).await?.iter().filter_map(|name| self.queues.get(name))
        {
            if queue.workspace.store.rules().consumers.values().any(|consumer| !consumer.ordered) {
                queue.may_have_blocked_turns.store(true, Ordering::Relaxed);
                queue.needs_a_look.notify_one();
            }
        }
        Ok(())
    }

    async fn wake_claims_and_expiry(&self) -> db::Result<()> {
        for consumer in self.database.pools.with_open_claims() {
            self.database.signal_ready_jobs_of_pool(&consumer).await?;
        }
        let due = self.database.workspaces_with_due_turns().await?;
        let ready = match self.queues.values().any(|queue| queue.has_open_claims()) {
            true => self.database.workspaces_with(TurnState::Ready).await?,
            false => Vec::new(),
        };
        let [due, ready] = [&due, &ready].map(|names| names.iter().filter_map(|name| self.queues.get(name)));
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
pub(crate) struct LeaseExpiry(Arc<JobQueue>);

impl LeaseExpiry {
    pub(crate) fn new(queue: Arc<JobQueue>) -> Self {
        Self(queue)
    }
}

impl Worker for LeaseExpiry {
    async fn step(&mut self) -> anyhow::Result<()> {
        let JobQueue { workspace, needs_a_look, may_have_blocked_turns, .. } = &*self.0;
        if may_have_blocked_turns.load(Ordering::Relaxed) {
            while workspace.store.unblock_unordered_turns().await? {}
            may_have_blocked_turns.store(false, Ordering::Relaxed);
        }
        needs_a_look.notified().await;
        while workspace.writer.expire_due().await? {}
        Ok(())
    }
}
