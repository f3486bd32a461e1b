//! Noticing the feed entries that other processes commit.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use albumd_platform::{names::WorkspaceName, tasks::Worker};
use tokio::time::sleep;

use super::{handle::Feed, hub::Hub};
use crate::store::Database;

/// How soon it notices another replica's commit.
const INTERVAL_WITH_REPLICAS: Duration = Duration::from_millis(100);

/// How soon it notices the commit of an operator's command, where there can be no other replica.
const INTERVAL_ALONE: Duration = Duration::from_secs(1);

/// Looks at the feeds of all workspaces together, and wakes the follower of each that has moved on.
pub(crate) struct FeedCheck {
    database: Database,
    hubs: BTreeMap<WorkspaceName, Arc<Hub>>,
    checksum: i64,
}

impl FeedCheck {
    pub(crate) fn new<'a>(database: Database, feeds: impl Iterator<Item = &'a Feed>) -> Self {
        let hubs = feeds.map(|feed| (feed.hub.workspace.name().clone(), feed.hub.clone())).collect();
        Self { database, hubs, checksum: 0 }
    }

    fn watched(&self) -> impl Iterator<Item = &Arc<Hub>> {
        self.hubs.values().filter(|hub| hub.cursor().is_some())
    }
}

impl Worker for FeedCheck {
    /// It looks before it sleeps, since each change to a workspace starts it afresh.
    async fn step(&mut self) -> anyhow::Result<()> {
        self.look().await?;
        sleep(if self.database.is_shared() { INTERVAL_WITH_REPLICAS } else { INTERVAL_ALONE }).await;
        Ok(())
    }
}

impl FeedCheck {
    async fn look(&mut self) -> anyhow::Result<()> {
        if self.watched().next().is_none() {
            return Ok(());
        }
        let heads = self.database.feed_heads_if_changed(&mut self.checksum).await;
        // A follower that meets the failure for itself sends its watchers away, to a replica that works.
        let heads = heads.inspect_err(|_| self.watched().for_each(|hub| hub.request_read()))?;
        for (hub, head) in heads.iter().filter_map(|(name, head)| Some((self.hubs.get(name)?, *head))) {
            if hub.cursor().is_some_and(|cursor| cursor != head) {
                hub.request_read();
            }
        }
        Ok(())
    }
}
