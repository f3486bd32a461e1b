//! Which jobs of a thread go out next, for a consumer that is `ordered`.
//!
//! Only a thread's first turn is ever ready, and only while nothing holds it back. So a claim never has to go through
//! one thread's backlog to reach another thread's turn.

use std::time::Duration;

use albumd_platform::{position::Position, time::Time};

use super::{consumer::ConsumerPolicy, state::TurnState, turn::Turn, writes::TurnWrites};
use crate::rules::{
    albums::{Album, Policy, Watermark},
    size::SizeBudget,
};

/// The most jobs in one turn.
const LONGEST_TURN: usize = 100;

/// How many of a thread's first unfinished turns can go out as one.
pub(crate) fn most_joined(consumer: &ConsumerPolicy) -> usize {
    if consumer.turn_gap.is_some() { LONGEST_TURN } else { 1 }
}

/// Whether a thread with this first turn can move on. It cannot until a lease, a reply or a pause has ended.
pub(crate) fn may_advance(first: &Turn) -> bool {
    !first.holds_its_thread() && first.state != TurnState::Paused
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

/// One consumer's view of a thread.
pub(crate) struct Thread {
    /// Its first unfinished turns, of which there is at least one: any that holds it, and then by arrival.
    pub(super) turns: Vec<Turn>,
    /// The arrival of the earliest album that is still collecting and will make a job.
    pub(super) collecting_since: Option<Position>,
    /// Only a consumer with a `turn_gap` waits for silence.
    pub(super) silence: Option<Silence>,
    pub(super) max_wait: Duration,
}

#[derive(Debug, PartialEq)]
pub(super) enum Next {
    /// This many of the first turns go to one worker.
    Turns(usize),
    /// Nothing goes before this time.
    Until(Time),
    /// An earlier album is still collecting.
    Blocked,
}

impl Thread {
    pub(crate) fn new(
        turns: Vec<Turn>,
        waiting_albums: &[Album],
        silence: Option<Silence>,
        policy: &Policy,
        consumer: &ConsumerPolicy,
    ) -> Self {
        let has_open_turn = |album: &Album| {
            album
                .first_decision
                .is_some_and(|first| turns.iter().any(|turn| turn.is_open() && turn.job(first).is_some()))
        };
        let making_jobs = waiting_albums.iter().filter_map(|album| {
            let joins = |kind| consumer.adds_to_waiting_turn(kind) && has_open_turn(album);
            album.wait(policy).filter(|wait| wait.inbound && (consumer.takes(wait.kind) || joins(wait.kind)))
        });
        let collecting_since = making_jobs.map(|wait| wait.first.arrival).min();
        Self { turns, collecting_since, silence, max_wait: policy.max_wait }
    }

    /// Gives its first turn the state that fits, and returns what a claim would get of the thread now.
    pub(crate) fn advance(mut self, now: Time, writes: &mut TurnWrites) -> Option<Turn> {
        if !may_advance(&self.turns[0]) {
            return None;
        }
        let (next, stored) = (self.next(now), self.turns.remove(0));
        let (mut first, mut ready) = (stored.clone(), None);
        match next {
            Next::Blocked => first.block(now),
            Next::Until(time) => first.set_state(TurnState::Delayed, Some(time), now),
            Next::Turns(count) => {
                let others = &self.turns[..count - 1];
                // The wait for files and for silence was no wait for a worker.
                let turn_gap = self.silence.map_or(Duration::ZERO, |silence| silence.turn_gap);
                let whole_at = |turn: &Turn| turn.not_before().max(turn.created_at() + turn_gap).min(now);
                first.owed_since = first.owed_since.or(others.iter().chain([&stored]).map(whole_at).max());
                first.offer(now);
                if first.reply.is_some() {
                    first.send_if_ready(now, writes);
                    return None;
                }
                let joined = ready.insert(first.clone());
                others.iter().for_each(|other| joined.join(other.clone()));
            }
        }
        if (first.state, first.due_at) != (stored.state, stored.due_at) {
            writes.put(first);
        }
        ready
    }

    pub(super) fn next(&self, now: Time) -> Next {
        let first = &self.turns[0];
        if self.is_behind_an_album(first) {
            return Next::Blocked;
        }
        let (count, complete_at) = match self.silence {
            Some(silence) if first.is_open() => {
                let joinable = self.joinable();
                match self.turns[..joinable].iter().position(|turn| turn.jobs.iter().any(|job| job.ends_turn)) {
                    Some(choice) => (choice + 1, now),
                    None => (joinable, self.end_of_turn(silence, now)),
                }
            }
            _ => (1, now),
        };
        let ready_at = self.turns[..count].iter().map(Turn::not_before).fold(complete_at, Time::max);
        if ready_at > now { Next::Until(ready_at) } else { Next::Turns(count) }
    }

    fn is_behind_an_album(&self, turn: &Turn) -> bool {
        self.collecting_since.is_some_and(|album| album <= turn.arrival())
    }

    /// How many of the first turns are open, come from one source, and fit in one turn and in one response.
    fn joinable(&self) -> usize {
        let (mut budget, mut source, mut jobs) = (SizeBudget::response(), None, 0);
        let joins = |turn: &&Turn| {
            let has_the_source = turn.source.clone().is_none_or(|own| *source.get_or_insert(own.clone()) == own);
            jobs += turn.jobs.len();
            let fits = jobs <= LONGEST_TURN && budget.admits(turn.size());
            turn.is_open() && has_the_source && !self.is_behind_an_album(turn) && fits
        };
        self.turns.iter().take_while(joins).count().max(1)
    }

    /// When a new turn stops waiting for more jobs: after enough silence, or at `max_wait` in any case.
    fn end_of_turn(&self, silence: Silence, now: Time) -> Time {
        let latest = self.turns[0].created_at() + self.max_wait;
        if self.collecting_since.is_some() {
            return latest;
        }
        // Right after the clock has been set back, the watermark is ahead of new messages until the next report.
        let arrivals = self.turns.iter().flat_map(|turn| &turn.jobs).filter(|job| job.is_made_on_arrival);
        arrivals.map(|job| job.created_at + silence.turn_gap).fold(now + silence.left(), Time::max).min(latest)
    }
}

/// Has a turn wait for its thread to advance. If it is the thread's first, that makes it ready.
pub(crate) fn queue_in_its_thread(mut turn: Turn, now: Time, writes: &mut TurnWrites) {
    turn.block(now);
    writes.put(turn);
}
