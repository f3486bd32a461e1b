//! The service that owns albums, decisions, jobs and the change feed, and serves the public API. This crate is internal
//! to albumd and promises no stable API.
//!
//! A message comes in through `ingest`. One transaction of the `store` applies the `rules` to it, and commits it with
//! its album, decision, jobs and feed entry. That commit wakes `feed` and `jobs`, whose output leaves through `api`.

pub mod admin;
mod api;
mod app;
mod context;
mod error;
mod feed;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod ingest;
mod intake_client;
mod jobs;
mod metrics;
mod retention;
mod rules;
mod settings;
mod signing;
mod status;
mod store;
mod timers;
mod view;
mod workspaces;

pub use app::{Albums, Reload, RunningAlbums};
pub use metrics::METRICS;
pub use rules::{
    albums::{LateItems, Policy},
    jobs::{Chats, Kind, OnLeaseExpiry},
    no_job::NoJob,
};
pub use settings::{Consumer, ServiceSettings, Settings, SharedConsumers, WorkspaceSettings};
pub use workspaces::read_stored;
