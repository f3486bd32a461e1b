//! A reply's way to its customer, with a model of intake and of a provider that both fail.

use std::{collections::VecDeque, time::Duration};

use albumd_proto::{
    relay::v1::{
        Evidence, NotSent, PartAnswer, PartQuestion, Ready, part_answer::Step, part_question, part_report::Outcome,
    },
    v1 as pb,
};
use proptest::prelude::*;

use super::fixture::*;
use crate::rules::{
    jobs::{
        ConsumerPolicy, Draft, LeaseNumber, LeaseStatus, NewReply, Rejection, ReplyEvent, Retry, Staleness, TurnState,
        WorkerAction, operator, upkeep,
    },
    review::Cause,
};

const PARTS: u8 = 3;

fn text(text: &str) -> pb::Reply {
    pb::Reply { text: text.into(), ..pb::Reply::default() }
}

fn reply(even_if_stale: bool) -> WorkerAction {
    WorkerAction::Reply(
        NewReply::new(&Draft::new(text("Until six")).unwrap().0, even_if_stale, false, 7, second(0)).into(),
    )
}

/// What becomes of a try that intake has said it is ready for.
#[derive(Clone, Copy, Debug)]
enum Try {
    Accepted,
    NotNow,
    Refused,
    Unknown {
        is_seen: bool,
    },
    /// Intake is killed, and reports nothing.
    Killed {
        is_seen: bool,
    },
    /// Intake never hears that it may begin.
    NoVerdict,
}

struct World {
    stored: StoredTurn,
    /// The provider drops a part whose mark it has taken.
    deduplicates: bool,
    /// The index and the mark of each part that the customer has got.
    seen: Vec<(u8, u64)>,
    outbox: VecDeque<ReplyEvent>,
    releases: usize,
}

impl World {
    fn new(deduplicates: bool) -> Self {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        stored.report(1, reply(false)).unwrap();
        Self { stored, deduplicates, seen: Vec::new(), outbox: VecDeque::new(), releases: 0 }
    }

    fn tell(&mut self, event: ReplyEvent) -> Option<LeaseStatus> {
        self.stored.status_after(1, WorkerAction::OfIntake(event.into())).ok()
    }

    /// Has intake answer the oldest question, which may be long out of date.
    fn attempt(&mut self, outcome: Try) {
        if self.stored.to_ask.is_empty() {
            return;
        }
        let PartQuestion { try_id, content, mark, in_doubt_since, found_id, .. } =
            self.stored.to_ask.remove(0).reply.unwrap().question(LeaseNumber(1));
        let (index, plan) = match content.unwrap() {
            part_question::Content::Draft(_) => (0, (0..PARTS).map(|index| vec![index]).collect()),
            part_question::Content::Part(part) => (part[0], Vec::new()),
        };
        let ready = Ready { mark_key: Some(mark.cast_signed()), time_limit: 20_000_000, ..Ready::default() };
        let may_send = found_id.is_none() && (in_doubt_since.is_none() || self.deduplicates);
        let step = Some(if may_send { Step::Ready(ready) } else { Step::AwaitsReport(true) });
        let status = self.tell(ReplyEvent::Answered { try_id, answer: PartAnswer { plan, step } });
        let has_begun = status.is_some_and(|status| status.begun_try == Some(try_id));

        let not_sent =
            |is_final| Some(Outcome::NotSent(NotSent { cause: "no".into(), is_final, ..NotSent::default() }));
        let (is_seen, outcome) = match outcome {
            _ if found_id.is_some() => (false, Some(Outcome::Accepted(mark))),
            _ if !may_send => (false, None),
            Try::NotNow | Try::NoVerdict => (false, not_sent(false)),
            _ if !has_begun => (false, not_sent(false)),
            Try::Accepted => (true, Some(Outcome::Accepted(mark))),
            Try::Refused => (false, not_sent(true)),
            Try::Unknown { is_seen } => (is_seen, Some(Outcome::Unknown("it hung up".into()))),
            Try::Killed { is_seen } => (is_seen, None),
        };
        if is_seen && !(self.deduplicates && self.seen.contains(&(index, mark))) {
            self.seen.push((index, mark));
        }
        self.outbox.extend(outcome.map(|outcome| ReplyEvent::Reported { try_id, outcome }));
    }

