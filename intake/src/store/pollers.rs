//! Which replica polls each source.

use std::time::Duration;

use albumd_platform::{
    db::{Db, Now, Result},
    sql,
};

/// Takes or renews the lease. Returns whether `holder` has it.
pub(crate) async fn lease(db: &Db, workspace: &str, source: &str, holder: i64, length: Duration) -> Result<bool> {
    let upsert = sql!(
        "INSERT INTO pollers (workspace, source, holder, held_until) VALUES (?, ?, ?, ? + ?)
         ON CONFLICT (workspace, source) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
         WHERE pollers.holder = excluded.holder OR pollers.held_until < ?",
        workspace,
        source,
        holder,
        Now,
        length,
        Now
    );
    Ok(db.execute(upsert).await? > 0)
}
