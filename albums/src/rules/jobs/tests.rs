//! The rules of jobs, of turns and of their order.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    identity::{ConversationKey, DecisionId, Scope},
    position::Position,
    telemetry::Trace,
    time::Time,
};
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

use super::{
    claims::{self, Claim},
    consumer::{ConsumerPolicy, Consumers, OnLeaseExpiry},
    job::{Job, JobState, JobTemplate},
    job_order::{self, ConversationState, Next, TurnSearch},
    lease::{LeaseId, LeaseNumber, Retry, WorkerAction},
    operator::{self, ResolutionStep, ReviewAction},
    rejection::Rejection,
    turn::Turn,
    worker_reports::{AcceptedReport, ReportedJobs, WorkerReport},
    writes::JobWrites,
};
use crate::rules::{
    review::{Cause, Resolution},
    size::RESPONSE_BYTES,
};

const SECOND: Duration = Duration::from_secs(1);
const LEASE: LeaseNumber = LeaseNumber(7);

fn second(seconds: i64) -> Time {
    Time::from_seconds(seconds)
}

/// A job that was made at second 0.
fn job(arrival: i64) -> Job {
    let work = JobTemplate {
        decision: DecisionId(i128::from(arrival).to_be_bytes()),
        conversation: ConversationKey([0; 16]),
        scope: &Scope::default(),
        arrival: Position(arrival),
        messages: &[],
        trace: Trace::default(),
    };
    Job::new(&work, &"bot".into(), &ConsumerPolicy::default(), second(0))
}

fn conversation(collecting_since: Option<i64>, heard_at: i64, turn_gap: Option<u32>) -> ConversationState {
    ConversationState {
        collecting_since: collecting_since.map(Position),
        heard_at: second(heard_at),
        turn_gap: turn_gap.map(|gap| SECOND * gap),
        max_wait: SECOND * 60,
    }
}

/// A turn of three jobs under [`LEASE`].
fn leased_turn() -> Turn {
    let mut turn = Turn { first: job(10), rest: vec![job(20), job(30)] };
    turn.start_lease(LEASE, second(1), second(0));
    turn
}

/// Applies an action under `number` to the turn that begins with `job(10)`.
fn report(
    jobs: &mut ReportedJobs,
    number: LeaseNumber,
    action: WorkerAction,
    writes: &mut JobWrites,
) -> Result<AcceptedReport, Rejection> {
    let report = WorkerReport { consumer: "bot".into(), lease: LeaseId { decision: job(10).decision, number }, action };
    jobs.apply(&report, &ConsumerPolicy::default(), |_| SECOND, second(0), writes)
}

fn written_states(writes: &JobWrites) -> Vec<JobState> {
    writes.jobs.values().map(|job| job.state).collect()
}

#[test]
fn a_job_waits_for_an_earlier_album_but_not_for_a_later_one() {
    let jobs = [job(10), job(20)];
    assert_eq!(job_order::next(&jobs, &conversation(Some(5), 0, None), second(0)), Next::Blocked);
    assert_eq!(job_order::next(&jobs, &conversation(Some(15), 0, None), second(0)), Next::Turn(vec![0]));
}

#[test]
fn a_turn_goes_after_silence_or_at_max_wait() {
    let next = |collecting_since, heard_at, now| {
        job_order::next(&[job(10), job(20)], &conversation(collecting_since, heard_at, Some(3)), second(now))
    };
    assert_eq!(next(None, 1, 2), Next::Until(second(4)));
    assert_eq!(next(None, 1, 4), Next::Turn(vec![0, 1]));
    assert_eq!(next(None, 59, 60), Next::Turn(vec![0, 1]));
    assert_eq!(next(Some(15), 1, 4), Next::Until(second(60)));
    assert_eq!(next(Some(15), 1, 60), Next::Turn(vec![0]));
}

