//! The sources that have just left the configuration. Their senders are told to retry, because it may be a mistake, and
//! some providers take a 404 as final.

use std::{collections::HashMap, time::Duration};

use albumd_platform::names::{SourceName, WorkspaceName};
use tokio::time::Instant;

/// It counts from the reload or the start at which a source was missed.
const EXPECTED_BACK_FOR: Duration = Duration::from_hours(24);

pub(super) type Names = (WorkspaceName, SourceName);

/// Until when each is expected back.
#[derive(Default)]
pub(super) struct FormerSources(HashMap<Names, Instant>);

impl FormerSources {
    /// These, and those that `leave` now.
    pub(super) fn with(&self, leave: impl IntoIterator<Item = Names>) -> Self {
        let now = Instant::now();
        let earlier = self.0.iter().filter(|(_, until)| **until > now).map(|(names, until)| (names.clone(), *until));
        Self(earlier.chain(leave.into_iter().map(|names| (names, now + EXPECTED_BACK_FOR))).collect())
    }

    pub(super) fn contains(&self, names: &Names) -> bool {
        self.0.get(names).is_some_and(|until| *until > Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_source_is_expected_back_for_a_day_however_many_reloads_follow() {
        let [first, second]: [Names; 2] = ["first", "second"].map(|source| ("acme".into(), source.into()));
        let former = FormerSources::default().with([first.clone()]);
        tokio::time::advance(Duration::from_hours(23)).await;
        let former = former.with([second.clone()]);
        assert_eq!([&first, &second].map(|names| former.contains(names)), [true, true]);
        tokio::time::advance(Duration::from_hours(1)).await;
        assert_eq!([&first, &second].map(|names| former.contains(names)), [false, true]);
    }
}
