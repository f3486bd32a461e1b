//! The ways in for a delivery: a provider calls intake's webhook, intake polls it, or intake lists what a gap has lost.

mod body;
mod budget;
mod former_sources;
mod heartbeat;
mod inline_files;
mod listing;
mod poll;
mod refusal;
mod refusal_recorder;
mod reply_files;
mod split_history;
mod verified;
mod webhook;

pub(crate) use heartbeat::Heartbeat;
pub(crate) use inline_files::InlineStore;
pub(crate) use listing::GapLister;
pub(crate) use poll::Poller;
pub(crate) use refusal_recorder::RefusalRecorder;
pub(crate) use reply_files::file_router;
pub use webhook::HELD_HEADER;
pub(crate) use webhook::{RouteTable, webhook_router};
