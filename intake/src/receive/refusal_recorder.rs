//! Writing down which sources refuse webhooks, so that every replica knows of it and a restart does not hide it.

use std::time::Duration;

use albumd_platform::{
    current::Current,
    db,
    tasks::{Tasks, Worker},
};
use tokio::time::{sleep, timeout};

use crate::context::Workspaces;

const INTERVAL: Duration = Duration::from_millis(200);

/// A database that is away must not hold up the shutdown.
const TIME_AT_SHUTDOWN: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct RefusalRecorder(pub Current<Workspaces>);

impl RefusalRecorder {
    pub(crate) fn start(self, tasks: &Tasks) {
        tasks.run("recording refused webhooks", self.clone());
        let stopping = tasks.stopping();
        tasks.spawn_graceful(async move {
            stopping.await;
            let _recorded_or_not = timeout(TIME_AT_SHUTDOWN, self.record()).await;
        });
    }

    async fn record(&self) -> db::Result<()> {
        for workspace in self.0.get().values() {
            workspace.store.record_refused_webhooks().await?;
        }
        Ok(())
    }
}

impl Worker for RefusalRecorder {
    async fn step(&mut self) -> anyhow::Result<()> {
        sleep(INTERVAL).await;
        Ok(self.record().await?)
    }
}
