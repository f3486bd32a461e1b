//! The change feed: ordered, unique, reliable, resumable and bookmarkable.
//!
//! Entries hold ids. One [`Hub`] for each workspace reads new entries, builds each change once, and hands it to the
//! watchers that it concerns. A [`Watcher`] that is behind reads the database for itself, through the same [`page`].

mod hub;
mod page;
mod quota;
mod watcher;

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId, Scope},
    tasks::Worker,
    time::pruning_interval,
};
pub(crate) use hub::{Hub, Tail};
pub(crate) use quota::{WatchPermit, WatchQuota};
use serde::{Deserialize, Serialize};
pub(crate) use watcher::Watcher;

use crate::{service::Workspace, signing, store};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub scope: Scope,
    /// The album that it is about, or that its message is in.
    pub album: Option<AlbumId>,
    pub subject: Subject,
    /// The decision that it announces, and that decision's size.
    pub decision: Option<(DecisionId, usize)>,
}

impl Entry {
    pub(crate) fn new(scope: &Scope, album: Option<AlbumId>, subject: Subject) -> Self {
        Self { scope: scope.clone(), album, subject, decision: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Subject {
    Album(AlbumId),
    Message(MessageId),
    RemovedAlbum(AlbumId),
    RemovedMessage(MessageId),
    RemovedConversation,
}

/// Which entries a watcher wants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interest {
    pub scope: Scope,
    pub album: Option<AlbumId>,
}

impl Interest {
    fn matches(&self, entry: &Entry) -> bool {
        self.scope.contains(&entry.scope) && self.album.is_none_or(|album| entry.album == Some(album))
    }
}

/// A place in one workspace's feed: everything up to it has been seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub epoch: i64,
    pub position: i64,
}

impl Cursor {
    pub(crate) fn encode(self, workspace: &str) -> String {
        signing::pack(workspace, "cursor", self)
    }

    pub(crate) fn decode(workspace: &str, text: &str) -> Option<Self> {
        signing::unpack(workspace, "cursor", text)
    }
}

/// Deletes entries that are older than `retention.feed`.
pub(crate) struct Pruner {
    pub workspace: Arc<Workspace>,
    pub keep: Duration,
}

impl Worker for Pruner {
    async fn step(&mut self) -> anyhow::Result<()> {
        let Workspace { db, name, .. } = &*self.workspace;
        let busy = store::feed::prune(db, name, (db.now().await? - self.keep).0).await?;
        tokio::time::sleep(if busy { Duration::from_millis(10) } else { pruning_interval(Some(self.keep)) }).await;
        Ok(())
    }
}
