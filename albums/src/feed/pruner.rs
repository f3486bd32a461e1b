//! Deleting the feed entries that are older than `retention.feed`.

use std::{sync::Arc, time::Duration};

use albumd_platform::{tasks::Worker, time::pruning_interval};
use tokio::time::sleep;

use crate::context::Workspace;

/// The pause between two batches of a backlog, which lets other writers in.
const PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Pruner {
    pub workspace: Arc<Workspace>,
    pub keep_for: Duration,
}

impl Worker for Pruner {
    async fn step(&mut self) -> anyhow::Result<()> {
        let found_any = self.workspace.store.prune_feed(self.keep_for).await?;
        sleep(if found_any { PAUSE } else { pruning_interval(Some(self.keep_for)) }).await;
        Ok(())
    }
}
