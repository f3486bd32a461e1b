//! One workspace's jobs, as a worker meets them.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use albumd_platform::{names::ConsumerName, span_in, telemetry::Trace};
use albumd_proto::v1 as pb;
use tokio::{
    sync::Notify,
    time::{Instant, sleep, sleep_until, timeout_at},
};

use super::typing_leases::Typing;
use crate::{
    context::Workspace,
    error::Error,
    rules::jobs::{LeaseId, LeaseStatus, Turn, WorkerAction, WorkerReport, claims::Claim},
    store::{Leased, Payloads},
};

/// How often a claim asks again whether jobs may be leased.
const RECHECK_INTERVAL: Duration = Duration::from_millis(200);

/// A job or a turn on its way to a worker.
pub(crate) struct LeasedJob {
    pub lease: LeaseId,
    pub job: pb::Job,
    /// See [`Turn::revision`].
    pub revision: u16,
    pub trace: Trace,
}

pub(crate) struct JobQueue {
    pub(super) workspace: Arc<Workspace>,
    /// Wakes its `LeaseExpiry`.
    pub(super) needs_a_look: Notify,
    /// Tells its `LeaseExpiry` that a consumer which is not `ordered` may have blocked turns.
    pub(super) may_have_blocked_turns: AtomicBool,
    pub(super) typing: Typing,
    /// Each open claim holds a clone.
    open_claims: Arc<()>,
}

impl JobQueue {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self {
            workspace,
            needs_a_look: Notify::new(),
            may_have_blocked_turns: AtomicBool::new(false),
            typing: Typing::default(),
            open_claims: Arc::default(),
        }
    }

    pub(super) fn has_open_claims(&self) -> bool {
        Arc::strong_count(&self.open_claims) > 1
    }

    /// Leases ready jobs. If there are none, it waits for the first until `wait` is over or `cut_off` gives an error.
    pub(crate) async fn claim(
        &self,
        claim: Claim,
        wait: Duration,
        cut_off: impl Future<Output = Error>,
    ) -> Result<Vec<LeasedJob>, Error> {
        let (store, _open) = (&self.workspace.store, self.open_claims.clone());
        let deadline = Instant::now() + wait;
        let mut cut_off = std::pin::pin!(cut_off);
        loop {
            // The database may have been restored, in which case a job that waits here may have been done.
            if !self.workspace.database.allows_leases().await? {
                tokio::select! {
                    error = &mut cut_off => return Err(error),
                    () = sleep_until(deadline) => return Ok(Vec::new()),
                    () = sleep(RECHECK_INTERVAL) => continue,
                }
            }
            let Leased { turns, mut payloads, may_have_more } = self.workspace.writer.claim(&claim).await?;
            if may_have_more {
                // A signal wakes only one waiting claim, so one that leaves work wakes the next.
                store.signal_job_ready(&claim.consumer);
            }
            if !turns.is_empty() {
                return Ok(turns.iter().filter_map(|turn| self.leased_job(turn, &mut payloads)).collect());
            }
            if Instant::now() >= deadline {
                return Ok(Vec::new());
            }
            tokio::select! {
                biased;
                error = &mut cut_off => return Err(error),
                woken = timeout_at(deadline, store.job_ready(&claim.consumer)) => {
                    if woken.is_err() {
                        return Ok(Vec::new());
                    }
                }
            }
        }
    }

    /// Applies what a worker does with its lease.
    pub(crate) async fn report(
        &self,
        consumer: &ConsumerName,
        lease: LeaseId,
        action: WorkerAction,
    ) -> Result<LeaseStatus, Error> {
        self.workspace.writer.report(WorkerReport { consumer: consumer.clone(), lease, action }).await
    }

    /// A decision that has been erased has no payload and is left out. With none left, so is the turn.
    fn leased_job(&self, turn: &Turn, payloads: &mut Payloads) -> Option<LeasedJob> {
        let lease = turn.lease_id()?;
        let span = span_in!(turn.jobs[0].trace, "job", consumer = &*turn.consumer, attempt = turn.attempts.total);
        turn.jobs[1..].iter().for_each(|job| job.trace.link_from(&span));

        let payloads = turn.jobs.iter().filter_map(|job| payloads.remove(&job.decision));
        let mut parts = payloads.map(|payload| self.workspace.view.turn_part(payload));
        let pb::TurnPart { decision, messages } = parts.next()?;
        let job = pb::Job {
            lease_id: lease.to_string(),
            attempt: turn.attempts.total,
            decision,
            messages,
            rest_of_turn: parts.collect(),
            lease_expires_at: turn.due_at.map(Into::into),
            turn_id: match turn.revision {
                0 => turn.id().to_string(),
                revision => format!("{}_{revision}", turn.id()),
            },
            workspace: turn.workspace.to_string(),
            ..pb::Job::default()
        };
        Some(LeasedJob { lease, job, revision: turn.revision, trace: Trace::of(&span) })
    }
}
