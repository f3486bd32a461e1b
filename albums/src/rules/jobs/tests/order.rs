//! Which jobs go out next, and to which claim.

use std::collections::VecDeque;

use albumd_platform::position::Position;
use proptest::{collection::vec, prelude::*};

use super::fixture::{SECOND, second, seeded, turn};
use crate::rules::{
    albums::{SourceReport, Watermark},
    jobs::{
        LeaseNumber, Turn, TurnState, TurnWrites,
        claims::Claim,
        thread_order::{Next, Silence, Thread},
    },
    size::RESPONSE_BYTES,
};

/// With the turns that arrived at 10 and at 20.
fn thread(collecting_since: Option<i64>, silence: Option<Silence>) -> Thread {
    let turns = [10, 20].map(turn).into();
    Thread { turns, collecting_since: collecting_since.map(Position), silence, max_wait: SECOND * 60 }
}

/// With a `turn_gap` of three seconds.
fn silence(since: i64, applied_through: i64) -> Silence {
    Silence { since: second(since), watermark: Watermark::up_to_date(second(applied_through)), turn_gap: SECOND * 3 }
}

fn claim(max_jobs: usize) -> Claim {
    Claim { consumer: "bot".into(), max_jobs, lease_length: SECOND }
}

#[test]
fn a_job_waits_for_an_earlier_album_but_not_for_a_later_one() {
    assert_eq!(thread(Some(5), None).next(second(0)), Next::Blocked);
    assert_eq!(thread(Some(15), None).next(second(0)), Next::Turns(1));
}

#[test]
fn a_turn_goes_after_silence_or_at_max_wait() {
    let next =
        |collecting_since, heard_at, now| thread(collecting_since, Some(silence(heard_at, now))).next(second(now));
    assert_eq!(next(None, 1, 2), Next::Until(second(4)));
    assert_eq!(next(None, 1, 4), Next::Turns(2));
    assert_eq!(next(None, 59, 60), Next::Turns(2));
    assert_eq!(next(Some(15), 1, 4), Next::Until(second(60)));
    assert_eq!(next(Some(15), 1, 60), Next::Turns(1));
}

#[test]
fn a_choice_ends_its_turn_with_no_wait() {
    for choice in [0, 1] {
        let mut thread = thread(None, Some(silence(1, 1)));
        thread.turns[choice].jobs[0].ends_turn = true;
        assert_eq!(thread.next(second(1)), Next::Turns(choice + 1));
    }
}

#[test]
fn lag_is_not_silence() {
    let next = |silence, now| thread(None, Some(silence)).next(second(now));
    assert_eq!(next(silence(1, 3), 30), Next::Until(second(31)));
    assert_eq!(next(silence(20, 3), 30), Next::Until(second(33)), "it looks again after one `turn_gap`");
    assert_eq!(next(silence(1, 3), 60), Next::Turns(2), "`max_wait` still holds");

    let reported_at = |seconds: &[i64]| {
        let reports = seconds.iter().map(|at| SourceReport::shared(second(*at), second(*at)));
        let watermark = reports.fold(None, |previous, report| Some(Watermark::after(previous, report)));
        Silence { watermark: watermark.unwrap(), ..silence(1, 0) }
    };
    assert_eq!(next(reported_at(&[2, 6, 7, 8, 9]), 9), Next::Until(second(10)), "a gap is given back");
    assert_eq!(next(reported_at(&[2, 6, 7, 8, 9, 10]), 10), Next::Turns(2));
    assert_eq!(next(reported_at(&[30, 2]), 2), Next::Until(second(4)), "the clock was set back");
}

#[test]
fn a_watermark_from_before_the_clock_was_set_back_ends_no_turn() {
    let next = |is_made_on_arrival, now| {
        let mut thread = thread(None, Some(silence(0, 50)));
        thread.turns[1].jobs[0].is_made_on_arrival = is_made_on_arrival;
        thread.next(second(now))
    };
    assert_eq!(next(true, 0), Next::Until(second(3)));
    assert_eq!(next(true, 3), Next::Turns(2));
    assert_eq!(next(false, 0), Next::Turns(2), "an album's own wait has counted as silence");
}

#[test]
fn a_retried_turn_takes_on_no_newer_job_and_nothing_goes_beside_a_lease() {
    let mut thread = thread(None, Some(silence(9, 9)));
    thread.turns[0].attempts.total = 1;
    assert_eq!(thread.next(second(9)), Next::Turns(1));
    thread.turns[0].state = TurnState::Leased;
    assert_eq!(thread.advance(second(60), &mut TurnWrites::default()), None);
}

#[test]
fn a_turn_never_spans_sources() {
    let sources = [None, Some("one"), None, Some("one"), Some("other"), Some("one")];
    let turns = (1..).zip(sources).map(|(arrival, source)| Turn { source: source.map(Into::into), ..turn(arrival) });
    assert_eq!(Thread { turns: turns.collect(), ..thread(None, Some(silence(0, 9))) }.next(second(9)), Next::Turns(4));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_turn_is_in_written_order_and_replaces_those_that_joined_it(written in vec(0..4i64, 1..8)) {
        let mut turns = Vec::from_iter((0..written.len() as i64).map(turn));
        turns.iter_mut().zip(&written).for_each(|(turn, at)| turn.jobs[0].written_at = second(*at));
        let mut writes = TurnWrites::default();
        let ready = Thread { turns, ..thread(None, Some(silence(0, 60))) }.advance(second(60), &mut writes);
        let turn = claim(1).take(&mut ready.into_iter().collect(), || LeaseNumber(1), second(60), &mut writes).remove(0);

        prop_assert_eq!(turn.jobs.len(), written.len());
        prop_assert!(turn.jobs.is_sorted_by_key(|job| (job.written_at, job.arrival)));
        prop_assert_eq!(writes.deleted, turn.jobs[1..].iter().map(|job| (job.decision, "bot".into())).collect());
        prop_assert!(writes.turn_of_job.values().all(|id| *id == turn.id()));
        prop_assert_eq!(Vec::from_iter(writes.turns.into_values()), [turn]);
    }

    #[test]
    fn claims_get_the_oldest_turns_once_each_and_no_more_than_they_can_take(
        sizes in vec(0..RESPONSE_BYTES, 0..12),
        limits in vec(1..4usize, 1..4),
    ) {
        let mut ready = VecDeque::from_iter((0..sizes.len() as i64).map(turn));
        ready.iter_mut().zip(&sizes).for_each(|(turn, size)| turn.jobs[0].size = *size);
        let (mut writes, mut leased) = (TurnWrites::default(), Vec::new());
        for limit in &limits {
            let share = claim(*limit).take(&mut ready, || LeaseNumber(1), second(0), &mut writes);
            prop_assert!(share.len() <= *limit && share.iter().map(Turn::size).sum::<usize>() <= RESPONSE_BYTES);
            leased.extend(share);
        }
        prop_assert!(leased.iter().map(|turn| turn.arrival().0).eq(0..leased.len() as i64));
        prop_assert!(leased.len() >= sizes.len().min(limits.len()));
        prop_assert!(leased.iter().all(|turn| turn.state == TurnState::Leased));
        prop_assert_eq!(Vec::from_iter(writes.turns.into_values()), leased);
    }
}
