//! What the status says of a consumer as its jobs wait, fail and die.

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::fixture::{BEGIN_SEND, SECOND, StoredTurn, fail, give_back, job, second};
use crate::rules::{
    jobs::{ConsumerPolicy, Job, JobState, Retry, SendResult, Turn, WorkerAction, upkeep},
    status::{ConsumerFigures, Figures},
};

fn faults(jobs: &[Job], last_claim: Option<i64>, now: i64) -> Vec<pb::Problem> {
    let last_claim_at = last_claim.map(|at| Time::from_seconds(at).into());
    let status = pb::ConsumerStatus { last_claim_at, ..Default::default() };
    let mut consumer = ConsumerFigures { status, unanswered: jobs.into() };
    jobs.iter().for_each(|job| consumer.count(job, 1));
    let figures = Figures { now: second(now), intake_answered: true, consumers: vec![consumer], ..Default::default() };
    figures.into_status(&"acme".into()).problems.into_iter().filter(|problem| problem.is_fault).collect()
}

fn kinds(jobs: &[Job], last_claim: Option<i64>, now: i64) -> Vec<String> {
    faults(jobs, last_claim, now).into_iter().map(|problem| problem.kind).collect()
}

#[test]
fn failures_are_a_fault_after_a_minute_however_they_end_and_it_gives_their_error() {
    let retried = [fail(Retry::After(600 * SECOND))];
    let unknown = WorkerAction::EndSend { number: None, result: SendResult::Unknown, note: "it broke\nHello".into() };
    for actions in [&retried[..], &[fail(Retry::Never)], &[BEGIN_SEND, fail(Retry::Never)], &[BEGIN_SEND, unknown]] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        actions.iter().for_each(|action| stored.report(1, action.clone()).unwrap());
        assert_eq!(faults(&stored.jobs, Some(60), 60), []);
        let [fault] = &faults(&stored.jobs, Some(60), 61)[..] else { panic!("expected one fault") };
        assert!(fault.kind == "jobs_failing" && fault.summary.ends_with("The last error: it broke"), "{fault:?}");
    }
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, give_back(600 * SECOND)).unwrap();
    assert_eq!(kinds(&stored.jobs, Some(60), 61), ["jobs_failing"]);
}

#[test]
fn workers_that_are_absent_are_told_from_workers_that_are_slow() {
    assert_eq!(faults(&[job(1)], None, 60), []);
    assert_eq!(kinds(&[job(1)], None, 90), ["no_worker"]);
    assert_eq!(kinds(&[job(1)], Some(87), 90), ["workers_behind"]);

    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, WorkerAction::Extend(3600 * SECOND)).unwrap();
    assert_eq!(kinds(&stored.jobs, Some(0), 90), ["no_worker"], "a long lease is no sign of life");
    stored.now = second(80);
    stored.report(1, WorkerAction::Extend(3600 * SECOND)).unwrap();
    assert_eq!(kinds(&stored.jobs, Some(0), 90), ["workers_behind"]);
}

#[test]
fn a_customer_who_is_still_writing_and_a_restored_job_are_no_fault() {
    let mut writing = job(1);
    writing.set_state(JobState::Delayed, Some(second(100)), second(98));
    let mut restored = StoredTurn::leased(ConsumerPolicy::default());
    restored.change(|stored, writes| upkeep::hold_after_restore(stored.jobs.clone(), stored.now, writes));
    assert_eq!(faults(&[&[writing][..], &restored.jobs].concat(), Some(98), 99), []);
}

#[test]
fn the_silence_that_ends_a_turn_is_no_wait_for_a_worker() {
    let (mut turn, mut stored) = (Turn::single(job(1)), StoredTurn::leased(ConsumerPolicy::default()));
    stored.now = second(120);
    turn.note_owed_since(120 * SECOND, stored.now);
    stored.lease(turn);
    assert_eq!(faults(&stored.jobs, Some(120), 180), []);
}
