//! The store's tests, each of which runs on every database.

mod commits;
mod downloads;
mod embedded;
pub(crate) mod fixture;
mod gaps;
mod missed;
mod provider_ids;
mod purge;
mod relay;
mod upgrade;
