//! Applying a worker's report to every job under its lease.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    identity::{DecisionId, ReviewId},
    names::ConsumerName,
    time::Time,
};

use super::{
    consumer::ConsumerPolicy,
    job::{Job, JobState},
    lease::{LeaseId, WorkerAction},
    rejection::Rejection,
    writes::JobWrites,
};

/// A worker's call about a lease that it was given.
#[derive(Clone, Debug)]
pub(crate) struct WorkerReport {
    pub consumer: ConsumerName,
    pub lease: LeaseId,
    pub action: WorkerAction,
}

/// What follows from a report that was accepted.
#[derive(Debug, PartialEq)]
pub(crate) struct AcceptedReport {
    /// When the lease, or the delay before a retry, now ends.
    pub due_at: Option<Time>,
    /// The reviews whose jobs have now been completed.
    pub reviews_to_close: Vec<ReviewId>,
}

/// The jobs of the turns that a batch of reports is about. Each report sees what the earlier ones did.
pub(crate) struct ReportedJobs(HashMap<(DecisionId, ConsumerName), Job>);

impl ReportedJobs {
    pub(crate) fn new(jobs: impl IntoIterator<Item = Job>) -> Self {
        Self(jobs.into_iter().map(|job| ((job.decision, job.consumer.clone()), job)).collect())
    }

    /// Applies a report to its turn. `back_off` gives the usual delay after some number of attempts.
    pub(crate) fn apply(
        &mut self,
        report: &WorkerReport,
        policy: &ConsumerPolicy,
        back_off: impl FnOnce(u16) -> Duration,
        now: Time,
        writes: &mut JobWrites,
    ) -> Result<AcceptedReport, Rejection> {
        let WorkerReport { consumer, lease, action } = report;
        let first = self.0.get(&(lease.decision, consumer.clone())).ok_or(Rejection::NotFound("lease"))?;
        if first.lease != Some(lease.number) {
            return Err(Rejection::conflict("the job has gone to another worker"));
        }
        // The whole turn gets one delay, so that its jobs are ready again together.
        let back_off = back_off(first.attempts_since_requeue);

        let mut changed = Vec::new();
        for decision in std::iter::once(lease.decision).chain(first.rest_of_turn.clone()) {
            if let Some(job) = self.0.get_mut(&(decision, consumer.clone()))
                && job.lease == Some(lease.number)
            {
                let state_before = job.state;
                job.apply(action, back_off, policy, now)?;
                changed.push((state_before, job.clone()));
            }
        }

        let due_at = changed.first().and_then(|(_, job)| job.due_at);
        let mut reviews_to_close = Vec::new();
        for (state_before, job) in changed {
            if state_before == JobState::InReview && job.state == JobState::Completed {
                reviews_to_close.push(job.review_id());
            }
            if state_before == job.state { writes.put(job) } else { writes.put_ended(job) }
        }
        Ok(AcceptedReport { due_at, reviews_to_close })
    }
}
