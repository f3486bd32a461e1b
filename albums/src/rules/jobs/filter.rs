//! What a client can narrow a list of jobs by.

use std::ops::Range;

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId},
    names::ConsumerName,
    people::ScopeFilter,
    time::Time,
};

use super::{job::Job, state::JobState};

pub(crate) struct JobFilter {
    pub scope: ScopeFilter,
    pub subject: Option<JobSubject>,
    /// Without one, consumers that have left the configuration match too.
    pub consumer: Option<ConsumerName>,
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

impl JobFilter {
    /// Whether the columns of a job's row are enough to tell if it matches.
    pub(crate) fn needs_no_record(&self) -> bool {
        self.error_contains.is_empty() && self.updated == (Time(i64::MIN)..Time(i64::MAX))
    }

    /// Checks everything but the subject.
    pub(crate) fn matches(&self, job: &Job) -> bool {
        !job.erased
            && self.scope.contains(&job.scope)
            && self.consumer.as_ref().is_none_or(|consumer| *consumer == job.consumer)
            && self.states.contains(&job.state)
            && self.updated.contains(&job.updated_at)
            && job.last_error.to_lowercase().contains(&self.error_contains)
    }
}
