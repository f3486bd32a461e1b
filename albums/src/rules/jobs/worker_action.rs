//! What a worker can do with its lease, and what each action does to one job.

use std::time::Duration;

use albumd_platform::time::Time;

use super::{
    consumer::ConsumerPolicy,
    job::Job,
    rejection::Rejection,
    send::{SendAttempt, SendResult, SendState},
    state::JobState,
};

#[derive(Clone, Debug)]
pub(crate) enum WorkerAction {
    Complete,
    /// The lease is to end this long from now.
    Extend(Duration),
    Fail {
        cause: String,
        retry: Retry,
    },
    BeginSend,
    EndSend {
        result: SendResult,
        note: String,
    },
}

/// When a job that has failed is offered again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Retry {
    Never,
    After(Duration),
    /// After the usual back-off, and no sooner than this.
    BackOff(Duration),
}

const COMPLETED: &str = "the job is completed";
const LEASE_ENDED: &str = "the lease has ended";

impl WorkerAction {
    /// Applies what the holder of a job's latest lease does.
    ///
    /// A completion counts even after the lease has run out, because the work has been done and must not be repeated.
    pub(super) fn apply(
        &self,
        job: &mut Job,
        back_off: Duration,
        policy: &ConsumerPolicy,
        now: Time,
    ) -> Result<(), Rejection> {
        match (self, job.state) {
            (Self::EndSend { result, note }, _) => return end_send(job, *result, note, now),
            (Self::Complete, JobState::Completed) => {}
            (Self::Complete, _) => job.set_state(JobState::Completed, None, now),
            (_, JobState::Completed) => return Err(Rejection::conflict(COMPLETED)),
            (Self::Extend(length), JobState::Leased) => job.due_at = Some(now + *length),
            (Self::BeginSend, JobState::Leased) if job.due_at > Some(now) => begin_send(job, now),
            (Self::Extend(_) | Self::BeginSend, _) => return Err(Rejection::conflict(LEASE_ENDED)),
            (Self::Fail { cause, retry }, _) => {
                let delay = match *retry {
                    Retry::Never => None,
                    Retry::After(delay) => Some(delay),
                    Retry::BackOff(least) => Some(back_off.max(least)),
                };
                fail(job, cause, delay, policy, now);
            }
        }
        Ok(())
    }
}

fn fail(job: &mut Job, cause: &str, delay: Option<Duration>, policy: &ConsumerPolicy, now: Time) {
    // After its lease a worker may still give up, or say when to retry what it did not send. Neither may undo a release.
    let counts_late = match job.send_state() {
        Some(SendState::NotSent) => true,
        Some(SendState::Overruled) => false,
        _ => delay.is_none(),
    };
    if job.state != JobState::Leased && !(job.state.is_waiting() && counts_late) {
        return;
    }
    // A worker's words may quote the message, so an erased job keeps none.
    if !job.erased {
        job.last_error = cause.into();
    }
    match job.send_state() {
        Some(SendState::Begun) => job.hold_as_unconfirmed(now),
        _ => job.retry_or_die(delay, policy, now),
    }
}

fn begin_send(job: &mut Job, now: Time) {
    if job.send_state() != Some(SendState::Begun) {
        job.send = Some(SendAttempt { began_at: now, state: SendState::Begun });
    }
}

fn end_send(job: &mut Job, result: SendResult, note: &str, now: Time) -> Result<(), Rejection> {
    let state = job.send_state().ok_or_else(|| Rejection::conflict("no send has begun: call BeginSend first"))?;
    match (result, state) {
        (SendResult::Sent, SendState::Sent) | (SendResult::NotSent, SendState::NotSent) => return Ok(()),
        (_, SendState::Sent | SendState::NotSent) => {
            return Err(Rejection::conflict("the send has ended in another way"));
        }
        (_, SendState::Overruled) => return Err(Rejection::conflict("a person has resolved the job's review")),
        (SendResult::Sent, _) => {
            job.set_send_state(SendState::Sent);
            job.set_state(JobState::Completed, None, now);
        }
        _ if job.state == JobState::Completed => return Err(Rejection::conflict(COMPLETED)),
        (SendResult::NotSent, SendState::Begun) => job.set_send_state(SendState::NotSent),
        (SendResult::NotSent, SendState::Unconfirmed) => {
            job.set_send_state(SendState::NotSent);
            job.offer(now);
        }
        (SendResult::Unknown, _) if job.state == JobState::Leased => job.hold_as_unconfirmed(now),
        (SendResult::Unknown, _) => {}
    }
    if !job.erased {
        job.send_note = note.into();
    }
    Ok(())
}
