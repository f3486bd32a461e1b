//! What the status says of a consumer as its jobs wait, fail and die.

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::fixture::{BEGIN_SEND, SECOND, StoredTurn, fail, give_back, second, turn};
use crate::rules::{
    albums::Watermark,
    jobs::{
        ConsumerPolicy, Retry, SendResult, Turn, TurnState, TurnWrites, WorkerAction,
        thread_order::{Silence, Thread},
        upkeep,
    },
    status::{ConsumerFigures, Figures},
};

fn faults(turn: &Turn, last_claim: Option<i64>, now: i64) -> Vec<pb::Problem> {
    let last_claim_at = last_claim.map(|at| Time::from_seconds(at).into());
    let status = pb::ConsumerStatus { last_claim_at, ..Default::default() };
    let mut consumer = ConsumerFigures { status, unanswered: vec![turn.clone()] };
    consumer.count(turn, 1);
    let figures = Figures { now: second(now), intake_answered: true, consumers: vec![consumer], ..Default::default() };
    figures.into_status(&"acme".into()).problems.into_iter().filter(|problem| problem.is_fault).collect()
}

fn kinds(turn: &Turn, last_claim: Option<i64>, now: i64) -> Vec<String> {
    faults(turn, last_claim, now).into_iter().map(|problem| problem.kind).collect()
}

#[test]
fn failures_are_a_fault_after_a_minute_however_they_end_and_it_gives_their_error() {
    let retried = [fail(Retry::After(600 * SECOND))];
    let unknown = WorkerAction::EndSend { number: None, result: SendResult::Unknown, note: "it broke\nHello".into() };
    for actions in [&retried[..], &[fail(Retry::Never)], &[BEGIN_SEND, fail(Retry::Never)], &[BEGIN_SEND, unknown]] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        actions.iter().for_each(|action| stored.report(1, action.clone()).unwrap());
        assert_eq!(faults(&stored.turn, Some(60), 60), []);
        let [fault] = &faults(&stored.turn, Some(60), 61)[..] else { panic!("expected one fault") };
        assert!(fault.kind == "jobs_failing" && fault.summary.ends_with("The last error: it broke"), "{fault:?}");
    }
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, give_back(600 * SECOND)).unwrap();
    assert_eq!(kinds(&stored.turn, Some(60), 61), ["jobs_failing"]);
}

#[test]
fn workers_that_are_absent_are_told_from_workers_that_are_slow() {
    assert_eq!(faults(&turn(1), None, 60), []);
    assert_eq!(kinds(&turn(1), None, 90), ["no_worker"]);
    assert_eq!(kinds(&turn(1), Some(87), 90), ["workers_behind"]);

    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, WorkerAction::Extend(3600 * SECOND)).unwrap();
    assert_eq!(kinds(&stored.turn, Some(0), 90), ["no_worker"], "a long lease is no sign of life");
    stored.now = second(80);
    stored.report(1, WorkerAction::Extend(3600 * SECOND)).unwrap();
    assert_eq!(kinds(&stored.turn, Some(0), 90), ["workers_behind"]);
}

#[test]
fn a_customer_who_is_still_writing_and_a_restored_job_are_no_fault() {
    let mut writing = turn(1);
    writing.set_state(TurnState::Delayed, Some(second(100)), second(98));
    let mut restored = StoredTurn::leased(ConsumerPolicy::default());
    restored.change(upkeep::hold_after_restore);
    assert_eq!([writing, restored.turn].map(|turn| faults(&turn, Some(98), 99)), [[], []]);
}

#[test]
fn the_silence_that_ends_a_turn_is_no_wait_for_a_worker() {
    let silence = Silence { since: second(0), watermark: Watermark::up_to_date(second(120)), turn_gap: 120 * SECOND };
    let thread =
        Thread { turns: vec![turn(1)], collecting_since: None, silence: Some(silence), max_wait: 600 * SECOND };
    let ready = thread.advance(second(120), &mut TurnWrites::default()).unwrap();
    assert_eq!([180, 181].map(|now| faults(&ready, Some(now), now).len()), [0, 1]);
}
