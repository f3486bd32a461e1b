//! What `intake` and `albums` both need. This crate is internal to albumd and promises no stable API.

pub mod address;
pub mod claim;
pub mod current;
pub mod db;
pub mod file_response;
pub mod identity;
pub mod includes;
pub mod media;
pub mod names;
pub mod people;
pub mod position;
pub mod readiness;
pub mod record;
pub mod retention;
pub mod secret;
pub mod server;
pub mod settings;
pub mod standard_webhooks;
pub mod tasks;
pub mod telemetry;
pub mod thumbnail;
pub mod time;
pub mod tls;
pub mod wamid;

/// The services allocate and free across threads all the time, which the system's allocator is slow at.
#[cfg(feature = "allocator")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
