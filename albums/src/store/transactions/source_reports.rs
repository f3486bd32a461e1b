//! Storing intake's reports on its sources.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{db::Result, names::WorkspaceName, time::Time};

use crate::{
    rules::albums::{SourceId, SourceReport, Watermark},
    store::{database::Database, tables::watermarks},
};

impl Database {
    /// Moves each source's watermark on by its report. One transaction serves every workspace.
    pub(crate) async fn store_reports(
        &self,
        reports: &BTreeMap<SourceId, SourceReport>,
        quiet_period_of: impl Fn(&WorkspaceName) -> Duration,
    ) -> Result<()> {
        let mut tx = self.db.write().await?;
        let previous = watermarks::lock_all(&mut tx).await?;
        let mut next = Vec::new();
        for (id, report) in reports {
            next.push((id, Watermark::after(previous.get(id).copied(), *report, quiet_period_of(&id.workspace))));
        }
        watermarks::save(&mut tx, &next).await?;
        tx.commit().await
    }

    /// Holds back the timers of every source of each stalled workspace.
    pub(crate) async fn store_stalls(&self, time: Time, stalled_since: &BTreeMap<WorkspaceName, Time>) -> Result<()> {
        let mut tx = self.db.write().await?;
        let previous = watermarks::lock_all(&mut tx).await?;
        let stalled = previous
            .iter()
            .filter_map(|(id, watermark)| Some((id, watermark.stalled(time, *stalled_since.get(&id.workspace)?))));
        watermarks::save(&mut tx, &Vec::from_iter(stalled)).await?;
        tx.commit().await
    }
}
