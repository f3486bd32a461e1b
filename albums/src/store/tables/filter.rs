//! What a client can narrow a list by.

use std::ops::Range;

use albumd_platform::{
    identity::Scope,
    people::{IdFilter, ScopeFilter},
    time::Time,
};
use albumd_proto::v1::{AlbumState, MediaState};

/// The conditions that the lists share. Empty and absent fields match everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub scope: ScopeFilter,
    pub sender_id: IdFilter,
    pub since: Option<Time>,
    pub until: Option<Time>,
    pub media: MediaState,
}

/// The conditions that only the list of albums has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AlbumFilter {
    pub state: AlbumState,
    pub only_flagged: bool,
}

impl Filter {
    pub(in crate::store) fn within(scope: &ScopeFilter) -> Self {
        Self { scope: scope.clone(), ..Self::default() }
    }

    /// Checks a row against the texts themselves, since the columns that found it hold only hashes.
    pub(in crate::store) fn matches(&self, scope: &Scope, sender_id: &str) -> bool {
        self.scope.contains(scope) && self.sender_id.matches(scope, sender_id)
    }

    pub(super) fn times(&self) -> Range<Time> {
        self.since.unwrap_or(Time(i64::MIN))..self.until.unwrap_or(Time(i64::MAX))
    }
}
