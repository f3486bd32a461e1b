//! A turn and its jobs as an operator sees them.

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, JobWait};

use super::{
    consumer::Consumers,
    job::Job,
    send::SendState,
    staleness::Staleness,
    state::TurnState,
    turn::{OperatorAction, Turn},
};

impl Turn {
    /// `job` is one of its own.
    pub(crate) fn status_of(&self, job: &Job, decision: Option<pb::Decision>, consumers: &Consumers) -> pb::JobStatus {
        let place = self.jobs.iter().position(|own| own.decision == job.decision).filter(|_| self.jobs.len() > 1);
        pb::JobStatus {
            consumer: self.consumer.to_string(),
            decision,
            scope: Some(self.scope.clone().into()),
            state: pb::JobState::from(self.state).into(),
            attempts: self.attempts.total,
            last_error: self.shown_error(),
            updated_at: Some(self.updated_at.into()),
            due_at: self.due_at.filter(|_| self.state != TurnState::InReview).map(Into::into),
            send_began_at: self.send.filter(|send| send.state != SendState::NotSent).map(|send| send.began_at.into()),
            send_note: self.send_note.clone(),
            operator_action: self.operator_action.clone().map(|OperatorAction { action, note, at }| {
                pb::OperatorAction { action, note, taken_at: Some(at.into()) }
            }),
            waits_for: self.waits_for().into(),
            turn: place.map(|index| pb::TurnPlace {
                id: self.id().to_string(),
                position: 1 + index as i32,
                size: self.jobs.len() as i32,
            }),
            skipped: self.was_skipped,
            consumer_removed: !consumers.contains_key(&self.consumer),
            went_stale: self.went_stale().map(pb::Staleness::from).unwrap_or_default().into(),
            has_reply: self.lease.is_some_and(|lease| lease.has_replied),
        }
    }

    fn went_stale(&self) -> Option<Staleness> {
        match self.state {
            TurnState::Dismissed if self.was_answered_by_staff => Some(Staleness::StaffAnswered),
            TurnState::Dismissed if !self.has_content() => Some(Staleness::Deleted),
            _ => self.reopened_as,
        }
    }

    /// A person who finds the start of a reply in the chat must not take it for the whole.
    fn shown_error(&self) -> String {
        match self.reply.as_ref().map(|reply| (reply.sent_parts as usize, reply.parts.len())) {
            Some((sent, left)) if sent + left > 1 && !self.last_error.is_empty() => {
                format!("part {} of {}: {}", sent + 1, sent + left, self.last_error)
            }
            _ => self.last_error.clone(),
        }
    }

    /// Since when its customer has waited for the consumer. `None` while it waits for the customer, staff or another turn.
    pub(crate) fn customer_waits_since(&self) -> Option<Time> {
        match self.waits_for() {
            // An unfinished turn with no content still holds up its thread.
            _ if self.state.is_closed() || !(self.has_content() || self.state.is_unfinished()) => None,
            // A turn that a restore has put in review never failed, and a person has been asked about it.
            _ if self.state == TurnState::InReview && !self.was_left_in_doubt() => None,
            JobWait::Pause => None,
            JobWait::Files => Some(self.owed_since.unwrap_or(self.created_at())),
            JobWait::RestOfTurn | JobWait::EarlierMessage if self.is_open() => None,
            _ => Some(self.owed_since.unwrap_or(self.not_before())),
        }
    }

    fn was_left_in_doubt(&self) -> bool {
        self.attempts.lost > 0 || self.send_state() == Some(SendState::Unconfirmed)
    }

    fn waits_for(&self) -> JobWait {
        match self.state {
            TurnState::Ready => JobWait::Worker,
            TurnState::Paused => JobWait::Pause,
            TurnState::Blocked => JobWait::EarlierMessage,
            TurnState::Delayed if self.awaits_files() => JobWait::Files,
            TurnState::Delayed if self.due_at == Some(self.attempts.retry_at) => JobWait::Retry,
            TurnState::Delayed => JobWait::RestOfTurn,
            _ => JobWait::Unspecified,
        }
    }
}
