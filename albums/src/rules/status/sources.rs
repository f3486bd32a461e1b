//! The problems of a source.

use std::time::Duration;

use albumd_platform::time::Time;
use albumd_proto::v1 as pb;

use super::problems::{Problems, count, roughly};

const LONGEST_LAG: Duration = Duration::from_secs(30);
/// Anyone can post a forged webhook, so a refusal stops being a problem by itself.
const REFUSAL_COUNTS_FOR: Duration = Duration::from_hours(1);

impl Problems<'_> {
    pub(super) fn of_source(&mut self, pb::SourceStatus { name, lag, activity }: &pb::SourceStatus) {
        // While intake is silent every source is behind, and that one problem says it all.
        let Some(activity) = activity else { return };
        if let Some(lag) = lag.and_then(|lag| lag.try_into().ok()).filter(|lag| *lag > LONGEST_LAG) {
            let summary = format!("Source {name} is {} behind, so its albums wait.", roughly(lag));
            let advice = "Read intake's log, which says why it cannot poll or relay. A backlog clears by itself.";
            self.add_fault("source_behind", name, summary, advice.into());
        }
        let [delivered, refused] = [activity.last_delivery_at, activity.last_refusal_at].map(|at| at.map(Time::from));
        if refused > delivered.max(Some(self.now - REFUSAL_COUNTS_FOR)) {
            let summary = format!("The last webhook to source {name} was refused: {}.", activity.last_refusal);
            let advice = "Check that the source's `secrets` are the provider's, and read intake's log. Someone else \
                may have sent it, in which case the next delivery ends this.";
            self.add_to_do("webhooks_refused", name, summary, advice.into());
        }
        if activity.held > 0 {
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
        if activity.failed_files > 0 {
            let summary = format!(
                "{} of source {name} failed in the last day.",
                count(activity.failed_files, "download", "downloads")
            );
            let advice =
                format!("Once the cause is gone, run {}. Links expire.", self.command("media retry --since 24h"));
            self.add_to_do("files_failed", name, summary, advice);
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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ago(seconds: i64) -> Time {
        Time::from_seconds(100_000 - seconds)
    }

    fn kinds(source: pb::SourceStatus) -> Vec<String> {
        let mut problems = Problems { workspace: &"acme".into(), now: ago(0), found: Vec::new() };
        problems.of_source(&source);
        problems.found.into_iter().map(|problem| problem.kind).collect()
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
            let source = pb::SourceStatus { activity: Some(activity), ..Default::default() };
            assert_eq!(kinds(source) == ["webhooks_refused"], is_problem);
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
