//! Data that a released version stored opens, whole, in this one.
//!
//! The folder `N-full` holds both databases as the release with format N left them, with every kind of row. Never
//! change a recorded folder. `docs/testing.md` says how to record the next one.

mod backup;
mod frozen;
mod migration;
mod open;
mod record;
mod setting;
mod since_format_2;
mod since_format_3;
mod snapshot;
