//! What a person can do to jobs and reviews.

use albumd_platform::identity::Scope;
use albumd_proto::v1::OfferOutcome;

use super::fixture::{BEGIN_SEND, COMPLETE, SECOND, StoredTurn, fail, second, template, turn};
use crate::rules::{
    jobs::{
        ConsumerPolicy, Consumers, Rejection, Retry, TurnState,
        operator::{self, DeadJobAction, Offer, ResolutionStep, ReviewAction},
        upkeep,
    },
    review::{Cause, Resolution},
};

fn resolve_dead(stored: &mut StoredTurn, action: DeadJobAction) -> Result<TurnState, Rejection> {
    stored.change(|turn, now, writes| operator::resolve_dead(turn, action, "", now, writes))?;
    Ok(stored.state())
}

fn offer(stored: &mut StoredTurn, again_after: i32) -> OfferOutcome {
    stored.change(|turn, now, writes| {
        let (scope, repeats) = (Scope::default(), |attempts| attempts == again_after);
        let work = template(20, &scope);
        let offer =
            Offer { work, consumer: &"bot".into(), policy: &ConsumerPolicy::default(), note: "", repeats: &repeats };
        offer.make(Some(turn), now, writes).unwrap()
    })
}

#[test]
fn a_send_that_was_dismissed_as_unconfirmed_counts_as_done() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, BEGIN_SEND).unwrap();
    stored.wait();
    stored.resolve(false);
    assert_eq!([0, 1].map(|again| offer(&mut stored, again)), [OfferOutcome::AlreadyDone, OfferOutcome::Offered]);
}

#[test]
fn a_dead_turn_is_requeued_whole_and_its_last_worker_cannot_undo_that() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    assert_eq!(resolve_dead(&mut stored, DeadJobAction::Requeue), Ok(TurnState::Leased));
    stored.report(1, fail(Retry::Never)).unwrap();
    assert_eq!(resolve_dead(&mut stored, DeadJobAction::Requeue), Ok(TurnState::Ready));
    assert!(stored.report(1, fail(Retry::Never)).is_err());

    stored.lease();
    stored.report(2, fail(Retry::Never)).unwrap();
    assert_eq!(resolve_dead(&mut stored, DeadJobAction::Dismiss), Ok(TurnState::Dismissed));
    assert!(resolve_dead(&mut stored, DeadJobAction::Requeue).is_err());
}

#[test]
fn a_completed_turn_is_offered_again_only_on_purpose_and_only_once() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    assert_eq!(offer(&mut stored, 1), OfferOutcome::AlreadyOffered);
    stored.report(1, COMPLETE).unwrap();
    assert_eq!(
        [0, 1, 1].map(|again| offer(&mut stored, again)),
        [OfferOutcome::AlreadyDone, OfferOutcome::Offered, OfferOutcome::AlreadyOffered]
    );
    stored.lease();
    stored.report(2, COMPLETE).unwrap();
    assert_eq!(offer(&mut stored, 1), OfferOutcome::AlreadyDone);
}

#[test]
fn a_requeue_or_an_offer_ends_the_back_off_of_a_whole_turn() {
    for by_offer in [false, true] {
        let mut stored = StoredTurn::leased(ConsumerPolicy::default());
        stored.report(1, fail(Retry::After(3600 * SECOND))).unwrap();
        match by_offer {
            true => {
                assert_eq!([0, 0].map(|_| offer(&mut stored, 0)), [OfferOutcome::Offered, OfferOutcome::AlreadyOffered])
            }
            false => _ = resolve_dead(&mut stored, DeadJobAction::Requeue).unwrap(),
        }
        assert_eq!((stored.state(), stored.turn.attempts.spent), (TurnState::Ready, 1));
    }
}

#[test]
fn a_restore_holds_a_turn_under_one_review() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.change(upkeep::hold_after_restore);
    let held = Vec::from_iter(stored.reviews.iter().map(|review| review.held_decisions().count()));
    assert_eq!((stored.state(), held), (TurnState::InReview, vec![3]));
}

#[test]
fn an_erasure_takes_a_turns_notes_and_leaves_its_lease() {
    let mut stored = StoredTurn::leased(ConsumerPolicy::default());
    stored.report(1, fail(Retry::After(SECOND))).unwrap();
    stored.change(|turn, now, writes| upkeep::erase_jobs(turn.clone(), &[turn.id()].into(), now, writes));
    assert_eq!((&*stored.turn.last_error, stored.turn.listed_jobs().count()), ("", 2));
    stored.report(1, fail(Retry::Never)).unwrap();
    assert_eq!((&*stored.turn.last_error, stored.state()), ("", TurnState::Dead));
}

#[test]
fn a_review_is_released_to_its_own_consumer_and_resolved_in_one_way() {
    let consumers = Consumers::from_iter(["bot", "other"].map(|name| (name.into(), ConsumerPolicy::default())));
    let mut review = turn(10).review(Cause::Restored, second(0)).unwrap();
    let release = |consumer| ReviewAction::Release { consumer };

    let plan = operator::plan_resolution(&review, release(""), &consumers);
    assert_eq!(plan, Ok(ResolutionStep::ReleaseTo(&"bot".into())));
    assert!(matches!(operator::plan_resolution(&review, release("other"), &consumers), Err(Rejection::Invalid(..))));

    review.resolution = Some(Resolution { released_to: Some("bot".into()), note: String::new(), at: second(1) });
    assert_eq!(operator::plan_resolution(&review, release("bot"), &consumers), Ok(ResolutionStep::Nothing));
    assert!(matches!(
        operator::plan_resolution(&review, ReviewAction::Dismiss, &consumers),
        Err(Rejection::Conflict(..))
    ));
}
