//! What a person can do to jobs: requeue or dismiss dead ones, offer a decision, and resolve reviews.

use std::time::Duration;

use albumd_platform::{names::ConsumerName, time::Time};
use albumd_proto::v1::{JobAction, OfferOutcome};

use super::{
    consumer::{ConsumerPolicy, Consumers},
    job::{Content, JobTemplate},
    rejection::{Conflict, Rejection},
    state::TurnState,
    turn::{OperatorAction, Turn},
    writes::TurnWrites,
};
use crate::rules::review::Review;

/// The consumer that a request names. An empty name stands for the only one.
pub(crate) fn choose_consumer<'a>(consumers: &'a Consumers, name: &str) -> Result<&'a ConsumerName, Rejection> {
    let chosen = match (name, consumers.len()) {
        ("", 0) => {
            return Err(Rejection::conflict(Conflict::NoConsumer, "the workspace has no consumer to give a job to"));
        }
        ("", 1) => consumers.first_key_value(),
        ("", _) => return Err(Rejection::Invalid("consumer", "name one, since the workspace has several".into())),
        _ => consumers.get_key_value(name),
    };
    chosen.map(|(name, _)| name).ok_or(Rejection::NotFound("consumer"))
}

/// What a person can do with a dead turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DeadJobAction {
    Requeue,
    Dismiss,
    /// For the turns of a removed consumer, which no worker will finish.
    DismissUnfinished,
}

/// Requeues or dismisses a dead turn, or one that is sending. A requeue of an unfinished one only ends its back-off, so it can be repeated.
pub(crate) fn resolve_dead(
    mut turn: Turn,
    action: DeadJobAction,
    note: &str,
    now: Time,
    writes: &mut TurnWrites,
) -> Result<(), Rejection> {
    match (turn.state, action) {
        (TurnState::Dead, DeadJobAction::Requeue) => {
            record(&mut turn, JobAction::Requeue, note, now);
            requeue(turn, now, writes);
        }
        (state, _)
            if state == TurnState::Dead
                || (state, action) == (TurnState::Sending, DeadJobAction::Dismiss)
                || (state.is_unfinished() && action == DeadJobAction::DismissUnfinished) =>
        {
            record(&mut turn, JobAction::Dismiss, note, now);
            dismiss(turn, now, writes);
        }
        (TurnState::InReview, _) => {
            return Err(Rejection::conflict(Conflict::JobInReview, "the job is in review: release it from there"));
        }
        (TurnState::Completed | TurnState::Dismissed, _) => {
            return Err(Rejection::conflict(Conflict::JobFinished, "the job is finished, not dead"));
        }
        (_, DeadJobAction::Requeue) => _ = end_back_off(turn, JobAction::Requeue, note, now, writes),
        (_, DeadJobAction::Dismiss | DeadJobAction::DismissUnfinished) => {}
    }
    Ok(())
}

/// A person's request that a consumer get a job for a decision.
pub(crate) struct Offer<'a> {
    pub work: JobTemplate<'a>,
    pub consumer: &'a ConsumerName,
    pub policy: &'a ConsumerPolicy,
    pub note: &'a str,
    /// Whether a job that may have been done after this many attempts is to be done again.
    pub repeats: &'a (dyn Fn(i32) -> bool + Sync),
}

