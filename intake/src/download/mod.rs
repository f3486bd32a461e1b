//! Keeping every file before its link expires.

mod attempt;
mod credentials;
mod orphan_files;
mod right_file;
mod scheduler;
mod slots;
mod task;

pub(crate) use attempt::Downloader;
pub(crate) use credentials::CredentialCheck;
pub(crate) use orphan_files::OrphanRemover;
pub(crate) use scheduler::Scheduler;