    fn receipt(&mut self, mark: u64, failure: Option<&str>) {
        let evidence = Evidence { key: mark.cast_signed(), failure: failure.map(Into::into), ..Evidence::default() };
        self.outbox.push_back(ReplyEvent::Reported { try_id: 0, outcome: Outcome::Evidence(evidence) });
    }

    fn relay(&mut self) {
        while let Some(event) = self.outbox.pop_front() {
            self.tell(event);
        }
    }

    fn send(&mut self, outcome: Try) -> TurnState {
        self.attempt(outcome);
        self.relay();
        self.stored.state()
    }

    /// Gives every try this outcome, for as long as the reply goes on by itself.
    fn run(&mut self, outcome: Try) -> TurnState {
        while self.send(outcome) == TurnState::Sending || !self.stored.to_ask.is_empty() {
            if self.stored.to_ask.is_empty() {
                assert!(self.stored.turn.due_at.is_some(), "nothing would ever move it on");
                self.stored.wait();
            }
        }
        self.stored.state()
    }

    fn parts_seen(&self) -> Vec<u8> {
        self.seen.iter().map(|(index, _)| *index).collect()
    }
}

#[derive(Clone, Debug)]
enum Event {
    Attempt(Try),
    /// The relay's answer is lost, so it sends the same again.
    Relay {
        is_repeated: bool,
    },
    Receipt(prop::sample::Index),
    Wait,
    Release,
    Requeue,
    Worker(WorkerAction),
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let doubtful = [true, false].map(|is_seen| [Try::Unknown { is_seen }, Try::Killed { is_seen }]).concat();
    let tries = [&[Try::Accepted, Try::Accepted, Try::NotNow, Try::Refused, Try::NoVerdict], &doubtful[..]].concat();
    let actions = vec![reply(false), COMPLETE, BEGIN_SEND, fail(Retry::After(SECOND)), give_back(Duration::ZERO)];
    let event = prop_oneof![
        5 => prop::sample::select(tries).prop_map(Event::Attempt),
        3 => any::<bool>().prop_map(|is_repeated| Event::Relay { is_repeated }),
        1 => any::<prop::sample::Index>().prop_map(Event::Receipt),
        4 => Just(Event::Wait),
        1 => Just(Event::Release),
        1 => Just(Event::Requeue),
        1 => prop::sample::select(actions).prop_map(Event::Worker),
    ];
    prop::collection::vec(event, 0..60)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_part_is_seen_twice_or_out_of_order_unless_a_person_released_it(deduplicates: bool, events in events()) {
        let mut world = World::new(deduplicates);
        for event in events {
            match event {
                Event::Attempt(outcome) => world.attempt(outcome),
                Event::Relay { is_repeated } => {
                    let again = world.outbox.clone();
                    world.relay();
                    world.outbox.extend(again.into_iter().filter(|_| is_repeated));
                }
                Event::Receipt(which) if !world.seen.is_empty() => world.receipt(which.get(&world.seen).1, None),
                Event::Wait => world.stored.wait(),
                Event::Release => world.releases += usize::from(world.stored.resolve(true)),
                Event::Requeue if world.stored.state() == TurnState::Dead => world.stored.change(operator::requeue),
                Event::Worker(action) => {
                    let before = world.stored.turn.clone();
                    let _taken_or_not = world.stored.report(1, action);
                    prop_assert_eq!(&world.stored.turn, &before);
                }
                Event::Receipt(_) | Event::Requeue => {}
            }
            prop_assert_eq!(world.stored.reviews.len(), usize::from(world.stored.state() == TurnState::InReview));
        }
        let (end, mut seen) = (world.run(Try::Accepted), world.parts_seen());
        let count = seen.len();
        seen.dedup();
        prop_assert!(count - seen.len() <= world.releases);
        prop_assert_eq!(&seen, &Vec::from_iter(0..seen.len() as u8));
        prop_assert!(matches!(end, TurnState::Completed | TurnState::Dead | TurnState::InReview));
        prop_assert!(end != TurnState::Completed || seen.len() == usize::from(PARTS));
    }
}

