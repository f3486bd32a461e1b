//! Deciding the albums whose waits have run out.

use albumd_platform::{db::Result, names::SourceName};

use super::{locked::LockedTx, projection};
use crate::{
    rules::{
        albums::Progress,
        projection::{Projection, StoredValues},
    },
    store::{
        handle::Store,
        tables::{albums, watermarks},
    },
};

const TIMERS_PER_TRANSACTION: usize = 256;

impl Store {
    /// Fires a source's timers that are due by `progress`, and returns whether more may be due.
    pub(crate) async fn fire_timers(&self, source: &SourceName, progress: Progress) -> Result<bool> {
        let workspace = self.workspace();
        let mut tx = LockedTx::begin(self).await?;
        let rules = tx.rules.clone();
        let watermark = watermarks::get(&mut tx.conn, workspace, source).await?;
        let due =
            albums::due(&mut tx.conn, workspace, source, progress.applied_through, TIMERS_PER_TRANSACTION).await?;
        let reached_limit = due.len() == TIMERS_PER_TRANSACTION;

        let mut projection = Projection::new(&rules, source, StoredValues::default(), tx.now);
        let mut any_fired = false;
        for album in due {
            any_fired |= projection.fire_timer(album, progress, &watermark);
        }
        projection::commit(tx, projection).await?;
        // If none fired, another transaction would load the same albums again.
        Ok(reached_limit && any_fired)
    }
}
