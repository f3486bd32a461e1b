//! One thread under any order of messages, claims, staff messages, deletions and pauses.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    num::NonZero,
    time::Duration,
};

use albumd_platform::{
    identity::{DecisionId, MessageId},
    position::Position,
    time::Time,
};
use proptest::{collection::vec, prelude::*};

use super::fixture::{ACME, COMPLETE, SECOND, end_send, give_back, second, seeded, template};
use crate::rules::{
    albums::Watermark,
    jobs::{
        ChangedDecision, ConsumerPolicy, LeaseId, LeaseNumber, LeaseStatus, Rejection, ReportRules, ReportedTurns,
        RetryLimit, SendResult, StaffActivity, Staleness, Turn, TurnKey, TurnState, TurnWrites, WorkerAction,
        WorkerReport, apply_late_changes,
        claims::Claim,
        stale_turns::{follow_staff, note_customer_wrote},
        thread_order::{Silence, Thread},
    },
    messages::{LateChange, TimeOrder},
};

const TURN_GAP: Duration = Duration::from_secs(2);
const MAX_WAIT: Duration = Duration::from_secs(10);
const STAFF_PAUSE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
enum Event {
    /// Each of these two was written this many seconds before it comes.
    Customer(i64),
    Staff(i64),
    /// The customer deletes their nth message, if they have one.
    Delete(usize),
    /// For this many seconds.
    Pause(u32),
    Claim,
    Send {
        only_if_current: bool,
    },
    Return,
    Tick,
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![
        4 => (0..3i64).prop_map(Event::Customer),
        1 => (0..3i64).prop_map(Event::Staff),
        1 => (0..4usize).prop_map(Event::Delete),
        1 => (0..6u32).prop_map(Event::Pause),
        4 => Just(Event::Claim),
        3 => prop::bool::weighted(0.8).prop_map(|only_if_current| Event::Send { only_if_current }),
        1 => Just(Event::Return),
        8 => Just(Event::Tick),
    ];
    vec(event, 0..60)
}

/// What the customer knows of one of their messages.
struct Written {
    decision: DecisionId,
    place: TimeOrder,
    came_at: Time,
    is_deleted: bool,
    answers: usize,
}

/// What the worker knows of its lease.
struct Held {
    lease: LeaseId,
    decisions: BTreeSet<DecisionId>,
    /// How often the customer had written or deleted when this revision of the turn first went out.
    changes_before: usize,
}

/// A thread's turns, kept as the store keeps them, beside a record of what happened that no rule reads.
struct Chat {
    policy: ConsumerPolicy,
    now: Time,
    turns: BTreeMap<TurnKey, Turn>,
    staff: StaffActivity,
    heard_at: Time,

    arrivals: i64,
    written: Vec<Written>,
    changes: usize,
    held: Option<Held>,
    /// The jobs of each `turn_id`, and the number of changes when it first went out.
    revisions: HashMap<(DecisionId, u16), (BTreeSet<DecisionId>, usize)>,
}

impl Chat {
    fn new(pauses_after_staff: bool) -> Self {
        let policy = ConsumerPolicy {
            ordered: true,
            turn_gap: Some(TURN_GAP),
            pause_after_staff: pauses_after_staff.then_some(STAFF_PAUSE),
            retry_limit: RetryLimit::Attempts(NonZero::<u16>::MIN),
            ..ConsumerPolicy::default()
        };
        Self {
            policy,
            now: second(100),
            turns: BTreeMap::new(),
            staff: StaffActivity::default(),
            heard_at: Time::default(),
            arrivals: 0,
            written: Vec::new(),
            changes: 0,
            held: None,
            revisions: HashMap::new(),
        }
    }

    fn store<T>(&mut self, rule: impl FnOnce(&Self, &mut TurnWrites) -> T) -> T {
        let mut writes = TurnWrites::default();
        let result = rule(self, &mut writes);
        self.turns.extend(writes.turns);
        self.turns.retain(|key, _| !writes.deleted.contains(key));
        result
    }

    fn unfinished(&self) -> Vec<Turn> {
        let mut turns = Vec::from_iter(self.turns.values().filter(|turn| turn.state.is_unfinished()).cloned());
        turns.sort_by_key(|turn| (turn.state != TurnState::Leased, turn.arrival()));
        turns
    }