#[test]
fn a_cause_that_may_pass_is_tried_for_a_day_and_a_requeue_sends_only_the_rest() {
    let mut world = World::new(false);
    world.send(Try::Accepted);
    assert_eq!(world.run(Try::NotNow), TurnState::Dead);
    assert_eq!((world.stored.now.seconds() / 3600 / 24, world.stored.attempts()), (1, 1));

    world.stored.change(operator::requeue);
    assert_eq!((world.run(Try::Accepted), world.parts_seen()), (TurnState::Completed, vec![0, 1, 2]));
    assert_eq!((&*world.stored.turn.send_note, &*world.stored.turn.last_error), ("Until six", ""));
}

#[test]
fn a_part_in_doubt_goes_to_review_after_30_seconds_and_a_late_receipt_closes_that() {
    let mut world = World::new(false);
    for part in 0..2 {
        let began_at = world.stored.now;
        world.send(Try::Unknown { is_seen: true });
        assert_eq!(world.run(Try::Accepted), TurnState::InReview);
        assert_eq!(world.stored.now.since(began_at), 30 * SECOND);
        assert!(matches!(world.stored.reviews[0].cause, Cause::SendUnconfirmed(..)));
        assert_eq!((world.stored.turn.reply_reviews, world.stored.turn.holds_its_thread()), (part + 1, false));

        world.receipt(world.seen[usize::from(part)].1, None);
        world.relay();
        assert_eq!((world.send(Try::Accepted), world.stored.reviews.len()), (TurnState::Sending, 0));
    }
    assert_eq!((world.run(Try::Accepted), world.parts_seen()), (TurnState::Completed, vec![0, 1, 2]));
}

#[test]
fn a_receipt_that_fails_settles_a_part_in_doubt_as_refused() {
    let mut world = World::new(false);
    world.send(Try::Unknown { is_seen: true });
    world.receipt(world.seen[0].1, Some("outside 24 hours"));
    world.relay();
    assert_eq!((world.stored.state(), &*world.stored.turn.last_error), (TurnState::Dead, "outside 24 hours"));
}

#[test]
fn a_refusal_does_not_speak_for_an_earlier_try_in_doubt() {
    let mut world = World::new(true);
    world.send(Try::Unknown { is_seen: true });
    assert_eq!(world.run(Try::Refused), TurnState::InReview);
}

#[test]
fn a_safe_repeat_goes_on_during_the_review_and_closes_it() {
    let mut world = World::new(true);
    while world.send(Try::Unknown { is_seen: true }) == TurnState::Sending {
        world.stored.wait();
    }
    assert!(world.stored.turn.holds_its_thread());
    world.stored.wait();
    assert_eq!((world.run(Try::Accepted), world.parts_seen()), (TurnState::Completed, vec![0, 1, 2]));
    assert!(world.stored.reviews.is_empty());
}

#[test]
fn a_stored_reply_is_dropped_as_stale_only_while_the_customer_has_none_of_it() {
    for (first, end) in [(Try::NotNow, TurnState::Ready), (Try::Accepted, TurnState::Completed)] {
        let mut world = World::new(false);
        world.send(first);
        world.stored.turn.customer_wrote = true;
        assert_eq!(world.run(Try::Accepted), end);
        let repeat = world.stored.status_after(1, reply(false)).unwrap();
        assert_eq!(repeat.stale, world.seen.is_empty().then_some(Staleness::CustomerWrote));
        assert_eq!((world.stored.turn.is_open(), &world.stored.turn.reply), (world.seen.is_empty(), &None));
    }
}

#[test]
fn even_if_stale_overrules_the_customer_but_no_pause() {
    for (paused_until, stale) in [(second(0), None), (second(60), Some(Staleness::Paused))] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        (stored.turn.customer_wrote, stored.staff.paused_until) = (true, paused_until);
        assert_eq!(stored.status_after(1, reply(true)).unwrap().stale, stale);
    }
}

