//! The statements of each table. A function that takes a connection runs inside its caller's transaction.
//!
//! Columns only serve the indexes, and the `record` column holds the whole value.
//!
//! An id includes its workspace, so `load` functions take ids that the workspace's own rows gave, with no further
//! check. `get` functions take an id from a client, and check the workspace too.

pub(super) mod albums;
pub(super) mod children;
pub(super) mod conversations;
pub(super) mod decisions;
pub(super) mod feed;
pub(super) mod filter;
pub(super) mod keys;
pub(super) mod last_claims;
pub(super) mod list_query;
pub(super) mod message_record;
pub(super) mod messages;
pub(super) mod names;
pub(super) mod pauses;
pub(super) mod people;
pub(super) mod reply_counts;
pub(super) mod restores;
pub(super) mod reviews;
pub(super) mod tombstones;
pub(super) mod turns;
pub(super) mod watermarks;
pub(super) mod workspaces;
