//! What a person can do to jobs: requeue dead ones, and resolve reviews.

use albumd_platform::{names::ConsumerName, time::Time};

use super::{
    consumer::Consumers,
    job::{Job, JobState},
    rejection::Rejection,
    writes::JobWrites,
};
use crate::rules::review::Review;

/// The consumer that a request names. An empty name stands for the only one.
pub(crate) fn choose_consumer<'a>(consumers: &'a Consumers, name: &str) -> Result<&'a ConsumerName, Rejection> {
    let chosen = match (name, consumers.len()) {
        ("", 0) => return Err(Rejection::conflict("the workspace has no consumer to give a job to")),
        ("", 1) => consumers.first_key_value(),
        ("", _) => return Err(Rejection::Invalid("consumer", "name one, since the workspace has several".into())),
        _ => consumers.get_key_value(name),
    };
    chosen.map(|(name, _)| name).ok_or(Rejection::NotFound("consumer"))
}

/// Offers a dead job again. An unfinished job stays as it is, so that the request can be repeated.
pub(crate) fn requeue(job: &mut Job, now: Time, writes: &mut JobWrites) -> Result<(), Rejection> {
    match job.state {
        JobState::Dead => {
            job.requeue(now);
            writes.put(job.clone());
            Ok(())
        }
        JobState::InReview => Err(Rejection::conflict("the job is in review: release it from there")),
        JobState::Completed | JobState::Dismissed => Err(Rejection::conflict("the job is finished, not dead")),
        JobState::Blocked | JobState::Delayed | JobState::Ready | JobState::Leased => Ok(()),
    }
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
    let holder = review.held_job().map(|(_, consumer)| &**consumer);
    let release_to = match (action, holder) {
        (ReviewAction::Dismiss, _) => None,
        (ReviewAction::Release { consumer: "" }, Some(holder)) => Some(choose_consumer(consumers, holder)?),
        (ReviewAction::Release { consumer }, Some(holder)) if consumer != holder => {
            return Err(Rejection::Invalid("consumer", format!("this review holds a job of {holder:?}")));
        }
        (ReviewAction::Release { consumer }, _) => Some(choose_consumer(consumers, consumer)?),
    };
    match &review.resolution {
        Some(earlier) if earlier.released_to.as_ref() == release_to => Ok(ResolutionStep::Nothing),
        Some(_) => Err(Rejection::conflict("the review was resolved in another way")),
        None => Ok(release_to.map_or(ResolutionStep::Dismiss, ResolutionStep::ReleaseTo)),
    }
}

/// Ends the job that a dismissed review held, unless it has moved on since.
pub(crate) fn dismiss(mut job: Job, now: Time, writes: &mut JobWrites) {
    if job.state == JobState::InReview {
        job.set_state(JobState::Dismissed, None, now);
        writes.put_ended(job);
    }
}

/// Offers again the job that a consumer already has for a released review's decision.
pub(crate) fn release(mut job: Job, review: &Review, now: Time, writes: &mut JobWrites) -> Result<(), Rejection> {
    if job.state == JobState::InReview && job.review_id() != review.id {
        return Err(Rejection::Conflict(format!("its job is held by review {}: resolve that one", job.review_id())));
    }
    if !job.state.is_unfinished() {
        job.requeue(now);
        writes.put(job);
    }
    Ok(())
}
