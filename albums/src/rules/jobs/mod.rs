//! How each decision reaches one worker of each consumer.
//!
//! A [`Job`] knows the changes that can happen to it alone. The other modules apply those to the turns that a
//! transaction has loaded, and record the results in its [`JobWrites`].

pub(crate) mod claims;
mod consumer;
mod filter;
mod job;
pub(crate) mod job_order;
mod late_changes;
mod lease;
pub(crate) mod operator;
pub(crate) mod payload;
mod rejection;
mod retries;
mod send;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod turn;
pub(crate) mod upkeep;
mod worker_action;
mod worker_reports;
mod writes;

pub(crate) use consumer::{ConsumerPolicy, Consumers, RetryLimit, why_no_job};
pub use consumer::{Kind, OnLeaseExpiry};
pub(crate) use filter::{JobFilter, JobSubject};
pub(crate) use job::{Job, JobTemplate};
pub(crate) use late_changes::ChangedDecision;
pub(crate) use lease::{LeaseId, LeaseNumber};
pub(crate) use rejection::Rejection;
pub(crate) use send::SendResult;
pub(crate) use state::JobState;
pub(crate) use turn::Turn;
pub(crate) use worker_action::{Retry, WorkerAction};
pub(crate) use worker_reports::{ReportedJobs, WorkerReport};
pub(crate) use writes::{JobWrites, Outcome};
