//! Sharing out the turns that may go now among the workers that ask for them.

use std::{collections::VecDeque, time::Duration};

use albumd_platform::{names::ConsumerName, time::Time};

use super::{job::Job, lease::LeaseNumber, turn::Turn, writes::JobWrites};
use crate::rules::size::SizeBudget;

/// A worker's request for work.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub consumer: ConsumerName,
    /// A turn counts as one.
    pub max_jobs: usize,
    pub lease_length: Duration,
}

/// Dismisses the turns that have nothing left to answer, and returns whether there were any.
pub(crate) fn dismiss_empty(turns: &mut Vec<Turn>, now: Time, writes: &mut JobWrites) -> bool {
    let empty = Vec::from_iter(turns.extract_if(.., |turn| !turn.jobs().any(Job::has_content)));
    let found_any = !empty.is_empty();
    for mut job in empty.into_iter().flat_map(Turn::into_jobs) {
        job.dismiss_as_empty(now);
        writes.put_ended(job);
    }
    found_any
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
