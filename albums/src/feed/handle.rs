//! Opening watches on one workspace's feed.

use std::sync::Arc;

use albumd_platform::identity::Scope;

use super::{hub::Hub, quota::WatchQuota, watcher::Watcher};
use crate::{
    context::Workspace,
    error::Error,
    rules::feed::{Cursor, Interest},
};

pub(crate) struct Feed {
    pub(super) hub: Arc<Hub>,
    quota: WatchQuota,
}

impl Feed {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self { hub: Arc::new(Hub::new(workspace)), quota: WatchQuota::default() }
    }

    /// Begins a watch after `cursor`, or from now on. It counts against the quota of `token_scope`.
    pub(crate) async fn watch(
        &self,
        interest: Interest,
        cursor: Option<Cursor>,
        token_scope: &Scope,
    ) -> Result<Watcher, Error> {
        let permit = self.quota.admit(token_scope)?;
        let store = &self.hub.workspace.store;
        let cursor = match cursor {
            Some(cursor) if store.can_resume_from(cursor).await? => cursor,
            Some(_) => return Err(Error::CursorExpired),
            None => store.feed_head().await?,
        };
        Ok(Watcher::new(self.hub.clone(), interest, token_scope.clone(), cursor, permit))
    }

    /// How many watches are open on this replica.
    pub(crate) fn open_watches(&self) -> usize {
        self.quota.open()
    }
}
