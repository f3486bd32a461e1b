//! Everything that writes. Each transaction loads what it needs, asks the rules, and stores their answer.

mod apply;
mod calls;
mod fire_timers;
mod job_actions;
mod late_changes;
mod leasing;
mod locked;
mod maintenance;
mod pauses;
mod people;
mod projection;
mod removals;
mod restore;
mod review_actions;
mod source_reports;
mod threads;
mod worker_reports;
mod writer;

pub use restore::Unfinished;
pub(crate) use writer::{Leased, SharedWriter, Writer};
