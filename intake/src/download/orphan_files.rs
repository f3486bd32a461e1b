//! Removing files that are partial, replaced, deleted or erased.

use std::sync::Arc;

use albumd_platform::{media::MediaStore, tasks::Worker};

use crate::store::Store;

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
        // A round that ends with no error is logged as a recovery, and only a removal shows that the store works again.
        while !self.store.remove_orphan_files(&self.media).await? {
            self.store.signals.orphan_files.notified().await;
        }
        Ok(())
    }
}
