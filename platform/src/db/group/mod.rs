//! Group commit: whatever queues up during one transaction shares the next.
//!
//! Each workspace has a [`Group`], which keeps its items in order and bounds them. A busy workspace fills transactions of
//! its own. The small batches of the others go on to [`SharedCommits`], where many workspaces share one.

mod committer;
mod own;
mod shared;
#[cfg(test)]
mod tests;
mod waiting;

pub use committer::{Batch, Committer, GroupError};
pub use own::Group;
pub use shared::SharedCommits;
