//! Sharing out the turns that may go now among the workers that ask for them.

use std::{collections::VecDeque, time::Duration};

use albumd_platform::{names::ConsumerName, time::Time};

use super::{lease::LeaseNumber, state::JobState, turn::Turn, writes::JobWrites};
use crate::rules::size::SizeBudget;

/// A worker's request for work.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub consumer: ConsumerName,
    /// A turn counts as one.
    pub max_jobs: usize,
    pub lease_length: Duration,
}

/// Leases one consumer's `turns` to its `claims`, both in the order given, and returns what each claim gets.
pub(crate) fn share_out(
    turns: Vec<Turn>,
    claims: &[&Claim],
    mut new_lease: impl FnMut() -> LeaseNumber,
    now: Time,
    writes: &mut JobWrites,
) -> Vec<Vec<Turn>> {
    let mut turns = VecDeque::from(turns);
    turns.retain(|turn| {
        let has_content = turn.jobs().any(|job| !job.erased);
        if !has_content {
            dismiss(turn, now, writes);
        }
        has_content
    });

    let mut serve = |claim: &Claim| {
        let mut budget = SizeBudget::response();
        let mut leased = Vec::new();
        while leased.len() < claim.max_jobs
            && let Some(mut turn) = turns.pop_front_if(|turn| budget.admits(turn.size()))
        {
            turn.start_lease(new_lease(), now + claim.lease_length, now);
            turn.jobs().for_each(|job| writes.put(job.clone()));
            leased.push(turn);
        }
        leased
    };
    claims.iter().map(|claim| serve(claim)).collect()
}

/// Ends a turn whose decisions have all been erased.
fn dismiss(turn: &Turn, now: Time, writes: &mut JobWrites) {
    for mut job in turn.jobs().cloned() {
        job.set_state(JobState::Dismissed, None, now);
        writes.put_ended(job);
    }
    // It was loaded in place of a turn that a claim could have had, so that claim must look again.
    writes.wake(&turn.first.consumer);
}
