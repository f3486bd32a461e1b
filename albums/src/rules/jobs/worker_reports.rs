//! Applying a worker's report to every job under its lease.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    identity::{DecisionId, ReviewId},
    names::ConsumerName,
    time::Time,
};

use super::{
    consumer::ConsumerPolicy, job::Job, lease::LeaseId, rejection::Rejection, state::JobState, turn::Turn,
    worker_action::WorkerAction, writes::JobWrites,
};
use crate::rules::review::Resolution;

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
    /// The reviews that the worker has settled by coming back. Some of them may not exist.
    pub reviews_to_close: Vec<(ReviewId, Resolution)>,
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
        let mut turn = self.turn_under(report)?;
        // The whole turn gets one delay, so that its jobs are ready again together.
        let back_off = back_off(turn.first.attempts_spent);
        let states_before = Vec::from_iter(turn.jobs().map(|job| job.state));
        turn.jobs_mut().try_for_each(|job| report.action.apply(job, back_off, policy, now))?;
        if states_before[0] != JobState::InReview && turn.first.state == JobState::InReview {
            writes.reviews.extend(turn.review_after_lease(now));
        }

        let mut accepted = AcceptedReport { due_at: turn.first.due_at, reviews_to_close: Vec::new() };
        for (state_before, mut job) in states_before.into_iter().zip(turn.into_jobs()) {
            if job.state == JobState::Completed && std::mem::take(&mut job.has_unseen_content) && !job.erased {
                writes.reviews.push(job.review_of_late_content(now));
            }
            // Format 1 gave each job of a turn a review of its own.
            if state_before == JobState::InReview && job.state != JobState::InReview {
                accepted.reviews_to_close.push((job.review_id(), resolution_by_worker(&job, now)));
            }
            self.0.insert((job.decision, job.consumer.clone()), job.clone());
            if state_before == job.state { writes.put(job) } else { writes.put_ended(job) }
        }
        Ok(accepted)
    }

    /// The jobs whose latest lease is the report's.
    fn turn_under(&self, WorkerReport { consumer, lease, .. }: &WorkerReport) -> Result<Turn, Rejection> {
        let job = |decision: &DecisionId| self.0.get(&(*decision, consumer.clone()));
        let is_under_it = |job: &&Job| job.lease == Some(lease.number);
        let first = job(&lease.decision).ok_or(Rejection::NotFound("lease"))?;
        if !is_under_it(&first) {
            return Err(Rejection::conflict("the job has gone to another worker"));
        }
        let rest = first.rest_of_turn.iter().filter_map(job).filter(is_under_it).cloned().collect();
        Ok(Turn { first: first.clone(), rest })
    }
}

/// How a review is closed whose worker has come back and left the job like this.
fn resolution_by_worker(job: &Job, now: Time) -> Resolution {
    let note = match job.state {
        JobState::Completed => "The worker came back and completed the job.",
        _ => "The worker came back and said that it had sent nothing.",
    };
    Resolution { released_to: job.state.is_unfinished().then(|| job.consumer.clone()), note: note.into(), at: now }
}
