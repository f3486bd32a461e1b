//! Which jobs of a thread go out next, for a consumer that is `ordered`.
//!
//! The messages of a conversation that are in none of its threads count as one thread.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    identity::{DecisionId, ThreadKey},
    position::Position,
    time::Time,
};

use super::{consumer::ConsumerPolicy, job::Job, state::JobState, turn::Turn, writes::JobWrites};
use crate::rules::{
    albums::{Album, Policy, Watermark},
    size::SizeBudget,
};

/// The most jobs in one turn.
const LONGEST_TURN: usize = 100;

/// How many of a thread's first unfinished jobs can be in its next turn.
pub(crate) fn longest_turn(consumer: &ConsumerPolicy) -> usize {
    if consumer.turn_gap.is_some() { LONGEST_TURN } else { 1 }
}

/// How long a thread has been silent.
///
/// It is measured on the source's watermark, as an album's wait is, so that our own lag never ends a turn.
#[derive(Clone, Copy)]
pub(crate) struct Silence {
    /// When intake last received a live inbound message of the thread.
    pub since: Time,
    pub watermark: Watermark,
    pub turn_gap: Duration,
}

impl Silence {
    /// How long to wait before looking again. It is zero once the silence has lasted long enough.
    fn left(&self) -> Duration {
        let deadline = self.watermark.extend(self.since, self.since + self.turn_gap, self.turn_gap);
        // A watermark that is far behind can catch up much faster than time passes.
        deadline.since(self.watermark.applied_through).min(self.turn_gap)
    }
}

/// What bears on a thread's next turn, beside its jobs.
pub(crate) struct ThreadState {
    /// The arrival of the earliest album that is still collecting and will make a job.
    pub(super) collecting_since: Option<Position>,
    /// Only a consumer with a `turn_gap` waits for silence.
    pub(super) silence: Option<Silence>,
    pub(super) max_wait: Duration,
}

impl ThreadState {
    /// `unfinished` is the thread's first unfinished jobs.
    pub(crate) fn new(
        unfinished: &[Job],
        waiting_albums: &[Album],
        silence: Option<Silence>,
        policy: &Policy,
        consumer: &ConsumerPolicy,
    ) -> Self {
        let has_yet_to_go_out = |album: &Album| {
            unfinished.iter().any(|job| Some(job.decision) == album.first_decision && job.has_yet_to_go_out())
        };
        let making_jobs = waiting_albums.iter().filter_map(|album| {
            let joins = |kind| consumer.adds_to_waiting_turn(kind) && has_yet_to_go_out(album);
            album.wait(policy).filter(|wait| wait.inbound && (consumer.takes(wait.kind) || joins(wait.kind)))
        });
        Self { collecting_since: making_jobs.map(|wait| wait.first.arrival).min(), silence, max_wait: policy.max_wait }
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

/// What happens next in a thread in which no job is leased.
///
/// `unfinished` is its first unfinished jobs in order of arrival, or else a turn that has gone out before, in its own
/// order. It must not be empty.
pub(super) fn next(unfinished: &[Job], thread: &ThreadState, now: Time) -> Next {
    let first = &unfinished[0];
    if thread.is_behind_an_album(first) {
        return Next::Blocked;
    }
    let (turn, complete_at) = match thread.silence {
        Some(silence) if first.attempts == 0 => (new_turn(unfinished, thread), turn_end(first, thread, silence, now)),
        _ => (earlier_turn(unfinished), now),
    };
    let ready_at = turn.iter().map(|index| unfinished[*index].not_before).fold(complete_at, Time::max);
    if ready_at > now { Next::Until(ready_at) } else { Next::Turn(turn) }
}

/// The first jobs that no worker has had yet, as far as they fit in one response.
fn new_turn(unfinished: &[Job], thread: &ThreadState) -> Vec<usize> {
    let mut budget = SizeBudget::response();
    let joins = |job: &&Job| job.attempts == 0 && !thread.is_behind_an_album(job) && budget.admits(job.size);
    (0..unfinished.iter().take(LONGEST_TURN).take_while(joins).count()).collect()
}

/// When a new turn stops waiting for more jobs: after enough silence, or at `max_wait` in any case.
fn turn_end(first: &Job, thread: &ThreadState, silence: Silence, now: Time) -> Time {
    let latest = first.created_at + thread.max_wait;
    if thread.collecting_since.is_some() { latest } else { latest.min(now + silence.left()) }
}

/// The first job, with those that went out with it before.
fn earlier_turn(unfinished: &[Job]) -> Vec<usize> {
    let rest = &unfinished[0].rest_of_turn;
    (0..unfinished.len()).filter(|index| *index == 0 || rest.contains(&unfinished[*index].decision)).collect()
}

/// Collects the next turn of each thread, while its caller goes through a consumer's ready jobs.
///
/// A ready job that cannot go out now stops being ready, so that later claims do not look at it again.
pub(crate) struct TurnSearch {
    /// The threads that have a lease already, or whose next turn has been worked out.
    visited: BTreeSet<ThreadKey>,
    /// The jobs that are first in their thread, or in one of `turns`.
    in_front: BTreeSet<DecisionId>,
    pub turns: Vec<Turn>,
}

impl TurnSearch {
    /// `leased` is the threads in which a worker of this consumer has a job.
    pub(crate) fn new(leased: BTreeSet<ThreadKey>) -> Self {
        Self { visited: leased, in_front: BTreeSet::new(), turns: Vec::new() }
    }

    pub(crate) fn has_visited(&self, thread: ThreadKey) -> bool {
        self.visited.contains(&thread)
    }

    /// Works out a thread's next turn from its first `unfinished` jobs, of which there must be at least one.
    pub(crate) fn visit(&mut self, mut unfinished: Vec<Job>, thread: &ThreadState, now: Time, writes: &mut JobWrites) {
        let next = next(&unfinished, thread, now);
        let mut first = unfinished.remove(0);
        match next {
            Next::Turn(indexes) => {
                // If no claim has space for the turn, its first job stays ready for the next claim.
                first.offer(now);
                let others = (1..).zip(unfinished);
                let rest: Vec<_> = others.filter(|(index, _)| indexes.contains(index)).map(|(_, job)| job).collect();
                self.in_front.extend(rest.iter().map(|job| job.decision));
                let mut turn = match first.attempts {
                    0 => Turn::in_written_order([vec![first.clone()], rest].concat()),
                    _ => Turn { first: first.clone(), rest },
                };
                turn.note_owed_since(thread.silence.map_or(Duration::ZERO, |silence| silence.turn_gap), now);
                self.turns.push(turn);
            }
            Next::Until(time) => first.set_state(JobState::Delayed, Some(time), now),
            Next::Blocked => first.set_state(JobState::Blocked, None, now),
        }
        self.visited.insert(first.thread());
        self.in_front.insert(first.decision);
        writes.put(first);
    }

    /// Blocks a ready job of a visited thread, if other jobs must go before it.
    pub(crate) fn block_if_behind(&self, mut job: Job, now: Time, writes: &mut JobWrites) {
        if !self.in_front.contains(&job.decision) {
            job.set_state(JobState::Blocked, None, now);
            writes.put(job);
        }
    }
}
