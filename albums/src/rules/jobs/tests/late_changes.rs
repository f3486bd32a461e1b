//! Files, content and deletions that come after a decision.

use albumd_platform::identity::MessageId;
use proptest::{prelude::*, sample::select};
use strum::VariantArray;

use super::fixture::{COMPLETE, SECOND, StoredTurn, second, seeded, turn};
use crate::rules::{
    jobs::{Attempts, ChangedDecision, ConsumerPolicy, Turn, TurnState, TurnWrites, apply_late_changes},
    messages::LateChange,
};

const MESSAGE: MessageId = MessageId([1; 16]);

const SETTLED: LateChange = LateChange {
    message: MESSAGE,
    album: None,
    is_whole: true,
    began_download: false,
    gained_file: false,
    gained_content: false,
    is_gone: false,
};

/// Returns the turn as a change to its last job at second 10 leaves it, and how many reviews that opens.
fn after(turn: &Turn, change: LateChange) -> (Turn, usize) {
    let (last, mut writes) = (turn.jobs.last().unwrap().decision, TurnWrites::default());
    let changed = [(last, ChangedDecision { changes: vec![change], is_withdrawn: change.is_gone })].into();
    apply_late_changes(turn.clone(), &changed, ConsumerPolicy::default().media_wait, second(10), &mut writes);
    (writes.turns.into_values().next().unwrap_or(turn.clone()), writes.reviews.len())
}

fn tried(total: i32, state: TurnState) -> Turn {
    Turn { state, attempts: Attempts { total, ..Attempts::default() }, ..turn(1) }
}

#[test]
fn a_stand_ins_job_goes_on_to_wait_for_the_file_of_its_content() {
    let mut waiting = turn(1);
    (waiting.jobs[0].awaited, waiting.jobs[0].whole_at) = (vec![MESSAGE], second(30));
    waiting.offer(second(0));
    let (downloading, _) =
        after(&waiting, LateChange { is_whole: false, began_download: true, gained_content: true, ..SETTLED });
    assert_eq!(downloading.due_at, Some(second(70)));
    assert_eq!(after(&downloading, LateChange { gained_file: true, ..SETTLED }).0.state, TurnState::Ready);
}

#[test]
fn a_file_does_not_end_a_back_off() {
    let mut failed = tried(1, TurnState::Leased);
    failed.offer_after(30 * SECOND, second(0));
    assert_eq!(after(&failed, LateChange { gained_file: true, ..SETTLED }).0.due_at, failed.due_at);
}

#[test]
fn content_goes_to_a_person_if_an_earlier_lease_completes_the_turn_that_was_to_carry_it() {
    for is_leased_again in [false, true] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        stored.wait();
        stored.turn = after(&stored.turn, LateChange { gained_content: true, ..SETTLED }).0;
        if is_leased_again {
            stored.lease();
        }
        for _ in 0..2 {
            stored.report(1 + u64::from(is_leased_again), COMPLETE).unwrap();
        }
        assert_eq!(stored.reviews.len(), usize::from(!is_leased_again));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn new_content_is_carried_or_shown_to_a_person(state in select(TurnState::VARIANTS), is_file: bool) {
        let (turn, reviews) = after(&tried(1, state), LateChange { gained_file: is_file, gained_content: !is_file, ..SETTLED });
        let will_be_read = turn.state.is_waiting() || turn.state == TurnState::Dead;
        prop_assert_eq!(reviews, usize::from(!will_be_read));
    }

    #[test]
    fn a_deletion_dismisses_a_waiting_turn_that_has_nothing_else(state in select(TurnState::VARIANTS), attempts in 0..2, has_company: bool) {
        let mut before = tried(attempts, state);
        if has_company {
            before.join(turn(2));
        }
        let (turn, reviews) = after(&before, LateChange { is_gone: true, ..SETTLED });
        let expected = if state.is_waiting() && !has_company { TurnState::Dismissed } else { state };
        prop_assert_eq!((turn.state, reviews), (expected, 0));
        prop_assert!(turn.state.is_closed() || turn.has_content() == has_company);
    }
}
