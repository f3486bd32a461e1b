//! How far a customer's message has got towards an answer, and what to do if it gets no further.

use std::time::Duration;

use albumd_proto::v1::{self as pb, JobState, JobWait, NoJobReason};
use tonic::Status;

const AT_ONCE: Duration = Duration::ZERO;
/// A worker that runs has claimed a ready job long before this.
const SOON: Duration = Duration::from_secs(2);
/// For what is a part of every answer.
const LATE: Duration = Duration::from_secs(15);

/// With several consumers, a message is in the first of these that any of its jobs is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Answered,
    Waiting,
    Failed,
    /// The bot or a person has chosen not to answer.
    Skipped,
}

pub(super) struct Progress {
    pub stage: Stage,
    /// In whole sentences. It is the same for all the jobs of one turn.
    pub why: String,
    /// How long it must have held to be worth telling.
    pub tell_after: Duration,
}

impl Progress {
    fn new(stage: Stage, tell_after: Duration, why: impl Into<String>) -> Self {
        Self { stage, why: why.into(), tell_after }
    }

    pub(super) fn overall(jobs: &[Self]) -> Stage {
        jobs.iter().map(|job| job.stage).min().unwrap_or(Stage::Waiting)
    }

    /// The albums service may be starting again, so the message is still waiting.
    pub(super) fn unknown(status: &Status) -> Self {
        let why = format!("The albums service does not answer: {}. Check that `albumd serve` runs.", status.message());
        Self::new(Stage::Waiting, SOON, why)
    }

    /// One for each job of the message's decision, or one that says why it has none.
    pub(super) fn of(decision: Option<&pb::DecisionStatus>) -> Vec<Self> {
        let Some(pb::DecisionStatus { decision: Some(taken), jobs, .. }) = decision else {
            let why = "The albums service has yet to get the message from intake. `albumd status` says why.";
            return vec![Self::new(Stage::Waiting, LATE, why)];
        };
        let why = match decision.map(pb::DecisionStatus::why_no_job) {
            _ if !jobs.is_empty() => return jobs.iter().map(|job| Self::of_job(job, &taken.id)).collect(),
            Some(NoJobReason::NoConsumer) => "The workspace has no consumer. Add one to the configuration, and reload.",
            _ => "No consumer takes such a message. Check their `kinds`, `chats` and `max_age`.",
        };
        vec![Self::new(Stage::Failed, AT_ONCE, why)]
    }

    fn of_job(job: &pb::JobStatus, decision: &str) -> Self {
        let pb::JobStatus { consumer, last_error, send_note, .. } = job;
        let id = job.turn.as_ref().map_or(decision, |turn| &turn.id);
        let (error, requeue) = (last_error.trim_end_matches('.'), format!("`albumd jobs requeue {id}`"));
        let (stage, tell_after, why) = match (job.state(), job.waits_for()) {
            (JobState::Completed, _) if job.has_reply => (Stage::Answered, AT_ONCE, String::new()),
            (JobState::Completed, _) => {
                let note = if send_note.is_empty() { String::new() } else { format!(" Its note: {send_note}") };
                (Stage::Skipped, AT_ONCE, format!("The bot has finished with no reply.{note}"))
            }
            (JobState::Dismissed, _) => (Stage::Skipped, AT_ONCE, format!("The job was dismissed. {last_error}")),
            (JobState::Dead, _) => {
                (Stage::Failed, AT_ONCE, format!("The job is dead: {error}. Mend the cause, and run {requeue}."))
            }
            (JobState::InReview, _) => {
                (Stage::Failed, AT_ONCE, "The job waits for a person. `albumd review` says why.".into())
            }
            (_, JobWait::Worker) => {
                let advice = "Start your bot, as with `albumd run python bot.py`.";
                (Stage::Waiting, SOON, format!("No worker takes the jobs of consumer {consumer}. {advice}"))
            }
            (_, JobWait::Retry) => {
                let advice = format!("albumd tries again later, or at once after {requeue}.");
                (Stage::Waiting, AT_ONCE, format!("The bot has failed: {error}. {advice}"))
            }
            (_, JobWait::Pause) => {
                let conversation = job.scope.as_ref().map_or("", |scope| &scope.conversation_id);
                (Stage::Waiting, AT_ONCE, format!("The chat is paused. `albumd resume {conversation}` ends that."))
            }
            (JobState::Sending, _) if !error.is_empty() => {
                let advice = "albumd must run on this machine, with this configuration.";
                (Stage::Waiting, SOON, format!("The reply does not reach this chat: {error}. {advice}"))
            }
            (JobState::Sending, _) => (Stage::Waiting, LATE, "albumd is still sending the reply.".into()),
            (JobState::Leased, _) => (Stage::Waiting, LATE, "The bot has the job, and has yet to answer.".into()),
            (_, JobWait::EarlierMessage) => (Stage::Waiting, LATE, "The job waits for an earlier one.".into()),
            _ => (Stage::Waiting, LATE, "The job waits for its files, or for the consumer's `turn_gap`.".into()),
        };
        Self::new(stage, tell_after, why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage(states: &[JobState], has_reply: bool) -> Stage {
        let job = |state: &JobState| pb::JobStatus { state: (*state).into(), has_reply, ..Default::default() };
        let (decision, jobs) = (Some(pb::Decision::default()), states.iter().map(job).collect());
        Progress::overall(&Progress::of(Some(&pb::DecisionStatus { decision, jobs, ..Default::default() })))
    }

    #[test]
    fn a_message_waits_until_one_consumer_has_answered_or_none_can() {
        use JobState::*;
        assert_eq!(stage(&[Waiting, Dead, Completed], true), Stage::Answered);
        assert_eq!(stage(&[Sending], true), Stage::Waiting);
        assert_eq!(stage(&[Completed, Dead, Leased], false), Stage::Waiting);
        assert_eq!(stage(&[Completed, InReview], false), Stage::Failed);
        assert_eq!(stage(&[Completed, Dismissed], false), Stage::Skipped);
        assert_eq!(stage(&[], false), Stage::Failed);
        assert_eq!(Progress::overall(&Progress::of(None)), Stage::Waiting);
    }
}
