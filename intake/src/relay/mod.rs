//! Telling the albums service about every change, and about how far each source has got.

mod batch;
mod outbox;
mod report;

pub(crate) use outbox::Relay;
pub(crate) use report::Reporter;
