//! The problems of a consumer. It is a fault whenever a customer has waited over a minute for it.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::problems::{Problems, count, roughly};
use crate::rules::jobs::{Turn, TurnState};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A consumer's status, with what only the rules need of it.
#[derive(Default)]
pub(crate) struct ConsumerFigures {
    pub status: pb::ConsumerStatus,
    /// Its oldest unfinished turns, and the oldest of those that have failed for good since one was last completed.
    pub unanswered: Vec<Turn>,
}

impl ConsumerFigures {
    /// Counts the `count` jobs that are in the state of `first`, which is the oldest of their turns.
    pub(crate) fn count(&mut self, first: &Turn, count: i64) {
        let status = &mut self.status;
        match first.state {
            TurnState::Blocked | TurnState::Delayed | TurnState::Ready => status.waiting += count,
            TurnState::Paused => (status.waiting, status.paused) = (status.waiting + count, count),
            TurnState::Leased => status.leased += count,
            TurnState::Sending => status.sending += count,
            TurnState::Dead => status.dead += count,
            TurnState::InReview => status.in_review += count,
            TurnState::Completed | TurnState::Dismissed => {}
        }
        if first.state.is_unfinished() && status.oldest_job_at.is_none_or(|oldest| first.created_at() < oldest.into()) {
            status.oldest_job_at = Some(first.created_at().into());
        }
    }
}

/// `oldest` is the oldest turn that a pause holds in the customer's thread.
pub(crate) fn paused_customer(oldest: Turn) -> pb::PausedCustomer {
    pb::PausedCustomer {
        waiting_since: Some(oldest.created_at().into()),
        paused_until: oldest.due_at.map(Into::into),
        scope: Some(oldest.scope.into()),
    }
}

/// `turns` are closed, and the latest comes first.
pub(crate) fn recent_turns(turns: &[Turn]) -> pb::RecentTurns {
    let skipped = Vec::from_iter(turns.iter().filter(|turn| turn.was_skipped));
    pb::RecentTurns {
        turns: turns.len() as i32,
        answered_by_staff: turns.iter().filter(|turn| turn.was_answered_by_staff).count() as i32,
        skipped: skipped.len() as i32,
        last_skip_note: skipped.first().map(|turn| turn.send_note.clone()).unwrap_or_default(),
    }
}

/// How long the customer of these turns who has waited longest has done so.
pub(crate) fn longest_wait<'a>(turns: impl IntoIterator<Item = &'a Turn>, now: Time) -> Duration {
    turns.into_iter().filter_map(Turn::customer_waits_since).map(|since| now.since(since)).max().unwrap_or_default()
}

fn last_error<'a>(turns: impl Iterator<Item = &'a Turn>) -> &'a str {
    let latest = turns.filter(|turn| !turn.last_error.is_empty()).max_by_key(|turn| turn.updated_at);
    latest.map_or("none was given", |turn| &turn.last_error)
}

