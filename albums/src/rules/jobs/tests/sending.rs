//! `BeginSend` and `EndSend`.

use std::num::NonZero;

use proptest::{collection::vec, prelude::*, sample::select};

use super::fixture::{BEGIN_SEND, COMPLETE, SECOND, StoredTurn, end_send, fail, give_back, second, seeded};
use crate::rules::{
    jobs::{
        ConsumerPolicy, OnLeaseExpiry, Retry,
        SendResult::{NotSent, Sent, Unknown},
        TurnState,
        WorkerAction::{self, Extend},
        upkeep,
    },
    review::Cause,
};

fn sending() -> StoredTurn {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, BEGIN_SEND).unwrap();
    stored
}

/// Each way in which a send comes to be in doubt.
fn unconfirmed() -> [StoredTurn; 3] {
    [None, Some(end_send(Unknown)), Some(fail(Retry::Never))].map(|action| {
        let mut stored = sending();
        match action {
            Some(action) => stored.report(1, action).unwrap(),
            None => stored.wait(),
        }
        assert!(matches!(&stored.reviews[..], [review] if matches!(review.cause, Cause::SendUnconfirmed(..))));
        stored
    })
}

#[test]
fn a_send_cannot_begin_once_the_lease_is_over_nor_end_before_it_begins() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    assert!(stored.report(1, end_send(Sent)).is_err());
    stored.now = second(1);
    assert!(stored.report(1, BEGIN_SEND).is_err());
}

#[test]
fn a_worker_that_wakes_closes_the_review_and_can_say_so_twice() {
    for (action, state) in [
        (end_send(Sent), TurnState::Completed),
        (COMPLETE, TurnState::Completed),
        (end_send(NotSent), TurnState::Ready),
    ] {
        for mut stored in unconfirmed() {
            for _ in 0..2 {
                stored.report(1, action.clone()).unwrap();
                assert_eq!((stored.state(), &stored.reviews), (state, &vec![]));
            }
        }
    }
}

#[test]
fn once_a_person_has_resolved_the_review_the_worker_changes_nothing() {
    for (releases, state) in [(true, TurnState::Ready), (false, TurnState::Dismissed)] {
        for mut stored in unconfirmed() {
            stored.resolve(releases);
            assert!([Sent, NotSent, Unknown].into_iter().all(|result| stored.report(1, end_send(result)).is_err()));
            stored.report(1, fail(Retry::Never)).unwrap();
            assert_eq!(stored.state(), state);
        }
    }
}

#[test]
fn a_send_that_did_not_happen_leaves_the_lease_as_it_was() {
    let mut stored = sending();
    stored.report(1, end_send(NotSent)).unwrap();
    let status = stored.turn.status_of(&stored.turn.jobs[2], None, &Default::default());
    assert_eq!((stored.state(), status.send_began_at, &*status.send_note), (TurnState::Leased, None, "NotSent"));
    stored.wait();
    stored.lease();
    assert_eq!((&*stored.turn.send_note, &stored.reviews), ("", &vec![]));
}

#[test]
fn a_worker_that_wakes_and_has_not_sent_can_still_ask_for_a_delay() {
    for mut stored in unconfirmed() {
        stored.report(1, end_send(NotSent)).unwrap();
        stored.report(1, fail(Retry::After(9 * SECOND))).unwrap();
        assert_eq!(stored.turn.due_at, Some(stored.now + 9 * SECOND));
    }
}

#[test]
fn a_worker_from_before_a_backup_cannot_vouch_for_the_attempts_after_it() {
    let mut stored = sending();
    stored.change(upkeep::hold_after_restore);
    stored.report(1, end_send(NotSent)).unwrap();
    assert_eq!((stored.state(), stored.reviews.len()), (TurnState::InReview, 1));
}

#[test]
fn a_late_repeat_of_a_numbered_call_changes_no_later_send() {
    let begin = |number| WorkerAction::BeginSend { number: NonZero::new(number), only_if_current: false };
    let not_sent =
        |number| WorkerAction::EndSend { number: NonZero::new(number), result: NotSent, note: String::new() };
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    for action in [begin(1), begin(1), not_sent(1)] {
        stored.report(1, action).unwrap();
    }
    assert!(stored.report(1, begin(1)).is_err());
    for action in [begin(2), not_sent(1)] {
        stored.report(1, action).unwrap();
    }
    stored.wait();
    assert_eq!(stored.state(), TurnState::InReview);
}

#[derive(Clone, Debug)]
enum Step {
    /// By the worker of the latest lease, or of one this many before it.
    Report(u64, WorkerAction),
    Wait,
    Resolve {
        releases: bool,
    },
}

fn any_step() -> impl Strategy<Value = Step> {
    let ends = [Sent, NotSent, NotSent, Unknown].map(end_send);
    let others = [
        BEGIN_SEND,
        BEGIN_SEND,
        BEGIN_SEND,
        COMPLETE,
        Extend(SECOND),
        give_back(SECOND),
        fail(Retry::After(SECOND)),
        fail(Retry::Never),
    ];
    let report = (select(vec![0, 0, 0, 1, 2]), select([&ends[..], &others].concat()));
    prop_oneof![
        8 => report.prop_map(|(age, action)| Step::Report(age, action)),
        2 => Just(Step::Wait),
        1 => prop::bool::weighted(0.8).prop_map(|releases| Step::Resolve { releases }),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_turn_that_may_have_been_sent_is_not_leased_again_unless_a_person_released_it(
        steps in vec(any_step(), 0..30),
        on_lease_expiry in select(vec![OnLeaseExpiry::Retry, OnLeaseExpiry::Review]),
    ) {
        let mut stored = StoredTurn::leased(ConsumerPolicy { on_lease_expiry, ..ConsumerPolicy::default() });
        let mut possible_sender = None;
        for step in steps {
            match step {
                Step::Report(age, action) => {
                    let worker = (stored.attempts() as u64).saturating_sub(age);
                    match (stored.report(worker, action.clone()), action) {
                        (Ok(()), WorkerAction::BeginSend { .. }) => possible_sender = Some(worker),
                        (Ok(()), WorkerAction::EndSend { result: NotSent, .. }) => _ = possible_sender.take_if(|sender| *sender == worker),
                        _ => {}
                    }
                }
                Step::Wait => stored.wait(),
                Step::Resolve { releases } => {
                    if stored.resolve(releases) && releases {
                        possible_sender = None;
                    }
                }
            }
            let state = stored.state();
            prop_assert!(possible_sender.is_none() || !(state.is_waiting() || state == TurnState::Dead));
            prop_assert_eq!(stored.reviews.len(), usize::from(state == TurnState::InReview));
            if state == TurnState::Ready {
                stored.lease();
            }
        }
    }
}
