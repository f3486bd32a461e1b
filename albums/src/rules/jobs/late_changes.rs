//! What becomes of a job when its messages change after their decision.
//!
//! A job reads its messages as it goes out. So one that still waits carries whatever has come, and a person is asked
//! about content that came too late for that.

use std::time::Duration;

use albumd_platform::time::Time;

use super::{
    consumer::{ConsumerPolicy, Consumers},
    job::Job,
    state::JobState,
    writes::JobWrites,
};
use crate::rules::messages::LateChange;

/// What one transaction has changed of the messages of one decision.
pub(crate) struct ChangedDecision {
    pub changes: Vec<LateChange>,
    /// None of its messages is left to answer.
    pub is_withdrawn: bool,
}

impl ChangedDecision {
    /// Applies the changes to every consumer's job for the decision.
    pub(crate) fn apply_to(&self, jobs: Vec<Job>, consumers: &Consumers, now: Time, writes: &mut JobWrites) {
        let mut review = None;
        for before in jobs.into_iter().filter(|job| !job.erased) {
            let media_wait = consumers.get(&before.consumer).map(|policy| policy.media_wait);
            let media_wait = media_wait.unwrap_or(ConsumerPolicy::default().media_wait);
            let mut job = before.clone();
            match job.state {
                _ if !self.has_news_for(&job, media_wait) => {}
                // Its next attempt carries the content.
                JobState::Blocked | JobState::Delayed | JobState::Ready | JobState::Dead => {
                    job.has_unseen_content = true
                }
                JobState::Leased | JobState::InReview | JobState::Completed | JobState::Dismissed => {
                    review = Some(job.review_of_late_content(now));
                }
            }

            job.is_withdrawn |= self.is_withdrawn && !job.state.is_closed();
            // A turn of several jobs that has gone out stays whole. Its next claim dismisses it if all are withdrawn.
            let stands_alone = job.attempts == 0 || job.place_in_turn.is_none();
            if job.is_withdrawn && job.state.is_waiting() && stands_alone {
                job.dismiss_as_empty(now);
                writes.put_ended(job);
                continue;
            }
            if job.state.is_waiting() {
                self.update_wait(&mut job, media_wait, now);
            }
            if job != before {
                writes.put(job);
            }
        }
        writes.reviews.extend(review);
    }

    /// Whether something has come that the job's latest lease went out without.
    fn has_news_for(&self, job: &Job, media_wait: Duration) -> bool {
        // A consumer that waits for no files has said that its jobs do without them.
        let is_missed = |change: &LateChange| change.gained_content || (change.gained_file && !media_wait.is_zero());
        job.attempts > 0 && !self.is_withdrawn && self.changes.iter().any(is_missed)
    }

    fn update_wait(&self, job: &mut Job, media_wait: Duration, now: Time) {
        // The delay of a job that awaits nothing is a back-off, which no file may cut short.
        if job.awaited.is_empty() && job.not_before > now {
            return;
        }
        let (was_waiting, not_before) = (!job.awaited.is_empty(), job.not_before);
        for change in &self.changes {
            if change.is_whole || change.began_download {
                job.awaited.retain(|message| *message != change.message);
            }
            if change.began_download && !change.is_whole && !media_wait.is_zero() {
                job.awaited.push(change.message);
                job.not_before = job.not_before.max(now + media_wait);
            }
        }
        if was_waiting && job.awaited.is_empty() {
            job.offer_after(Duration::ZERO, now);
        } else if job.not_before != not_before {
            job.offer(now);
        }
    }
}
