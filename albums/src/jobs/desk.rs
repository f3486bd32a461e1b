//! Workers' calls, committed in groups.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use albumd_platform::{
    db::{self, Committer, Conn, Group, Sequencer},
    identity::DecisionId,
    span_in,
    telemetry::Trace,
    time::{Time, retry_delay},
};
use albumd_proto::v1 as pb;
use tokio::time::{Instant, timeout_at};

use super::{Job, LeaseId, Ledger, Report, State, lend};
use crate::{
    Consumer,
    api::Error,
    review::Resolution,
    service::Workspace,
    store::{jobs, reviews},
    view,
};

/// How many lapsed leases and ended delays one transaction deals with.
const DUE: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub consumer: String,
    pub max_jobs: usize,
    pub lease: Duration,
}

/// A job or a turn, on its way to a worker.
pub(crate) struct Lent {
    pub lease: LeaseId,
    pub job: pb::Job,
    pub trace: Trace,
}

enum Call {
    Claim(Claim),
    Report {
        consumer: String,
        lease: LeaseId,
        report: Report,
    },
    /// Only deal with what is due.
    Tick,
}

#[derive(Default)]
struct Answer {
    /// For a claim. Each turn's first job leads it.
    turns: Vec<Vec<Job>>,
    /// For a report: when the lease now ends, or why the report is refused.
    report: Option<Result<Option<Time>, Error>>,
}

/// One workspace's counter for workers.
pub(crate) struct Desk {
    pub workspace: Arc<Workspace>,
    calls: Group<Calls>,
}

impl Desk {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self { calls: Group::start(Calls(workspace.clone())), workspace }
    }

    /// Leases ready jobs, waiting for the first until `wait` is over or `interrupted` resolves.
    pub(crate) async fn claim(
        &self,
        claim: Claim,
        wait: Duration,
        interrupted: impl Future<Output = ()>,
    ) -> Result<Vec<Lent>, Error> {
        let (deadline, ready) = (Instant::now() + wait, &self.workspace.consumers[&claim.consumer].ready);
        let mut interrupted = std::pin::pin!(interrupted);
        loop {
            let turns = self.calls.submit(Call::Claim(claim.clone())).await?.turns;
            if !turns.is_empty() {
                // One waiting claim is woken at a time, and each that finds work wakes the next.
                ready.notify_one();
                return self.show(turns).await;
            }
            if Instant::now() >= deadline {
                return Ok(Vec::new());
            }
            tokio::select! {
                woken = timeout_at(deadline, ready.notified()) => if woken.is_err() { return Ok(Vec::new()) },
                () = &mut interrupted => return Err(Error::Stopping),
            }
        }
    }

    /// Returns when the lease now ends, if it goes on.
    pub(crate) async fn report(&self, consumer: &str, lease: LeaseId, report: Report) -> Result<Option<Time>, Error> {
        let answer = self.calls.submit(Call::Report { consumer: consumer.into(), lease, report }).await?;
        answer.report.unwrap_or(Ok(None))
    }

    pub(super) async fn tick(&self) -> Result<(), Error> {
        self.calls.submit(Call::Tick).await?;
        Ok(())
    }

    async fn show(&self, turns: Vec<Vec<Job>>) -> Result<Vec<Lent>, Error> {
        let ids = Vec::from_iter(turns.iter().flatten().map(|job| job.decision));
        let mut parts = view::parts(&mut self.workspace.db.read().await?, &self.workspace, &ids).await?;
        let show = |turn: Vec<Job>| {
            let head = turn.first()?;
            let lease = LeaseId { decision: head.decision, number: head.lease? };
            let span = span_in!(head.trace, "job", consumer = head.consumer, attempt = head.attempts);
            turn[1..].iter().for_each(|job| job.trace.link_from(&span));
            // An erased decision is left out.
            let mut parts = turn.iter().filter_map(|job| parts.remove(&job.decision));
            let pb::TurnPart { decision, messages } = parts.next()?;
            let job = pb::Job {
                lease_id: lease.to_string(),
                attempt: head.attempts,
                decision,
                messages,
                rest_of_turn: parts.collect(),
                lease_expires_at: head.due_at.map(Into::into),
            };
            Some(Lent { lease, job, trace: Trace::of(&span) })
        };
        Ok(turns.into_iter().filter_map(show).collect())
    }
}

struct Calls(Arc<Workspace>);

impl Committer for Calls {
    type Item = Call;
    type Outcome = Answer;
    type Transaction = Conn;

    fn weight(call: &Call) -> usize {
        if let Call::Claim(claim) = call { 1024 * claim.max_jobs } else { 0 }
    }

    fn needs_its_caller(call: &Call) -> bool {
        matches!(call, Call::Claim(_))
    }

