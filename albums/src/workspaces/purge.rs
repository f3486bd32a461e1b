//! Removing the data of deleted workspaces.

use std::{sync::Arc, time::Duration};

use albumd_platform::{names::WorkspaceName, tasks::Worker};
use albumd_proto::relay::v1::{StoredWorkspace, question::About};
use tokio::time::{sleep, timeout};

use super::catalog::Catalog;
use crate::intake_client;

/// How long one workspace waits for intake before the others have their turn.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Purger(pub Arc<Catalog>);

impl Worker for Purger {
    async fn step(&mut self) -> anyhow::Result<()> {
        let catalog = &*self.0;
        // Here a name counts as purged only once intake's data is gone too, since it is then free for a new workspace.
        let purge = |name: WorkspaceName, deleted_at| async move {
            catalog.database.purge_workspace(&name).await?;
            let ask = || catalog.ask_intake(&name, About::IsPurged(deleted_at), intake_client::TIMEOUT);
            let purged_by_intake = async {
                while !ask().await?.is_purged {
                    sleep(Duration::from_millis(200)).await;
                }
                anyhow::Ok(())
            };
            timeout(PATIENCE, purged_by_intake)
                .await
                .map_err(|_| anyhow::anyhow!("intake is still removing its data"))?
        };
        catalog.stored.purge_next(|name| catalog.is_in_a_file(name), purge).await
    }
}

impl Catalog {
    /// Forgets the deletion of each name that a file has taken since, which a restored database would otherwise repeat.
    pub(crate) async fn forget_deletions_of_files(&self) -> anyhow::Result<()> {
        let (snapshot, mut records) = (self.stored.catch_up().await?, Vec::new());
        for (_, stored) in snapshot.workspaces.iter().filter(|(name, _)| self.is_in_a_file(name)) {
            if stored.record.deleted_at > 0 && !stored.has_settings() && !stored.needs_purge() {
                records.push(StoredWorkspace {
                    version: stored.record.version + 1,
                    deleted_at: 0,
                    ..stored.record.clone()
                });
            }
        }
        if !records.is_empty() {
            self.stored.save(&records, None).await?;
        }
        Ok(())
    }
}
