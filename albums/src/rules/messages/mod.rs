//! Messages: what is kept of each, which revision wins, and the orders in which they are shown.

mod media;
mod message;
mod order;
mod revision;
mod summary;

pub(crate) use media::{MediaCounts, media_type};
pub(crate) use message::{Message, Receipt};
pub(crate) use order::{DisplayOrder, TimeOrder};
pub(crate) use revision::{LiveOriginal, Revision};
pub(crate) use summary::MessageSummary;
