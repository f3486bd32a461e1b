//! Places in the order of one workspace's commits.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// A number that one service gave to something under a workspace's lock. A later commit gives higher ones.
///
/// Intake's positions order deliveries, and are called arrivals where they say when a message came. The albums service
/// has its own, which order the feed. It says nothing of when something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Encode, Decode)]
#[cbor(transparent)]
pub struct Position(pub i64);

impl Position {
    /// Below every position.
    pub const MIN: Self = Self(i64::MIN);
    /// Above every position.
    pub const MAX: Self = Self(i64::MAX);

    /// The position just above this one.
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// The position just below this one.
    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}
