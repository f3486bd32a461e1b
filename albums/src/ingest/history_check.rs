//! Looking at the database's history while neither intake nor a worker calls, and keeping its marks few.

use std::time::Duration;

use albumd_platform::{tasks::Worker, time::Time};
use anyhow::ensure;
use tokio::time::sleep;

use crate::store::Database;

const INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct HistoryCheck {
    database: Database,
    forgotten_through: Time,
}

impl HistoryCheck {
    pub(crate) fn new(database: Database) -> Self {
        Self { database, forgotten_through: Time::default() }
    }
}

impl Worker for HistoryCheck {
    async fn step(&mut self) -> anyhow::Result<()> {
        ensure!(self.database.allows_leases().await?, "only intake can tell, and no job is leased until it has called");
        self.forgotten_through = self.database.forget_witnessed_marks(self.forgotten_through).await?;
        sleep(INTERVAL).await;
        Ok(())
    }
}
