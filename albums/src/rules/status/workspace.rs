//! A workspace's whole status, and the problems that are of no one source or consumer.

use std::collections::BTreeMap;

use albumd_platform::{
    names::{SourceName, WorkspaceName},
    time::Time,
};
use albumd_proto::v1 as pb;

use super::{
    consumers::ConsumerFigures,
    problems::{Problems, count},
    restores::RestoreFigures,
    sources::Reception,
};

/// What is known of a workspace at one moment.
#[derive(Default)]
pub(crate) struct Figures {
    pub now: Time,
    pub intake_answered: bool,
    /// Why intake does not serve the workspace, if it has said so in place of an answer.
    pub not_served: Option<String>,
    pub reception: Reception,
    /// The `include` pattern whose missing folder had some of the workspace's settings.
    pub missing_include: Option<String>,
    /// In either service.
    pub has_reload_failed: bool,
    /// The sources that are off, each with the keys that the user has yet to fill in.
    pub unfilled_sources: BTreeMap<SourceName, Vec<String>>,
    pub restores: RestoreFigures,
    pub sources: Vec<pb::SourceStatus>,
    pub consumers: Vec<ConsumerFigures>,
    pub open_reviews: i64,
    pub lateness: pb::Lateness,
}

impl Figures {
    pub(crate) fn into_status(self, workspace: &WorkspaceName) -> pb::GetStatusResponse {
        let mut problems = Problems { workspace, now: self.now, found: Vec::new() };
        if let Some(why) = self.not_served {
            let advice =
                "Correct that key, and put the workspace again. Until then its webhooks are answered with 503.";
            problems.add_fault("not_served", "", why, advice.into());
        } else if !self.intake_answered {
            let advice = "Check that it runs, that its configuration has this workspace, and that `albumd check` \
                passes beside it. Webhooks that it does not take are lost once their provider stops retrying.";
            problems.add_fault("intake_silent", "", "Intake did not answer.".into(), advice.into());
        }
        problems.of_settings(self.missing_include, self.has_reload_failed);
        self.unfilled_sources.iter().for_each(|(name, keys)| problems.of_unfilled_source(name, keys));
        problems.of_restores(&self.restores);
        self.sources.iter().for_each(|source| problems.of_source(source, &self.reception));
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

impl Problems<'_> {
    fn of_settings(&mut self, missing_include: Option<String>, has_reload_failed: bool) {
        if let Some(pattern) = missing_include {
            let summary = format!("The folder of `{pattern}` had settings for this workspace, and is missing.");
            let advice = "Put it back, or make an empty one to do without them, and reload both services. Messages are \
                stored meanwhile, and get their jobs then.";
            self.add_fault("settings_missing", "", summary, advice.into());
        }
        // It is no fault, because the earlier settings still work, and the mistake may be another workspace's.
        if has_reload_failed {
            let summary = "The last reload failed, so the earlier configuration still applies.";
            let advice = "Correct what the log or `albumd check` names, and reload again.";
            self.add_to_do("reload_failed", "", summary.into(), advice.into());
        }
    }

    fn of_unfilled_source(&mut self, name: &str, keys: &[String]) {
        let summary = format!("Source {name} is off until you fill in {}.", keys.join(" and "));
        let table = format!("workspaces.{}.sources.{name}", self.workspace);
        self.add_to_do(
            "source_off",
            name,
            summary,
            format!("Complete or remove `{table}`, and restart or reload albumd."),
        );
    }

    fn of_reviews(&mut self, open: i64) {
        if open > 0 {
            let advice = format!("Release or dismiss each, in the review queue or with {}.", self.command("review"));
            self.add_to_do("reviews_open", "", format!("{} open.", count(open, "review is", "reviews are")), advice);
        }
    }

    fn of_lateness(&mut self, pb::Lateness { albums_split: split, albums_without_total: all, .. }: &pb::Lateness) {
        if *split >= 3 && 20 * split > *all {
            let summary =
                format!("In {split} of the latest {all} albums with no total, a child came after the quiet period.");
            let advice =
                format!("Raise `workspaces.{}.quiet_period` past the usual gaps between children.", self.workspace);
            self.add_to_do("quiet_period_short", "", summary, advice);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quiet_period_is_short_once_it_splits_several_albums_and_one_in_twenty() {
        for (albums_split, albums_without_total, is_problem) in [(2, 2, false), (3, 60, false), (3, 59, true)] {
            let lateness = pb::Lateness { albums_split, albums_without_total, ..Default::default() };
            let status = Figures { lateness, intake_answered: true, ..Default::default() }.into_status(&"acme".into());
            let kinds = Vec::from_iter(status.problems.into_iter().map(|problem| problem.kind));
            assert_eq!(kinds == ["quiet_period_short"], is_problem);
        }
    }
}