#[test]
fn a_retried_turn_takes_on_no_newer_job() {
    let mut jobs = [job(10), job(20), job(30)];
    jobs[0].attempts = 1;
    jobs[1].attempts = 1;
    jobs[0].rest_of_turn = vec![jobs[1].decision];
    assert_eq!(job_order::next(&jobs, &conversation(None, 9, Some(3)), second(9)), Next::Turn(vec![0, 1]));
}

#[test]
fn a_ready_job_behind_the_next_turn_is_blocked() {
    let jobs = vec![job(10), job(20), job(30)];
    let mut writes = JobWrites::default();
    let mut search = TurnSearch::new(BTreeSet::new());
    search.visit(jobs.clone(), &conversation(Some(25), 0, Some(3)), second(60), &mut writes);
    assert!(search.has_visited(jobs[0].conversation));
    jobs.into_iter().for_each(|job| search.block_if_behind(job, second(60), &mut writes));

    assert_eq!(Vec::from_iter(search.turns.iter().flat_map(Turn::jobs).map(|job| job.arrival.0)), [10, 20]);
    assert_eq!(written_states(&writes), [JobState::Ready, JobState::Blocked]);
}

#[test]
fn a_lease_id_keeps_its_text() {
    let text = "0000000000000000000000000000000a-0000000000000007";
    assert_eq!(leased_turn().lease_id().unwrap().to_string(), text);
    assert_eq!(text.parse().ok(), leased_turn().lease_id());
}

#[test]
fn a_report_under_another_lease_changes_nothing() {
    let mut writes = JobWrites::default();
    let mut jobs = ReportedJobs::new(leased_turn().jobs().cloned());
    assert!(matches!(
        report(&mut jobs, LeaseNumber(8), WorkerAction::Complete, &mut writes),
        Err(Rejection::Conflict(_))
    ));
    assert_eq!(written_states(&writes), []);
}

#[test]
fn a_worker_that_comes_back_closes_the_reviews_of_its_turn() {
    let mut turn: Vec<_> = leased_turn().jobs().cloned().collect();
    let reviews = turn.iter_mut().filter_map(|job| job.hold_for_review(Cause::WorkerVanished, second(1)));
    let reviews: Vec<_> = reviews.map(|review| review.id).collect();

    let mut writes = JobWrites::default();
    let accepted = report(&mut ReportedJobs::new(turn), LEASE, WorkerAction::Complete, &mut writes).unwrap();
    assert_eq!(accepted, AcceptedReport { due_at: None, reviews_to_close: reviews });
    assert_eq!(written_states(&writes), [JobState::Completed; 3]);
}

#[test]
fn only_a_dead_job_is_requeued_and_its_last_worker_cannot_undo_that() {
    let requeue = |state| {
        let mut job = Job { state, ..leased_turn().first };
        operator::requeue(&mut job, second(5), &mut JobWrites::default()).ok().map(|()| (job.state, job.lease))
    };
    assert_eq!(requeue(JobState::Dead), Some((JobState::Ready, None)));
    assert_eq!(requeue(JobState::Leased), Some((JobState::Leased, Some(LEASE))));
    assert_eq!([JobState::InReview, JobState::Completed, JobState::Dismissed].map(requeue), [None; 3]);
}

#[test]
fn a_review_is_released_to_its_own_consumer_and_resolved_in_one_way() {
    let consumers = Consumers::from_iter(["bot", "other"].map(|name| (name.into(), ConsumerPolicy::default())));
    let mut review = job(10).hold_for_review(Cause::Restored, second(0)).unwrap();
    let release = |consumer| ReviewAction::Release { consumer };

    let plan = operator::plan_resolution(&review, release(""), &consumers);
    assert_eq!(plan, Ok(ResolutionStep::ReleaseTo(&"bot".into())));
    assert!(matches!(operator::plan_resolution(&review, release("other"), &consumers), Err(Rejection::Invalid(..))));

    review.resolution = Some(Resolution { released_to: Some("bot".into()), note: String::new(), at: second(1) });
    assert_eq!(operator::plan_resolution(&review, release("bot"), &consumers), Ok(ResolutionStep::Nothing));
    assert!(matches!(
        operator::plan_resolution(&review, ReviewAction::Dismiss, &consumers),
        Err(Rejection::Conflict(_))
    ));
}

