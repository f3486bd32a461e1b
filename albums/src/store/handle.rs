//! The handle to one workspace's data, and the signals that its commits fire.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use albumd_platform::{
    current::Current,
    db::{Db, Owner},
    names::{ConsumerName, WorkspaceName},
    time::{Throttle, Time},
};
use tokio::sync::Notify;

use super::{database::Database, due_replies::DueReplies, pools::Pools};
use crate::rules::workspace::WorkspaceRules;

/// One workspace's part of the database.
pub(crate) struct Store {
    pub(super) db: Db,
    name: WorkspaceName,
    /// With this, it writes nothing once the name has been deleted again.
    last_deletion: Option<Time>,
    rules: Current<WorkspaceRules>,
    /// It wakes the one task that follows the feed.
    pub feed_changed: Notify,
    pub(super) due_replies: DueReplies,
    pools: Pools,
    consumers: Mutex<BTreeMap<ConsumerName, Arc<ConsumerState>>>,
}

/// What this process keeps for one consumer, through any reload.
#[derive(Default)]
pub(super) struct ConsumerState {
    job_ready: Notify,
    pub claim_noted: Throttle,
}

impl Store {
    pub(crate) fn new(database: &Database, rules: WorkspaceRules) -> Self {
        Self {
            db: database.db.clone(),
            name: rules.name.clone(),
            last_deletion: None,
            rules: Current::new(rules),
            feed_changed: Notify::new(),
            due_replies: database.due_replies.clone(),
            pools: database.pools.clone(),
            consumers: Mutex::default(),
        }
    }

    /// The same store, for the one owner who has the name after this deletion.
    pub(crate) fn owned_since(self, last_deletion: Time) -> Self {
        Self { last_deletion: Some(last_deletion), ..self }
    }

    pub(crate) fn workspace(&self) -> &WorkspaceName {
        &self.name
    }

    pub(super) fn owner(&self) -> Owner<'_> {
        Owner { workspace: &self.name, last_deletion: self.last_deletion.map(|time| time.0) }
    }

    pub(crate) fn rules(&self) -> Arc<WorkspaceRules> {
        self.rules.get()
    }

    /// Transactions that have begun finish by the earlier rules.
    pub(crate) fn set_rules(&self, rules: WorkspaceRules) {
        self.rules.set(rules);
    }

    /// Resolves when this consumer may have a ready job. Each signal wakes one waiting task.
    pub(crate) async fn job_ready(&self, consumer: &ConsumerName) {
        self.consumer_state(consumer).job_ready.notified().await;
    }

    pub(crate) fn signal_job_ready(&self, consumer: &ConsumerName) {
        self.consumer_state(consumer).job_ready.notify_one();
        self.pools.signal_job_ready(&self.name, consumer);
    }

    pub(super) fn consumer_state(&self, consumer: &ConsumerName) -> Arc<ConsumerState> {
        self.consumers.lock().expect("nothing panics under this lock").entry(consumer.clone()).or_default().clone()
    }
}
