//! The problems of a source.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::problems::{Problems, count, roughly};

const LONGEST_LAG: Duration = Duration::from_secs(30);
/// Anyone can post a forged webhook, so a refusal stops being a problem by itself.
const REFUSAL_COUNTS_FOR: Duration = Duration::from_hours(1);
/// A source that takes nothing may hear from its provider only a few times a day.
const REFUSING_ALL_COUNTS_FOR: Duration = Duration::from_hours(24);
const MANY_REFUSALS: i64 = 3;
/// A source that has taken a delivery within this time works, whatever else it has refused.
const WORKS_FOR: Duration = Duration::from_mins(1);
/// Fewer messages than this may be one customer's bad ones.
const MANY_MESSAGES: i64 = 3;
const FAILING_IS_A_FAULT_AFTER: Duration = Duration::from_mins(1);
/// A file that is still being retried fails again within this time.
const FAILING_FILES_COUNT_FOR: Duration = Duration::from_hours(1);
/// Polls that fail are made again within this time, unless the source has stopped polling.
const FAILING_POLLS_COUNT_FOR: Duration = Duration::from_mins(10);

/// What intake says of how a workspace's sources get their messages.
#[derive(Default)]
pub(crate) struct Reception {
    /// The workspace came through the API, so a put corrects its settings, and no reload does.
    pub is_stored: bool,
    pub failing_polls: BTreeMap<String, pb::FailureRun>,
    /// The sources whose webhook the last put could not set.
    pub unset_webhooks: Vec<String>,
}

