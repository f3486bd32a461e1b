//! A turn is the jobs of one thread that go to one worker under one lease.
//!
//! It stays one unit from then on: it is retried, held for review, released and requeued whole.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::{
    job::Job,
    lease::{LeaseId, LeaseNumber},
    send::SendState,
};
use crate::rules::review::{Cause, HoldCause, Review};

/// Without `turn_gap`, every turn has a single job.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    /// The turn, its lease and its review are known by this job's decision.
    pub first: Job,
    pub rest: Vec<Job>,
}

impl Turn {
    pub(crate) fn single(job: Job) -> Self {
        Self { first: job, rest: Vec::new() }
    }

    /// A new turn, whose jobs are in the order in which their messages were written. There must be at least one.
    pub(super) fn in_written_order(mut jobs: Vec<Job>) -> Self {
        jobs.sort_by_key(|job| (job.written_at.unwrap_or(job.arrival.time()), job.arrival));
        Self { first: jobs.remove(0), rest: jobs }
    }

    /// Notes since when a new turn has needed only a worker, which is once its files and its silence have come.
    pub(super) fn note_owed_since(&mut self, turn_gap: Duration, now: Time) {
        let whole_at = self.jobs().map(|job| job.not_before.max(job.created_at + turn_gap).min(now)).max();
        self.jobs_mut().for_each(|job| job.owed_since = job.owed_since.or(whole_at));
    }

    /// Sorts jobs into the turns in which they last went out, oldest first. A job that is given twice counts once.
    pub(crate) fn gather(mut jobs: Vec<Job>) -> Vec<Self> {
        // A turn's first job names the others, and need not have arrived before them.
        jobs.sort_by_key(|job| (job.first_of_turn.is_some(), job.arrival));
        let oldest_first = Vec::from_iter(jobs.iter().map(|job| (job.decision, job.consumer.clone())));
        let mut left = BTreeMap::from_iter(oldest_first.iter().cloned().zip(jobs));
        let mut turns = Vec::new();
        for key in &oldest_first {
            let Some(first) = left.remove(key) else { continue };
            let mut rest = Vec::new();
            for decision in &first.rest_of_turn {
                let key = (*decision, first.consumer.clone());
                // Format 1 let the jobs of a turn be requeued and released one by one, so some may have gone their own way.
                if left.get(&key).is_some_and(|job| are_in_step(&first, job)) {
                    rest.extend(left.remove(&key));
                }
            }
            turns.push(Self { first, rest });
        }
        turns
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    pub(super) fn jobs_mut(&mut self) -> impl Iterator<Item = &mut Job> {
        std::iter::once(&mut self.first).chain(&mut self.rest)
    }

    pub(super) fn into_jobs(self) -> impl Iterator<Item = Job> {
        std::iter::once(self.first).chain(self.rest)
    }

    pub(crate) fn lease_id(&self) -> Option<LeaseId> {
        Some(LeaseId { decision: self.first.decision, number: self.first.lease? })
    }

    /// Roughly the bytes that it takes in a response.
    pub(crate) fn size(&self) -> usize {
        self.jobs().map(|job| job.size).sum()
    }

    pub(super) fn start_lease(&mut self, number: LeaseNumber, until: Time, now: Time) {
        self.link();
        self.note_owed_since(Duration::ZERO, now);
        self.jobs_mut().for_each(|job| job.start_lease(number, until, now));
    }

    pub(super) fn requeue(&mut self, now: Time) {
        self.link();
        self.jobs_mut().for_each(|job| job.requeue(now));
    }

    /// Returns whether it was in a back-off. A wait for files or for content goes on.
    pub(super) fn end_back_off(&mut self, now: Time) -> bool {
        let delayed =
            self.jobs_mut().filter(|job| job.state.is_waiting() && job.not_before > now && job.awaited.is_empty());
        delayed.map(|job| job.offer_after(Duration::ZERO, now)).count() > 0
    }

    /// Lets each job lead to the others.
    fn link(&mut self) {
        self.first.first_of_turn = None;
        self.first.rest_of_turn = self.rest.iter().map(|job| job.decision).collect();
        for job in &mut self.rest {
            job.first_of_turn = Some(self.first.decision);
            job.rest_of_turn.clear();
        }
        let size = 1 + self.rest.len() as i32;
        (1..)
            .zip(self.jobs_mut())
            .for_each(|(position, job)| job.place_in_turn = (size > 1).then_some((position, size)));
    }

    /// The review for a turn that its worker has just left in doubt.
    pub(super) fn review_after_lease(&self, now: Time) -> Option<Review> {
        let is_unconfirmed = self.first.send_state() == Some(SendState::Unconfirmed);
        self.review(if is_unconfirmed { Cause::SendUnconfirmed } else { Cause::WorkerVanished }, now)
    }

    /// The review that holds it. A turn whose decisions have all been erased has nothing to review.
    pub(super) fn review(&self, cause: HoldCause, now: Time) -> Option<Review> {
        let Self { first, rest } = self;
        let remaining = self.jobs().find(|job| !job.erased)?;
        Some(Review {
            rest_of_turn: rest.iter().map(|job| job.decision).collect(),
            first_remaining: Some(remaining.decision),
            ..Review::open(first.review_id(), cause(first.decision, first.consumer.clone()), &remaining.scope, now)
        })
    }
}

fn are_in_step(first: &Job, other: &Job) -> bool {
    first.lease == other.lease && pb::JobState::from(first.state) == pb::JobState::from(other.state)
}
