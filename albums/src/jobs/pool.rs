//! The jobs of all workspaces, as the workers of a shared consumer meet them.
//!
//! A claim asks the next workspaces of the rotation for a share each, in tasks of their own. So it can leave without a
//! workspace that is slow to answer. What that leases later goes to the next claim, or is given back.

use std::{
    collections::HashSet,
    future::pending,
    pin::pin,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use albumd_platform::{
    names::{ConsumerName, WorkspaceName},
    tasks::Tasks,
    time::Time,
};
use futures::{StreamExt, future::join_all, stream::FuturesUnordered};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{
    lease_expiry::CHECK_INTERVAL,
    queue::{JobQueue, LeasedJob},
};
use crate::{
    error::Error,
    rules::{
        jobs::{
            WorkerAction,
            claims::{CLAIM_RECORDING_INTERVAL, Claim},
        },
        size::{self, SizeBudget},
    },
    store::Database,
};

/// A claim goes on to other workspaces if one takes longer than this, and no claim asks that again until it has answered.
const SLOW: Duration = Duration::from_millis(100);

/// How long a claim with no job and no time left still waits for the workspaces that it has asked.
const LONGEST_ANSWER: Duration = Duration::from_secs(2);

/// How long a leased job waits for a claim to take it.
const LONGEST_HOLD: Duration = Duration::from_secs(1);

/// How long a workspace gets no turn after it has failed.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// Serves every shared consumer. Clones share everything.
#[derive(Clone)]
pub(crate) struct PoolQueue {
    database: Database,
    tasks: Tasks,
    held: Arc<Mutex<Vec<Held>>>,
}

/// A job that has been leased, and that no claim has taken yet.
struct Held {
    claim: Claim,
    workspace: WorkspaceName,
    leased: LeasedJob,
}

impl PoolQueue {
    pub(crate) fn new(database: Database, tasks: Tasks) -> Self {
        Self { database, tasks, held: Arc::default() }
    }

    /// Leases ready jobs of the workspaces that `queue_of` knows. If there are none, it waits up to `wait` for the first.
    ///
    /// No job is lost if it is cancelled.
    pub(crate) async fn claim(
        &self,
        claim: Claim,
        wait: Duration,
        queue_of: impl Fn(&WorkspaceName) -> Option<Arc<JobQueue>>,
    ) -> Result<Vec<LeasedJob>, Error> {
        let (pool, deadline) = (self.database.pools.of(&claim.consumer), Instant::now() + wait);
        let _open = pool.open_claims.clone();
        self.note_worker(&claim.consumer);
        // After a start this takes a while, for which every workspace would otherwise count as slow.
        self.database.allows_leases().await?;
        if pool.last_read.allows(Time::now(), CHECK_INTERVAL) || (wait.is_zero() && pool.knows_of_no_job()) {
            self.database.signal_ready_jobs_of_pool(&claim.consumer).await?;
        }
        let (mut late, mut time_limit, mut last_asked) = (FuturesUnordered::new(), SLOW, Instant::now());
        loop {
            let woken = pool.wake.notified();
            let jobs = self.take_held(&claim, &queue_of);
            if !jobs.is_empty() {
                return Ok(jobs);
            }
            let shares = pool.change(|rotation| rotation.take(claim.max_jobs, &queue_of)).into_iter();
            let ask = |(queue, max_jobs)| self.ask(queue, Claim { max_jobs, ..claim.clone() });
            let mut asked = FuturesUnordered::from_iter(shares.map(ask));
            if !asked.is_empty() {
                last_asked = Instant::now();
                if timeout(time_limit, asked.by_ref().count()).await.is_err() {
                    late.extend(asked);
                    // The whole database may be slow, and to ask one workspace after another would lease far too much.
                    time_limit = LONGEST_ANSWER.min(2 * time_limit);
                }
                continue;
            }
            let end = if late.is_empty() { deadline } else { deadline.max(last_asked + LONGEST_ANSWER) };
            tokio::select! {
                biased;
                Some(_answered) = late.next() => {}
                () = sleep_until(end) => return Ok(Vec::new()),
                () = woken => {}
            }
        }
    }

    /// Records for every workspace's status that this consumer has a live worker.
    pub(crate) fn note_worker(&self, consumer: &ConsumerName) {
        if self.database.pools.of(consumer).last_noted.allows(Time::now(), CLAIM_RECORDING_INTERVAL) {
            let (database, consumer) = (self.database.clone(), consumer.clone());
            self.tasks.spawn(async move {
                if let Err(error) = database.note_claim_of_pool(&consumer).await {
                    tracing::warn!(consumer = &*consumer, "a claim was not recorded for the status: {error}");
                }
            });
        }
    }

    /// As many held jobs as the claim asks for and one response holds.
    fn take_held(&self, claim: &Claim, queue_of: impl Fn(&WorkspaceName) -> Option<Arc<JobQueue>>) -> Vec<LeasedJob> {
        let (mut held, mut budget) = (self.held(), SizeBudget::response());
        let fits = |held: &mut Held| {
            (&held.claim.consumer, held.claim.lease_length) == (&claim.consumer, claim.lease_length)
                && queue_of(&held.workspace).is_some()
                && budget.admits(size::of_list_item(&held.leased.job))
        };
        let jobs = held.extract_if(.., fits).take(claim.max_jobs).map(|held| held.leased).collect();
        if budget.has_refused() {
            self.database.pools.of(&claim.consumer).wake.notify_waiters();
        }
        jobs
    }

    /// Has a workspace lease jobs. The result resolves once those are held.
    fn ask(&self, queue: Arc<JobQueue>, claim: Claim) -> oneshot::Receiver<()> {
        let (this, (answer, answered)) = (self.clone(), oneshot::channel());
        // Shutdown waits for it, so that it can give back what no claim takes.
        self.tasks.spawn_for_client(async move {
            let (pool, workspace) = (this.database.pools.of(&claim.consumer), queue.workspace.name());
            match this.lease(&queue, &claim).await {
                Ok(jobs) if jobs.is_empty() => {}
                Ok(jobs) => this.hold(&queue, &claim, jobs, answer).await,
                // One workspace's failure must end no claim, since that serves all the others too.
                Err(error) => {
                    tracing::warn!(consumer = &*claim.consumer, "cannot lease the jobs of {workspace}: {error}");
                    pool.change(|rotation| rotation.suspend(workspace));
                    pool.change(|rotation| rotation.add(workspace));
                    drop(answer);
                    this.tasks.unless_stopping(sleep(PAUSE_AFTER_FAILURE)).await;
                    pool.change(|rotation| rotation.resume(workspace));
                }
            }
        });
        answered
    }

    /// A workspace that has more jobs signals that, which puts it at the back of the rotation.
    async fn lease(&self, queue: &JobQueue, claim: &Claim) -> Result<Vec<LeasedJob>, Error> {
        let (pool, workspace) = (self.database.pools.of(&claim.consumer), queue.workspace.name());
        let mut leasing = pin!(queue.claim(claim.clone(), Duration::ZERO, pending()));
        if let Ok(result) = timeout(SLOW, &mut leasing).await {
            return result;
        }
        pool.change(|rotation| rotation.suspend(workspace));
        let result = leasing.await;
        pool.change(|rotation| rotation.resume(workspace));
        result
    }

    /// Offers jobs to the claims for a short time, and gives back those that none has taken.
    async fn hold(&self, queue: &JobQueue, claim: &Claim, jobs: Vec<LeasedJob>, answer: oneshot::Sender<()>) {
        let (leases, workspace) = (HashSet::<_>::from_iter(jobs.iter().map(|job| job.lease)), queue.workspace.name());
        let held = |leased| Held { claim: claim.clone(), workspace: workspace.clone(), leased };
        self.held().extend(jobs.into_iter().map(held));
        if answer.send(()).is_err() {
            self.database.pools.of(&claim.consumer).wake.notify_waiters();
        }
        self.tasks.unless_stopping(sleep(LONGEST_HOLD.min(claim.lease_length / 4))).await;

        let left = Vec::from_iter(self.held().extract_if(.., |held| leases.contains(&held.leased.lease)));
        let give_back = |Held { leased, .. }| {
            let cause = "its claim had ended before it was leased".into();
            queue.report(&claim.consumer, leased.lease, WorkerAction::Return { cause, retry_after: Duration::ZERO })
        };
        if let Some(error) = join_all(left.into_iter().map(give_back)).await.into_iter().find_map(Result::err) {
            tracing::warn!(consumer = &*claim.consumer, "a job of {workspace} waits for its lease to end: {error}");
        }
    }

    fn held(&self) -> MutexGuard<'_, Vec<Held>> {
        self.held.lock().expect("nothing panics under this lock")
    }
}
