//! A transaction that holds its workspace's lock.

use std::{mem, sync::Arc};

use albumd_platform::{
    db::{Conn, Result, WorkspaceLock},
    identity::Scope,
    time::Time,
};

use crate::{
    metrics,
    rules::{
        jobs::{JobWrites, upkeep},
        workspace::WorkspaceRules,
    },
    store::{
        handle::Store,
        tables::{
            jobs, reviews,
            workspaces::{self, MainAccount},
        },
    },
};

/// Every change to messages, albums, jobs and reviews is made in one of these. So no two replicas can decide one album,
/// and no two leases on a job can overlap.
pub(super) struct LockedTx<'a> {
    pub store: &'a Store,
    /// The workspace's rules as the lock was taken.
    pub rules: Arc<WorkspaceRules>,
    pub conn: Conn,
    pub lock: WorkspaceLock,
    /// The database's clock as the lock was taken.
    pub now: Time,
    /// Queries see these only after [`Self::save_jobs`].
    pub writes: JobWrites,
    /// It changes messages or jobs, so a restore that loses it must be noticed.
    pub needs_mark: bool,
}

impl<'a> LockedTx<'a> {
    pub(super) async fn begin(store: &'a Store) -> Result<Self> {
        Self::take_lock(store, store.db.write().await?).await
    }

    /// Takes the lock in a transaction that has begun already.
    pub(super) async fn take_lock(store: &'a Store, mut conn: Conn) -> Result<Self> {
        let lock = WorkspaceLock::take(&mut conn, store.workspace()).await?;
        Ok(Self {
            store,
            rules: store.rules(),
            conn,
            now: lock.now,
            lock,
            writes: JobWrites::default(),
            needs_mark: false,
        })
    }

    /// The workspace's main account. If it has none yet, that becomes the account of `first_message`.
    pub(super) async fn main_account(&mut self, first_message: Option<&Scope>) -> Result<Option<MainAccount>> {
        let (known, workspace) = (&self.store.main_account, self.store.workspace());
        if let Some(known) = known.get() {
            return Ok(Some(*known));
        }
        Ok(match (workspaces::main_account(&mut self.conn, workspace).await?, first_message) {
            (Some(committed), _) => Some(*known.get_or_init(|| committed)),
            (None, Some(scope)) => {
                Some(workspaces::choose_main_account(&mut self.conn, workspace, &scope.account).await?)
            }
            (None, None) => None,
        })
    }

    /// Writes the jobs and reviews that have changed since the last call.
    pub(super) fn save_jobs(&mut self) {
        let workspace = self.store.workspace();
        self.needs_mark |= !self.writes.jobs.is_empty();
        jobs::save(&mut self.conn, workspace, mem::take(&mut self.writes.jobs).into_values());
        reviews::save(&mut self.conn, workspace, mem::take(&mut self.writes.reviews));
    }

    /// Saves the jobs, and offers each ordered consumer its first job in every thread where something has ended.
    pub(super) async fn advance_threads(&mut self) -> Result<()> {
        self.save_jobs();
        let threads = mem::take(&mut self.writes.threads_to_advance);
        for (consumer, policy) in &self.rules.consumers {
            if policy.ordered {
                let first_jobs = jobs::first_unfinished_in_each(&mut self.conn, &threads, consumer).await?;
                upkeep::offer_again(first_jobs, self.now, &mut self.writes);
            }
        }
        self.save_jobs();
        Ok(())
    }

    /// Writes what remains and commits. Only then are waiting claims woken, so that they find what they were woken for.
    pub(super) async fn commit(mut self) -> Result<()> {
        self.advance_threads().await?;
        let mark = self.needs_mark.then(|| self.store.db.next_mark(self.now)).inspect(|mark| self.conn.add_mark(*mark));
        self.lock.commit(self.conn).await?;
        if let Some(mark) = mark {
            self.store.db.remember_mark(mark);
        }
        for consumer in &self.writes.consumers_to_wake {
            self.store.signal_job_ready(consumer);
        }
        for (consumer, outcome) in &self.writes.outcomes {
            metrics::count_job_attempt(self.store.workspace(), consumer, *outcome);
        }
        Ok(())
    }
}
