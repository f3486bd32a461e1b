//! One `Watch` stream.
//!
//! A response with no changes is a bookmark. Every response takes its cursor from the one field that moves with the
//! changes, so a bookmark is never ahead of a change that has yet to be sent.

use std::{sync::Arc, time::Duration};

use albumd_platform::identity::Scope;
use albumd_proto::v1 as pb;
use tokio::time::{Instant, timeout_at};

use super::{
    changes::ChangePage,
    hub::{Hub, Subscription},
    quota::WatchPermit,
};
use crate::{
    context::Workspace,
    error::Error,
    rules::feed::{Cursor, Interest},
};

/// After this long without a change, the client gets a bookmark.
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(10);

pub(crate) struct Watcher {
    hub: Arc<Hub>,
    interest: Interest,
    token_scope: Scope,
    cursor: Cursor,
    subscription: Option<Subscription>,
    /// It has read the database to the end since it subscribed, so the subscription has all the rest.
    has_caught_up: bool,
    _permit: WatchPermit,
}

impl Watcher {
    pub(super) fn new(
        hub: Arc<Hub>,
        interest: Interest,
        token_scope: Scope,
        cursor: Cursor,
        permit: WatchPermit,
    ) -> Self {
        Self { hub, interest, token_scope, cursor, subscription: None, has_caught_up: false, _permit: permit }
    }

    pub(crate) fn bookmark(&self) -> pb::WatchResponse {
        self.respond(Vec::new())
    }

    /// The next changes, or a bookmark if none come in time.
    pub(crate) async fn next(&mut self) -> Result<pb::WatchResponse, Error> {
        let deadline = Instant::now() + BOOKMARK_INTERVAL;
        loop {
            let changes = if self.has_caught_up {
                self.listen(deadline).await
            } else {
                // This is boxed so that the many watchers that only listen do not each carry the state of a query.
                Box::pin(self.catch_up()).await?
            };
            if !changes.is_empty() || Instant::now() >= deadline {
                return Ok(self.respond(changes));
            }
        }
    }

    /// Reads one page from the database. It subscribes first, so that no change falls between the two.
    async fn catch_up(&mut self) -> Result<Vec<pb::Change>, Error> {
        let Workspace { store, view, .. } = &*self.hub.workspace;
        if self.subscription.as_ref().is_none_or(|subscription| subscription.updates.is_closed()) {
            let head = store.feed_head().await?;
            self.subscription = Some(self.hub.subscribe(self.interest.clone(), head));
        }
        let interest = &self.interest;
        let page = store.feed_page(self.cursor, &interest.scope.conversation, |entry| interest.matches(entry)).await?;
        // An address that joins a person after this look has the hub drop the subscription.
        let people =
            store.scope_filter(&interest.scope.given()).await?.limited_to(&self.token_scope).conversation.people;
        if self.interest.widen(people) {
            self.subscription = None;
            return Ok(Vec::new());
        }
        let page = ChangePage::new(page.ok_or(Error::CursorExpired)?, view);
        self.cursor = page.through;
        self.has_caught_up = page.is_last;
        Ok(page.changes.into_iter().map(|change| change.content).collect())
    }

    /// Waits for one update from the hub.
    async fn listen(&mut self, deadline: Instant) -> Vec<pb::Change> {
        let Some(subscription) = &mut self.subscription else { return Vec::new() };
        let seen = self.cursor.position;
        match timeout_at(deadline, subscription.updates.recv()).await {
            Ok(Some(update)) if !subscription.updates.is_closed() => {
                self.cursor.position = seen.max(update.through);
                let unseen = update.changes.into_iter().filter(|(position, _)| *position > seen);
                unseen.map(|(_, change)| Arc::unwrap_or_clone(change)).collect()
            }
            // The hub has dropped it. What it was sent before is old and may have been deleted since, so it is not used.
            Ok(_) => {
                self.subscription = None;
                self.has_caught_up = false;
                Vec::new()
            }
            Err(_elapsed) => {
                self.cursor.position = seen.max(subscription.caught_up_to().unwrap_or(seen));
                Vec::new()
            }
        }
    }

    fn respond(&self, changes: Vec<pb::Change>) -> pb::WatchResponse {
        pb::WatchResponse { changes, cursor: self.hub.workspace.view.cursor(self.cursor) }
    }
}
