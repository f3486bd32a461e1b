//! What a worker can do with its lease, and what each action does to the turn.

use std::time::Duration;

use albumd_platform::time::Time;

use super::{
    consumer::ConsumerPolicy,
    rejection::{Conflict, Rejection},
    reply::NewReply,
    reply_progress::ReplyEvent,
    send::{SendAttempt, SendNumber, SendResult, SendState},
    stale_turns::StaffActivity,
    state::TurnState,
    turn::Turn,
};

#[derive(Clone, Debug)]
pub(crate) enum WorkerAction {
    Complete {
        note: String,
    },
    /// The lease is to end this long from now.
    Extend(Duration),
    /// As `Extend`, and its worker then waits to hear that the turn is stale.
    Watch(Duration),
    Fail {
        cause: String,
        retry: Retry,
    },
    /// The turn is given back, and spends no attempt.
    Return {
        cause: String,
        retry_after: Duration,
    },
    BeginSend {
        number: SendNumber,
        only_if_current: bool,
    },
    EndSend {
        number: SendNumber,
        result: SendResult,
        note: String,
    },
    Reply(Box<NewReply>),
    /// Intake has the lease's reply, and so reports in its worker's place.
    OfIntake(Box<ReplyEvent>),
}

/// When a turn that has failed is offered again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Retry {
    Never,
    After(Duration),
    /// After the usual back-off, and no sooner than this.
    BackOff(Duration),
}

impl WorkerAction {
    /// Applies what the holder of a turn's latest lease does.
    ///
    /// A completion counts even after the lease has run out, because the work has been done and must not be repeated.
    pub(super) fn apply(
        &self,
        turn: &mut Turn,
        back_off: Duration,
        policy: &ConsumerPolicy,
        now: Time,
    ) -> Result<(), Rejection> {
        match (self, turn.state) {
            (Self::Reply(_) | Self::OfIntake(_), _) => unreachable!("`worker_reports` applies these itself"),
            (Self::EndSend { number, result, note }, _) => return end_send(turn, *number, *result, note, now),
            (Self::Complete { .. }, TurnState::Completed) => {}
            (Self::Complete { note }, _) => {
                turn.set_state(TurnState::Completed, None, now);
                if turn.may_keep_notes() && !note.is_empty() {
                    turn.send_note.clone_from(note);
                    turn.was_skipped = turn.send_state().is_none_or(|state| state == SendState::NotSent);
                }
            }
            (_, TurnState::Completed) => return Err(Rejection::job_completed()),
            (Self::Extend(length) | Self::Watch(length), TurnState::Leased) => {
                turn.due_at = Some(now + *length);
                if let Some(lease) = &mut turn.lease {
                    lease.renewed_at = Some(now);
                    lease.is_watched |= matches!(self, Self::Watch(_));
                }
            }
            (Self::BeginSend { number, .. }, TurnState::Leased) if turn.due_at > Some(now) => {
                begin_send(turn, *number, now)?;
            }
            (Self::Extend(_) | Self::Watch(_) | Self::BeginSend { .. }, _) => return Err(Rejection::lease_ended()),
            (Self::Fail { cause, retry }, _) => {
                let next = match *retry {
                    Retry::Never => Next::Die,
                    // A provider that refuses a send and says when to try again has a rate limit, which is no failure.
                    Retry::After(delay) if turn.send_state() == Some(SendState::NotSent) => Next::Return(delay),
                    Retry::After(delay) => Next::Retry(delay),
                    Retry::BackOff(least) => Next::Retry(turn.attempts.back_off(back_off, policy, now).max(least)),
                };
                give_back(turn, cause, next, policy, now);
            }
            (Self::Return { cause, retry_after }, state) => {
                give_back(turn, cause, Next::Return(*retry_after), policy, now);
                // `max_wait` may have passed since the worker was told that the turn is stale.
                turn.is_reopened |= state == TurnState::Leased && turn.state.is_waiting() && turn.customer_wrote;
            }
        }
        Ok(())
    }

    /// Whether it depends on the turn's staleness.
    pub(crate) fn asks_about_staleness(&self) -> bool {
        match self {
            Self::Extend(_) | Self::Watch(_) | Self::BeginSend { .. } | Self::Return { .. } | Self::Reply(_) => true,
            Self::OfIntake(event) => matches!(**event, ReplyEvent::Answered { .. }),
            Self::Complete { .. } | Self::Fail { .. } | Self::EndSend { .. } => false,
        }
    }

    /// Whether it returns a turn for a reason of the worker's own, such as a shutdown, with no interest in staleness.
    pub(super) fn returns_for_itself(&self, turn: &Turn) -> bool {
        let has_a_reason =
            matches!(self, Self::Return { cause, retry_after } if !(cause.is_empty() && retry_after.is_zero()));
        has_a_reason && !turn.lease.is_some_and(|lease| lease.is_watched)
    }