fn any_action() -> impl Strategy<Value = WorkerAction> {
    let retry =
        select(vec![Retry::Never, Retry::After(SECOND), Retry::BackOff(SECOND), Retry::BackOff(Duration::ZERO)]);
    let failure = retry.prop_map(|retry| WorkerAction::Fail { cause: "it broke".into(), retry });
    prop_oneof![1 => Just(WorkerAction::Complete), 3 => Just(WorkerAction::Extend(SECOND)), 6 => failure]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// In `steps`, `None` lets time pass.
    #[test]
    fn a_job_always_ends_and_is_never_leased_after_that(steps in vec(option::of(any_action()), 0..20), to_review: bool) {
        let on_lease_expiry = if to_review { OnLeaseExpiry::Review } else { OnLeaseExpiry::Retry };
        let policy = ConsumerPolicy { on_lease_expiry, ..ConsumerPolicy::default() };
        let mut job = job(1);
        let mut now = second(0);
        let mut attempts_at_the_end = None;
        for (number, action) in (0..).zip(steps.into_iter().chain(vec![None; 12])) {
            if job.state == JobState::Ready {
                job.start_lease(LeaseNumber(number), now + SECOND, now);
            }
            let before = job.state;
            match (action, job.due_at) {
                (Some(action), _) => {
                    let accepted = job.apply(&action, SECOND, &policy, now).is_ok();
                    prop_assert!(accepted || before != JobState::Leased);
                }
                (None, Some(due)) => {
                    now = due;
                    let review = job.come_due(&policy, now);
                    prop_assert_eq!(review.is_some(), to_review && before == JobState::Leased);
                }
                (None, None) => {}
            }
            prop_assert!(before != JobState::Completed || job.state == JobState::Completed);
            prop_assert_eq!(job.due_at.is_some(), matches!(job.state, JobState::Leased | JobState::Delayed));
            if !job.state.is_unfinished() {
                attempts_at_the_end.get_or_insert(job.attempts);
            }
        }
        prop_assert_eq!(attempts_at_the_end, Some(job.attempts));
        prop_assert!(job.attempts <= policy.max_attempts.get().into());
    }

    #[test]
    fn the_jobs_of_a_turn_stay_in_step_whatever_their_worker_reports(actions in vec(any_action(), 1..8)) {
        let mut jobs = ReportedJobs::new(leased_turn().jobs().cloned());
        let mut writes = JobWrites::default();
        for action in actions {
            let accepted = report(&mut jobs, LEASE, action, &mut writes);
            let written = Vec::from_iter(writes.jobs.values().map(|job| (job.state, job.due_at)));
            prop_assert_eq!(&written, &[written[0]; 3]);
            if let Ok(accepted) = accepted {
                prop_assert_eq!(accepted.due_at, written[0].1);
            }
        }
    }

    #[test]
    fn claims_get_the_oldest_turns_once_each_and_no_more_than_they_can_take(
        sizes_and_erasures in vec((0..RESPONSE_BYTES, prop::bool::weighted(0.2)), 0..12),
        limits in vec(1..4usize, 1..4),
    ) {
        let jobs = Vec::from_iter((0..).zip(sizes_and_erasures).map(|(arrival, (size, erased))| Job { size, erased, ..job(arrival) }));
        let claims = Vec::from_iter(limits.into_iter().map(|max_jobs| Claim { consumer: "bot".into(), max_jobs, lease_length: SECOND }));
        let turns = jobs.iter().cloned().map(Turn::single).collect();
        let mut writes = JobWrites::default();
        let shares = claims::share_out(turns, &Vec::from_iter(&claims), || LEASE, second(0), &mut writes);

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
