//! Telling the albums service about every change, and about how far each source has got.

mod batch;
mod call;
mod erasures;
mod listener;
mod outbox;
mod questions;
mod report;
mod shared;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use listener::Listener;
pub(crate) use outbox::Relay;
pub(crate) use report::Reporter;
pub(crate) use shared::SharedRelay;
pub(crate) use witness::Witness;
