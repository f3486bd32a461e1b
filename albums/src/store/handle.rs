//! The handle to one workspace's data, and the signals that its commits fire.

use std::{collections::BTreeMap, sync::OnceLock};

use albumd_platform::{
    db::Db,
    names::{ConsumerName, WorkspaceName},
    time::Throttle,
};
use tokio::sync::Notify;

use super::{database::Database, recent_feed::RecentFeed, tables::workspaces::MainAccount};
use crate::rules::workspace::WorkspaceRules;

/// One workspace's part of the database.
pub(crate) struct Store {
    pub(super) db: Db,
    pub(super) rules: WorkspaceRules,
    pub recent_feed: RecentFeed,
    /// It is set once the database is known to have one.
    pub(super) main_account: OnceLock<MainAccount>,
    job_signals: BTreeMap<ConsumerName, Notify>,
    /// When each consumer's last claim was recorded.
    pub(super) claims_noted: BTreeMap<ConsumerName, Throttle>,
}

impl Store {
    pub(crate) fn new(database: &Database, rules: WorkspaceRules) -> Self {
        let job_signals = rules.consumers.keys().map(|consumer| (consumer.clone(), Notify::new())).collect();
        Self {
            claims_noted: rules.consumers.keys().map(|consumer| (consumer.clone(), Throttle::default())).collect(),
            db: database.db.clone(),
            rules,
            recent_feed: RecentFeed::default(),
            main_account: OnceLock::new(),
            job_signals,
        }
    }

    pub(crate) fn workspace(&self) -> &WorkspaceName {
        &self.rules.name
    }

    pub(crate) fn rules(&self) -> &WorkspaceRules {
        &self.rules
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
