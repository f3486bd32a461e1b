//! Which jobs go out next, and to which claim.

use std::collections::BTreeSet;

use albumd_platform::position::Position;
use proptest::{collection::vec, prelude::*};

use super::fixture::{SECOND, job, second, seeded};
use crate::rules::{
    albums::{SourceReport, Watermark},
    jobs::{
        Job, JobState, JobWrites, LeaseNumber, Turn,
        claims::{self, Claim},
        job_order::{self, Next, Silence, ThreadState, TurnSearch},
    },
    size::RESPONSE_BYTES,
};

fn thread(collecting_since: Option<i64>, silence: Option<Silence>) -> ThreadState {
    ThreadState { collecting_since: collecting_since.map(Position), silence, max_wait: SECOND * 60 }
}

/// With a `turn_gap` of three seconds.
fn silence(since: i64, applied_through: i64) -> Silence {
    Silence { since: second(since), watermark: Watermark::up_to_date(second(applied_through)), turn_gap: SECOND * 3 }
}

#[test]
fn a_job_waits_for_an_earlier_album_but_not_for_a_later_one() {
    let jobs = [job(10), job(20)];
    assert_eq!(job_order::next(&jobs, &thread(Some(5), None), second(0)), Next::Blocked);
    assert_eq!(job_order::next(&jobs, &thread(Some(15), None), second(0)), Next::Turn(vec![0]));
}

#[test]
fn a_turn_goes_after_silence_or_at_max_wait() {
    let next = |collecting_since, heard_at, now| {
        job_order::next(&[job(10), job(20)], &thread(collecting_since, Some(silence(heard_at, now))), second(now))
    };
    assert_eq!(next(None, 1, 2), Next::Until(second(4)));
    assert_eq!(next(None, 1, 4), Next::Turn(vec![0, 1]));
    assert_eq!(next(None, 59, 60), Next::Turn(vec![0, 1]));
    assert_eq!(next(Some(15), 1, 4), Next::Until(second(60)));
    assert_eq!(next(Some(15), 1, 60), Next::Turn(vec![0]));
}

#[test]
fn lag_is_not_silence() {
    let next = |silence, now| job_order::next(&[job(10)], &thread(None, Some(silence)), second(now));
    assert_eq!(next(silence(1, 3), 30), Next::Until(second(31)));
    assert_eq!(next(silence(20, 3), 30), Next::Until(second(33)), "it looks again after one `turn_gap`");
    assert_eq!(next(silence(1, 3), 60), Next::Turn(vec![0]), "`max_wait` still holds");

    let reported_at = |seconds: &[i64]| {
        let reports = seconds.iter().map(|at| SourceReport::shared(second(*at), second(*at)));
        let watermark = reports.fold(None, |previous, report| Some(Watermark::after(previous, report)));
        Silence { watermark: watermark.unwrap(), ..silence(1, 0) }
    };
    assert_eq!(next(reported_at(&[2, 6, 7, 8, 9]), 9), Next::Until(second(10)), "a gap is given back");
    assert_eq!(next(reported_at(&[2, 6, 7, 8, 9, 10]), 10), Next::Turn(vec![0]));
    assert_eq!(next(reported_at(&[30, 2]), 2), Next::Until(second(4)), "the clock was set back");
}

#[test]
fn a_retried_turn_takes_on_no_newer_job() {
    let mut jobs = [job(10), job(20), job(30)];
    jobs[0].attempts = 1;
    jobs[1].attempts = 1;
    jobs[0].rest_of_turn = vec![jobs[1].decision];
    assert_eq!(job_order::next(&jobs, &thread(None, Some(silence(9, 9))), second(9)), Next::Turn(vec![0, 1]));
}

#[test]
fn a_ready_job_behind_the_next_turn_is_blocked() {
    let jobs = vec![job(10), job(20), job(30)];
    let mut writes = JobWrites::default();
    let mut search = TurnSearch::new(BTreeSet::new());
    search.visit(jobs.clone(), &thread(Some(25), Some(silence(0, 60))), second(60), &mut writes);
    assert!(search.has_visited(jobs[0].thread()));
    jobs.into_iter().for_each(|job| search.block_if_behind(job, second(60), &mut writes));

    assert_eq!(Vec::from_iter(search.turns.iter().flat_map(Turn::jobs).map(|job| job.arrival.0)), [10, 20]);
    assert_eq!(Vec::from_iter(writes.jobs.values().map(|job| job.state)), [JobState::Ready, JobState::Blocked]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_turn_is_in_written_order_and_is_gathered_in_that_order_again(written in vec(0..4i64, 1..8)) {
        let jobs = (0..).zip(&written).map(|(arrival, at)| Job { written_at: Some(second(*at)), ..job(arrival) });
        let mut search = TurnSearch::new(BTreeSet::new());
        search.visit(jobs.collect(), &thread(None, Some(silence(0, 60))), second(60), &mut JobWrites::default());
        let mut turn = search.turns.remove(0);
        prop_assert_eq!(turn.jobs().count(), written.len());
        prop_assert!(turn.jobs().is_sorted_by_key(|job| (job.written_at, job.arrival)));

        turn.start_lease(LeaseNumber(1), second(61), second(60));
        prop_assert_eq!(Turn::gather(turn.jobs().cloned().collect()), [turn]);
    }

    #[test]
    fn claims_get_the_oldest_turns_once_each_and_no_more_than_they_can_take(
        sizes_and_erasures in vec((0..RESPONSE_BYTES, prop::bool::weighted(0.2)), 0..12),
        limits in vec(1..4usize, 1..4),
    ) {
        let jobs = Vec::from_iter((0..).zip(sizes_and_erasures).map(|(arrival, (size, erased))| Job { size, erased, ..job(arrival) }));
        let claims = Vec::from_iter(limits.into_iter().map(|max_jobs| Claim { consumer: "bot".into(), max_jobs, lease_length: SECOND }));
        let mut turns = jobs.iter().cloned().map(Turn::single).collect();
        let mut writes = JobWrites::default();
        prop_assert_eq!(claims::dismiss_empty(&mut turns, second(0), &mut writes), jobs.iter().any(|job| job.erased));
        let shares = claims::share_out(turns, &Vec::from_iter(&claims), || LeaseNumber(1), second(0), &mut writes);

        for (claim, share) in claims.iter().zip(&shares) {
            prop_assert!(share.len() <= claim.max_jobs);
            prop_assert!(share.iter().map(Turn::size).sum::<usize>() <= RESPONSE_BYTES);
        }
        let leased = Vec::from_iter(shares.iter().flatten().map(|turn| turn.first.arrival));
        let with_content = Vec::from_iter(jobs.iter().filter(|job| !job.erased).map(|job| job.arrival));
        prop_assert!(with_content.starts_with(&leased));
        prop_assert!(leased.len() >= with_content.len().min(claims.len()));
        for job in &jobs {
            let expected = if job.erased { Some(JobState::Dismissed) } else { leased.contains(&job.arrival).then_some(JobState::Leased) };
            prop_assert_eq!(writes.jobs.get(&(job.decision, job.consumer.clone())).map(|job| job.state), expected);
        }
    }
}
