//! Ending the leases and delays that have run out, and leasing ready turns to claims.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Weak,
};

use albumd_platform::{db::Result, names::WorkspaceName};

use super::locked::LockedTx;
use crate::{
    rules::jobs::{
        LeaseNumber, Turn, TurnState,
        claims::{CLAIM_RECORDING_INTERVAL, Claim},
        upkeep,
    },
    store::tables::{
        last_claims,
        turns::{self, ConsumerId},
    },
};

/// How many ended leases and delays of one consumer a transaction deals with.
const DUE_PER_TRANSACTION: usize = 256;

/// Moves on the turns of these workspaces that are due, and returns the workspaces that may have more.
///
/// Only a replica that has a consumer's settings knows whether its turns may be repeated, so it leaves the others alone.
pub(super) async fn expire_due(
    tx: &mut LockedTx<'_>,
    workspaces: BTreeSet<&WorkspaceName>,
) -> Result<BTreeSet<WorkspaceName>> {
    let mut counts = BTreeMap::<ConsumerId, usize>::new();
    for workspace in workspaces {
        counts.extend(tx.rules.of(workspace).consumers.keys().map(|name| ((workspace.clone(), name.clone()), 0)));
    }
    // A lease that this transaction has extended or ended must not be found due, and nor must a turn that it pauses.
    tx.follow_staff().await?;
    let consumers = Vec::from_iter(counts.keys().cloned());
    let mut in_threads = Vec::new();
    for turn in turns::due(&mut tx.conn, &consumers, tx.now, DUE_PER_TRANSACTION).await? {
        *counts.entry((turn.workspace.clone(), turn.consumer.clone())).or_default() += 1;
        match tx.rules.consumer_of(&turn) {
            _ if turn.state == TurnState::Paused => tx.check_for_pause(turn),
            _ if turn.reply.is_some() && !turn.state.is_waiting() => {
                upkeep::continue_reply(turn, tx.now, &mut tx.writes)
            }
            Some(policy) if turn.state == TurnState::Leased => upkeep::end_lease(turn, policy, tx.now, &mut tx.writes),
            Some(policy) if policy.ordered => in_threads.push(turn),
            _ => upkeep::offer_again(turn, tx.now, &mut tx.writes),
        }
    }
    tx.advance_threads(in_threads).await?;
    let at_the_limit = counts.into_iter().filter(|(_, count)| *count == DUE_PER_TRANSACTION);
    Ok(at_the_limit.map(|((workspace, _), _)| workspace).collect())
}

/// A claim, with how many of its consumer's ready turns to look at for it.
pub(super) struct Look {
    pub claim: Claim,
    pub turns: usize,
    /// It is dropped when the worker leaves, since a turn that was leased then would wait for its lease to run out.
    pub caller: Weak<()>,
}

/// What a transaction has for one claim.
#[derive(Default)]
pub(super) struct Share {
    pub turns: Vec<Turn>,
    /// Its consumer may have ready turns that the transaction did not lease.
    pub may_have_more: bool,
}

/// Serves the claims in the order given, each with its consumer's oldest ready turns.
pub(super) async fn lease_turns(tx: &mut LockedTx<'_>, looks: &[(&WorkspaceName, &Look)]) -> Result<Vec<Share>> {
    let consumer_of = |workspace: &WorkspaceName, look: &Look| (workspace.clone(), look.claim.consumer.clone());
    let mut limits = BTreeMap::<ConsumerId, usize>::new();
    for (workspace, look) in looks {
        if tx.rules.of(workspace).consumers.contains_key(&look.claim.consumer) {
            *limits.entry(consumer_of(workspace, look)).or_default() += look.turns;
        }
    }
    let is_worth_recording = |(workspace, consumer): &&ConsumerId| {
        tx.store(workspace).consumer_state(consumer).claim_noted.allows(tx.now, CLAIM_RECORDING_INTERVAL)
    };
    let to_record = Vec::from_iter(limits.keys().filter(is_worth_recording));
    last_claims::save(&mut tx.conn, to_record.into_iter(), tx.now);

    // Limits that are alike share a query.
    limits.values_mut().for_each(|limit| *limit = limit.next_power_of_two());
    let found = turns::first_ready(&mut tx.conn, &limits).await?;
    for turn in &found {
        limits.entry((turn.workspace.clone(), turn.consumer.clone())).and_modify(|left| *left -= 1);
    }
    // The settings may have changed since a turn was made ready, and only now do the later jobs of its thread join it.
    let (in_threads, mut ready): (Vec<_>, Vec<_>) = found.into_iter().partition(|turn| tx.rules.is_ordered(turn));
    ready.extend(tx.advance_threads(in_threads).await?);
    ready.sort_by_key(Turn::arrival);
    let mut queues = BTreeMap::<ConsumerId, VecDeque<Turn>>::new();
    for turn in ready {
        queues.entry((turn.workspace.clone(), turn.consumer.clone())).or_default().push_back(turn);
    }

    let share = |(workspace, look): &(&WorkspaceName, &Look)| {
        if look.caller.strong_count() == 0 {
            return Share::default();
        }
        let consumer = consumer_of(workspace, look);
        let has_reached_the_limit = limits.get(&consumer) == Some(&0);
        let queue = queues.entry(consumer).or_default();
        let turns = look.claim.take(queue, || LeaseNumber(rand::random()), tx.now, &mut tx.writes);
        Share { turns, may_have_more: has_reached_the_limit || !queue.is_empty() }
    };
    Ok(looks.iter().map(share).collect())
}
