//! Deleting the feed entries that are older than `retention.feed`.

use std::time::Duration;

use albumd_platform::{current::Current, position::Position, tasks::Worker, time::pruning_interval};
use anyhow::Context;
use tokio::time::sleep;

use crate::{context::Workspaces, store::Database};

/// The pause between two batches of a backlog, which lets other writers in.
const PAUSE: Duration = Duration::from_millis(10);

/// Looks after every workspace.
pub(crate) struct Pruner {
    pub database: Database,
    pub workspaces: Current<Workspaces>,
    pub keep_for: Duration,
}

impl Worker for Pruner {
    async fn step(&mut self) -> anyhow::Result<()> {
        let bound = Position::at(self.database.now().await? - self.keep_for);
        let names = self.database.workspaces_with_feed_below(bound).await?;
        // The workspaces take turns, so that neither a backlog nor a failure in one holds up the others.
        let (workspaces, mut outcome) = (self.workspaces.get(), Ok(()));
        let mut busy = Vec::from_iter(names.iter().filter_map(|name| workspaces.get(name)));
        while !busy.is_empty() {
            for workspace in std::mem::take(&mut busy) {
                match workspace.store.prune_feed_below(bound).await {
                    Ok(found_any) => busy.extend(found_any.then_some(workspace)),
                    Err(error) => outcome = Err(error).with_context(|| format!("in {}", workspace.name())),
                }
            }
            sleep(PAUSE).await;
        }
        outcome?;
        sleep(pruning_interval(Some(self.keep_for))).await;
        Ok(())
    }
}
