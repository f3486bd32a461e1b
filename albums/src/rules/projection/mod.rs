//! How relayed messages and timers become albums, decisions, jobs and feed entries.
//!
//! A [`Projection`] takes the stored values that a batch concerns, and applies the batch to them in memory. Its
//! [`Effects`] are then everything that the transaction has to write.

mod changes;
mod effects;
mod input;
mod state;

pub(crate) use changes::{ConversationActivity, SiblingGap};
pub(crate) use effects::Effects;
pub(crate) use input::{History, RelayedChange, StoredValues, Tombstones};
pub(crate) use state::{Projection, RevisedMessage};
