//! The jobs and reviews that one transaction changes, and what must follow from that.

use std::collections::{BTreeMap, BTreeSet};

use albumd_platform::{
    identity::{DecisionId, ThreadKey},
    names::ConsumerName,
};

use super::{job::Job, state::JobState};
use crate::rules::review::Review;

#[derive(Default)]
pub(crate) struct JobWrites {
    /// The latest state of each job that has yet to be written.
    pub jobs: BTreeMap<(DecisionId, ConsumerName), Job>,
    /// The reviews that have yet to be written.
    pub reviews: Vec<Review>,
    /// Threads in which an ordered consumer's first job may have nothing left to wait for.
    pub threads_to_advance: BTreeSet<ThreadKey>,
    /// Consumers for which a claim is worth another try after the commit.
    pub consumers_to_wake: BTreeSet<ConsumerName>,
    /// What to count after the commit.
    pub outcomes: Vec<(ConsumerName, Outcome)>,
}

/// What became of a job when an attempt at it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Completed,
    Dead,
    InReview,
    Dismissed,
    Retried,
}

impl JobWrites {
    pub(crate) fn put(&mut self, job: Job) {
        if job.state == JobState::Ready {
            self.wake(&job.consumer);
        }
        self.jobs.insert((job.decision, job.consumer.clone()), job);
    }

    /// Puts a job whose lease has ended, or that has finished in another way. That frees its thread.
    pub(super) fn put_ended(&mut self, job: Job) {
        let outcome = match job.state {
            JobState::Completed => Outcome::Completed,
            JobState::Dead => Outcome::Dead,
            JobState::InReview => Outcome::InReview,
            JobState::Dismissed => Outcome::Dismissed,
            JobState::Blocked | JobState::Delayed | JobState::Ready | JobState::Leased => Outcome::Retried,
        };
        self.outcomes.push((job.consumer.clone(), outcome));
        self.threads_to_advance.insert(job.thread());
        self.put(job);
    }

    pub(crate) fn wake(&mut self, consumer: &ConsumerName) {
        self.consumers_to_wake.insert(consumer.clone());
    }
}
