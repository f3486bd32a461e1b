//! Everything that is served on a port: the gRPC services, files, the console and the metrics.

mod attachments;
pub(crate) mod auth;
mod body_budget;
mod connect;
mod console;
mod grpc;
mod health;
pub(crate) mod media;
pub(crate) mod metrics;
mod reply_gate;
mod router;
mod state;
mod tokens;

pub(crate) use body_budget::UNREAD_REPLY_BYTES;
pub(crate) use health::HealthUpdater;
pub(crate) use router::router;
pub(crate) use state::{Access, Api, ServedPools, ServedWorkspace};
