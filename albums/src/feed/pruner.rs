//! Deleting the feed entries that are older than `retention.feed`.

use std::time::Duration;

use albumd_platform::{position::Position, tasks::Worker, time::pruning_interval};
use anyhow::Context;
use tokio::time::sleep;

use crate::store::Database;

/// The pause between two batches of a backlog, which lets other writers in.
const PAUSE: Duration = Duration::from_millis(10);

/// Looks after every workspace in the database, configured or not.
pub(crate) struct Pruner {
    pub database: Database,
    pub keep_for: Duration,
}

impl Worker for Pruner {
    async fn step(&mut self) -> anyhow::Result<()> {
        let bound = Position::at(self.database.now().await? - self.keep_for);
        let mut busy = self.database.workspaces_with_feed_below(bound).await?;
        // The workspaces take turns, so that neither a backlog nor a failure in one holds up the others.
        let mut outcome = Ok(());
        while !busy.is_empty() {
            for workspace in std::mem::take(&mut busy) {
                match self.database.prune_feed_below(&workspace, bound).await {
                    Ok(found_any) => busy.extend(found_any.then_some(workspace)),
                    Err(error) => outcome = Err(error).with_context(|| format!("in {workspace}")),
                }
            }
            sleep(PAUSE).await;
        }
        outcome?;
        sleep(pruning_interval(Some(self.keep_for))).await;
        Ok(())
    }
}
