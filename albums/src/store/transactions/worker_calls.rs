//! Workers' calls. Those that wait at the same time share one transaction.

use std::{
    collections::{BTreeMap, BTreeSet},
    panic::AssertUnwindSafe,
    sync::Arc,
    time::Duration,
};

use albumd_platform::{
    db::{Committer, Conn, Group, Result},
    identity::DecisionId,
    time::{Time, retry_delay},
};
use futures::FutureExt;

use super::{leasing, locked::LockedTx};
use crate::{
    error::Error,
    rules::jobs::{
        ConsumerPolicy, JobState, Rejection, ReportedJobs, Turn, WorkerReport, claims::Claim, payload, upkeep,
    },
    store::{
        handle::Store,
        reads::Payloads,
        tables::{jobs, last_claims, reviews},
    },
};

/// How many ended leases and delays one transaction deals with.
const DUE_PER_TRANSACTION: usize = 256;

/// The most that the claims of one batch may get in all, for one read to serve them.
const SHARED_PAYLOAD_BYTES: usize = 1 << 20;

/// A claim that finds no job would otherwise write nothing, so not every one is recorded.
const CLAIM_RECORDING_INTERVAL: Duration = Duration::from_secs(5);

/// The queue in which one workspace's calls wait for their transaction. Each is durable before it is answered.
pub(crate) struct WorkerCalls {
    store: Arc<Store>,
    queue: Group<WorkerCallCommitter>,
}

impl WorkerCalls {
    pub(crate) fn start(store: Arc<Store>) -> Self {
        Self { queue: Group::start(WorkerCallCommitter(store.clone())), store }
    }

    /// Leases the turns that can go out now, of which there may be none, and reads what goes with them.
    pub(crate) async fn claim(&self, claim: Claim) -> Result<(Vec<Turn>, Payloads), Error> {
        let (turns, payloads) = loop {
            match self.queue.submit(Call::Claim(claim.clone())).await? {
                Answer::Leased(turns, payloads) => break (turns, payloads),
                Answer::LookAgain => {}
                _ => return Ok(Default::default()),
            }
        };
        let payloads = match payloads {
            Some(payloads) => payloads,
            None => self.store.job_payloads(&decisions_of(&turns)).await?,
        };
        Ok((turns, payloads))
    }

    /// Applies a worker's report, and returns when its lease or its delay now ends.
    pub(crate) async fn report(&self, report: WorkerReport) -> Result<Option<Time>, Error> {
        match self.queue.submit(Call::Report(report)).await? {
            Answer::Reported(due_at) => Ok(due_at?),
            _ => Ok(None),
        }
    }

    /// Moves on some of the jobs whose leases or delays have ended.
    pub(crate) async fn expire_due(&self) -> Result<(), Error> {
        self.queue.submit(Call::ExpireDue).await?;
        Ok(())
    }
}

enum Call {
    Claim(Claim),
    Report(WorkerReport),
    ExpireDue,
}

enum Answer {
    /// Without the payloads, the caller has to read them.
    Leased(Vec<Turn>, Option<Payloads>),
    /// A claim got nothing, but there are ready jobs that its transaction did not come to.
    LookAgain,
    Reported(Result<Option<Time>, Rejection>),
    Done,
}

struct WorkerCallCommitter(Arc<Store>);

impl Committer for WorkerCallCommitter {
    type Item = Call;
    type Outcome = Answer;
    type Transaction = Conn;

    const LINGER: Duration = Duration::from_millis(1);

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
        // A panic from here on would have the calls committed a second time.
        let _read_or_not = AssertUnwindSafe(add_payloads(&self.0, &mut answers)).catch_unwind().await;
        Ok(answers)
    }
}

fn decisions_of<'a>(turns: impl IntoIterator<Item = &'a Turn>) -> Vec<DecisionId> {
    turns.into_iter().flat_map(Turn::jobs).map(|job| job.decision).collect()
}

/// Reads the payloads of all the claims together, if they are small. It runs once the workspace's lock is free again.
async fn add_payloads(store: &Store, answers: &mut [Answer]) {
    let leased =
        || answers.iter().flat_map(|answer| if let Answer::Leased(turns, _) = answer { &turns[..] } else { &[] });
    if !(1..=SHARED_PAYLOAD_BYTES).contains(&leased().map(Turn::size).sum()) {
        return;
    }
    // After an error each claim reads for itself, so that a damaged message fails no claim but its own.
    let Ok(mut all) = store.job_payloads(&decisions_of(leased())).await else { return };
    // A message may have grown since its job was made, and left no space for the messages of other claims.
    if all.values().any(|payload| payload.messages.len() < payload::candidates(&payload.decision).count()) {
        return;
    }
    for answer in answers {
        if let Answer::Leased(turns, payloads) = answer {
            // Two consumers can have the same decision, and the second then reads for itself. So does an erased job.
            *payloads = decisions_of(&*turns).into_iter().map(|id| all.remove_entry(&id)).collect();
        }
    }
}

async fn apply_reports(tx: &mut LockedTx<'_>, calls: &[Call], answers: &mut [Answer]) -> Result<()> {
    let mut jobs = load_reported_jobs(tx, calls).await?;
    let mut reviews_to_close = BTreeMap::new();
    for (call, answer) in calls.iter().zip(answers) {
        let Call::Report(report) = call else { continue };
        let Some(policy) = tx.rules.consumers.get(&report.consumer) else {
            *answer = Answer::Reported(Err(Rejection::NotFound("consumer")));
            continue;
        };
        let back_off = |attempts: u16| retry_delay(attempts.into(), ConsumerPolicy::BACK_OFF_FACTOR);
        *answer = Answer::Reported(jobs.apply(report, policy, back_off, tx.now, &mut tx.writes).map(|accepted| {
            reviews_to_close.extend(accepted.reviews_to_close);
            accepted.due_at
        }));
    }
    // A review that this batch has opened must be found too.
    tx.save_jobs();
    for mut review in reviews::load(&mut tx.conn, reviews_to_close.keys().copied().collect()).await? {
        if review.resolution.is_none() {
            review.resolution = reviews_to_close.remove(&review.id);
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
    tx.save_jobs();
    let due = jobs::due(&mut tx.conn, tx.store.workspace(), &tx.rules.consumers, tx.now, DUE_PER_TRANSACTION).await?;
    let (leased, delayed) = due.into_iter().partition(|job| job.state == JobState::Leased);
    let turns = jobs::turns_of(&mut tx.conn, tx.store.workspace(), leased).await?;
    upkeep::end_leases(turns, &tx.rules.consumers, tx.now, &mut tx.writes);
    upkeep::offer_again(delayed, tx.now, &mut tx.writes);
    tx.advance_threads().await
}

async fn serve_claims(tx: &mut LockedTx<'_>, calls: &[Call], answers: &mut [Answer]) -> Result<()> {
    for (consumer, policy) in &tx.rules.clone().consumers {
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
        if !claims.is_empty() && tx.store.consumer_state(consumer).claim_noted.allows(tx.now, CLAIM_RECORDING_INTERVAL)
        {
            last_claims::save(&mut tx.conn, tx.store.workspace(), consumer, tx.now);
        }
        let shares = leasing::lease_turns(tx, consumer, policy, &claims).await?;
        for (answer, turns) in their_answers.into_iter().zip(shares.leased) {
            *answer = match turns.is_empty() {
                true if shares.may_have_more => Answer::LookAgain,
                true => Answer::Leased(turns, Some(Payloads::new())),
                false => Answer::Leased(turns, None),
            };
        }
    }
    Ok(())
}
