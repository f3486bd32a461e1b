//! The service that owns albums, decisions, jobs and the change feed, and serves the public API. This crate is internal
//! to albumd and promises no stable API.
//!
//! A child comes in through `relay`. `project` applies the pure `rules` to it, and commits the album with its decision,
//! `jobs` and `feed` entry. `timers` does the same when a wait ends. `api` reads it all back.

mod api;
mod console;
mod feed;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod jobs;
mod media;
mod metrics;
pub mod operator;
mod project;
mod relay;
mod review;
mod rules;
mod service;
mod settings;
mod signing;
mod store;
mod timers;
mod view;

pub use rules::{LateItems, Policy};
pub use service::Albums;
pub use settings::{Consumer, Kind, OnLeaseExpiry, ServiceSettings, Settings, WorkspaceSettings};
