//! The rules of jobs and of lines.

use std::time::Duration;

use albumd_platform::{
    identity::{ConversationKey, DecisionId, Scope},
    time::Time,
};
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

use super::{
    line::{self, Next, Surroundings},
    *,
};
use crate::{Consumer, OnLeaseExpiry};

const SECOND: Duration = Duration::from_secs(1);

fn second(seconds: i64) -> Time {
    Time::from_seconds(seconds)
}

/// A job that was made at second 0.
fn job(arrival: i64) -> Job {
    let place = (ConversationKey([0; 16]), &Scope::default());
    Job::new(DecisionId(i128::from(arrival).to_be_bytes()), "bot", place, arrival, second(0))
}

fn around(collecting: Option<i64>, heard_at: i64, turn_gap: Option<u32>) -> Surroundings {
    Surroundings {
        collecting,
        heard_at: second(heard_at),
        turn_gap: turn_gap.map(|gap| SECOND * gap),
        max_wait: SECOND * 60,
    }
}

#[test]
fn a_job_waits_for_an_earlier_album_but_not_for_a_later_one() {
    let line = [job(10), job(20)];
    assert_eq!(line::next(&line, &around(Some(5), 0, None), second(0)), Next::Blocked);
    assert_eq!(line::next(&line, &around(Some(15), 0, None), second(0)), Next::Turn(vec![0]));
}

#[test]
fn a_turn_goes_after_silence_or_at_max_wait() {
    let next = |collecting, heard_at, now| {
        line::next(&[job(10), job(20)], &around(collecting, heard_at, Some(3)), second(now))
    };
    assert_eq!(next(None, 1, 2), Next::Until(second(4)));
    assert_eq!(next(None, 1, 4), Next::Turn(vec![0, 1]));
    assert_eq!(next(None, 59, 60), Next::Turn(vec![0, 1]));
    assert_eq!(next(Some(15), 1, 4), Next::Until(second(60)));
    assert_eq!(next(Some(15), 1, 60), Next::Turn(vec![0]));
}

#[test]
fn a_retried_turn_takes_on_no_newer_job() {
    let mut line = [job(10), job(20), job(30)];
    (line[0].attempts, line[1].attempts, line[0].rest_of_turn) = (1, 1, vec![line[1].decision]);
    assert_eq!(line::next(&line, &around(None, 9, Some(3)), second(9)), Next::Turn(vec![0, 1]));
}

/// `None` lets time pass.
fn any_report() -> impl Strategy<Value = Option<Report>> {
    let retry =
        select(vec![Retry::Never, Retry::After(SECOND), Retry::BackOff(SECOND), Retry::BackOff(Duration::ZERO)]);
    let failure = retry.prop_map(|retry| Report::Fail { cause: "it broke".into(), retry });
    option::of(prop_oneof![1 => Just(Report::Complete), 3 => Just(Report::Extend(SECOND)), 6 => failure])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_job_always_ends_and_is_never_lent_after_that(reports in vec(any_report(), 0..20), to_review: bool) {
        let on_lease_expiry = if to_review { OnLeaseExpiry::Review } else { OnLeaseExpiry::Retry };
        let (consumer, mut job, mut now) = (Consumer { on_lease_expiry, ..Consumer::default() }, job(1), second(0));
        let mut attempts_at_the_end = None;
        for report in reports.into_iter().chain(vec![None; 12]) {
            if job.state == State::Ready {
                job.lend(rand::random(), now + SECOND, now);
            }
            let before = job.state;
            match (report, job.due_at) {
                (Some(report), _) => {
                    let accepted = job.report(&report, SECOND, &consumer, now).is_ok();
                    prop_assert!(accepted || before != State::Leased);
                }
                (None, Some(due)) => {
                    now = due;
                    let review = job.come_due(&consumer, now);
                    prop_assert_eq!(review.is_some(), to_review && before == State::Leased);
                }
                (None, None) => {}
            }
            prop_assert!(before != State::Completed || job.state == State::Completed);
            prop_assert_eq!(job.due_at.is_some(), matches!(job.state, State::Leased | State::Delayed));
            if job.state > State::Leased {
                attempts_at_the_end.get_or_insert(job.attempts);
            }
        }
        prop_assert_eq!(attempts_at_the_end, Some(job.attempts));
        prop_assert!(job.attempts <= consumer.max_attempts.get().into());
    }
}
