//! Streaming the change feed to watchers, in order and with nothing missed or repeated.
//!
//! One [`Follower`] for each workspace reads the new entries and builds each change once. The hub hands it to the watchers
//! that it concerns. A [`Watcher`] that is behind reads the database for itself until it has caught up.

mod changes;
mod check;
mod follower;
mod handle;
mod hub;
mod quota;
#[cfg(test)]
mod tests;
mod watcher;

pub(crate) use check::FeedCheck;
pub(crate) use follower::Follower;
pub(crate) use handle::Feed;
pub(crate) use watcher::Watcher;
