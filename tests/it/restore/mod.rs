//! Backups, and what happens when one is put back.

mod announced;
pub(crate) mod backups;
mod noticed;
