//! Removing files that are partial, replaced, deleted or erased.

use std::{sync::Arc, time::Duration};

use albumd_platform::{media::MediaStore, tasks::Worker};
use tokio::time::timeout;

use crate::store::Store;

/// How soon it notices the orphans that another process has made.
const POLL: Duration = Duration::from_secs(2);

pub(crate) struct OrphanRemover {
    store: Arc<Store>,
    media: MediaStore,
}

impl OrphanRemover {
    pub(crate) fn new(store: &Arc<Store>, media: &MediaStore) -> Self {
        Self { store: store.clone(), media: media.clone() }
    }
}

impl Worker for OrphanRemover {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.store.remove_orphan_files(&self.media).await?;
        let _woken_or_not = timeout(POLL, self.store.signals.orphan_files.notified()).await;
        Ok(())
    }
}