    /// Does what every transaction ends with, and returns what a claim would get.
    fn settle(&mut self) -> Option<Turn> {
        self.store(|chat, writes| {
            for turn in chat.unfinished().into_iter().filter(|turn| turn.state.is_waiting()) {
                follow_staff(turn, &chat.staff, Some(&chat.policy), chat.now, writes);
            }
        });
        self.store(|chat, writes| {
            let silence =
                Silence { since: chat.heard_at, watermark: Watermark::up_to_date(chat.now), turn_gap: TURN_GAP };
            let turns = Some(chat.unfinished()).filter(|turns| !turns.is_empty())?;
            Thread { turns, collecting_since: None, silence: Some(silence), max_wait: MAX_WAIT }
                .advance(chat.now, writes)
        })
    }

    fn next_place(&mut self, seconds_ago: i64) -> TimeOrder {
        self.arrivals += 1;
        TimeOrder { sort_time: second(self.now.seconds() - seconds_ago), arrival: Position(self.arrivals) }
    }

    fn customer_changes_something(&mut self) {
        self.changes += 1;
        self.store(|chat, writes| {
            chat.unfinished().iter_mut().for_each(|turn| note_customer_wrote(turn, &chat.policy, writes));
        });
    }

    fn report(&mut self, lease: LeaseId, action: WorkerAction) -> Result<LeaseStatus, Rejection> {
        self.store(|chat, writes| {
            let rules =
                ReportRules { recent_replies: 0, consumer: &chat.policy, max_wait: MAX_WAIT, back_off: |_| SECOND };
            let report = WorkerReport { consumer: "bot".into(), lease, action };
            let mut turns = ReportedTurns::new(chat.turns.values().map(|turn| (turn.clone(), chat.staff)));
            turns.apply((&ACME, &report), &rules, chat.now, writes)?.answer
        })
    }

    /// The manual's rule, from the record alone.
    fn expected_staleness(&self, held: &Held) -> Option<Staleness> {
        let own = || self.written.iter().filter(|message| held.decisions.contains(&message.decision));
        if own().all(|message| message.is_deleted) {
            Some(Staleness::Deleted)
        } else if own().all(|message| Some(message.place) < self.staff.last_message) {
            Some(Staleness::StaffAnswered)
        } else if self.staff.paused_until > self.now {
            Some(Staleness::Paused)
        } else {
            let is_young = own().all(|message| self.now < message.came_at + MAX_WAIT);
            (self.changes > held.changes_before && is_young).then_some(Staleness::CustomerWrote)
        }
    }

    fn claim(&mut self) {
        let Some(ready) = self.settle() else { return };
        assert!(
            self.held.is_none() && self.staff.paused_until <= self.now,
            "a turn went out beside a lease or in a pause"
        );
        let claim = Claim { consumer: "bot".into(), max_jobs: 1, lease_length: 3600 * SECOND };
        let number = LeaseNumber(self.next_place(0).arrival.0 as u64);
        let turn = self.store(|chat, writes| claim.take(&mut [ready].into(), || number, chat.now, writes)).remove(0);

        let decisions = BTreeSet::from_iter(turn.jobs.iter().map(|job| job.decision));
        let first_time = self.revisions.entry((turn.id(), turn.revision)).or_insert((decisions.clone(), self.changes));
        assert_eq!(first_time.0, decisions, "one turn_id stood for two turns");
        self.held = Some(Held { lease: turn.lease_id().unwrap(), decisions, changes_before: first_time.1 });
    }

    fn send(&mut self, only_if_current: bool) {
        let Some(held) = self.held.take() else { return };
        let stale = self.expected_staleness(&held);
        assert_eq!(self.report(held.lease, WorkerAction::Extend(3600 * SECOND)).unwrap().stale, stale);

        let is_refused = only_if_current || stale == Some(Staleness::Deleted) || self.staff.paused_until > self.now;
        let refusal = stale.filter(|_| is_refused).map(Rejection::Stale);
        for _repeat in 0..2 {
            assert_eq!(
                self.report(held.lease, WorkerAction::BeginSend { number: None, only_if_current }).err(),
                refusal
            );
        }
        if refusal.is_some() {
            assert_eq!(self.report(held.lease, COMPLETE), Err(Rejection::lease_ended()));
        } else {
            self.report(held.lease, end_send(SendResult::Sent)).unwrap();
            let own = self.written.iter_mut().filter(|message| held.decisions.contains(&message.decision));
            own.for_each(|message| message.answers += 1);
        }
    }

