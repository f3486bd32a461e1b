//! What becomes of a turn when its messages change after their decision.
//!
//! A turn reads its messages as it goes out. So one that still waits carries whatever has come, and a person is asked
//! about content that came too late for that.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{identity::DecisionId, time::Time};

use super::{
    job::{Content, Job},
    state::TurnState,
    turn::Turn,
    writes::TurnWrites,
};
use crate::rules::{messages::LateChange, review::Review};

/// What one transaction has changed of the messages of one decision.
pub(crate) struct ChangedDecision {
    pub changes: Vec<LateChange>,
    /// None of its messages is left to answer.
    pub is_withdrawn: bool,
}

/// `media_wait` is that of the turn's consumer.
pub(crate) fn apply_late_changes(
    stored: Turn,
    changed: &BTreeMap<DecisionId, ChangedDecision>,
    media_wait: Duration,
    now: Time,
    writes: &mut TurnWrites,
) {
    let mut turn = stored.clone();
    for job in turn.jobs.iter_mut().filter(|job| !job.is_erased()) {
        let Some(changed) = changed.get(&job.decision) else { continue };
        if stored.attempts.total > 0 && changed.has_news(media_wait) {
            if stored.state.is_waiting() || stored.state == TurnState::Dead {
                // Its next attempt carries the content.
                job.has_unseen_content = true;
            } else {
                let review = Review::of_late_content(job.decision, stored.attempts.total, &stored.scope, now);
                writes.put_reviews(&stored.workspace, [review]);
            }
        }
        if changed.is_withdrawn && !stored.state.is_closed() {
            job.content = Content::Deleted;
        }
        if stored.state.is_waiting() {
            changed.update_wait(job, media_wait, now);
        }
    }
    if turn.state.is_waiting() && (!turn.has_content() || turn.not_before() != stored.not_before()) {
        turn.offer(now);
        if turn.state.is_waiting() { writes.put_changed(turn) } else { writes.put_ended(turn) }
    } else if turn != stored {
        writes.put(turn);
    }
}

impl ChangedDecision {
    /// Whether something has come that an earlier lease went out without.
    fn has_news(&self, media_wait: Duration) -> bool {
        // A consumer that waits for no files has said that its jobs do without them.
        let is_missed = |change: &LateChange| change.gained_content || (change.gained_file && !media_wait.is_zero());
        !self.is_withdrawn && self.changes.iter().any(is_missed)
    }

    fn update_wait(&self, job: &mut Job, media_wait: Duration, now: Time) {
        for change in &self.changes {
            if change.is_whole || change.began_download {
                job.awaited.retain(|message| *message != change.message);
            }
            if change.began_download && !change.is_whole && !media_wait.is_zero() {
                job.awaited.push(change.message);
                job.whole_at = job.whole_at.max(now + media_wait);
            }
        }
        if job.awaited.is_empty() {
            job.stop_waiting(now);
        }
    }
}
