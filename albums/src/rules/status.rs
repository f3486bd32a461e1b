//! Which figures of a workspace's status need a person, and what that person should do.

use std::time::Duration;

use albumd_platform::{names::WorkspaceName, time::Time};
use albumd_proto::v1 as pb;

use super::jobs::{Job, JobState};

const LONGEST_LAG: Duration = Duration::from_secs(30);
const LONGEST_WAIT_FOR_A_WORKER: Duration = Duration::from_secs(60);
/// Anyone can post a forged webhook, so a refusal stops being a problem by itself.
const REFUSAL_COUNTS_FOR: Duration = Duration::from_hours(1);

/// The kinds of problem that keep customers from being answered for as long as they last.
const FAULTS: [&str; 5] = ["intake_silent", "source_behind", "forwards_failing", "no_worker", "workers_behind"];

/// A consumer's status, with what only the rules need of it.
#[derive(Default)]
pub(crate) struct ConsumerFigures {
    pub status: pb::ConsumerStatus,
    /// Since when its first job that needs nothing but a worker has waited for one.
    pub ready_since: Option<Time>,
}

impl ConsumerFigures {
    /// Adds the `count` jobs that are in the state of `first`, which is the oldest of them.
    pub(crate) fn add(&mut self, first: &Job, count: i64) {
        let status = &mut self.status;
        match first.state {
            JobState::Blocked | JobState::Delayed | JobState::Ready => status.waiting += count,
            JobState::Leased => status.leased += count,
            JobState::Dead => status.dead += count,
            JobState::InReview => status.in_review += count,
            JobState::Completed | JobState::Dismissed => {}
        }
        if first.state.is_unfinished() && status.oldest_job_at.is_none_or(|oldest| first.created_at < oldest.into()) {
            status.oldest_job_at = Some(first.created_at.into());
        }
        if first.state == JobState::Ready {
            self.ready_since = Some(first.updated_at);
        }
    }
}

/// What is known of a workspace at one moment.
#[derive(Default)]
pub(crate) struct Figures {
    pub now: Time,
    pub intake_answered: bool,
    pub sources: Vec<pb::SourceStatus>,
    pub consumers: Vec<ConsumerFigures>,
    pub open_reviews: i64,
    pub lateness: pb::Lateness,
}

impl Figures {
    pub(crate) fn into_status(self, workspace: &WorkspaceName) -> pb::GetStatusResponse {
        let mut problems = Problems { workspace, now: self.now, found: Vec::new() };
        if !self.intake_answered {
            let advice = "Check that it runs, that its configuration has this workspace, and that `albumd check` \
                passes beside it. Webhooks that it does not take are lost once their provider stops retrying.";
            problems.add("intake_silent", "", "Intake did not answer.".into(), advice.into());
        }
        self.sources.iter().for_each(|source| problems.of_source(source));
        self.consumers.iter().for_each(|consumer| problems.of_consumer(consumer));
        problems.of_reviews(self.open_reviews);
        problems.of_lateness(&self.lateness);
        pb::GetStatusResponse {
            problems: problems.found,
            sources: self.sources,
            consumers: self.consumers.into_iter().map(|consumer| consumer.status).collect(),
            open_reviews: self.open_reviews,
            lateness: Some(self.lateness),
            read_at: Some(self.now.into()),
        }
    }
}

struct Problems<'a> {
    workspace: &'a WorkspaceName,
    now: Time,
    found: Vec<pb::Problem>,
}

