//! Handing each decision to one worker of each consumer.
//!
//! `job` and `line` are the rules. The [`Desk`] commits workers' calls in groups, under the workspace's lock, so no two
//! leases on a job can overlap on any number of replicas.

pub(crate) mod admin;
mod clerk;
mod desk;
mod job;
mod ledger;
mod lend;
mod line;
pub(crate) mod push;
#[cfg(test)]
mod tests;

pub(crate) use clerk::Clerk;
pub(crate) use desk::{Claim, Desk};
pub(crate) use job::{Job, LeaseId, Report, Retry, State};
pub(crate) use ledger::Ledger;
