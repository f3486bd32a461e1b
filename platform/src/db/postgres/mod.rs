//! Connections to PostgreSQL.
//!
//! A server that loses power closes no connection, so every wait on one has a limit here. sqlx's own pool is not used,
//! because it waits without any as it takes a connection back.

mod address;
mod handle;
mod pool;
mod server;
mod settings;

pub(super) use pool::Pool;
pub(super) use server::Server;
