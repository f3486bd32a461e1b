//! Taking a workspace's new feed entries once, for all of its watchers.

use std::{sync::Arc, time::Duration};

use albumd_platform::{db, people::IdFilter, tasks::Worker};
use tokio::time::Instant;

use super::{changes::ChangePage, handle::Feed, hub::Hub};
use crate::{
    context::Workspace,
    rules::feed::{Cursor, FeedEntry},
    store::{FeedPage, RecentPage},
};

/// After failing for this long it drops the subscribers. Their bookmarks would otherwise hide the failure from clients.
const LONGEST_FAILURE: Duration = Duration::from_secs(3);

pub(crate) struct Follower {
    hub: Arc<Hub>,
    failing_since: Option<Instant>,
    /// Its last read reached the head of the feed. One that did not may have shown subjects as later commits left them,
    /// and the page of a commit in between would then show them going back.
    has_caught_up: bool,
}

impl Follower {
    pub(crate) fn new(feed: &Feed) -> Self {
        Self { hub: feed.hub.clone(), failing_since: None, has_caught_up: false }
    }

    async fn publish_next_page(&mut self) -> db::Result<()> {
        let Workspace { store, view, .. } = &*self.hub.workspace;
        let recent = store.recent_feed.next().await;
        let cursor = self.hub.cursor();
        store.recent_feed.set_followed(cursor.is_some());
        let Some(cursor) = cursor else { return Ok(()) };

        let page = match recent {
            Some(RecentPage { page, .. }) if page.through.position <= cursor.position => return Ok(()),
            Some(RecentPage { after, mut page }) if after == cursor.position && self.has_caught_up => {
                let subscribers = self.hub.subscribers();
                page.entries.retain(|(_, entry)| subscribers.any_wants(entry));
                Some(FeedPage { through: Cursor { epoch: cursor.epoch, ..page.through }, ..page })
            }
            _ => {
                let wanted = |entry: &FeedEntry| {
                    let mut subscribers = self.hub.subscribers();
                    subscribers.drop_those_outdated_by(entry);
                    subscribers.any_wants(entry)
                };
                store.feed_page(cursor, &IdFilter::default(), wanted).await?
            }
        };
        self.has_caught_up = page.as_ref().is_some_and(|page| page.is_last);
        let page = page.map(|page| ChangePage::new(page, view));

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
