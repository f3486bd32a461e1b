//! What a client can narrow a list of jobs by.

use std::ops::Range;

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId},
    names::ConsumerName,
    people::ScopeFilter,
    time::Time,
};

use super::{state::TurnState, turn::Turn};

pub(crate) struct JobFilter {
    pub scope: ScopeFilter,
    pub subject: Option<JobSubject>,
    /// Without one, consumers that have left the configuration match too.
    pub consumer: Option<ConsumerName>,
    pub states: Vec<TurnState>,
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
    /// Whether the columns of a turn's row are enough to tell if it matches.
    pub(crate) fn needs_no_record(&self) -> bool {
        self.error_contains.is_empty() && self.updated == (Time(i64::MIN)..Time(i64::MAX))
    }

    /// Checks everything but the subject.
    pub(crate) fn matches(&self, turn: &Turn) -> bool {
        turn.listed_jobs().next().is_some()
            && self.scope.contains(&turn.scope)
            && self.consumer.as_ref().is_none_or(|consumer| *consumer == turn.consumer)
            && self.states.contains(&turn.state)
            && self.updated.contains(&turn.updated_at)
            && turn.last_error.to_lowercase().contains(&self.error_contains)
    }
}
