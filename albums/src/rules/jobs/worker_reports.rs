//! Applying a worker's report to the turn under its lease.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    identity::{DecisionId, ReviewId},
    names::{ConsumerName, WorkspaceName},
    time::Time,
};

use super::{
    consumer::ConsumerPolicy,
    lease::LeaseId,
    rejection::{Conflict, Rejection},
    stale_turns::StaffActivity,
    staleness::Staleness,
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

/// What a worker is told of its lease.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LeaseStatus {
    /// When the lease, or the delay before a retry, now ends.
    pub due_at: Option<Time>,
    pub stale: Option<Staleness>,
}

/// What follows from a report that has reached its turn.
#[derive(Debug, PartialEq)]
pub(crate) struct AppliedReport {
    /// A send that is refused as stale has changed the turn all the same.
    pub answer: Result<LeaseStatus, Rejection>,
    /// The review that the worker has settled by coming back. It may not exist.
    pub review_to_close: Option<(ReviewId, Resolution)>,
    /// The turn has been reopened, so these now need jobs.
    pub late_decisions: Vec<DecisionId>,
}

/// The settings by which a report is applied.
pub(crate) struct ReportRules<'a> {
    pub consumer: &'a ConsumerPolicy,
    pub max_wait: Duration,
    /// The usual delay after some number of attempts.
    pub back_off: fn(u16) -> Duration,
}

/// The turns that a batch of reports is about. Each report sees what the earlier ones did.
pub(crate) struct ReportedTurns(HashMap<TurnKey, (Turn, StaffActivity)>);

impl ReportedTurns {
    pub(crate) fn new(turns: impl IntoIterator<Item = (Turn, StaffActivity)>) -> Self {
        Self(turns.into_iter().map(|(turn, staff)| (turn.key(), (turn, staff))).collect())
    }

    pub(crate) fn get(&self, key: &TurnKey) -> Option<&Turn> {
        self.0.get(key).map(|(turn, _)| turn)
    }

    /// Applies a report to its turn.
    pub(crate) fn apply(
        &mut self,
        (workspace, report): (&WorkspaceName, &WorkerReport),
        rules: &ReportRules<'_>,
        now: Time,
        writes: &mut TurnWrites,
    ) -> Result<AppliedReport, Rejection> {
        let has_the_job = |turn: &Turn| turn.consumer == report.consumer && turn.job(report.lease.decision).is_some();
        let stored = match self.0.contains_key(&report.turn()) {
            true => self.0.get_mut(&report.turn()),
            false => self.0.values_mut().find(|(turn, _)| has_the_job(turn)),
        };
        let stored = stored.filter(|(turn, _)| turn.workspace == *workspace);
        let (stored, staff) = stored.ok_or(Rejection::NotFound("lease"))?;
        if stored.lease_id() != Some(report.lease) {
            return Err(Rejection::conflict(Conflict::LeaseEnded, "the job has gone to another worker"));
        }
        let mut turn = stored.clone();
        let answer = act(&report.action, &mut turn, staff, rules, now, writes)?;

        let (was_held, is_held) = (stored.state == TurnState::InReview, turn.state == TurnState::InReview);
        if is_held && !was_held {
            writes.put_reviews(workspace, turn.review_after_lease(now));
        }
        if turn.state == TurnState::Completed {
            writes.put_reviews(workspace, reviews_of_unseen_content(&mut turn, now));
        }
        let review_to_close = (was_held && !is_held).then(|| (turn.review_id(), resolution_by_worker(&turn, now)));
        let late_decisions = if turn.is_open() { std::mem::take(&mut turn.late_decisions) } else { Vec::new() };
        let before = std::mem::replace(stored, turn.clone());
        if before.state == turn.state {
            writes.put(turn)
        } else {
            writes.put_ended(turn)
        }
        Ok(AppliedReport { answer, review_to_close, late_decisions })
    }
}

/// Changes the turn and gives the answer for its worker. After the outer error, the turn must not be stored.
fn act(
    action: &WorkerAction,
    turn: &mut Turn,
    staff: &StaffActivity,
    rules: &ReportRules<'_>,
    now: Time,
    writes: &mut TurnWrites,
) -> Result<Result<LeaseStatus, Rejection>, Rejection> {
    // The shutdown of an archive's worker must not lose it the messages that staff have answered.
    let ignores_staff = action.returns_for_itself(turn) && !staff.prevails_over(Some(rules.consumer), now);
    let staff = if ignores_staff { &StaffActivity::default() } else { staff };
    let stale = turn.staleness(staff, rules.max_wait, now).filter(|_| turn.state == TurnState::Leased);
    if let Some((cause, delay)) = stale.zip(action.gives_back_stale(turn, staff, now)) {
        turn.take_back_as_stale(cause, delay, now);
        writes.count_stale(turn, cause);
    }
    match (turn.lease.and_then(|lease| lease.ended_as), action) {
        (None, _) => action.apply(turn, (rules.back_off)(turn.attempts.spent), rules.consumer, now)?,
        (Some(cause), WorkerAction::BeginSend { .. }) => return Ok(Err(Rejection::Stale(cause))),
        (Some(_), WorkerAction::Return { .. } | WorkerAction::Fail { .. }) => {}
        // A worker that completes a turn after its send was refused would leave the customer with no answer.
        (Some(_), _) => return Err(Rejection::lease_ended()),
    }
    Ok(Ok(LeaseStatus { due_at: turn.due_at, stale }))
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
