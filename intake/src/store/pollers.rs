//! Which replica polls each source.

use std::time::Duration;

use albumd_platform::{
    db::{Now, Result},
    names::SourceName,
    sql,
};

use super::handle::Store;

/// Tells one process's poller from another's.
#[derive(Clone, Copy)]
pub(crate) struct PollerId(pub i64);

impl Store {
    /// Takes or renews the lease on polling a source, and returns whether `holder` has it.
    pub(crate) async fn lease_polling(&self, source: &SourceName, holder: PollerId, length: Duration) -> Result<bool> {
        // Only one process can serve from a SQLite file, so there the lease would only cost a write.
        if self.db.is_shared() { self.take_polling_lease(source, holder, length).await } else { Ok(true) }
    }

    pub(super) async fn take_polling_lease(
        &self,
        source: &SourceName,
        holder: PollerId,
        length: Duration,
    ) -> Result<bool> {
        let upsert = "
            INSERT INTO polling_leases AS leases (workspace, source, holder, held_until)
            SELECT workspace, ?, ?, ? + ? FROM workspaces WHERE workspace = ?
            ON CONFLICT (workspace, source) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
            WHERE leases.holder = excluded.holder OR leases.held_until < ?";
        Ok(self.db.execute(sql!(upsert, source, holder.0, Now, length, &self.workspace, Now)).await? > 0)
    }
}
