//! Which jobs of a conversation go out next, for a consumer that is `ordered`.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    identity::{ConversationKey, DecisionId},
    position::Position,
    time::Time,
};

use super::{
    consumer::ConsumerPolicy,
    job::{Job, JobState},
    turn::Turn,
    writes::JobWrites,
};
use crate::rules::{
    albums::{Album, Policy},
    size::SizeBudget,
};

/// The most jobs in one turn.
const LONGEST_TURN: usize = 100;

/// How many of a conversation's first unfinished jobs can be in its next turn.
pub(crate) fn longest_turn(consumer: &ConsumerPolicy) -> usize {
    if consumer.turn_gap.is_some() { LONGEST_TURN } else { 1 }
}

/// What bears on a conversation's next turn, beside its jobs.
pub(crate) struct ConversationState {
    /// The arrival of the earliest album that is still collecting and will make a job.
    pub(super) collecting_since: Option<Position>,
    /// When a live inbound message last came.
    pub(super) heard_at: Time,
    pub(super) turn_gap: Option<Duration>,
    pub(super) max_wait: Duration,
}

impl ConversationState {
    pub(crate) fn new(waiting_albums: &[Album], heard_at: Time, policy: &Policy, consumer: &ConsumerPolicy) -> Self {
        let waits = waiting_albums.iter().filter_map(|album| album.wait(policy));
        let making_jobs = waits.filter(|wait| wait.inbound && consumer.takes(wait.kind));
        Self {
            collecting_since: making_jobs.map(|wait| wait.first.arrival).min(),
            heard_at,
            turn_gap: consumer.turn_gap,
            max_wait: policy.max_wait,
        }
    }

    fn is_behind_an_album(&self, job: &Job) -> bool {
        self.collecting_since.is_some_and(|album| album <= job.arrival)
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Next {
    /// The jobs at these indexes go to one worker. The first index is always 0.
    Turn(Vec<usize>),
    /// Nothing goes before this time.
    Until(Time),
    /// An earlier album is still collecting.
    Blocked,
}

/// What happens next in a conversation in which no job is leased.
///
/// `unfinished` is its first unfinished jobs in order of arrival, and must not be empty.
pub(super) fn next(unfinished: &[Job], conversation: &ConversationState, now: Time) -> Next {
    let first = &unfinished[0];
    if conversation.is_behind_an_album(first) {
        return Next::Blocked;
    }
    let (turn, complete_at) = match conversation.turn_gap {
        Some(gap) if first.attempts == 0 => (new_turn(unfinished, conversation), turn_end(first, conversation, gap)),
        _ => (earlier_turn(unfinished), now),
    };
    let ready_at = turn.iter().map(|index| unfinished[*index].not_before).fold(complete_at, Time::max);
    if ready_at > now { Next::Until(ready_at) } else { Next::Turn(turn) }
}

/// The first jobs that no worker has had yet, as far as they fit in one response.
fn new_turn(unfinished: &[Job], conversation: &ConversationState) -> Vec<usize> {
    let mut budget = SizeBudget::response();
    let joins = |job: &&Job| job.attempts == 0 && !conversation.is_behind_an_album(job) && budget.admits(job.size);
    (0..unfinished.iter().take(LONGEST_TURN).take_while(joins).count()).collect()
}

/// When a new turn stops waiting for more jobs: after `gap` of silence, or at `max_wait` in any case.
fn turn_end(first: &Job, conversation: &ConversationState, gap: Duration) -> Time {
    let latest = first.created_at + conversation.max_wait;
    if conversation.collecting_since.is_some() { latest } else { latest.min(conversation.heard_at + gap) }
}

/// The first job, with those that went out with it before.
fn earlier_turn(unfinished: &[Job]) -> Vec<usize> {
    let rest = &unfinished[0].rest_of_turn;
    (0..unfinished.len()).filter(|index| *index == 0 || rest.contains(&unfinished[*index].decision)).collect()
}

/// Collects the next turn of each conversation, while its caller goes through a consumer's ready jobs.
///
/// A ready job that cannot go out now stops being ready, so that later claims do not look at it again.
pub(crate) struct TurnSearch {
    /// The conversations that have a lease already, or whose next turn has been worked out.
    visited: BTreeSet<ConversationKey>,
    /// The jobs that are first in their conversation, or in one of `turns`.
    in_front: BTreeSet<DecisionId>,
    pub turns: Vec<Turn>,
}

impl TurnSearch {
    /// `leased` is the conversations in which a worker of this consumer has a job.
    pub(crate) fn new(leased: BTreeSet<ConversationKey>) -> Self {
        Self { visited: leased, in_front: BTreeSet::new(), turns: Vec::new() }
    }

    pub(crate) fn has_visited(&self, conversation: ConversationKey) -> bool {
        self.visited.contains(&conversation)
    }

    /// Works out a conversation's next turn from its first `unfinished` jobs, of which there must be at least one.
    pub(crate) fn visit(
        &mut self,
        mut unfinished: Vec<Job>,
        conversation: &ConversationState,
        now: Time,
        writes: &mut JobWrites,
    ) {
        let next = next(&unfinished, conversation, now);
        let mut first = unfinished.remove(0);
        match next {
            Next::Turn(indexes) => {
                // If no claim has space for the turn, its first job stays ready for the next claim.
                first.offer(now);
                let others = (1..).zip(unfinished);
                let rest: Vec<_> = others.filter(|(index, _)| indexes.contains(index)).map(|(_, job)| job).collect();
                self.in_front.extend(rest.iter().map(|job| job.decision));
                self.turns.push(Turn { first: first.clone(), rest });
            }
            Next::Until(time) => first.set_state(JobState::Delayed, Some(time), now),
            Next::Blocked => first.set_state(JobState::Blocked, None, now),
        }
        self.visited.insert(first.conversation);
        self.in_front.insert(first.decision);
        writes.put(first);
    }

    /// Blocks a ready job of a visited conversation, if other jobs must go before it.
    pub(crate) fn block_if_behind(&self, mut job: Job, now: Time, writes: &mut JobWrites) {
        if !self.in_front.contains(&job.decision) {
            job.set_state(JobState::Blocked, None, now);
            writes.put(job);
        }
    }
}
