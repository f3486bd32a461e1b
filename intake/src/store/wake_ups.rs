//! Waking the tasks that a commit has given work to.

use std::collections::BTreeSet;

use albumd_platform::names::SourceName;

use super::{early_claims::EarlyClaim, handle::Store};

/// What must follow the commit of one workspace's writes.
pub(super) struct WakeUps<'a> {
    pub store: &'a Store,
    /// The sources whose outbox has grown.
    pub relayed: BTreeSet<SourceName>,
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
        for source in self.relayed.iter().filter_map(|source| signals.sources.get(source)) {
            source.outbox.notify_one();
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
