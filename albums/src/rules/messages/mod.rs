//! Messages: what is kept of each, which revision wins, and the orders in which they are shown.

mod late_change;
mod media;
mod message;
mod order;
mod revision;
mod staff;
mod summary;

pub(crate) use late_change::LateChange;
pub(crate) use media::{MediaCounts, media_type};
pub(crate) use message::{Message, Receipt};
pub(crate) use order::{DisplayOrder, TimeOrder};
pub(crate) use revision::{Derivation, Lack, LiveOriginal, Revision};
pub(crate) use staff::{StaffMessage, is_too_soon};
pub(crate) use summary::MessageSummary;
