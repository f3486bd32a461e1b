//! Turns to begin with, and one that is kept as the store would keep it.

use std::{sync::LazyLock, time::Duration};

use albumd_platform::{
    identity::{DecisionId, Scope},
    names::WorkspaceName,
    position::Position,
    telemetry::Trace,
    time::Time,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::rules::{
    jobs::{
        ConsumerPolicy, JobTemplate, LeaseId, LeaseNumber, LeaseStatus, Rejection, ReportRules, ReportedTurns, Retry,
        SendResult, StaffActivity, Turn, TurnState, TurnWrites, WorkerAction, WorkerReport, operator, upkeep,
    },
    review::Review,
};

pub(super) const SECOND: Duration = Duration::from_secs(1);

pub(super) static ACME: LazyLock<WorkspaceName> = LazyLock::new(|| "acme".into());

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

pub(super) fn second(seconds: i64) -> Time {
    Time::from_seconds(seconds)
}

pub(super) fn template(arrival: i64, scope: &Scope) -> JobTemplate<'_> {
    JobTemplate {
        decision: DecisionId(i128::from(arrival).to_be_bytes()),
        workspace: &ACME,
        scope,
        thread: scope.key(&ACME).thread(""),
        source: None,
        arrival: Position(arrival),
        messages: &[],
        is_choice: false,
        is_made_on_arrival: false,
        content_wait: 30 * SECOND,
        trace: Trace::default(),
    }
}

/// A turn of one job, which was made at second 0.
pub(super) fn turn(arrival: i64) -> Turn {
    Turn::new(&template(arrival, &Scope::default()), &"bot".into(), &ConsumerPolicy::default(), second(0))
}

pub(super) const BEGIN_SEND: WorkerAction = WorkerAction::BeginSend { number: None, only_if_current: false };
pub(super) const COMPLETE: WorkerAction = WorkerAction::Complete { note: String::new() };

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
    pub turn: Turn,
    pub reviews: Vec<Review>,
    pub policy: ConsumerPolicy,
    pub staff: StaffActivity,
    pub recent_replies: u32,
    pub now: Time,
    /// The turns that intake is to be asked about, oldest first.
    pub to_ask: Vec<Turn>,
}

impl StoredTurn {
    /// It begins under its first lease.
    pub(super) fn leased(policy: ConsumerPolicy) -> Self {
        let (reviews, staff, recent_replies, to_ask) = Default::default();
        let mut stored = Self { turn: turn(10), reviews, policy, staff, recent_replies, now: second(0), to_ask };
        [20, 30].map(turn).into_iter().for_each(|other| stored.turn.join(other));
        stored.lease();
        stored
    }

    pub(super) fn state(&self) -> TurnState {
        self.turn.state
    }

    pub(super) fn attempts(&self) -> i32 {
        self.turn.attempts.total
    }

    /// Each lease lasts a second, and has the number of its attempt.
    pub(super) fn lease(&mut self) {
        self.turn.start_lease(LeaseNumber(self.attempts() as u64 + 1), self.now + SECOND, self.now);
    }

    /// Changes it by a rule, and stores the result.
    pub(super) fn change<T>(&mut self, rule: impl FnOnce(Turn, Time, &mut TurnWrites) -> T) -> T {
        let mut writes = TurnWrites::default();
        let result = rule(self.turn.clone(), self.now, &mut writes);
        self.turn = writes.turns.remove(&self.turn.key()).unwrap_or(self.turn.clone());
        self.turn.send_if_ready(self.now, &mut writes);
        self.to_ask.extend(writes.replies_to_ask_about.into_values());
        self.reviews.extend(writes.reviews.into_iter().map(|(_, review)| review));
        result
    }

    pub(super) fn report(&mut self, attempt: u64, action: WorkerAction) -> Result<(), Rejection> {
        self.status_after(attempt, action).map(drop)
    }

    pub(super) fn status_after(&mut self, attempt: u64, action: WorkerAction) -> Result<LeaseStatus, Rejection> {
        let (staff, recent_replies) = (self.staff, self.recent_replies);
        let (lease, policy) = (LeaseId { decision: self.turn.id(), number: LeaseNumber(attempt) }, self.policy.clone());
        let report = WorkerReport { consumer: "bot".into(), lease, action };
        let rules = ReportRules {
            consumer: &policy,
            max_wait: 60 * SECOND,
            back_off: |count| SECOND * count.into(),
            recent_replies,
        };
        let accepted = self.change(|turn, now, writes| {
            ReportedTurns::new([(turn, staff)]).apply((&ACME, &report), &rules, now, writes)
        })?;
        let status = accepted.answer?;
        assert!(status.due_at == self.turn.due_at || self.turn.reply.is_some());
        self.reviews.retain(|review| accepted.review_to_close.iter().all(|(id, _)| *id != review.id));
        Ok(status)
    }

    /// Lets its lease or its delay end, if it has one.
    pub(super) fn wait(&mut self) {
        let (Some(due_at), policy) = (self.turn.due_at, self.policy.clone()) else { return };
        self.now = due_at;
        self.change(|turn, now, writes| match turn.state {
            _ if turn.reply.is_some() => upkeep::continue_reply(turn, now, writes),
            TurnState::Leased => upkeep::end_lease(turn, &policy, now, writes),
            _ => upkeep::offer_again(turn, now, writes),
        });
    }

    /// Releases or dismisses its review, and returns whether it had one.
    pub(super) fn resolve(&mut self, releases: bool) -> bool {
        let had_one = self.reviews.pop().is_some();
        if had_one {
            self.change(if releases { operator::requeue } else { operator::dismiss });
        }
        had_one
    }
}