    /// If this action gives a stale turn back, the least time for which the turn then waits.
    ///
    /// Once a send has begun, only its worker or a person can say what becomes of the turn.
    pub(super) fn gives_back_stale(&self, turn: &Turn, staff: &StaffActivity, now: Time) -> Option<Duration> {
        match *self {
            _ if turn.send_state() == Some(SendState::Begun) => None,
            Self::Return { retry_after, .. } => Some(retry_after),
            Self::BeginSend { only_if_current, .. } => {
                (only_if_current || turn.is_barred(staff, now)).then_some(Duration::ZERO)
            }
            _ => None,
        }
    }
}

impl Turn {
    /// Whether its latest lease can still take a reply. An error says why no reply will ever be taken.
    ///
    /// A lease that has had its reply, or has been taken back as stale, gives the same answer as it did then.
    pub(crate) fn awaits_reply(&self, new: &NewReply, now: Time) -> Result<bool, Rejection> {
        let is_sending = self.send_state().is_some_and(SendState::is_open);
        match self.state {
            _ if self.lease.is_some_and(|lease| lease.has_replied || lease.ended_as.is_some()) => Ok(false),
            // The answer to a push counts even after its lease has run out.
            TurnState::Leased | TurnState::InReview if new.answers_a_push && is_sending => Ok(true),
            TurnState::Completed => Err(Rejection::job_completed()),
            TurnState::Leased if is_sending => {
                Err(Rejection::conflict(Conflict::SendOutOfOrder, "a send has begun, so end it with EndSend"))
            }
            TurnState::Leased if self.due_at > Some(now) => Ok(true),
            _ => Err(Rejection::lease_ended()),
        }
    }
}

/// What a worker wants for a turn that it has not done.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Die,
    Retry(Duration),
    Return(Duration),
}

fn give_back(turn: &mut Turn, cause: &str, next: Next, policy: &ConsumerPolicy, now: Time) {
    // After its lease a worker may still give up, or say when to retry what it did not send. Neither may undo a release.
    let counts_late = match turn.send_state() {
        Some(SendState::Overruled) => false,
        _ if next == Next::Die => true,
        state => state == Some(SendState::NotSent) && turn.lease.is_some_and(|lease| !lease.was_returned),
    };
    if turn.state != TurnState::Leased && !(turn.state.is_waiting() && counts_late) {
        return;
    }
    // A plain return hides no earlier error.
    if turn.may_keep_notes() && !(cause.is_empty() && matches!(next, Next::Return(_))) {
        turn.last_error = cause.into();
    }
    match next {
        _ if turn.send_state() == Some(SendState::Begun) => turn.hold_as_unconfirmed(now),
        Next::Die => turn.set_state(TurnState::Dead, None, now),
        Next::Retry(delay) => turn.retry_or_die(delay, policy, now),
        Next::Return(delay) => turn.take_back(delay, now),
    }
}

fn begin_send(turn: &mut Turn, number: SendNumber, now: Time) -> Result<(), Rejection> {
    let send = match turn.send {
        Some(send) if send.is_later_than(number) || (send.has_number(number) && send.state != SendState::Begun) => {
            return Err(Rejection::conflict(Conflict::SendOutOfOrder, "the send with this number has ended"));
        }
        Some(send) if send.state == SendState::Begun => send,
        earlier => {
            SendAttempt { began_at: now, state: SendState::Begun, number: earlier.map_or(0, |send| send.number) }
        }
    };
    turn.send = Some(send.numbered(number));
    Ok(())
}

fn end_send(turn: &mut Turn, number: SendNumber, result: SendResult, note: &str, now: Time) -> Result<(), Rejection> {
    let send = turn
        .send
        .ok_or_else(|| Rejection::conflict(Conflict::SendOutOfOrder, "no send has begun: call BeginSend first"))?;
    // That an earlier send did not happen says nothing about this one.
    if result == SendResult::NotSent && send.is_later_than(number) {
        return Ok(());
    }
    turn.send = Some(send.numbered(number));
    match (result, send.state) {
        (SendResult::Sent, SendState::Sent) | (SendResult::NotSent, SendState::NotSent) => return Ok(()),
        (_, SendState::Sent | SendState::NotSent) => {
            return Err(Rejection::conflict(Conflict::SendOutOfOrder, "the send has ended in another way"));
        }
        (_, SendState::Overruled) => {
            return Err(Rejection::conflict(Conflict::ReviewResolved, "a person has resolved the job's review"));
        }
        (SendResult::Sent, _) => {
            turn.set_send_state(SendState::Sent);
            turn.set_state(TurnState::Completed, None, now);
        }
        _ if turn.state == TurnState::Completed => return Err(Rejection::job_completed()),
        (SendResult::NotSent, SendState::Begun) => turn.set_send_state(SendState::NotSent),
        (SendResult::NotSent, SendState::Unconfirmed) => {
            turn.set_send_state(SendState::NotSent);
            turn.offer(now);
        }
        (SendResult::Unknown, _) if turn.state == TurnState::Leased => turn.hold_as_unconfirmed(now),
        (SendResult::Unknown, _) => {}
    }
    if turn.may_keep_notes() {
        turn.send_note = note.into();
        if result == SendResult::Unknown {
            // The clients give the error on the first line, and the text of the reply after it.
            turn.last_error = note.lines().next().unwrap_or("the worker does not know whether it sent").into();
        }
    }
    Ok(())
}
