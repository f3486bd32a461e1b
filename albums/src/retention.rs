//! Deleting old feed entries, ended pauses and the ids of what expired long ago. Intake decides when messages go.

use std::time::Duration;

use albumd_platform::{retention::Cutoff, tasks::Worker, time::pruning_interval};
use anyhow::Context;
use tokio::time::sleep;

use crate::store::Database;

/// The pause between two batches of a backlog, which lets other writers in.
const PAUSE: Duration = Duration::from_millis(10);

/// Looks after every workspace in the database, configured or not.
pub(crate) struct Retention {
    pub database: Database,
    pub keep_feed: Option<Duration>,
    pub keep_expired_ids: Option<Duration>,
}

impl Worker for Retention {
    async fn step(&mut self) -> anyhow::Result<()> {
        let now = self.database.now().await?;
        let [feed, ids] = [self.keep_feed, self.keep_expired_ids].map(|age| Cutoff::new(now, age));
        while self.database.forget_expired(ids.before).await? || self.database.forget_ended_pauses(now).await? {
            sleep(PAUSE).await;
        }
        let mut busy = self.database.workspaces_with_old_feed(feed).await?;
        // The workspaces take turns, so that neither a backlog nor a failure in one holds up the others.
        let mut outcome = Ok(());
        while !busy.is_empty() {
            for workspace in std::mem::take(&mut busy) {
                match self.database.prune_feed(&workspace, feed).await {
                    Ok(found_any) => busy.extend(found_any.then_some(workspace)),
                    Err(error) => outcome = Err(error).with_context(|| format!("in {workspace}")),
                }
            }
            sleep(PAUSE).await;
        }
        outcome?;
        sleep(pruning_interval([self.keep_feed, self.keep_expired_ids].into_iter().flatten().min())).await;
        Ok(())
    }
}