#[test]
fn a_stored_reply_outlasts_its_own_consumers_pause_and_no_other() {
    for (paused_until, parts) in [(second(600), vec![0, 1, 2]), (second(900), vec![])] {
        let mut world = World::new(false);
        world.stored.turn.reply.as_mut().unwrap().own_pause = Some(second(600));
        world.stored.staff.paused_until = paused_until;
        world.run(Try::Accepted);
        assert_eq!(world.parts_seen(), parts);
    }
}

#[test]
fn one_reply_too_many_is_refused_and_opens_a_review() {
    for (recent_replies, stale, reviews) in [(99, None, 0), (100, Some(Staleness::Paused), 1)] {
        let mut stored = StoredTurn { recent_replies, ..StoredTurn::leased(ConsumerPolicy::default()) };
        assert_eq!((stored.status_after(1, reply(true)).unwrap().stale, stored.reviews.len()), (stale, reviews));
    }
}

#[test]
fn no_reply_is_taken_during_a_send_or_after_the_lease() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, BEGIN_SEND).unwrap();
    assert!(stored.report(1, reply(false)).is_err());

    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.wait();
    assert_eq!(stored.report(1, reply(false)), Err(Rejection::lease_ended()));
}

#[test]
fn after_a_restore_only_a_person_moves_a_reply_on() {
    let mut world = World::new(true);
    world.attempt(Try::Accepted);
    world.stored.change(upkeep::hold_after_restore);
    assert_eq!((world.run(Try::Accepted), world.parts_seen()), (TurnState::InReview, vec![0]));
    world.stored.resolve(true);
    assert_eq!((world.run(Try::Accepted), world.parts_seen()), (TurnState::Completed, vec![0, 1, 2]));
}

#[test]
fn a_restore_keeps_a_receipt_from_closing_an_earlier_review() {
    let mut world = World::new(false);
    world.send(Try::Unknown { is_seen: true });
    world.run(Try::Accepted);
    world.stored.change(upkeep::hold_after_restore);
    world.receipt(world.seen[0].1, None);
    assert_eq!((world.run(Try::Accepted), world.stored.reviews.len()), (TurnState::InReview, 1));
}

#[test]
fn a_released_reply_is_still_dropped_if_its_conversation_is_paused() {
    let mut world = World::new(false);
    world.send(Try::Unknown { is_seen: false });
    world.run(Try::Accepted);
    world.stored.staff.paused_until = second(9000);
    world.stored.resolve(true);
    world.run(Try::Accepted);
    assert_eq!((world.parts_seen(), &world.stored.turn.reply), (vec![], &None));
}

#[test]
fn an_erasure_takes_the_reply_and_has_the_rest_answered_again_only_if_nothing_went_out() {
    for (first, end) in [(Try::NotNow, TurnState::Ready), (Try::Accepted, TurnState::Dismissed)] {
        let mut world = World::new(false);
        world.send(first);
        let erased = [world.stored.turn.jobs[1].decision].into();
        world.stored.change(|turn, now, writes| upkeep::erase_jobs(turn, &erased, now, writes));
        let turn = &world.stored.turn;
        assert_eq!((turn.state, &turn.reply, &*turn.send_note), (end, &None, ""));
    }
}

#[test]
fn a_draft_past_a_limit_is_refused_by_its_field() {
    let file = |size| pb::ReplyFile {
        content: Some(pb::reply_file::Content::Data(vec![1; size].into())),
        ..Default::default()
    };
    let with = |files| pb::Reply { files, ..pb::Reply::default() };
    let field = |reply| match Draft::new(reply) {
        Err(Rejection::Invalid(field, _)) => field,
        _ => "",
    };
    assert_eq!(
        [text(" \n"), text(&"é".repeat(32 << 10)), text(&"é".repeat((32 << 10) + 1))].map(field),
        ["reply", "", "reply.text"]
    );
    let files = [vec![file(1); 10], vec![file(1); 11], vec![file(0)], vec![file(16 << 20); 2], vec![file(11 << 20); 3]];
    assert_eq!(files.map(with).map(field), ["", "reply.files", "reply.files", "", "reply.files"]);
}
