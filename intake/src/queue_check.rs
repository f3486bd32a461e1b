//! Waking workers for what no commit in this process signals: retries that come due, and other processes' work.

use std::time::Duration;

use albumd_platform::{current::Current, db::Db, tasks::Worker};
use tokio::time::sleep;

use crate::{
    context::Workspaces,
    store::{self, Queue},
};

/// Checks one queue of every workspace. A worker whose queue is empty stays asleep.
pub(crate) struct QueueCheck {
    db: Db,
    workspaces: Current<Workspaces>,
    queue: Queue,
}

impl QueueCheck {
    pub(crate) fn new(db: &Db, workspaces: &Current<Workspaces>, queue: Queue) -> Self {
        Self { db: db.clone(), workspaces: workspaces.clone(), queue }
    }
}

impl Worker for QueueCheck {
    async fn step(&mut self) -> anyhow::Result<()> {
        sleep(Duration::from_millis(match self.queue {
            Queue::Forwards => 200,
            Queue::Downloads => 1000,
            Queue::OrphanFiles => 2000,
        }))
        .await;
        let names = store::workspaces_with(&self.db, self.queue).await?;
        let workspaces = self.workspaces.get();
        for signals in names.iter().filter_map(|name| Some(&workspaces.get(name)?.store.signals)) {
            match self.queue {
                Queue::Downloads => signals.downloads.notify_one(),
                Queue::Forwards => signals.sources.values().for_each(|source| source.forwards.notify_one()),
                Queue::OrphanFiles => signals.orphan_files.notify_one(),
            }
        }
        Ok(())
    }
}