    fn delete(&mut self, nth: usize) {
        let Some(message) = self.written.get_mut(nth).filter(|message| !message.is_deleted) else { return };
        message.is_deleted = true;
        let change = LateChange {
            message: MessageId(message.decision.0),
            album: None,
            is_whole: true,
            began_download: false,
            gained_file: false,
            gained_content: false,
            is_gone: true,
        };
        let changed =
            BTreeMap::from([(message.decision, ChangedDecision { changes: vec![change], is_withdrawn: true })]);
        self.store(|chat, writes| {
            chat.turns.values().for_each(|turn| apply_late_changes(turn.clone(), &changed, SECOND, chat.now, writes));
        });
        self.customer_changes_something();
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Customer(seconds_ago) => {
                let place = self.next_place(seconds_ago);
                let scope = Default::default();
                let mut turn = Turn::new(&template(place.arrival.0, &scope), &"bot".into(), &self.policy, self.now);
                (turn.jobs[0].written_at, turn.jobs[0].last_written) = (place.sort_time, place);
                self.written.push(Written {
                    decision: turn.id(),
                    place,
                    came_at: self.now,
                    is_deleted: false,
                    answers: 0,
                });
                self.turns.insert(turn.key(), turn);
                self.heard_at = self.now;
                self.customer_changes_something();
            }
            Event::Staff(seconds_ago) => {
                self.staff.last_message = Some(self.next_place(seconds_ago)).max(self.staff.last_message);
                let end = self.now + self.policy.pause_after_staff.unwrap_or_default();
                self.staff.paused_until = self.staff.paused_until.max(end);
            }
            Event::Delete(nth) => self.delete(nth),
            Event::Pause(seconds) => self.staff.paused_until = self.now + seconds * SECOND,
            Event::Claim => self.claim(),
            Event::Send { only_if_current } => self.send(only_if_current),
            Event::Return => {
                if let Some(held) = self.held.take() {
                    self.report(held.lease, give_back(Duration::ZERO)).unwrap();
                }
            }
            Event::Tick => self.now = self.now + SECOND,
        }
        self.settle();
    }
}

const CURRENT: Event = Event::Send { only_if_current: true };

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

    #[test]
    fn every_message_is_answered_once_or_dismissed_for_a_true_reason(events in events(), pauses_after_staff: bool) {
        let mut chat = Chat::new(pauses_after_staff);
        events.into_iter().for_each(|event| chat.apply(event));
        (0..20).flat_map(|_| [CURRENT, Event::Tick, Event::Claim]).for_each(|event| chat.apply(event));

        for message in &chat.written {
            let turns = Vec::from_iter(chat.turns.values().filter(|turn| turn.job(message.decision).is_some()));
            prop_assert_eq!(turns.len(), 1);
            match (turns[0].state, message.answers) {
                (TurnState::Completed, 1) => {}
                (TurnState::Dismissed, 0) if turns[0].was_answered_by_staff => {
                    prop_assert!(Some(message.place) < chat.staff.last_message);
                }
                (TurnState::Dismissed, 0) => prop_assert!(message.is_deleted && turns[0].last_error.contains("deleted")),
                other => prop_assert!(false, "a message ended as {other:?}"),
            }
        }
    }

    #[test]
    fn a_customer_who_writes_every_second_is_answered(seconds_of_thought in 1..8usize, seconds_between in 1..5usize) {
        let mut chat = Chat::new(true);
        for second in 0..MAX_WAIT.as_secs() as usize + 2 * seconds_of_thought + 1 {
            if second % seconds_between == 0 {
                chat.apply(Event::Customer(0));
            }
            if second % seconds_of_thought == 0 {
                [CURRENT, Event::Claim].into_iter().for_each(|event| chat.apply(event));
            }
            chat.apply(Event::Tick);
        }
        prop_assert_eq!(chat.written[0].answers, 1);
    }
}

#[test]
fn a_send_that_has_begun_is_never_taken_back() {
    let mut chat = Chat::new(true);
    [Event::Customer(0), Event::Tick, Event::Tick, Event::Claim].into_iter().for_each(|event| chat.apply(event));
    let lease = chat.held.as_ref().unwrap().lease;
    let begin = || WorkerAction::BeginSend { number: None, only_if_current: true };
    chat.report(lease, begin()).unwrap();
    chat.apply(Event::Staff(0));
    assert_eq!(chat.report(lease, begin()).unwrap().stale, Some(Staleness::StaffAnswered));
    chat.report(lease, give_back(Duration::ZERO)).unwrap();
    assert_eq!(Vec::from_iter(chat.turns.values().map(|turn| turn.state)), [TurnState::InReview]);
}
