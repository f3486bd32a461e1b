//! The columns that several tables derive from their records in the same way.

use albumd_platform::identity::{Scope, text_key};

use crate::rules::messages::MediaCounts;

/// The `provider_key`, `account_key` and `chat_key` of a scope.
pub(super) fn scope_keys(scope: &Scope) -> [i64; 3] {
    [&scope.provider, &scope.account, &scope.conversation].map(|text| text_key(text))
}

/// The `media` column, which has one bit for each state that some file is in.
pub(super) fn media_bits(counts: MediaCounts) -> i64 {
    let by_bit = [counts.pending, counts.ready, counts.failed, counts.unavailable];
    by_bit.iter().enumerate().map(|(bit, count)| i64::from(*count > 0) << bit).sum()
}

pub(super) fn has_pending_files(media_bits: i64) -> bool {
    media_bits & 1 != 0
}
