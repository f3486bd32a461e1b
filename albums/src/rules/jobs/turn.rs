//! A turn is the jobs of one conversation that go to one worker under one lease.

use albumd_platform::time::Time;

use super::{
    job::Job,
    lease::{LeaseId, LeaseNumber},
};

/// Without `turn_gap`, every turn has a single job.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    /// The turn and its lease are known by this job's decision.
    pub first: Job,
    pub rest: Vec<Job>,
}

impl Turn {
    pub(crate) fn single(job: Job) -> Self {
        Self { first: job, rest: Vec::new() }
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    pub(crate) fn lease_id(&self) -> Option<LeaseId> {
        Some(LeaseId { decision: self.first.decision, number: self.first.lease? })
    }

    /// Roughly the bytes that it takes in a response.
    pub(crate) fn size(&self) -> usize {
        self.jobs().map(|job| job.size).sum()
    }

    pub(super) fn start_lease(&mut self, number: LeaseNumber, until: Time, now: Time) {
        self.first.rest_of_turn = self.rest.iter().map(|job| job.decision).collect();
        for job in std::iter::once(&mut self.first).chain(&mut self.rest) {
            job.start_lease(number, until, now);
        }
    }
}
