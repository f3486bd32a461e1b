//! What happens to turns without any worker or operator asking.

use std::collections::BTreeSet;

use albumd_platform::{identity::DecisionId, time::Time};

use super::{consumer::ConsumerPolicy, state::TurnState, turn::Turn, writes::TurnWrites};
use crate::rules::review::Cause;

/// Moves on a turn whose lease has run out.
pub(crate) fn end_lease(mut turn: Turn, policy: &ConsumerPolicy, now: Time, writes: &mut TurnWrites) {
    turn.lose_lease(policy, now);
    if turn.state == TurnState::InReview {
        writes.put_reviews(&turn.workspace, turn.review_after_lease(now));
    }
    writes.put_ended(turn);
}

/// Moves on a turn whose reply has waited for as long as its present step allows.
pub(crate) fn continue_reply(mut turn: Turn, now: Time, writes: &mut TurnWrites) {
    let before = turn.state;
    turn.with_reply(now, writes, |progress| progress.when_due());
    if turn.state == TurnState::InReview && before != TurnState::InReview {
        writes.put_reviews(&turn.workspace, turn.review_after_lease(now));
    }
    writes.put_after(before, turn);
}

/// Offers a waiting turn, because what held it back may have ended.
pub(crate) fn offer_again(mut turn: Turn, now: Time, writes: &mut TurnWrites) {
    turn.offer(now);
    writes.put_changed(turn);
}

/// Erases a turn's jobs for these decisions. With none left, the turn stays only if a worker may yet report on it.
pub(crate) fn erase_jobs(mut turn: Turn, erased: &BTreeSet<DecisionId>, now: Time, writes: &mut TurnWrites) {
    let may_be_reported_on = turn.lease.is_some_and(|lease| !lease.has_replied) && !turn.state.is_closed();
    turn.erase_jobs(|decision| erased.contains(decision), now);
    turn.erase_reply(now);
    let (key, is_needed) = (turn.key(), may_be_reported_on || turn.listed_jobs().next().is_some());
    writes.put_changed(turn);
    if !is_needed {
        writes.delete(key);
    }
}

/// Takes the words of erased replies out of the note of the turn that they answered.
pub(crate) fn erase_note(mut turn: Turn, erased_texts: &[String], writes: &mut TurnWrites) {
    // A note has only the start of a long reply.
    let is_in_note = |text: &String| turn.send_note.contains(&String::from_iter(text.chars().take(40)));
    if turn.lease.is_some_and(|lease| lease.has_replied) && erased_texts.iter().any(is_in_note) {
        turn.send_note.clear();
        writes.put(turn);
    }
}

/// Sends to review a turn that was unfinished in a backup, since it may have been done after that was made.
///
/// One that was in review already keeps that review, which from now on only a person closes.
pub(crate) fn hold_after_restore(mut turn: Turn, now: Time, writes: &mut TurnWrites) {
    if turn.state != TurnState::InReview {
        turn.set_state(TurnState::InReview, None, now);
        // Its reply may have been in review before, under the id that this one would get.
        turn.reply_reviews = turn.reply_reviews.wrapping_add(turn.reply.is_some().into());
        writes.put_reviews(&turn.workspace, turn.review(Cause::Restored, now));
    }
    turn.with_reply(now, writes, |progress| progress.freeze());
    writes.put(turn);
}
