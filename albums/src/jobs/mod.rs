//! Getting jobs to workers, whether those claim them or have them pushed, and their replies to intake.
//!
//! What happens to a job is decided in `rules::jobs`, and committed by the store. This module does the waiting.

mod lease_expiry;
mod pool;
mod push;
mod queue;
mod replies;
mod staleness_check;
mod typing;
mod typing_leases;

pub(crate) use lease_expiry::{JobCheck, LeaseExpiry};
pub(crate) use pool::PoolQueue;
pub(crate) use push::{PushSettings, Pusher};
pub(crate) use queue::JobQueue;
pub(crate) use replies::{Replier, ReplySender};
pub(crate) use staleness_check::StalenessCheck;
