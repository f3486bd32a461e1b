//! What a client can narrow a list of jobs by.

use std::ops::Range;

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId, Scope},
    names::ConsumerName,
    time::Time,
};

use super::{job::Job, state::JobState};

pub(crate) struct JobFilter<'a> {
    pub scope: Scope,
    pub subject: Option<JobSubject>,
    pub consumers: Vec<&'a ConsumerName>,
    pub states: Vec<JobState>,
    pub updated: Range<Time>,
    /// In lower case.
    pub error_contains: String,
}

/// The one thing whose jobs are wanted.
#[derive(Clone, Copy)]
pub(crate) enum JobSubject {
    Album(AlbumId),
    Message(MessageId),
    Decision(DecisionId),
}

impl JobFilter<'_> {
    /// Checks everything but the subject.
    pub(crate) fn matches(&self, job: &Job) -> bool {
        !job.erased
            && self.scope.contains(&job.scope)
            && self.consumers.contains(&&job.consumer)
            && self.states.contains(&job.state)
            && self.updated.contains(&job.updated_at)
            && job.last_error.to_lowercase().contains(&self.error_contains)
    }
}
