//! Leases, retries and their limits.

use std::time::Duration;

use proptest::{collection::vec, option, prelude::*, sample::select};

use super::fixture::{SECOND, StoredTurn, fail, second, seeded};
use crate::rules::{
    jobs::{ConsumerPolicy, JobState, OnLeaseExpiry, Rejection, Retry, RetryLimit, WorkerAction},
    review::Cause,
};

#[test]
fn a_lease_id_keeps_its_text() {
    let text = "0000000000000000000000000000000a-0000000000000001";
    let lease = StoredTurn::leased(ConsumerPolicy::default()).turn().lease_id();
    assert_eq!((lease.unwrap().to_string(), text.parse().ok()), (text.into(), lease));
}

#[test]
fn a_report_under_another_lease_changes_nothing() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    assert!(matches!(stored.report(2, WorkerAction::Complete), Err(Rejection::Conflict(_))));
    assert_eq!(stored.state(), JobState::Leased);
}

#[test]
fn a_vanished_workers_turn_has_one_review_which_the_worker_can_still_close() {
    let mut stored =
        StoredTurn::leased(ConsumerPolicy { on_lease_expiry: OnLeaseExpiry::Review, ..Default::default() });
    stored.wait();
    assert!(matches!(&stored.reviews[..], [review] if matches!(review.cause, Cause::WorkerVanished(..))));
    stored.report(1, WorkerAction::Complete).unwrap();
    assert_eq!((stored.state(), stored.reviews), (JobState::Completed, vec![]));
}

#[test]
fn a_limit_of_time_allows_any_number_of_attempts_within_it() {
    let retry_limit = RetryLimit::Time(Duration::from_hours(24));
    let mut stored = StoredTurn::leased(ConsumerPolicy { retry_limit, ..Default::default() });
    for attempt in 1.. {
        stored.report(attempt, fail(Retry::After(Duration::from_mins(5)))).unwrap();
        if stored.state() == JobState::Dead {
            break;
        }
        stored.wait();
        stored.lease(stored.turn());
    }
    assert_eq!((stored.now, stored.jobs[0].attempts), (second(24 * 3600), 24 * 12 + 1));
}

fn any_action() -> impl Strategy<Value = WorkerAction> {
    let retry =
        select(vec![Retry::Never, Retry::After(SECOND), Retry::BackOff(SECOND), Retry::BackOff(Duration::ZERO)]);
    prop_oneof![1 => Just(WorkerAction::Complete), 3 => Just(WorkerAction::Extend(SECOND)), 6 => retry.prop_map(fail)]
}

proptest! {
    #![proptest_config(seeded())]

    /// In `steps`, `None` lets time pass.
    #[test]
    fn a_turn_always_ends_and_is_never_leased_after_that(steps in vec(option::of(any_action()), 0..20), to_review: bool) {
        let on_lease_expiry = if to_review { OnLeaseExpiry::Review } else { OnLeaseExpiry::Retry };
        let mut stored = StoredTurn::leased(ConsumerPolicy { on_lease_expiry, ..ConsumerPolicy::default() });
        let mut attempts_at_the_end = None;
        for action in steps.into_iter().chain(vec![None; 12]) {
            if stored.state() == JobState::Ready {
                stored.lease(stored.turn());
            }
            let (before, attempts) = (stored.state(), stored.jobs[0].attempts);
            match action {
                Some(action) => prop_assert!(stored.report(attempts as u64, action).is_ok() || before != JobState::Leased),
                None => {
                    stored.wait();
                    prop_assert!(before != JobState::Leased || to_review == (stored.state() == JobState::InReview));
                }
            }
            let (after, due_at) = (stored.state(), stored.jobs[0].due_at);
            prop_assert!(stored.jobs.iter().all(|job| (job.state, job.due_at) == (after, due_at)));
            prop_assert!(before != JobState::Completed || after == JobState::Completed);
            prop_assert_eq!(due_at.is_some(), matches!(after, JobState::Leased | JobState::Delayed));
            prop_assert_eq!(stored.reviews.len(), usize::from(after == JobState::InReview));
            if !after.is_unfinished() {
                attempts_at_the_end.get_or_insert(attempts);
            }
        }
        prop_assert_eq!(attempts_at_the_end, Some(stored.jobs[0].attempts));
        prop_assert!(stored.jobs[0].attempts <= 5);
    }
}
