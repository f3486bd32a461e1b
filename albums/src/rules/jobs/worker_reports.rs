//! Applying a worker's report to the turn under its lease.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    identity::ReviewId,
    names::{ConsumerName, WorkspaceName},
    time::Time,
};

use super::{
    consumer::ConsumerPolicy,
    lease::LeaseId,
    rejection::{Conflict, Rejection},
    state::TurnState,
    turn::{Turn, TurnKey},
    worker_action::WorkerAction,
    writes::TurnWrites,
};
use crate::rules::review::{Resolution, Review};

/// A worker's call about a lease that it was given.
#[derive(Clone, Debug)]
pub(crate) struct WorkerReport {
    pub consumer: ConsumerName,
    pub lease: LeaseId,
    pub action: WorkerAction,
}

impl WorkerReport {
    pub(crate) fn turn(&self) -> TurnKey {
        (self.lease.decision, self.consumer.clone())
    }
}

/// What follows from a report that was accepted.
#[derive(Debug, PartialEq)]
pub(crate) struct AcceptedReport {
    /// When the lease, or the delay before a retry, now ends.
    pub due_at: Option<Time>,
    /// The review that the worker has settled by coming back. It may not exist.
    pub review_to_close: Option<(ReviewId, Resolution)>,
}

/// The turns that a batch of reports is about. Each report sees what the earlier ones did.
pub(crate) struct ReportedTurns(HashMap<TurnKey, Turn>);

impl ReportedTurns {
    pub(crate) fn new(turns: impl IntoIterator<Item = Turn>) -> Self {
        Self(turns.into_iter().map(|turn| (turn.key(), turn)).collect())
    }

    /// Applies a report to its turn. `back_off` gives the usual delay after some number of attempts.
    pub(crate) fn apply(
        &mut self,
        (workspace, report): (&WorkspaceName, &WorkerReport),
        policy: &ConsumerPolicy,
        back_off: impl FnOnce(u16) -> Duration,
        now: Time,
        writes: &mut TurnWrites,
    ) -> Result<AcceptedReport, Rejection> {
        let stored = self.0.get_mut(&report.turn()).filter(|turn| turn.workspace == *workspace);
        let stored = stored.ok_or(Rejection::NotFound("lease"))?;
        if stored.lease_id() != Some(report.lease) {
            return Err(Rejection::conflict(Conflict::LeaseEnded, "the job has gone to another worker"));
        }
        let mut turn = stored.clone();
        report.action.apply(&mut turn, back_off(stored.attempts.spent), policy, now)?;

        let (was_held, is_held) = (stored.state == TurnState::InReview, turn.state == TurnState::InReview);
        if is_held && !was_held {
            writes.put_reviews(workspace, turn.review_after_lease(now));
        }
        if turn.state == TurnState::Completed {
            writes.put_reviews(workspace, reviews_of_unseen_content(&mut turn, now));
        }
        let review_to_close = (was_held && !is_held).then(|| (turn.review_id(), resolution_by_worker(&turn, now)));
        let accepted = AcceptedReport { due_at: turn.due_at, review_to_close };
        let before = std::mem::replace(stored, turn.clone());
        if before.state == turn.state {
            writes.put(turn)
        } else {
            writes.put_ended(turn)
        }
        Ok(accepted)
    }
}

fn reviews_of_unseen_content(turn: &mut Turn, now: Time) -> Vec<Review> {
    let mut reviews = Vec::new();
    for job in &mut turn.jobs {
        if std::mem::take(&mut job.has_unseen_content) && !job.is_erased() {
            reviews.push(Review::of_late_content(job.decision, turn.attempts.total, &turn.scope, now));
        }
    }
    reviews
}

/// How a review is closed whose worker has come back and left the turn like this.
fn resolution_by_worker(turn: &Turn, now: Time) -> Resolution {
    let note = match turn.state {
        TurnState::Completed => "The worker came back and completed the job.",
        _ => "The worker came back and said that it had sent nothing.",
    };
    Resolution { released_to: turn.state.is_unfinished().then(|| turn.consumer.clone()), note: note.into(), at: now }
}
