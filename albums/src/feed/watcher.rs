//! One `Watch` stream. Changes and bookmarks leave through the same door, so a bookmark is never ahead of a change.

use std::{sync::Arc, time::Duration};

use albumd_proto::v1 as pb;
use tokio::time::{Instant, timeout_at};

use super::{Cursor, Interest, WatchPermit, hub::Subscription, page};
use crate::{api::Error, service::Workspace, store::feed};

const SILENCE: Duration = Duration::from_secs(10);

pub(crate) struct Watcher {
    workspace: Arc<Workspace>,
    interest: Interest,
    cursor: Cursor,
    subscription: Option<Subscription>,
    /// It has read the database to the end since it subscribed, so the subscription has all the rest.
    is_live: bool,
    _permit: WatchPermit,
}

impl Watcher {
    /// Begins after `cursor`, or from now on.
    pub(crate) async fn new(
        workspace: Arc<Workspace>,
        interest: Interest,
        cursor: Option<Cursor>,
        permit: WatchPermit,
    ) -> Result<Self, Error> {
        let conn = &mut workspace.db.read().await?;
        let cursor = match cursor {
            Some(cursor) => {
                feed::head_from(conn, &workspace.name, cursor).await?.and(Some(cursor)).ok_or(Error::CursorExpired)?
            }
            None => feed::head(conn, &workspace.name).await?,
        };
        Ok(Self { workspace, interest, cursor, subscription: None, is_live: false, _permit: permit })
    }

    pub(crate) fn bookmark(&self) -> pb::WatchResponse {
        self.respond(Vec::new())
    }

    /// The next changes, or a bookmark if none come in time.
    pub(crate) async fn next(&mut self) -> Result<pb::WatchResponse, Error> {
        let deadline = Instant::now() + SILENCE;
        loop {
            // Boxed, so that the many watchers that only listen do not each carry the state of a query.
            let changes = if self.is_live { self.listen(deadline).await } else { Box::pin(self.catch_up()).await? };
            if !changes.is_empty() || Instant::now() >= deadline {
                return Ok(self.respond(changes));
            }
        }
    }

    async fn catch_up(&mut self) -> Result<Vec<pb::Change>, Error> {
        if self.subscription.as_ref().is_none_or(|it| it.updates.is_closed()) {
            let head = feed::head(&mut self.workspace.db.read().await?, &self.workspace.name).await?;
            self.subscription = Some(Subscription::new(self.workspace.clone(), self.interest.clone(), head));
        }
        let page =
            page::read(&self.workspace, self.cursor, &self.interest.scope.conversation, |it| self.interest.matches(it));
        let page = page.await?.ok_or(Error::CursorExpired)?;
        (self.cursor, self.is_live) = (page.through, page.is_last);
        Ok(page.changes.into_iter().map(|(_, _, change)| change).collect())
    }

    async fn listen(&mut self, deadline: Instant) -> Vec<pb::Change> {
        let Some(subscription) = &mut self.subscription else { return Vec::new() };
        let seen = self.cursor.position;
        let (changes, through) = match timeout_at(deadline, subscription.updates.recv()).await {
            // Once it has been dropped for being slow, what it was sent is old, and may have been deleted since.
            Ok(Some(update)) if !subscription.updates.is_closed() => (update.changes, update.through),
            Ok(_) => {
                (self.subscription, self.is_live) = (None, false);
                (Vec::new(), seen)
            }
            Err(_) => (Vec::new(), subscription.caught_up_to().unwrap_or(seen)),
        };
        self.cursor.position = seen.max(through);
        changes
            .into_iter()
            .filter(|(position, _)| *position > seen)
            .map(|(_, change)| Arc::unwrap_or_clone(change))
            .collect()
    }

    fn respond(&self, changes: Vec<pb::Change>) -> pb::WatchResponse {
        pb::WatchResponse { changes, cursor: self.cursor.encode(&self.workspace.name) }
    }
}
