//! Waking the tasks that a commit has given work to.

use albumd_platform::names::SourceName;

use super::{early_claims::EarlyClaim, handle::Store, recent::RecentChange};

/// What must follow the commit of one workspace's writes.
pub(super) struct WakeUps<'a> {
    pub store: &'a Store,
    /// The sources whose outbox has grown.
    pub relayed: Vec<(SourceName, Vec<RecentChange>)>,
    /// The sources that have a delivery to forward.
    pub forwarded: Vec<SourceName>,
    pub claimed_downloads: Vec<EarlyClaim>,
    /// Some downloads have been queued without a claim.
    pub started_downloads: bool,
    pub made_orphans: bool,
}

impl WakeUps<'_> {
    pub(super) fn send(self) {
        let signals = &self.store.signals;
        for (source, changes) in self.relayed {
            if let Some(source) = signals.sources.get(&source) {
                source.recent_changes.add(changes.into_iter());
                source.outbox.notify_one();
            }
        }
        for source in self.forwarded.iter().filter_map(|source| signals.sources.get(source)) {
            source.forwards.notify_one();
        }
        signals.early_claims.add(self.claimed_downloads);
        if self.started_downloads {
            signals.early_claims.allow(false);
            signals.downloads.notify_one();
        }
        if self.made_orphans {
            signals.orphan_files.notify_one();
        }
    }
}
