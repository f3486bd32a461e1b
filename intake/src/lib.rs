//! The service that verifies webhooks, stores each message before it acknowledges, keeps the files, and relays every
//! change to the albums service. This crate is internal to albumd and promises no stable API.
//!
//! A webhook comes in through `receive`. Its provider in `providers` verifies and parses it, `message` merges it with
//! what is known, and `store` commits it. From the database, `relay`, `download` and `forward` carry on, and
//! `reply` sends what the albums service asks it to.

pub mod admin;
mod albums_client;
mod app;
mod context;
mod download;
mod erase;
mod file_writer;
mod forward;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod message;
mod metrics;
mod providers;
mod queue_check;
mod receive;
mod relay;
mod reply;
mod retention;
mod settings;
mod store;
mod workspaces;

pub use app::{Intake, Reload, RunningIntake};
pub use context::{public_url_of, webhook_path};
pub use metrics::METRICS;
pub use providers::{Source, SourceError, WebhookStatus};
pub use receive::HELD_HEADER;
pub use settings::{MediaSettings, RelayTls, ServiceSettings, Settings, WorkspaceSettings};
