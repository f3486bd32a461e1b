//! What happens to jobs without any worker or operator asking.

use albumd_platform::time::Time;

use super::{consumer::Consumers, job::Job, state::JobState, turn::Turn, writes::JobWrites};
use crate::rules::review::Cause;

/// Moves on the turns whose leases have run out.
pub(crate) fn end_leases(due: Vec<Turn>, consumers: &Consumers, now: Time, writes: &mut JobWrites) {
    for mut turn in due {
        // Only a replica that has the consumer's settings knows whether its jobs may be repeated.
        let Some(policy) = consumers.get(&turn.first.consumer) else { continue };
        turn.jobs_mut().for_each(|job| job.lose_lease(policy, now));
        if turn.first.state == JobState::InReview {
            writes.reviews.extend(turn.review_after_lease(now));
        }
        turn.into_jobs().for_each(|job| writes.put_ended(job));
    }
}

/// Has the ready jobs of `ordered` consumers wait for their thread to advance, which offers only its first job.
///
/// Claims then need not go through one thread's backlog to reach another thread's job.
pub(crate) fn queue_in_their_threads(consumers: &Consumers, now: Time, writes: &mut JobWrites) {
    let is_ordered = |job: &Job| consumers.get(&job.consumer).is_some_and(|policy| policy.ordered);
    for job in writes.jobs.values_mut().filter(|job| job.state == JobState::Ready && is_ordered(job)) {
        job.set_state(JobState::Blocked, None, now);
        writes.threads_to_advance.insert(job.thread());
    }
}

/// Offers those of these jobs that are blocked or delayed, because what held them back may have ended.
pub(crate) fn offer_again(jobs: Vec<Job>, now: Time, writes: &mut JobWrites) {
    for mut job in jobs {
        if matches!(job.state, JobState::Blocked | JobState::Delayed) {
            job.offer(now);
            writes.put(job);
        }
    }
}

/// Puts back as much of erased decisions' jobs as their leases and turns need, and frees the jobs behind them.
pub(crate) fn keep_leases_of_erased(deleted: Vec<Job>, writes: &mut JobWrites) {
    writes.threads_to_advance.extend(deleted.iter().map(Job::thread));
    deleted.into_iter().filter_map(Job::erase).for_each(|job| writes.put(job));
}

/// Sends to review the jobs that were unfinished in a backup, since they may have been done after it was made.
pub(crate) fn hold_after_restore(unfinished: Vec<Job>, now: Time, writes: &mut JobWrites) {
    for turn in Turn::gather(unfinished) {
        writes.reviews.extend(turn.review(Cause::Restored, now));
        for mut job in turn.into_jobs() {
            job.set_state(JobState::InReview, None, now);
            writes.put(job);
        }
    }
}