impl Problems<'_> {
    pub(super) fn of_source(&mut self, pb::SourceStatus { name, lag, activity }: &pb::SourceStatus, all: &Reception) {
        // While intake is silent every source is behind, and that one problem says it all.
        let Some(activity) = activity else { return };
        self.of_lag(name, lag.and_then(|lag| lag.try_into().ok()), all.failing_polls.get(name));
        if all.unset_webhooks.contains(name) && activity.refused_key.is_empty() {
            let summary = format!("The webhook of source {name} could not be set, so nothing may reach it.");
            let advice =
                "Put the workspace again, which sets the webhook or says why it cannot. A delivery ends this too.";
            self.add_fault("webhook_not_set", name, summary, advice.into());
        }
        self.of_refusals(name, activity);
        for pb::Gap { since, until, cause, advice } in &activity.gaps {
            let [since, until] = [since, until].map(|time| Time::from(time.unwrap_or_default()).seconds());
            let [since, until] = [since, until + 1].map(Time::from_seconds);
            let summary = format!("Messages to source {name} from {since} to {until} may be missing: {cause}.");
            self.add_to_do("messages_missed", name, summary, advice.clone());
        }
        let unreadable = self.lasting(&activity.failing_deliveries, REFUSING_ALL_COUNTS_FOR);
        if let Some(run) = unreadable.filter(|run| run.messages.min(activity.held) >= MANY_MESSAGES) {
            let summary =
                format!("Source {name} gives no messages: its last {} deliveries are unreadable.", run.messages);
            let advice = format!(
                "See why with {}. Correct the source's `kind` or what its sender posts, then replay or discard them.",
                self.command("held list")
            );
            self.add_fault("deliveries_failing", name, summary, advice);
        } else if activity.held > 0 {
            let summary = format!(
                "Source {name} has {} that albumd could not use.",
                count(activity.held, "delivery", "deliveries")
            );
            let mut advice = format!("See why with {}, then replay or discard each.", self.command("held list"));
            if let Some(until) = activity.held_until {
                advice += &format!(" The oldest is removed in {}.", roughly(Time::from(until).since(self.now)));
            }
            self.add_to_do("deliveries_held", name, summary, advice);
        }
        let failing = self.lasting(&activity.failing_files, FAILING_FILES_COUNT_FOR);
        let retry = self.command("media retry --since 24h");
        if failing.is_some_and(|run| run.reason == "store_failed") {
            let summary = format!("The media store refuses the files of source {name}.");
            let advice =
                format!("Intake's log has the error. Mend `media.store`, and run {retry} for any that were given up.");
            self.add_fault("store_failing", name, summary, advice);
        } else if !activity.refused_key.is_empty() {
            let summary = format!("The provider refuses the credentials of source {name}.");
            let apply = if all.is_stored { "put the workspace again" } else { "reload intake" };
            let advice = format!("Correct `{}` and {apply}. The refused files are then fetched.", activity.refused_key);
            self.add_fault("credentials_refused", name, summary, advice);
        } else if let Some(pb::FailureRun { messages, reason, .. }) =
            failing.filter(|run| run.messages >= MANY_MESSAGES)
        {
            let summary =
                format!("No file of the last {messages} messages of source {name} could be fetched: {reason}.");
            let advice = format!(
                "Jobs go out without them. Check the files' host and intake's way to it, and run {retry} for any that \
                 were given up."
            );
            self.add_fault("files_failing", name, summary, advice);
        } else if activity.failed_files > 0 {
            let summary = format!(
                "{} of source {name} failed in the last day.",
                count(activity.failed_files, "download", "downloads")
            );
            let advice = format!("Once the cause is gone, run {retry}. Links expire.");
            self.add_to_do("files_failed", name, summary, advice);
        }
        let refused = self.lasting(&activity.refused_replies, REFUSING_ALL_COUNTS_FOR);
        if let Some(pb::FailureRun { messages, .. }) = refused.filter(|run| run.messages >= MANY_MESSAGES) {
            let summary = format!("The provider has refused the last {messages} replies of source {name}.");
            let advice = format!(
                "{} has its reasons. Check the source's credentials, and then requeue those jobs.",
                self.command("jobs --state dead")
            );
            self.add_fault("replies_refused", name, summary, advice);
        }
        if activity.failed_replies > 0 {
            let replies = count(activity.failed_replies, "reply", "replies");
            let summary =
                format!("The provider took {replies} of source {name} in the last day, and then failed to deliver.");
            let show = self.command(&format!("show {}", activity.last_failed_reply));
            self.add_to_do(
                "replies_failed",
                name,
                summary,
                format!("{show} has the latest, with its cause. None is sent again."),
            );
        }
        if activity.failing_forwards > 0 {
            let summary = format!(
                "The bot keeps refusing {} of source {name}.",
                count(activity.failing_forwards, "update", "updates")
            );
            let advice = format!("Check the bot at `forward_url`. {} has its answers.", self.command("held list"));
            self.add_fault("forwards_failing", name, summary, advice);
        }
    }

    /// A source that has never polled has no lag of its own, so its failing polls count by themselves.
    fn of_lag(&mut self, name: &str, lag: Option<Duration>, polls: Option<&pb::FailureRun>) {
        let age = |at: Option<prost_types::Timestamp>| self.now.since(at.unwrap_or_default().into());
        let polls = polls.filter(|run| age(run.last_at) < FAILING_POLLS_COUNT_FOR);
        let Some(lag) = lag.max(polls.map(|run| age(run.first_at))).filter(|lag| *lag > LONGEST_LAG) else { return };
        let (cause, advice) = match polls.map(|run| &*run.reason) {
            Some("conflict") => (
                " because its polls fail: the bot has a webhook or another poller",
                format!(
                    "Stop the other poller, or remove the webhook with {}.",
                    self.command(&format!("telegram delete-webhook -s {name}"))
                ),
            ),
            Some("unreachable") => (
                " because its polls fail: its API cannot be reached",
                "Check its `api_url` and `proxy`, and intake's way to them. Intake's log has the error.".into(),
            ),
            Some(_) => {
                (" because its polls fail", "Check its `api_url` and the provider. Intake's log has the error.".into())
            }
            None => (
                ", so its albums wait",
                "Read intake's log, which says why it cannot poll or relay. A backlog clears by itself.".into(),
            ),
        };
        let summary = format!("Source {name} is {} behind{cause}.", roughly(lag));
        self.add_fault("source_behind", name, summary, advice);
    }

    /// The run, if it began long enough ago and its latest failure still counts.
    fn lasting<'r>(&self, run: &'r Option<pb::FailureRun>, counts_for: Duration) -> Option<&'r pb::FailureRun> {
        let age = |at: Option<prost_types::Timestamp>| self.now.since(at.unwrap_or_default().into());
        run.as_ref().filter(|run| age(run.first_at) > FAILING_IS_A_FAULT_AFTER && age(run.last_at) < counts_for)
    }

    /// A stranger's request looks like the provider's with a wrong secret. Only the lack of deliveries tells them apart.
    fn of_refusals(&mut self, name: &str, activity: &pb::SourceActivity) {
        let pb::SourceActivity { refusals_in_a_row, last_refusal: cause, .. } = activity;
        let [delivered, refused] = [activity.last_delivery_at, activity.last_refusal_at].map(|at| at.map(Time::from));
        let Some(age) = refused.filter(|_| refused > delivered).map(|at| self.now.since(at)) else { return };
        let are_many = *refusals_in_a_row >= MANY_REFUSALS;
        let refuses_all = match delivered {
            Some(delivered) => are_many && self.now.since(delivered) > WORKS_FOR,
            None => are_many || age > WORKS_FOR,
        };
        let advice = "Check that the source's `secrets` are the provider's, and read intake's log. Someone else may be \
            sending to it. Either way, the next delivery ends this.";
        if refuses_all && age < REFUSING_ALL_COUNTS_FOR {
            let summary =
                format!("Source {name} takes no webhooks, and has refused the last {refusals_in_a_row}: {cause}.");
            self.add_fault("webhooks_refused", name, summary, advice.into());
        } else if age < REFUSAL_COUNTS_FOR {
            let summary = format!("The last webhook to source {name} was refused: {cause}.");
            self.add_to_do("webhooks_refused", name, summary, advice.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ago(seconds: i64) -> Time {
        Time::from_seconds(100_000 - seconds)
    }

    fn kinds(source: pb::SourceStatus) -> Vec<String> {
        let mut problems = Problems { workspace: &"acme".into(), now: ago(0), found: Vec::new() };
        problems.of_source(&source, &Reception::default());
        problems.found.into_iter().map(|problem| problem.kind).collect()
    }

    #[test]
    fn refusals_are_a_fault_only_while_no_delivery_comes_between_them() {
        let (fault, to_do) = (Some(true), Some(false));
        for (delivered, refused, refusals_in_a_row, expected) in [
            (Some(2), 5, 0, None),
            (Some(9), 5, 1, to_do),
            (Some(60), 5, 1000, to_do),
            (Some(9000), 600, 2, to_do),
            (Some(9000), 4000, 2, None),
            (Some(61), 5, 3, fault),
            (Some(90_000), 80_000, 3, fault),
            (Some(90_000), 87_000, 3, None),
            (None, 5, 1, to_do),
            (None, 61, 1, fault),
            (None, 5, 3, fault),
            (None, 87_000, 1, None),
        ] {
            let activity = pb::SourceActivity {
                last_delivery_at: delivered.map(|seconds| ago(seconds).into()),
                last_refusal_at: Some(ago(refused).into()),
                refusals_in_a_row,
                ..Default::default()
            };
            let mut problems = Problems { workspace: &"acme".into(), now: ago(0), found: Vec::new() };
            problems.of_refusals("shop", &activity);
            assert_eq!(problems.found.pop().map(|problem| problem.is_fault), expected, "{activity:?}");
        }
    }

    #[test]
    fn failures_are_a_fault_once_they_last_and_are_not_one_messages_own() {
        for (reason, messages, first, last, expected) in [
            ("store_failed", 1, 60, 1, &[][..]),
            ("store_failed", 1, 61, 1, &["store_failing"]),
            ("unreachable", 2, 600, 1, &[]),
            ("unreachable", 3, 60, 1, &[]),
            ("unreachable", 3, 61, 61, &["files_failing"]),
            ("expired", 3, 4000, 3600, &[]),
            ("refused", 2, 600, 1, &[]),
            ("refused", 3, 61, 1, &["replies_refused"]),
            ("unreadable", 2, 600, 1, &["deliveries_held"]),
            ("unreadable", 3, 60, 1, &["deliveries_held"]),
            ("unreadable", 3, 80_000, 80_000, &["deliveries_failing"]),
            ("unreadable", 3, 90_000, 90_000, &["deliveries_held"]),
        ] {
            let [first_at, last_at] = [first, last].map(|seconds| Some(ago(seconds).into()));
            let run = Some(pb::FailureRun { first_at, last_at, messages, reason: reason.into() });
            let activity = Some(match reason {
                "unreadable" => pb::SourceActivity { failing_deliveries: run, held: 5, ..Default::default() },
                "refused" => pb::SourceActivity { refused_replies: run, ..Default::default() },
                _ => pb::SourceActivity { failing_files: run, ..Default::default() },
            });
            assert_eq!(kinds(pb::SourceStatus { activity, ..Default::default() }), expected, "{reason} {first}");
        }
    }

    #[test]
    fn a_source_is_behind_after_half_a_minute() {
        for (seconds, expected) in [(30, &[][..]), (31, &["source_behind"])] {
            let lag = Some(prost_types::Duration { seconds, nanos: 0 });
            let source = pb::SourceStatus { lag, activity: Some(Default::default()), ..Default::default() };
            assert_eq!(kinds(source), expected);
        }
    }
}