    async fn begin(&self) -> db::Result<Conn> {
        self.0.db.write().await
    }

    async fn commit(&self, mut tx: Conn, calls: &[Call]) -> db::Result<Vec<Answer>> {
        let workspace = &*self.0;
        let mut ledger = Ledger::new(workspace, Sequencer::lock(&mut tx, &workspace.name).await?.now);
        let mut answers = Vec::from_iter(calls.iter().map(|_| Answer::default()));

        take_reports(&mut tx, &mut ledger, calls, &mut answers).await?;
        if calls.iter().any(|call| !matches!(call, Call::Report { .. })) {
            ledger.save(&mut tx).await?;
            take_due(&mut tx, &mut ledger).await?;
            ledger.advance_lines(&mut tx).await?;
        }
        for name in workspace.consumers.keys() {
            let claims = calls.iter().zip(&mut answers).filter_map(|(call, answer)| match call {
                Call::Claim(claim) if claim.consumer == *name => Some((claim, &mut answer.turns)),
                _ => None,
            });
            lend::to_claims(&mut tx, &mut ledger, name, claims.collect()).await?;
        }

        let wake_ups = ledger.close(&mut tx).await?;
        tx.commit().await?;
        wake_ups.send();
        Ok(answers)
    }
}

async fn take_due(tx: &mut Conn, ledger: &mut Ledger<'_>) -> db::Result<()> {
    let (workspace, unconfigured) = (ledger.workspace, Consumer::default());
    for mut job in jobs::due(tx, &workspace.name, ledger.now, DUE).await? {
        let (was_leased, consumer) = (job.state == State::Leased, workspace.consumers.get(&job.consumer));
        ledger.reviews.extend(job.come_due(consumer.map_or(&unconfigured, |it| &it.settings), ledger.now));
        if was_leased { ledger.put_back(job) } else { ledger.put(job) }
    }
    Ok(())
}

type Loaded = HashMap<(DecisionId, String), Job>;

async fn take_reports(
    tx: &mut Conn,
    ledger: &mut Ledger<'_>,
    calls: &[Call],
    answers: &mut [Answer],
) -> db::Result<()> {
    let (name, now) = (&ledger.workspace.name, ledger.now);
    let leases =
        calls.iter().filter_map(|call| if let Call::Report { lease, .. } = call { Some(lease.decision) } else { None });
    let mut stored = jobs::of_decisions(tx, name, leases.collect()).await?;
    let followers = BTreeSet::from_iter(stored.iter().flat_map(|job| job.rest_of_turn.iter().copied()));
    stored.extend(jobs::of_decisions(tx, name, followers).await?);
    let mut loaded: Loaded = stored.into_iter().map(|job| ((job.decision, job.consumer.clone()), job)).collect();

    for (call, answer) in calls.iter().zip(answers) {
        let Call::Report { consumer, lease, report } = call else { continue };
        let changed = report_on_turn(&mut loaded, ledger.workspace, consumer, *lease, report, now);
        answer.report =
            Some(changed.as_ref().map(|jobs| jobs.first().and_then(|(_, job)| job.due_at)).map_err(Error::clone));
        for (before, job) in changed.unwrap_or_default() {
            if before == State::InReview
                && job.state == State::Completed
                && let Some(mut review) = reviews::get(tx, name, job.review_id()).await?
            {
                let note = "The worker came back and completed the job.".into();
                review.resolution = Some(Resolution { released_to: None, note, at: now });
                ledger.reviews.push(review);
            }
            if before == job.state { ledger.put(job) } else { ledger.put_back(job) }
        }
    }
    Ok(())
}

/// Applies a report to every job under its lease, and returns each with the state that it had.
fn report_on_turn(
    loaded: &mut Loaded,
    workspace: &Workspace,
    consumer: &str,
    lease: LeaseId,
    report: &Report,
    now: Time,
) -> Result<Vec<(State, Job)>, Error> {
    let head = loaded.get(&(lease.decision, consumer.into())).ok_or(Error::NotFound("lease"))?;
    if head.lease != Some(lease.number) {
        return Err(Error::Conflict("the job has gone to another worker".into()));
    }
    let (back_off, mut changed) = (retry_delay(head.tries(), 3.0), Vec::new());
    for decision in [lease.decision].into_iter().chain(head.rest_of_turn.clone()) {
        let Some(job) = loaded.get_mut(&(decision, consumer.into())).filter(|job| job.lease == Some(lease.number))
        else {
            continue;
        };
        let before = job.state;
        job.report(report, back_off, &workspace.consumers[consumer].settings, now)
            .map_err(|why| Error::Conflict(why.into()))?;
        changed.push((before, job.clone()));
    }
    Ok(changed)
}
