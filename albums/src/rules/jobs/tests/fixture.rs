//! Jobs to begin with, and a turn that is kept as the store would keep it.

use std::time::Duration;

use albumd_platform::{
    identity::{ConversationKey, DecisionId, Scope},
    position::Position,
    telemetry::Trace,
    time::Time,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::rules::{
    jobs::{
        ConsumerPolicy, Consumers, Job, JobState, JobTemplate, JobWrites, LeaseId, LeaseNumber, Rejection,
        ReportedJobs, Retry, SendResult, Turn, WorkerAction, WorkerReport, operator, upkeep,
    },
    review::Review,
};

pub(super) const SECOND: Duration = Duration::from_secs(1);

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub(super) fn second(seconds: i64) -> Time {
    Time::from_seconds(seconds)
}

pub(super) fn template(arrival: i64, scope: &Scope) -> JobTemplate<'_> {
    JobTemplate {
        decision: DecisionId(i128::from(arrival).to_be_bytes()),
        conversation: ConversationKey([0; 16]),
        scope,
        thread_id: "",
        source: None,
        arrival: Position(arrival),
        messages: &[],
        content_wait: 30 * SECOND,
        trace: Trace::default(),
    }
}

/// A job that was made at second 0.
pub(super) fn job(arrival: i64) -> Job {
    Job::new(&template(arrival, &Scope::default()), &"bot".into(), &ConsumerPolicy::default(), second(0))
}

pub(super) const BEGIN_SEND: WorkerAction = WorkerAction::BeginSend(None);

pub(super) fn end_send(result: SendResult) -> WorkerAction {
    WorkerAction::EndSend { number: None, result, note: format!("{result:?}") }
}

pub(super) fn fail(retry: Retry) -> WorkerAction {
    WorkerAction::Fail { cause: "it broke".into(), retry }
}

pub(super) fn give_back(retry_after: Duration) -> WorkerAction {
    WorkerAction::Return { cause: String::new(), retry_after }
}

/// A turn of three jobs, with its open reviews.
pub(super) struct StoredTurn {
    pub jobs: Vec<Job>,
    pub reviews: Vec<Review>,
    pub policy: ConsumerPolicy,
    pub now: Time,
}

impl StoredTurn {
    /// It begins under its first lease.
    pub(super) fn leased(policy: ConsumerPolicy) -> Self {
        let mut stored = Self { jobs: Vec::new(), reviews: Vec::new(), policy, now: second(0) };
        stored.lease(Turn { first: job(10), rest: vec![job(20), job(30)] });
        stored
    }

    pub(super) fn turn(&self) -> Turn {
        let [turn] = Turn::gather(self.jobs.clone()).try_into().expect("the turn has been split");
        turn
    }

    pub(super) fn state(&self) -> JobState {
        self.turn().first.state
    }

    /// Each lease lasts a second, and has the number of its attempt.
    pub(super) fn lease(&mut self, mut turn: Turn) {
        turn.start_lease(LeaseNumber(turn.first.attempts as u64 + 1), self.now + SECOND, self.now);
        self.jobs = turn.into_jobs().collect();
    }

    /// Changes it by a rule, and stores the result.
    pub(super) fn change<T>(&mut self, rule: impl FnOnce(&Self, &mut JobWrites) -> T) -> T {
        let mut writes = JobWrites::default();
        let result = rule(self, &mut writes);
        for written in writes.jobs.into_values() {
            let at = self.jobs.iter().position(|job| job.decision == written.decision).unwrap();
            self.jobs[at] = written;
        }
        self.reviews.extend(writes.reviews);
        result
    }

    pub(super) fn report(&mut self, attempt: u64, action: WorkerAction) -> Result<(), Rejection> {
        let lease = LeaseId { decision: job(10).decision, number: LeaseNumber(attempt) };
        let report = WorkerReport { consumer: "bot".into(), lease, action };
        let accepted = self.change(|stored, writes| {
            ReportedJobs::new(stored.jobs.clone()).apply(
                &report,
                &stored.policy,
                |attempts| SECOND * u32::from(attempts),
                stored.now,
                writes,
            )
        })?;
        assert_eq!(accepted.due_at, self.jobs[0].due_at);
        self.reviews.retain(|review| accepted.reviews_to_close.iter().all(|(id, _)| *id != review.id));
        Ok(())
    }

    /// Lets its lease or its delay end, if it has one.
    pub(super) fn wait(&mut self) {
        let Some(due_at) = self.jobs[0].due_at else { return };
        self.now = due_at;
        self.change(|stored, writes| match stored.state() {
            JobState::Leased => {
                let consumers = Consumers::from([("bot".into(), stored.policy.clone())]);
                upkeep::end_leases(vec![stored.turn()], &consumers, due_at, writes);
            }
            _ => upkeep::offer_again(stored.jobs.clone(), due_at, writes),
        });
    }

    /// Releases or dismisses its review, and returns whether it had one.
    pub(super) fn resolve(&mut self, releases: bool) -> bool {
        let Some(review) = self.reviews.pop() else { return false };
        let turn = operator::held_turn(&review, self.jobs.clone()).unwrap();
        let resolve = if releases { operator::requeue } else { operator::dismiss };
        self.change(|stored, writes| resolve(turn, stored.now, writes));
        true
    }
}