impl Offer<'_> {
    /// `existing` is the turn with the job that the consumer has for the decision already, if it has one.
    pub(crate) fn make(
        self,
        existing: Option<Turn>,
        now: Time,
        writes: &mut TurnWrites,
    ) -> Result<OfferOutcome, Rejection> {
        let Self { work, consumer, policy, note, repeats } = self;
        let Some(mut turn) = existing else {
            let mut turn = Turn::new(&work, consumer, policy, now);
            record(&mut turn, JobAction::Offer, note, now);
            writes.changed_threads.insert((turn.workspace.clone(), turn.thread));
            writes.chosen_by_a_person.insert(turn.key());
            writes.put_new(turn);
            return Ok(OfferOutcome::Offered);
        };
        if turn.state == TurnState::InReview {
            let review = turn.review_id();
            return Err(Rejection::Conflict(
                Conflict::JobInReview,
                format!("its job is held by review {review}: resolve that one"),
            ));
        } else if turn.may_have_been_done() && !repeats(turn.attempts.total) {
            return Ok(OfferOutcome::AlreadyDone);
        } else if turn.state.is_unfinished() {
            let ended = end_back_off(turn, JobAction::Offer, note, now, writes);
            return Ok(if ended { OfferOutcome::Offered } else { OfferOutcome::AlreadyOffered });
        }
        // The usual reason to repeat a job is a file that is being fetched again, and may not be there yet.
        for job in turn.jobs.iter_mut().filter(|job| job.decision == work.decision) {
            job.content = Content::Present;
            job.wait_until_whole(&work, policy, now);
        }
        record(&mut turn, JobAction::Offer, note, now);
        writes.chosen_by_a_person.insert(turn.key());
        turn.requeue(now);
        writes.put_changed(turn);
        Ok(OfferOutcome::Offered)
    }
}

/// Returns whether the turn was in a back-off. A wait for files or for content goes on.
fn end_back_off(mut turn: Turn, action: JobAction, note: &str, now: Time, writes: &mut TurnWrites) -> bool {
    let mut had_a_delay = turn.state.is_waiting() && turn.attempts.retry_at > now;
    if had_a_delay {
        turn.offer_after(Duration::ZERO, now);
    }
    turn.with_reply(now, writes, |progress| had_a_delay = progress.hurry());
    if had_a_delay {
        record(&mut turn, action, note, now);
        writes.put_changed(turn);
    }
    had_a_delay
}

fn record(turn: &mut Turn, action: JobAction, note: &str, now: Time) {
    turn.operator_action = Some(OperatorAction::new(action, note, now));
}

/// Has what is left of its reply sent, or without one, has a worker answer it again.
pub(crate) fn requeue(mut turn: Turn, now: Time, writes: &mut TurnWrites) {
    match turn.reply {
        Some(_) => turn.with_reply(now, writes, |progress| progress.resume()),
        None => turn.requeue(now),
    }
    writes.put_changed(turn);
}

pub(crate) fn dismiss(mut turn: Turn, now: Time, writes: &mut TurnWrites) {
    turn.dismiss(now);
    writes.put_ended(turn);
}

/// How a person asks for a review to be resolved.
#[derive(Clone, Copy)]
pub(crate) enum ReviewAction<'a> {
    Dismiss,
    /// An empty name stands for the consumer whose job the review holds, or else for the only one.
    Release {
        consumer: &'a str,
    },
}

/// What it takes to resolve a review as a person asked.
#[derive(Debug, PartialEq)]
pub(crate) enum ResolutionStep<'a> {
    /// The request repeats the one that resolved the review.
    Nothing,
    Dismiss,
    ReleaseTo(&'a ConsumerName),
}

pub(crate) fn plan_resolution<'a>(
    review: &Review,
    action: ReviewAction<'_>,
    consumers: &'a Consumers,
) -> Result<ResolutionStep<'a>, Rejection> {
    let holder = review.consumer().map(|consumer| &**consumer);
    let release_to = match (action, holder) {
        (ReviewAction::Dismiss, _) => None,
        (ReviewAction::Release { consumer: "" }, Some(holder)) => Some(choose_consumer(consumers, holder)?),
        (ReviewAction::Release { consumer }, Some(holder)) if consumer != holder => {
            return Err(Rejection::Invalid("consumer", format!("this review is about a job of {holder:?}")));
        }
        (ReviewAction::Release { consumer }, _) => Some(choose_consumer(consumers, consumer)?),
    };
    match &review.resolution {
        Some(earlier) if earlier.released_to.as_ref() == release_to => Ok(ResolutionStep::Nothing),
        Some(_) => Err(Rejection::conflict(Conflict::ReviewResolved, "the review was resolved in another way")),
        None => Ok(release_to.map_or(ResolutionStep::Dismiss, ResolutionStep::ReleaseTo)),
    }
}
