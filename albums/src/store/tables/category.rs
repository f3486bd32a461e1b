//! The `category` column, which holds in one number all that a list can ask for and that has only a few values.
//!
//! That is the provider, the states of the files and a few flags. One index by category and time then does the work of
//! an index for each of them: a list reads the few categories that it wants, and merges what it finds.

use albumd_platform::{
    db::{Param, Sql, Value},
    identity::text_key,
    sql,
};
use albumd_proto::v1::{AlbumState, MediaState};

use super::filter::{AlbumFilter, Filter};
use crate::rules::{
    albums::Album,
    messages::{MediaCounts, Revision},
};

const PENDING: i64 = 1;
const READY: i64 = 1 << 1;
const FAILED: i64 = 1 << 2;
const UNAVAILABLE: i64 = 1 << 3;
const STANDALONE: i64 = 1 << 4;
const FLAGGED: i64 = 1 << 5;
const ALBUM_STATE: i64 = 0b1111 << ALBUM_STATE_SHIFT;
const ALBUM_STATE_SHIFT: u32 = 6;
/// The account is the workspace's main one. The partial indexes by account name this bit by its value, 1024.
const MAIN_ACCOUNT: i64 = 1 << 10;
/// These bits are from a hash of the provider's name. Those below that no flag uses are free for more flags.
const PROVIDER: i64 = !0xffff;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Category(pub i64);

impl Param for Category {
    const NULL: Value = i64::NULL;

    fn into_value(self) -> Value {
        self.0.into_value()
    }
}

impl Category {
    /// The category of a conversation, a job or a review.
    pub(super) fn of_provider(provider: &str) -> Self {
        Self::of_provider_hash(text_key(provider))
    }

    pub(crate) fn of_provider_hash(hash: i64) -> Self {
        Self(hash & PROVIDER)
    }

    pub(super) fn of_message(revision: &Revision) -> Self {
        Self::of_provider(&revision.scope.provider)
            .with_files(revision.media)
            .with(STANDALONE, revision.album.is_none())
    }

    pub(super) fn of_album(album: &Album) -> Self {
        let provider = Self::of_provider(&album.scope.provider);
        provider
            .with_files(album.tally.media)
            .with(FLAGGED, album.tally.is_flagged())
            .with(bits_of(album.state()), true)
    }

    pub(super) fn in_main_account(self, is_in_it: bool) -> Self {
        self.with(MAIN_ACCOUNT, is_in_it)
    }

    pub(super) fn has_pending_files(self) -> bool {
        self.0 & PENDING != 0
    }

    fn with_files(self, MediaCounts { pending, ready, failed, unavailable }: MediaCounts) -> Self {
        self.with(PENDING, pending > 0)
            .with(READY, ready > 0)
            .with(FAILED, failed > 0)
            .with(UNAVAILABLE, unavailable > 0)
    }

    fn with(self, bits: i64, are_set: bool) -> Self {
        Self(if are_set { self.0 | bits } else { self.0 })
    }
}

fn bits_of(state: AlbumState) -> i64 {
    (state as i64) << ALBUM_STATE_SHIFT
}

/// The categories whose bits under `mask` are `value`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    mask: i64,
    value: i64,
}

impl Wanted {
    /// Those that a filter's provider and media state allow.
    pub(crate) fn by(filter: &Filter) -> Self {
        let files = match filter.media {
            MediaState::Unspecified => 0,
            MediaState::Pending => PENDING,
            MediaState::Ready => READY,
            MediaState::Failed => FAILED,
            MediaState::Unavailable => UNAVAILABLE,
        };
        let provider = &filter.scope.provider;
        Self::default().and(true, files, files).and(!provider.is_empty(), PROVIDER, Category::of_provider(provider).0)
    }

    pub(crate) fn only_standalone(self, applies: bool) -> Self {
        self.and(applies, STANDALONE, STANDALONE)
    }

    pub(super) fn in_account(self, is_main: bool) -> Self {
        self.and(true, MAIN_ACCOUNT, if is_main { MAIN_ACCOUNT } else { 0 })
    }

    pub(crate) fn among_albums(self, AlbumFilter { state, only_flagged }: AlbumFilter) -> Self {
        self.and(only_flagged, FLAGGED, FLAGGED).and(state != AlbumState::Unspecified, ALBUM_STATE, bits_of(state))
    }

    fn and(self, applies: bool, mask: i64, value: i64) -> Self {
        if applies { Self { mask: self.mask | mask, value: self.value | value } } else { self }
    }

    /// Whether the index by category serves it better than the one by account. A state is likely to be the rarer.
    pub(super) fn beats_an_account(self) -> bool {
        self.value & MAIN_ACCOUNT != 0 || self.mask & !(PROVIDER | STANDALONE | MAIN_ACCOUNT) != 0
    }

    pub(super) fn includes(self, category: Category) -> bool {
        category.0 & self.mask == self.value
    }

    pub(super) fn condition(self) -> Sql {
        sql!("AND (category & ?) = ?", self.mask, self.value)
    }
}

/// The condition that a row is of this provider.
pub(super) fn of_provider(provider: &str) -> Sql {
    sql!("AND (category & ?) = ?", PROVIDER, Category::of_provider(provider))
}

/// The condition that a row is of the provider whose category is in the column `provider`.
pub(super) fn same_provider() -> Sql {
    sql!("AND (category & ?) = provider", PROVIDER)
}

/// A partial index serves only a query that repeats its condition.
pub(super) const NOT_MAIN_ACCOUNT: &str = "AND (category & 1024) = 0";
