//! The two ways in for a delivery: a provider calls intake's webhook, or intake polls the provider.

mod body;
mod budget;
mod former_sources;
mod inline_files;
mod poll;
mod refusal;
mod refusal_recorder;
mod split_history;
mod verified;
mod webhook;

pub(crate) use inline_files::InlineStore;
pub(crate) use poll::Poller;
pub(crate) use refusal_recorder::RefusalRecorder;
pub use webhook::HELD_HEADER;
pub(crate) use webhook::{RouteTable, webhook_router};
