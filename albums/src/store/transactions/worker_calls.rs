//! Workers' calls. Those that wait at the same time share one transaction.

use std::{collections::BTreeSet, sync::Arc};

use albumd_platform::{
    db::{Committer, Conn, Group, Result},
    time::{Time, retry_delay},
};

use super::{leasing, locked::LockedTx};
use crate::{
    error::Error,
    rules::jobs::{ConsumerPolicy, Rejection, ReportedJobs, Turn, WorkerReport, claims::Claim, upkeep},
    store::{
        handle::Store,
        tables::{jobs, reviews},
    },
};

/// How many ended leases and delays one transaction deals with.
const DUE_PER_TRANSACTION: usize = 256;

/// The queue in which one workspace's calls wait for their transaction. Each is durable before it is answered.
pub(crate) struct WorkerCalls(Group<WorkerCallCommitter>);

impl WorkerCalls {
    pub(crate) fn start(store: Arc<Store>) -> Self {
        Self(Group::start(WorkerCallCommitter(store)))
    }

    /// Leases the turns that can go out now, of which there may be none.
    pub(crate) async fn claim(&self, claim: Claim) -> Result<Vec<Turn>, Error> {
        match self.0.submit(Call::Claim(claim)).await? {
            Answer::Leased(turns) => Ok(turns),
            _ => Ok(Vec::new()),
        }
    }

    /// Applies a worker's report, and returns when its lease or its delay now ends.
    pub(crate) async fn report(&self, report: WorkerReport) -> Result<Option<Time>, Error> {
        match self.0.submit(Call::Report(report)).await? {
            Answer::Reported(due_at) => Ok(due_at?),
            _ => Ok(None),
        }
    }

    /// Moves on some of the jobs whose leases or delays have ended.
    pub(crate) async fn expire_due(&self) -> Result<(), Error> {
        self.0.submit(Call::ExpireDue).await?;
        Ok(())
    }
}

enum Call {
    Claim(Claim),
    Report(WorkerReport),
    ExpireDue,
}

enum Answer {
    Leased(Vec<Turn>),
    Reported(Result<Option<Time>, Rejection>),
    Done,
}

struct WorkerCallCommitter(Arc<Store>);

impl Committer for WorkerCallCommitter {
    type Item = Call;
    type Outcome = Answer;
    type Transaction = Conn;

    fn weight(call: &Call) -> usize {
        if let Call::Claim(claim) = call { 1024 * claim.max_jobs } else { 0 }
    }

    /// A job that is leased to a worker who has left would wait for its lease to run out.
    fn needs_its_caller(call: &Call) -> bool {
        matches!(call, Call::Claim(_))
    }

    async fn begin(&self) -> Result<Conn> {
        self.0.db.write().await
    }

    /// Reports go first and claims last, so that a claim can have a job that this same batch has freed.
    async fn commit(&self, conn: Conn, calls: &[Call]) -> Result<Vec<Answer>> {
        let mut tx = LockedTx::take_lock(&self.0, conn).await?;
        let mut answers: Vec<_> = calls.iter().map(|_| Answer::Done).collect();
        apply_reports(&mut tx, calls, &mut answers).await?;
        if calls.iter().any(|call| !matches!(call, Call::Report(_))) {
            expire_due(&mut tx).await?;
            serve_claims(&mut tx, calls, &mut answers).await?;
        }
        tx.commit().await?;
        Ok(answers)
    }
}

async fn apply_reports(tx: &mut LockedTx<'_>, calls: &[Call], answers: &mut [Answer]) -> Result<()> {
    let store = tx.store;
    let mut jobs = load_reported_jobs(tx, calls).await?;
    let mut reviews_to_close = Vec::new();
    for (call, answer) in calls.iter().zip(answers) {
        let Call::Report(report) = call else { continue };
        let policy = &store.rules.consumers[&report.consumer];
        let back_off = |attempts: u16| retry_delay(attempts.into(), ConsumerPolicy::BACK_OFF_FACTOR);
        *answer = Answer::Reported(jobs.apply(report, policy, back_off, tx.now, &mut tx.writes).map(|accepted| {
            reviews_to_close.extend(accepted.reviews_to_close);
            accepted.due_at
        }));
    }
    for id in reviews_to_close {
        if let Some(mut review) = reviews::get(&mut tx.conn, store.workspace(), id).await? {
            review.close_as_completed(tx.now);
            tx.writes.reviews.push(review);
        }
    }
    Ok(())
}

/// Loads the jobs that the reports' leases name, and then the rest of their turns.
async fn load_reported_jobs(tx: &mut LockedTx<'_>, calls: &[Call]) -> Result<ReportedJobs> {
    let workspace = tx.store.workspace();
    let mut named = BTreeSet::new();
    for call in calls {
        if let Call::Report(report) = call {
            named.insert(report.lease.decision);
        }
    }
    let mut loaded = jobs::of_decisions(&mut tx.conn, workspace, named).await?;
    let rest_of_turns = loaded.iter().flat_map(|job| job.rest_of_turn.iter().copied()).collect();
    loaded.extend(jobs::of_decisions(&mut tx.conn, workspace, rest_of_turns).await?);
    Ok(ReportedJobs::new(loaded))
}

async fn expire_due(tx: &mut LockedTx<'_>) -> Result<()> {
    // A lease that this batch has extended or ended must not be found due.
    tx.save_jobs().await?;
    let due = jobs::due(&mut tx.conn, tx.store.workspace(), tx.now, DUE_PER_TRANSACTION).await?;
    upkeep::expire(due, &tx.store.rules.consumers, tx.now, &mut tx.writes);
    tx.advance_conversations().await
}

async fn serve_claims(tx: &mut LockedTx<'_>, calls: &[Call], answers: &mut [Answer]) -> Result<()> {
    for (consumer, policy) in &tx.store.rules.consumers {
        let mut claims = Vec::new();
        let mut their_answers = Vec::new();
        for (call, answer) in calls.iter().zip(&mut *answers) {
            if let Call::Claim(claim) = call
                && claim.consumer == *consumer
            {
                claims.push(claim);
                their_answers.push(answer);
            }
        }
        let shares = leasing::lease_turns(tx, consumer, policy, &claims).await?;
        for (answer, turns) in their_answers.into_iter().zip(shares) {
            *answer = Answer::Leased(turns);
        }
    }
    Ok(())
}
