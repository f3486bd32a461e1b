//! When an album is decided, and which children each decision covers.

mod album;
mod child;
mod decision;
mod policy;
mod stalls;
mod tally;
#[cfg(test)]
mod tests;
mod watermark;

pub(crate) use album::{Album, AlbumWithChildren, AlbumWithTimer};
pub(crate) use child::Child;
pub(crate) use decision::{Decision, DecisionWithMessages, DraftDecision, message_ids};
pub use policy::{LateItems, Policy};
pub(crate) use watermark::{Progress, SourceId, SourceReport, Watermark};
