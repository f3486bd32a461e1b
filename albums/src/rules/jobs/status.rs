//! A job as an operator sees it.

use albumd_platform::time::Time;
use albumd_proto::v1::{self as pb, JobWait};

use super::{
    consumer::Consumers,
    job::{Job, OperatorAction},
    send::SendState,
    state::JobState,
};

impl Job {
    pub(crate) fn to_status(&self, decision: Option<pb::Decision>, consumers: &Consumers) -> pb::JobStatus {
        let turn_id = self.first_of_turn.unwrap_or(self.decision);
        pb::JobStatus {
            consumer: self.consumer.to_string(),
            decision,
            scope: Some(self.scope.clone().into()),
            state: pb::JobState::from(self.state).into(),
            attempts: self.attempts,
            last_error: self.last_error.clone(),
            updated_at: Some(self.updated_at.into()),
            due_at: self.due_at.map(Into::into),
            send_began_at: self.send.filter(|send| send.state != SendState::NotSent).map(|send| send.began_at.into()),
            send_note: self.send_note.clone(),
            operator_action: self.operator_action.clone().map(|OperatorAction { action, note, at }| {
                pb::OperatorAction { action, note, taken_at: Some(at.into()) }
            }),
            waits_for: self.waits_for().into(),
            turn: self.place_in_turn.map(|(position, size)| pb::TurnPlace { id: turn_id.to_string(), position, size }),
            consumer_removed: !consumers.contains_key(&self.consumer),
        }
    }

    /// Since when its customer has waited for the consumer. `None` while it waits for the customer or for another job.
    pub(crate) fn customer_waits_since(&self) -> Option<Time> {
        let whole_since = self.owed_since.unwrap_or(self.created_at.max(self.not_before));
        match self.waits_for() {
            // An unfinished job with no content still holds up its thread.
            _ if self.state.is_closed() || !(self.has_content() || self.state.is_unfinished()) => None,
            // A job that a restore has put in review never failed, and a person has been asked about it.
            _ if self.state == JobState::InReview && !self.was_left_in_doubt() => None,
            JobWait::Files => Some(self.owed_since.unwrap_or(self.created_at)),
            JobWait::RestOfTurn | JobWait::EarlierMessage if self.attempts == 0 => None,
            // Until a worker asks for a new turn, nobody has looked whether its customer is still writing.
            JobWait::Worker if self.attempts == 0 && self.source.is_some() => Some(self.updated_at),
            _ => Some(whole_since),
        }
    }

    fn was_left_in_doubt(&self) -> bool {
        self.lost_leases > 0 || self.send_state() == Some(SendState::Unconfirmed)
    }

    fn waits_for(&self) -> JobWait {
        match self.state {
            JobState::Ready => JobWait::Worker,
            JobState::Blocked => JobWait::EarlierMessage,
            JobState::Delayed if !self.awaited.is_empty() => JobWait::Files,
            JobState::Delayed if self.due_at == Some(self.not_before) => JobWait::Retry,
            JobState::Delayed => JobWait::RestOfTurn,
            JobState::Leased | JobState::Completed | JobState::Dead | JobState::InReview | JobState::Dismissed => {
                JobWait::Unspecified
            }
        }
    }
}
