//! Ending albums' waits.
//!
//! A timer is a deadline in an album's row, so it survives a restart. It is not compared with any clock here: `ingest`
//! says when intake's reports have passed it.

use std::sync::Arc;

use albumd_platform::tasks::Worker;
use tokio::sync::watch;

use crate::context::{DueSources, Workspace};

/// Fires one workspace's timers.
pub(crate) struct Timers {
    workspace: Arc<Workspace>,
    due_sources: watch::Receiver<DueSources>,
}

impl Timers {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self { due_sources: workspace.due_sources.subscribe(), workspace }
    }
}

impl Worker for Timers {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.due_sources.changed().await?;
        let due_sources = self.due_sources.borrow_and_update().clone();
        // Each source gets one transaction in each round, so that a backlog in one does not delay the others.
        for (source, progress) in due_sources {
            let more_may_be_due = self.workspace.writer.fire_timers(source, progress).await?;
            if more_may_be_due {
                self.due_sources.mark_changed();
            }
        }
        Ok(())
    }
}
