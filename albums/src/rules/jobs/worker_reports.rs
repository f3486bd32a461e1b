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
    reply::NewReply,
    reply_progress::Circumstances,
    stale_turns::StaffActivity,
    staleness::Staleness,
    state::TurnState,
    turn::{Turn, TurnKey},
    worker_action::WorkerAction,
    writes::TurnWrites,
};
use crate::rules::review::{Cause, Resolution, Review};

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
    /// The try at its reply that intake may make now.
    pub begun_try: Option<u64>,
}

/// What a report means for the count of its thread's replies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReplyCount {
    Same,
    OneMore,
    /// The reply was refused, and the conversation is to be paused.
    TooMany,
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
    pub reply_count: ReplyCount,
}

/// The settings by which a report is applied.
pub(crate) struct ReportRules<'a> {
    pub consumer: &'a ConsumerPolicy,
    pub max_wait: Duration,
    /// The usual delay after some number of attempts.
    pub back_off: fn(u16) -> Duration,
    /// How many replies the turn's thread has had of late. Only a reply needs it.
    pub recent_replies: u32,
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
        let (answer, reply_count) = match &report.action {
            WorkerAction::Reply(new) => {
                reply(new, &mut turn, staff, rules, now, writes).map(|(status, count)| (Ok(status), count))?
            }
            action => (act(action, &mut turn, staff, rules, now, writes)?, ReplyCount::Same),
        };
        if let Some(cause) = turn.lease.and_then(|lease| lease.ended_as).filter(|_| turn.lease != stored.lease) {
            writes.count_stale(&turn, cause);
        }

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
        writes.put_after(before.state, turn);
        Ok(AppliedReport { answer, review_to_close, late_decisions, reply_count })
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
    if let WorkerAction::OfIntake(event) = action {
        let around = circumstances(turn, staff, rules, now);
        turn.with_reply(now, writes, |progress| progress.apply(event, &around));
        return Ok(Ok(status(turn, None)));
    }
    // The shutdown of an archive's worker must not lose it the messages that staff have answered.
    let ignores_staff = action.returns_for_itself(turn) && !staff.prevails_over(Some(rules.consumer), now);
    let staff = if ignores_staff { &StaffActivity::default() } else { staff };
    let stale = turn.staleness(staff, rules.max_wait, now).filter(|_| turn.state == TurnState::Leased);
    if let Some((cause, delay)) = stale.zip(action.gives_back_stale(turn, staff, now)) {
        turn.take_back_as_stale(cause, delay, now);
    }
    let has_replied = turn.lease.is_some_and(|lease| lease.has_replied);
    match (turn.lease.and_then(|lease| lease.ended_as), action) {
        // A worker's loop may complete every job that its handler is done with.
        (_, WorkerAction::Complete { .. }) if has_replied => {}
        _ if has_replied => {
            return Err(Rejection::conflict(Conflict::LeaseEnded, "the lease has ended with its reply"));
        }
        (None, _) => action.apply(turn, (rules.back_off)(turn.attempts.spent), rules.consumer, now)?,
        (Some(cause), WorkerAction::BeginSend { .. }) => return Ok(Err(Rejection::Stale(cause))),
        (Some(_), WorkerAction::Return { .. } | WorkerAction::Fail { .. }) => {}
        // A worker that completes a turn after its send was refused would leave the customer with no answer.
        (Some(_), _) => return Err(Rejection::lease_ended()),
    }
    Ok(Ok(status(turn, stale)))
}

/// Takes a worker's reply, or takes its turn back if that is stale or its thread has had too many.
fn reply(
    new: &NewReply,
    turn: &mut Turn,
    staff: &StaffActivity,
    rules: &ReportRules<'_>,
    now: Time,
    writes: &mut TurnWrites,
) -> Result<(LeaseStatus, ReplyCount), Rejection> {
    let mut count = ReplyCount::Same;
    if turn.awaits_reply(new, now)? {
        let around = circumstances(turn, staff, rules, now);
        turn.send = None;
        if let Some(cause) = around.stops(&new.reply) {
            turn.take_back_as_stale(cause, Duration::ZERO, now);
        } else if rules.recent_replies >= rules.consumer.max_replies.get() {
            let id = ReviewId::new(&turn.id().0, &format!("replies {} {}", turn.attempts.total, turn.consumer));
            let cause = turn.listed_jobs().last().map(|job| Cause::TooManyReplies(job.decision, turn.consumer.clone()));
            writes.put_reviews(&turn.workspace, cause.map(|cause| Review::open(id, cause, &turn.scope, now)));
            turn.take_back_as_stale(Staleness::Paused, Duration::ZERO, now);
            count = ReplyCount::TooMany;
        } else {
            turn.take_reply(new, &around, now, writes);
            count = ReplyCount::OneMore;
        }
    }
    Ok((status(turn, turn.lease.and_then(|lease| lease.ended_as)), count))
}

fn circumstances(turn: &Turn, staff: &StaffActivity, rules: &ReportRules<'_>, now: Time) -> Circumstances {
    let is_own_pause = turn.reply.as_ref().is_some_and(|reply| reply.own_pause == Some(staff.paused_until));
    let staff = &if is_own_pause { StaffActivity { paused_until: Time::default(), ..*staff } } else { *staff };
    let (stale, is_barred) = (turn.staleness(staff, rules.max_wait, now), turn.is_barred(staff, now));
    Circumstances { stale, is_barred, back_off: rules.back_off }
}

fn status(turn: &Turn, stale: Option<Staleness>) -> LeaseStatus {
    LeaseStatus { due_at: turn.due_at, stale, begun_try: turn.begun_try() }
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

/// How a review is closed once its worker, or intake, has come back and left the turn like this.
fn resolution_by_worker(turn: &Turn, now: Time) -> Resolution {
    let note = match turn.state {
        TurnState::Dead if turn.reply.is_some() => "The provider said that the reply was not delivered.",
        _ if turn.lease.is_some_and(|lease| lease.has_replied) => "albumd has found out how the send went.",
        TurnState::Completed => "The worker came back and completed the job.",
        _ => "The worker came back and said that it had sent nothing.",
    };
    Resolution { released_to: turn.state.is_unfinished().then(|| turn.consumer.clone()), note: note.into(), at: now }
}
