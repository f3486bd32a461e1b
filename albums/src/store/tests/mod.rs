//! The store's tests, each of which runs on every database.

pub(crate) mod fixture;
mod indexes;
mod lists;
mod positions;
mod projection;
mod purge;
mod silence;
