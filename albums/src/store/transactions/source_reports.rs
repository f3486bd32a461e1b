//! Storing intake's reports on its sources.

use std::collections::BTreeMap;

use albumd_platform::db::Result;

use crate::{
    rules::albums::{SourceId, SourceReport, Watermark},
    store::{database::Database, tables::watermarks},
};

impl Database {
    /// Moves on each listed source's watermark and, with a `shared` report, the one that stands for the other sources.
    pub(crate) async fn store_reports(
        &self,
        shared: Option<SourceReport>,
        listed: &BTreeMap<SourceId, SourceReport>,
    ) -> Result<()> {
        let mut tx = self.db.write().await?;
        let mut shared_watermark = watermarks::lock(&mut tx).await?;
        let previous = watermarks::of_workspaces(&mut tx, listed.keys().map(|id| &id.workspace).collect()).await?;
        if let Some(report) = shared {
            let next = Watermark::after(shared_watermark, report);
            watermarks::save_shared(&mut tx, *shared_watermark.insert(next));
        }
        let next = listed
            .iter()
            .map(|(id, report)| (id, Watermark::after_listing(previous.get(id).copied(), shared_watermark, *report)));
        watermarks::save(&mut tx, next);
        tx.commit().await
    }
}
