//! The problems that follow from a restore of either database.

use std::time::Duration;

use albumd_platform::time::Time;

use super::problems::{Problems, roughly};

const RESTORE_IS_SHOWN_FOR: Duration = Duration::from_hours(24);

/// What is known of whether the databases have gone back in time.
#[derive(Default)]
pub(crate) struct RestoreFigures {
    /// Only intake can tell whether the albums service's has, and it has not called.
    pub is_unconfirmed: bool,
    /// When the albums service last found its database restored.
    pub albums_restored_at: Option<Time>,
    /// The latest mark that intake has seen, if it answered.
    pub witnessed_mark: Option<Time>,
    pub intake_restored_at: Option<Time>,
}

impl Problems<'_> {
    pub(super) fn of_restores(&mut self, figures: &RestoreFigures) {
        if figures.is_unconfirmed {
            let summary = "No job is handed out, because the albums service's database may have been restored.";
            let advice = "Start intake. Its first call shows whether the database has gone back in time.";
            self.add_fault("restore_unconfirmed", "", summary.into(), advice.into());
        }
        if figures.witnessed_mark.is_some_and(|mark| Some(mark) < figures.albums_restored_at) {
            let summary = "The albums service's database was restored, and no message reaches it until intake has \
                queued them all again.";
            let advice = "That ends by itself. If it lasts, read intake's log.";
            self.add_fault("refill_pending", "", summary.into(), advice.into());
        }
        let now = self.now;
        let age = |at: Option<Time>| at.map(|at| now.since(at)).filter(|age| *age < RESTORE_IS_SHOWN_FOR).map(roughly);
        if let Some(age) = age(figures.albums_restored_at) {
            let summary = format!("The albums service found {age} ago that its database had been restored.");
            let advice = format!(
                "Intake sends what it lacked, and watchers must list again. Jobs that may have been done are in {}.",
                self.command("review")
            );
            self.add_to_do("albums_restored", "", summary, advice);
        }
        if let Some(age) = age(figures.intake_restored_at) {
            let summary = format!("Intake found {age} ago that its database had been restored.");
            let advice = "Run every `albumd erase` since its backup again. Webhooks that it took since then and had \
                not relayed are lost, so ask the providers for a history sync.";
            self.add_to_do("intake_restored", "", summary, advice.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restore_is_a_fault_until_it_is_refilled_and_is_shown_for_a_day() {
        let ago = |seconds: i64| Time::from_seconds(100_000 - seconds);
        for (restored, witnessed, expected) in [
            (None, Some(5), &[][..]),
            (Some(5), Some(9), &["refill_pending", "albums_restored"]),
            (Some(5), Some(5), &["albums_restored"]),
            (Some(5), None, &["albums_restored"]),
            (Some(90_000), Some(5), &[]),
        ] {
            let mut problems = Problems { workspace: &"acme".into(), now: ago(0), found: Vec::new() };
            let (albums_restored_at, witnessed_mark) = (restored.map(ago), witnessed.map(ago));
            problems.of_restores(&RestoreFigures { albums_restored_at, witnessed_mark, ..Default::default() });
            assert_eq!(Vec::from_iter(problems.found.iter().map(|problem| &problem.kind)), expected);
        }
    }
}
