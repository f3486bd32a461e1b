//! Whose turn it is in a conversation, for an ordered consumer. Nothing here does I/O.

use std::time::Duration;

use albumd_platform::time::Time;

use super::Job;
use crate::view::Room;

/// The most jobs in one turn.
pub(super) const LONGEST_TURN: usize = 100;

/// What else bears on a line that has no job out.
pub(super) struct Surroundings {
    /// The arrival of the earliest album that is still collecting and will make a job.
    pub collecting: Option<i64>,
    pub heard_at: Time,
    pub turn_gap: Option<Duration>,
    pub max_wait: Duration,
}

#[derive(Debug, PartialEq)]
pub(super) enum Next {
    /// These places in the line go to one worker.
    Turn(Vec<usize>),
    Until(Time),
    /// An earlier album is still collecting.
    Blocked,
}

/// `line` is the conversation's unfinished jobs in order of arrival, and is not empty.
pub(super) fn next(line: &[Job], around: &Surroundings, now: Time) -> Next {
    let head = &line[0];
    let is_clear = |job: &Job| around.collecting.is_none_or(|album| job.arrival < album);
    if !is_clear(head) {
        return Next::Blocked;
    }
    let (turn, silent_at): (Vec<_>, _) = match around.turn_gap.filter(|_| head.attempts == 0) {
        Some(gap) => {
            let mut room = Room::response();
            let joins = |job: &&Job| job.attempts == 0 && is_clear(job) && room.admits(job.size);
            let latest = head.created_at + around.max_wait;
            let silent_at = if around.collecting.is_some() { latest } else { latest.min(around.heard_at + gap) };
            ((0..line.iter().take(LONGEST_TURN).take_while(joins).count()).collect(), silent_at)
        }
        None => {
            ((0..line.len()).filter(|at| *at == 0 || head.rest_of_turn.contains(&line[*at].decision)).collect(), now)
        }
    };
    let ready_at = turn.iter().map(|at| line[*at].not_before).fold(silent_at, Time::max);
    if ready_at > now { Next::Until(ready_at) } else { Next::Turn(turn) }
}
