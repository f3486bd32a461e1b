//! Reading a workspace's new feed entries once, for all of its watchers.

use std::{sync::Arc, time::Duration};

use albumd_platform::{db, tasks::Worker};
use tokio::time::{Instant, timeout};

use super::{changes::ChangePage, handle::Feed, hub::Hub};
use crate::context::Workspace;

/// How soon it notices another replica's commit.
const POLL_WITH_REPLICAS: Duration = Duration::from_millis(100);

/// How soon it notices the commit of an operator's command, where there can be no other replica.
const POLL_ALONE: Duration = Duration::from_secs(1);

/// After failing for this long it drops the subscribers. Their bookmarks would otherwise hide the failure from clients.
const LONGEST_FAILURE: Duration = Duration::from_secs(3);

pub(crate) struct Follower {
    hub: Arc<Hub>,
    failing_since: Option<Instant>,
}

impl Follower {
    pub(crate) fn new(feed: &Feed) -> Self {
        Self { hub: feed.hub.clone(), failing_since: None }
    }

    /// Waits until there may be new entries, and returns whether a signal said so. Otherwise it is time to poll.
    async fn wait(&self) -> bool {
        let store = &self.hub.workspace.store;
        if self.hub.cursor().is_none() {
            store.feed_changed().await;
            return true;
        }
        let poll_interval = if store.is_shared() { POLL_WITH_REPLICAS } else { POLL_ALONE };
        timeout(poll_interval, store.feed_changed()).await.is_ok()
    }

    async fn publish_next_page(&self) -> db::Result<()> {
        let Workspace { store, view, .. } = &*self.hub.workspace;
        let was_signalled = self.wait().await;
        let Some(cursor) = self.hub.cursor() else { return Ok(()) };
        if !was_signalled && store.feed_head().await? == cursor {
            return Ok(());
        }
        let page = store.feed_page(cursor, "", |entry| self.hub.subscribers().any_wants(entry)).await?;
        let page = page.map(|page| ChangePage::new(page, view));

        let mut subscribers = self.hub.subscribers();
        match page {
            // Every subscriber left during the read and a new one has set another cursor, so this page is of no use.
            _ if subscribers.cursor != cursor => store.signal_feed_changed(),
            // The hub's cursor has expired. Each watcher finds out for itself whether its own has too.
            None => subscribers.drop_all(),
            Some(page) => {
                if !page.is_last {
                    store.signal_feed_changed();
                }
                subscribers.publish(page);
            }
        }
        Ok(())
    }
}

impl Worker for Follower {
    async fn step(&mut self) -> anyhow::Result<()> {
        let result = self.publish_next_page().await;
        if result.is_ok() {
            self.failing_since = None;
        } else if self.failing_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_FAILURE {
            self.failing_since = None;
            self.hub.subscribers().drop_all();
        }
        Ok(result?)
    }
}