impl Problems<'_> {
    fn add(&mut self, kind: &str, subject: &str, summary: String, advice: String) {
        let is_fault = FAULTS.contains(&kind);
        self.found.push(pb::Problem { kind: kind.into(), subject: subject.into(), summary, advice, is_fault });
    }

    fn command(&self, arguments: &str) -> String {
        format!("`albumd {arguments} -w {}`", self.workspace)
    }

    fn of_source(&mut self, pb::SourceStatus { name, lag, activity }: &pb::SourceStatus) {
        // While intake is silent every source is behind, and that one problem says it all.
        let Some(activity) = activity else { return };
        if let Some(lag) = lag.and_then(|lag| lag.try_into().ok()).filter(|lag| *lag > LONGEST_LAG) {
            let summary = format!("Source {name} is {} behind, so its albums wait.", roughly(lag));
            let advice = "Read intake's log, which says why it cannot poll or relay. A backlog clears by itself.";
            self.add("source_behind", name, summary, advice.into());
        }
        let [delivered, refused] = [activity.last_delivery_at, activity.last_refusal_at].map(|at| at.map(Time::from));
        if refused > delivered.max(Some(self.now - REFUSAL_COUNTS_FOR)) {
            let summary = format!("The last webhook to source {name} was refused: {}.", activity.last_refusal);
            let advice = "Check that the source's `secrets` are the provider's, and read intake's log. Someone else \
                may have sent it, in which case the next delivery ends this.";
            self.add("webhooks_refused", name, summary, advice.into());
        }
        if activity.held > 0 {
            let summary = format!(
                "Source {name} has {} that albumd could not use.",
                count(activity.held, "delivery", "deliveries")
            );
            let advice = format!("See why with {}, then replay or discard each.", self.command("held list"));
            self.add("deliveries_held", name, summary, advice);
        }
        if activity.failed_files > 0 {
            let summary = format!(
                "{} of source {name} failed in the last day.",
                count(activity.failed_files, "download", "downloads")
            );
            let advice =
                format!("Once the cause is gone, run {}. Links expire.", self.command("media retry --since 24h"));
            self.add("files_failed", name, summary, advice);
        }
        if activity.failing_forwards > 0 {
            let summary = format!(
                "The bot keeps refusing {} of source {name}.",
                count(activity.failing_forwards, "update", "updates")
            );
            let advice = format!("Check the bot at `forward_url`. {} has its answers.", self.command("held list"));
            self.add("forwards_failing", name, summary, advice);
        }
    }

    fn of_consumer(&mut self, ConsumerFigures { status, ready_since }: &ConsumerFigures) {
        let name = &status.name;
        if status.removed {
            let jobs = count(status.waiting + status.leased + status.dead + status.in_review, "job", "jobs");
            let dismiss = self.command(&format!("jobs dismiss --all --consumer {name} --state STATE"));
            let advice = format!("Put it back to have them done. Or dismiss its reviews, and run {dismiss}.");
            let summary = format!("Consumer {name} is not configured, and has {jobs}.");
            return self.add("consumer_removed", name, summary, advice);
        }
        let is_long_ago = |time: Time| self.now.since(time) > LONGEST_WAIT_FOR_A_WORKER;
        if let Some(since) = ready_since.filter(|since| is_long_ago(*since)) {
            let summary =
                format!("A job of consumer {name} has waited {} for a worker.", roughly(self.now.since(since)));
            if status.leased == 0 && status.last_claim_at.map(Time::from).is_none_or(is_long_ago) {
                let advice = "No worker asks for its jobs. Start one, and check that it has this consumer's token.";
                self.add("no_worker", name, summary, advice.into());
            } else {
                let advice = "Its workers do not keep up. Start more, or let each take more jobs at once.";
                self.add("workers_behind", name, summary, advice.into());
            }
        }
        if status.dead > 0 {
            let summary = format!("Consumer {name} has {}.", count(status.dead, "dead job", "dead jobs"));
            let advice = format!(
                "Read their errors under Dead jobs or with {}, and requeue them once the cause is gone.",
                self.command("jobs --state dead")
            );
            self.add("jobs_dead", name, summary, advice);
        }
    }

    fn of_reviews(&mut self, open: i64) {
        if open > 0 {
            let advice = format!("Release or dismiss each, in the review queue or with {}.", self.command("review"));
            self.add("reviews_open", "", format!("{} open.", count(open, "review is", "reviews are")), advice);
        }
    }

    fn of_lateness(&mut self, pb::Lateness { albums_split: split, albums_without_total: all, .. }: &pb::Lateness) {
        if *split >= 3 && 20 * split > *all {
            let summary =
                format!("In {split} of the latest {all} albums with no total, a child came after the quiet period.");
            let advice =
                format!("Raise `workspaces.{}.quiet_period` past the usual gaps between children.", self.workspace);
            self.add("quiet_period_short", "", summary, advice);
        }
    }
}

fn count(number: i64, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}

fn roughly(length: Duration) -> humantime::FormattedDuration {
    let unit = if length < Duration::from_mins(10) { 1 } else { 60 };
    humantime::format_duration(Duration::from_secs(length.as_secs() / unit * unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: i64 = 100_000;

    fn ago(seconds: i64) -> Time {
        Time::from_seconds(NOW - seconds)
    }

    fn kinds(figures: Figures) -> Vec<String> {
        let status = Figures { now: ago(0), intake_answered: true, ..figures }.into_status(&"acme".into());
        status.problems.into_iter().map(|problem| problem.kind).collect()
    }

    #[test]
    fn a_refusal_counts_until_the_next_delivery_or_for_an_hour() {
        for (delivered, refused, is_problem) in
            [(None, 5, true), (Some(9), 5, true), (Some(2), 5, false), (None, 4000, false)]
        {
            let activity = pb::SourceActivity {
                last_delivery_at: delivered.map(|seconds| ago(seconds).into()),
                last_refusal_at: Some(ago(refused).into()),
                ..Default::default()
            };
            let sources = vec![pb::SourceStatus { activity: Some(activity), ..Default::default() }];
            assert_eq!(kinds(Figures { sources, ..Default::default() }) == ["webhooks_refused"], is_problem);
        }
    }

    #[test]
    fn workers_that_are_absent_are_told_from_workers_that_are_slow() {
        for (ready, claimed, leased, expected) in [
            (10, None, 0, &[][..]),
            (90, None, 0, &["no_worker"]),
            (90, Some(600), 0, &["no_worker"]),
            (90, Some(600), 1, &["workers_behind"]),
            (90, Some(3), 0, &["workers_behind"]),
        ] {
            let last_claim_at = claimed.map(|seconds| ago(seconds).into());
            let status = pb::ConsumerStatus { last_claim_at, leased, ..Default::default() };
            let consumers = vec![ConsumerFigures { status, ready_since: Some(ago(ready)) }];
            assert_eq!(kinds(Figures { consumers, ..Default::default() }), expected);
        }
    }

    #[test]
    fn a_source_is_behind_after_half_a_minute() {
        for (seconds, expected) in [(30, &[][..]), (31, &["source_behind"])] {
            let lag = Some(prost_types::Duration { seconds, nanos: 0 });
            let sources = vec![pb::SourceStatus { lag, activity: Some(Default::default()), ..Default::default() }];
            assert_eq!(kinds(Figures { sources, ..Default::default() }), expected);
        }
    }

    #[test]
    fn the_quiet_period_is_short_once_it_splits_several_albums_and_one_in_twenty() {
        for (albums_split, albums_without_total, is_problem) in [(2, 2, false), (3, 60, false), (3, 59, true)] {
            let lateness = pb::Lateness { albums_split, albums_without_total, ..Default::default() };
            assert_eq!(kinds(Figures { lateness, ..Default::default() }) == ["quiet_period_short"], is_problem);
        }
    }
}
