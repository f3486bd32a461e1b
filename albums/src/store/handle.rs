//! The handle to one workspace's data, and the signals that its commits fire.

use std::collections::BTreeMap;

use albumd_platform::{
    db::Db,
    names::{ConsumerName, WorkspaceName},
};
use tokio::sync::Notify;

use super::database::Database;
use crate::rules::workspace::WorkspaceRules;

/// One workspace's part of the database.
pub(crate) struct Store {
    pub(super) db: Db,
    pub(super) rules: WorkspaceRules,
    feed_signal: Notify,
    job_signals: BTreeMap<ConsumerName, Notify>,
}

impl Store {
    pub(crate) fn new(database: &Database, rules: WorkspaceRules) -> Self {
        let job_signals = rules.consumers.keys().map(|consumer| (consumer.clone(), Notify::new())).collect();
        Self { db: database.db.clone(), rules, feed_signal: Notify::new(), job_signals }
    }

    pub(crate) fn workspace(&self) -> &WorkspaceName {
        &self.rules.name
    }

    pub(crate) fn rules(&self) -> &WorkspaceRules {
        &self.rules
    }

    /// Whether other replicas may commit to this database. Their commits fire no signal here.
    pub(crate) fn is_shared(&self) -> bool {
        self.db.is_shared()
    }

    /// Resolves when the feed may have new entries. Only one task may wait for this.
    pub(crate) async fn feed_changed(&self) {
        self.feed_signal.notified().await;
    }

    pub(crate) fn signal_feed_changed(&self) {
        self.feed_signal.notify_one();
    }

    /// Resolves when this consumer may have a ready job. Each signal wakes one waiting task.
    pub(crate) async fn job_ready(&self, consumer: &ConsumerName) {
        self.job_signals[consumer].notified().await;
    }

    /// Does nothing for a consumer that is no longer configured.
    pub(crate) fn signal_job_ready(&self, consumer: &ConsumerName) {
        if let Some(signal) = self.job_signals.get(consumer) {
            signal.notify_one();
        }
    }
}
