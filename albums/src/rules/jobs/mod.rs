//! How each decision reaches one worker of each consumer.
//!
//! A [`Job`] is one consumer's task for one decision, and it is always in a [`Turn`], which has the state, the lease and
//! the send. These modules change the turns that a transaction has loaded, and record the results in its [`TurnWrites`].

pub(crate) mod claims;
mod consumer;
mod filter;
mod job;
mod late_changes;
mod lease;
mod lease_ends;
pub(crate) mod operator;
pub(crate) mod payload;
mod rejection;
mod reply;
mod reply_progress;
mod retries;
mod rotation;
mod send;
pub(crate) mod stale_turns;
mod staleness;
mod state;
mod status;
#[cfg(test)]
mod tests;
pub(crate) mod thread_order;
mod turn;
pub(crate) mod upkeep;
mod worker_action;
mod worker_reports;
mod writes;

pub use consumer::{Chats, Kind, OnLeaseExpiry};
pub(crate) use consumer::{ConsumerPolicy, Consumers, RetryLimit, why_no_job};
pub(crate) use filter::{JobFilter, JobSubject};
pub(crate) use job::{Content, Job, JobTemplate};
pub(crate) use late_changes::{ChangedDecision, apply_late_changes};
pub(crate) use lease::{Lease, LeaseId, LeaseNumber};
pub(crate) use rejection::{Conflict, Rejection};
pub(crate) use reply::{Draft, MOST_FILE_DATA, NewReply, Reply};
pub(crate) use reply_progress::ReplyEvent;
pub(crate) use retries::Attempts;
pub(crate) use rotation::Rotation;
pub(crate) use send::{SendAttempt, SendResult, send_note_of};
pub(crate) use stale_turns::StaffActivity;
pub(crate) use staleness::Staleness;
pub(crate) use state::TurnState;
pub(crate) use turn::{OperatorAction, Turn, TurnKey};
pub(crate) use worker_action::{Retry, WorkerAction};
pub(crate) use worker_reports::{LeaseStatus, ReplyCount, ReportRules, ReportedTurns, WorkerReport};
pub(crate) use writes::{Outcome, TurnWrites};
