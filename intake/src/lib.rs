//! The service that verifies webhooks, stores each message before it acknowledges, keeps the files, and relays every
//! change to `albums`. This crate is internal to albumd and promises no stable API.
//!
//! A webhook passes through `webhook`, an adapter in `source`, the merge in `child`, and `commit`. From the database,
//! `relay` and `download` carry on.

mod body;
mod child;
mod commit;
mod delivery;
mod download;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod metrics;
pub mod operator;
mod relay;
mod retention;
mod service;
mod settings;
mod source;
mod store;
mod webhook;

pub use service::Intake;
pub use settings::{MediaSettings, RelayTls, ServiceSettings, Settings, WorkspaceSettings};
pub use source::{Source, SourceError};
