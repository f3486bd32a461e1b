//! How each decision reaches one worker of each consumer.
//!
//! A [`Job`] knows the changes that can happen to it alone. The other modules apply those to the jobs that a
//! transaction has loaded, and record the results in its [`JobWrites`].

pub(crate) mod claims;
mod consumer;
mod job;
pub(crate) mod job_order;
mod lease;
pub(crate) mod operator;
pub(crate) mod payload;
mod rejection;
#[cfg(test)]
mod tests;
mod turn;
pub(crate) mod upkeep;
mod worker_reports;
mod writes;

pub(crate) use consumer::{ConsumerPolicy, Consumers};
pub use consumer::{Kind, OnLeaseExpiry};
pub(crate) use job::{Job, JobState, JobTemplate};
pub(crate) use lease::{LeaseId, LeaseNumber, Retry, WorkerAction};
pub(crate) use rejection::Rejection;
pub(crate) use turn::Turn;
pub(crate) use worker_reports::{ReportedJobs, WorkerReport};
pub(crate) use writes::{JobWrites, Outcome};
