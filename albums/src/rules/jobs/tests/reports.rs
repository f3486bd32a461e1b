//! Leases, retries and their limits.

use std::{num::NonZero, time::Duration};

use proptest::{collection::vec, option, prelude::*, sample::select};

use super::fixture::{BEGIN_SEND, COMPLETE, SECOND, StoredTurn, end_send, fail, give_back, second, seeded};
use crate::rules::{
    jobs::{ConsumerPolicy, OnLeaseExpiry, Rejection, Retry, RetryLimit, SendResult, TurnState, WorkerAction},
    review::Cause,
};

#[test]
fn a_lease_id_keeps_its_text() {
    let text = "0000000000000000000000000000000a-0000000000000001";
    let lease = StoredTurn::leased(ConsumerPolicy::default()).turn.lease_id();
    assert_eq!((lease.unwrap().to_string(), text.parse().ok()), (text.into(), lease));
}

#[test]
fn a_report_under_another_lease_changes_nothing() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    assert!(matches!(stored.report(2, COMPLETE), Err(Rejection::Conflict(..))));
    assert_eq!(stored.state(), TurnState::Leased);
}

#[test]
fn a_vanished_workers_turn_has_one_review_which_the_worker_can_still_close() {
    let mut stored =
        StoredTurn::leased(ConsumerPolicy { on_lease_expiry: OnLeaseExpiry::Review, ..Default::default() });
    stored.wait();
    assert!(matches!(&stored.reviews[..], [review] if matches!(review.cause, Cause::WorkerVanished(..))));
    stored.report(1, COMPLETE).unwrap();
    assert_eq!((stored.state(), stored.reviews), (TurnState::Completed, vec![]));
}

#[test]
fn a_limit_of_time_allows_any_number_of_attempts_within_it() {
    let retry_limit = RetryLimit::Time(Duration::from_hours(24));
    let mut stored = StoredTurn::leased(ConsumerPolicy { retry_limit, ..Default::default() });
    for attempt in 1.. {
        stored.report(attempt, fail(Retry::After(Duration::from_mins(5)))).unwrap();
        if stored.state() == TurnState::Dead {
            break;
        }
        stored.wait();
        stored.lease();
    }
    assert_eq!((stored.now, stored.attempts()), (second(24 * 3600), 24 * 12 + 1));
}

fn with_attempts(most: u16) -> ConsumerPolicy {
    ConsumerPolicy { retry_limit: RetryLimit::Attempts(NonZero::new(most).unwrap()), ..Default::default() }
}

/// Ends every lease with `actions` until the turn is dead, and returns the delays between its leases.
fn delays_until_dead(stored: &mut StoredTurn, actions: &[WorkerAction]) -> Vec<Duration> {
    let mut delays = Vec::new();
    loop {
        for action in actions {
            stored.report(stored.attempts() as u64, action.clone()).unwrap();
        }
        let ended_at = stored.now;
        stored.wait();
        if stored.state() == TurnState::Dead {
            return delays;
        }
        delays.push(stored.now.since(ended_at));
        stored.lease();
    }
}

#[test]
fn by_default_a_failing_turn_is_retried_for_an_hour_at_most_thirty_seconds_apart() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    let delays = delays_until_dead(&mut stored, &[fail(Retry::BackOff(Duration::ZERO))]);
    assert_eq!(delays.iter().max(), Some(&(30 * SECOND)));
    assert!((3600..3630).contains(&stored.now.seconds()));

    let mut stored = StoredTurn::leased(with_attempts(40));
    let delays = delays_until_dead(&mut stored, &[fail(Retry::BackOff(Duration::ZERO))]);
    assert_eq!((delays.len(), delays.last()), (39, Some(&(39 * SECOND))), "`max_attempts` keeps the growing back-off");
}

#[test]
fn by_default_five_lost_leases_are_the_limit_and_five_attempts_the_least() {
    for actions in [&[][..], &[fail(Retry::After(Duration::from_hours(2)))]] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        delays_until_dead(&mut stored, actions);
        assert_eq!(stored.attempts(), 5);
    }
}

#[test]
fn a_return_or_a_rate_limit_spends_no_attempt_for_a_day_however_often_it_is_repeated() {
    let hour = Duration::from_hours(1);
    let limited = [BEGIN_SEND, end_send(SendResult::NotSent), fail(Retry::After(hour)), fail(Retry::After(hour))];
    for actions in [&[give_back(hour), give_back(hour)][..], &limited] {
        let mut stored = StoredTurn::leased(with_attempts(2));
        stored.report(1, fail(Retry::After(Duration::ZERO))).unwrap();
        stored.lease();
        assert_eq!(delays_until_dead(&mut stored, actions), [hour; 24]);
        assert_eq!((stored.attempts(), stored.turn.attempts.spent), (26, 1));
    }
}

fn any_action() -> impl Strategy<Value = WorkerAction> {
    let retry =
        select(vec![Retry::Never, Retry::After(SECOND), Retry::BackOff(SECOND), Retry::BackOff(Duration::ZERO)]);
    prop_oneof![1 => Just(COMPLETE), 3 => Just(WorkerAction::Extend(SECOND)), 6 => retry.prop_map(fail)]
}

proptest! {
    #![proptest_config(seeded())]

    /// In `steps`, `None` lets time pass.
    #[test]
    fn a_turn_always_ends_and_is_never_leased_after_that(steps in vec(option::of(any_action()), 0..20), to_review: bool) {
        let on_lease_expiry = if to_review { OnLeaseExpiry::Review } else { OnLeaseExpiry::Retry };
        let mut stored = StoredTurn::leased(ConsumerPolicy { on_lease_expiry, ..with_attempts(5) });
        let mut attempts_at_the_end = None;
        for action in steps.into_iter().chain(vec![None; 12]) {
            if stored.state() == TurnState::Ready {
                stored.lease();
            }
            let (before, attempts) = (stored.state(), stored.attempts());
            match action {
                Some(action) => prop_assert!(stored.report(attempts as u64, action).is_ok() || before != TurnState::Leased),
                None => {
                    stored.wait();
                    prop_assert!(before != TurnState::Leased || to_review == (stored.state() == TurnState::InReview));
                }
            }
            let (after, due_at) = (stored.state(), stored.turn.due_at);
            prop_assert!(before != TurnState::Completed || after == TurnState::Completed);
            prop_assert_eq!(due_at.is_some(), matches!(after, TurnState::Leased | TurnState::Delayed));
            prop_assert_eq!(stored.reviews.len(), usize::from(after == TurnState::InReview));
            if !after.is_unfinished() {
                attempts_at_the_end.get_or_insert(attempts);
            }
        }
        prop_assert_eq!(attempts_at_the_end, Some(stored.attempts()));
        prop_assert!(stored.attempts() <= 5);
    }
}
