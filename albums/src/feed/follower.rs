//! Taking a workspace's new feed entries once, for all of its watchers.

use std::{sync::Arc, time::Duration};

use albumd_platform::{db, people::IdFilter, tasks::Worker};
use tokio::time::Instant;

use super::{changes::ChangePage, handle::Feed, hub::Hub};
use crate::{context::Workspace, rules::feed::FeedEntry};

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

    async fn publish_next_page(&mut self) -> db::Result<()> {
        let Workspace { store, view, .. } = &*self.hub.workspace;
        store.feed_changed.notified().await;
        let Some(cursor) = self.hub.cursor() else { return Ok(()) };
        let wanted = |entry: &FeedEntry| {
            let mut subscribers = self.hub.subscribers();
            subscribers.drop_those_outdated_by(entry);
            subscribers.any_wants(entry)
        };
        let page = store.feed_page(cursor, &IdFilter::default(), wanted).await?.map(|page| ChangePage::new(page, view));

        let mut subscribers = self.hub.subscribers();
        match page {
            // Every subscriber left during the read and a new one has set another cursor, so this page is of no use.
            _ if subscribers.cursor != cursor => self.hub.request_read(),
            // The hub's cursor has expired. Each watcher finds out for itself whether its own has too.
            None => subscribers.drop_all(),
            Some(page) => {
                if !page.is_last {
                    self.hub.request_read();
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
            return Ok(());
        }
        self.hub.request_read();
        if self.failing_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_FAILURE {
            self.failing_since = None;
            self.hub.subscribers().drop_all();
        }
        Ok(result?)
    }
}
