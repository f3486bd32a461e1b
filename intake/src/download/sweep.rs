//! Removing files that are partial, replaced, deleted or erased.

use std::{sync::Arc, time::Duration};

use albumd_platform::{media::MediaStore, tasks::Worker};
use tokio::time::timeout;

use crate::{service::Workspace, store::strays};

/// How soon it notices what another process has let go of.
const POLL: Duration = Duration::from_secs(2);

pub(crate) struct Sweeper {
    pub workspace: Arc<Workspace>,
    pub store: MediaStore,
}

impl Sweeper {
    /// Removes every file that is due.
    pub(crate) async fn sweep(&self) -> anyhow::Result<()> {
        let Workspace { db, name, .. } = &*self.workspace;
        while let due @ [_, ..] = &strays::due(db, name).await?[..] {
            for stray in due {
                if let Err(error) = self.store.remove(&stray.object, stray.upload_id.as_deref()).await {
                    strays::postpone(db, name, stray).await?;
                    return Err(error.into());
                }
                strays::forget(db, name, stray).await?;
            }
        }
        Ok(())
    }
}

impl Worker for Sweeper {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.sweep().await?;
        let _woken_or_not = timeout(POLL, self.workspace.to_sweep.notified()).await;
        Ok(())
    }
}