impl Problems<'_> {
    pub(super) fn of_consumer(&mut self, ConsumerFigures { status, unanswered }: &ConsumerFigures) {
        let name = &status.name;
        if status.removed {
            let jobs =
                count(status.waiting + status.leased + status.sending + status.dead + status.in_review, "job", "jobs");
            let dismiss = self.command(&format!("jobs dismiss --all --consumer {name} --state STATE"));
            let advice = format!("Put it back to have them done. Or dismiss its reviews, and run {dismiss}.");
            let summary = format!("Consumer {name} is not configured, and has {jobs}.");
            return self.add_to_do("consumer_removed", name, summary, advice);
        }
        self.of_failures(name, unanswered);
        self.of_replies(name, unanswered);
        self.of_workers(status, unanswered);
        if let Some(wait) = self.too_long_a_wait(unanswered.iter().filter(|turn| turn.awaits_files())) {
            let summary = format!("A job of consumer {name} has waited {wait} for its files.");
            let advice = format!("Find them with {}. Intake's log says why.", self.command("list --media pending"));
            self.add_fault("files_slow", name, summary, advice);
        }
        if status.dead > 0 {
            let summary = format!("Consumer {name} has {}.", count(status.dead, "dead job", "dead jobs"));
            let advice = format!(
                "Read their errors under Dead jobs or with {}, and requeue them once the cause is gone.",
                self.command("jobs --state dead")
            );
            self.add_to_do("jobs_dead", name, summary, advice);
        }
    }

    fn of_failures(&mut self, name: &str, turns: &[Turn]) {
        let failing = turns.iter().filter(|turn| turn.attempts.any_failed() || !turn.state.is_unfinished());
        let failing = failing.filter(|turn| turn.reply.is_none());
        let Some(wait) = self.too_long_a_wait(failing.clone()) else { return };
        let error = last_error(failing);
        let summary =
            format!("Jobs of consumer {name} fail, and a customer has waited {wait}. The last error: {error}");
        let advice = format!(
            "Mend its workers, or what its `push_url` leads to. Waiting jobs are retried by themselves, and {} shows \
            those that are dead or in review.",
            self.command(&format!("jobs --consumer {name}"))
        );
        self.add_fault("jobs_failing", name, summary, advice);
    }

    fn of_replies(&mut self, name: &str, turns: &[Turn]) {
        // One refusal is usually a customer who has blocked the bot. A run of them is a fault of their source.
        let unsent = turns.iter().filter(|turn| turn.reply.is_some() && turn.state != TurnState::Dead);
        let Some(wait) = self.too_long_a_wait(unsent.clone()) else { return };
        let error = last_error(unsent);
        let summary = format!(
            "Replies of consumer {name} do not go out, and a customer has waited {wait}. The last error: {error}"
        );
        let advice = format!(
            "Unless that is a rate limit, check intake's way to the provider. Replies that are sending are retried by \
            themselves for a day, and {} shows those that are in review.",
            self.command(&format!("jobs --consumer {name}"))
        );
        self.add_fault("replies_waiting", name, summary, advice);
    }

    fn of_workers(&mut self, status: &pb::ConsumerStatus, turns: &[Turn]) {
        let name = &status.name;
        let needing_a_worker = turns.iter().filter(|turn| matches!(turn.state, TurnState::Ready | TurnState::Leased));
        // A lease does not show that its worker is alive, but its start and each renewal do.
        let leased = turns.iter().filter(|turn| turn.state == TurnState::Leased);
        let signs_of_life = leased.map(|turn| turn.lease.and_then(|lease| lease.renewed_at).unwrap_or(turn.updated_at));
        let last_heard = signs_of_life.chain(status.last_claim_at.map(Time::from)).max();

        if last_heard.is_none_or(|time| self.now.since(time) > LONGEST_WAIT) {
            // A claim that waits for work is not heard of again, but it would have taken a job that became ready.
            let is_unclaimed =
                |turn: &&Turn| turn.state == TurnState::Leased || self.now.since(turn.updated_at).as_secs() > 1;
            let Some(wait) = self.too_long_a_wait(needing_a_worker.filter(is_unclaimed)) else { return };
            let summary = format!("A job of consumer {name} has waited {wait} for a worker.");
            let advice = match status.leased {
                0 => "No worker asks for its jobs. Start one, and check that it has this consumer's token.",
                _ => {
                    "No worker has asked for a job or renewed a lease for a minute, so they may be dead or frozen. \
                    Restart them. The jobs that they have go out again when their leases end."
                }
            };
            self.add_fault("no_worker", name, summary, advice.into());
        } else if let Some(wait) = self.too_long_a_wait(needing_a_worker.filter(|turn| !turn.attempts.any_failed())) {
            let summary = format!("A customer has waited {wait} for consumer {name}.");
            let advice =
                "Its workers do not keep up. Start more, let each take more jobs at once, or make them faster.";
            self.add_fault("workers_behind", name, summary, advice.into());
        }
    }

    fn too_long_a_wait<'a>(&self, turns: impl Iterator<Item = &'a Turn>) -> Option<humantime::FormattedDuration> {
        Some(longest_wait(turns, self.now)).filter(|wait| *wait > LONGEST_WAIT).map(roughly)
    }
}
