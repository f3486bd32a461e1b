//! The two ways in for a delivery: a provider calls intake's webhook, or intake polls the provider.

mod body;
mod poll;
mod webhook;

pub(crate) use poll::Poller;
pub use webhook::HELD_HEADER;
pub(crate) use webhook::webhook_router;
