//! Sharing out the turns that may go now among the workers that ask for them.

use std::{collections::VecDeque, time::Duration};

use albumd_platform::{names::ConsumerName, time::Time};

use super::{lease::LeaseNumber, turn::Turn, writes::TurnWrites};
use crate::rules::size::SizeBudget;

/// A claim that finds no job would otherwise write nothing, so not every one is recorded.
pub(crate) const CLAIM_RECORDING_INTERVAL: Duration = Duration::from_secs(5);

/// A worker's request for work.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub consumer: ConsumerName,
    /// A turn counts as one.
    pub max_jobs: usize,
    pub lease_length: Duration,
}

impl Claim {
    /// Leases as many of its consumer's first `ready` turns as it asks for and one response holds.
    pub(crate) fn take(
        &self,
        ready: &mut VecDeque<Turn>,
        mut new_lease: impl FnMut() -> LeaseNumber,
        now: Time,
        writes: &mut TurnWrites,
    ) -> Vec<Turn> {
        let (mut budget, mut leased) = (SizeBudget::response(), Vec::new());
        while leased.len() < self.max_jobs
            && let Some(mut turn) = ready.pop_front_if(|turn| budget.admits(turn.size()))
        {
            let has_been_joined = turn.is_open() && turn.jobs.len() > 1;
            turn.start_lease(new_lease(), now + self.lease_length, now);
            if has_been_joined {
                writes.put_new(turn.clone())
            } else {
                writes.put(turn.clone())
            }
            leased.push(turn);
        }
        leased
    }
}
