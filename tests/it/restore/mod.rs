//! Backups, and what happens when one is put back.

mod announced;
mod backups;
mod noticed;
