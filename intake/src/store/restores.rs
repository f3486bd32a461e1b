//! Being the witness of the albums service's database, and noticing a restore of intake's own.
//!
//! The marks in intake's database are the albums service's, as far as intake has seen them.

use std::{convert::Infallible, sync::Arc, time::Duration};

use albumd_platform::{
    claim::{LEASE, while_held},
    db::{Continuity, Db, History, Now, Result},
    sql,
    time::Time,
};
use anyhow::Context;

use super::{handle::Store, overview::all_workspaces};
use crate::settings::WorkspaceSettings;

/// The latest mark of the albums service that intake has seen.
pub(crate) async fn witnessed_mark(db: &Db) -> Result<Time> {
    db.read().await?.latest_mark().await
}

/// Records a restore of intake's own database, if it shows one or if it is `known` to have had one.
///
/// Returns when the latest was recorded.
pub(crate) async fn notice_own_restore(db: &Db, known: impl FnOnce(&History) -> bool) -> Result<Option<Time>> {
    let history = db.history(None).await?;
    if history.continuity != Continuity::Broken && !known(&history) {
        if history.continuity == Continuity::Unknown {
            db.confirm(&history).await?;
        }
        return Ok(history.restored_at);
    }
    let now = db.now().await?;
    if db.record_restore(db.write().await?, &history, now).await? {
        tracing::warn!(
            "intake's database has gone back in time or is a copy, so it counts as restored: it lacks the webhooks \
             that came after its backup, and every `albumd erase` since then must be run again"
        );
    }
    Ok(Some(now))
}

/// Records that intake has seen the albums service's marks up to this one.
pub(crate) async fn witness_marks_through(db: &Db, mark: Time) -> Result<()> {
    let mut tx = db.write().await?;
    tx.forget_marks_through(mark);
    tx.commit().await?;
    db.remember_mark(mark);
    Ok(())
}

/// Every workspace in the database, configured or not, with no settings.
pub(crate) async fn all_stores(db: &Db) -> Result<Vec<Arc<Store>>> {
    let mut stores = Vec::new();
    for name in all_workspaces(db).await? {
        stores.push(Store::read(db, &name, &WorkspaceSettings::default()).await?);
    }
    Ok(stores)
}

/// Runs `refill` unless the restore with this mark has had one, and then records the mark.
///
/// The albums service applies nothing until it is shown that mark. A second refill at the same time would go on
/// reordering outboxes that are already being relayed, so this waits for a lease.
pub(crate) async fn refill_once(
    db: &Db,
    mark: Time,
    refill: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<()> {
    let holder: i64 = rand::random();
    let lease_for = async |length: Duration| {
        let update = "UPDATE refill_lease SET holder = ?, held_until = ? + ?
                      WHERE id = 1 AND (holder = ? OR held_until <= ?)";
        Ok::<_, albumd_platform::db::Error>(db.execute(sql!(update, holder, Now, length, holder, Now)).await? > 0)
    };
    while !lease_for(LEASE).await? {
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    let work = async {
        if witnessed_mark(db).await? < mark {
            refill.await?;
            witness_marks_through(db, mark).await?;
        }
        anyhow::Ok(())
    };
    // It stops unless the lease is sure to hold, since it can safely begin again.
    let renew = || async { Ok::<_, Infallible>(lease_for(LEASE).await.unwrap_or(false)) };
    let outcome = while_held(work, renew).await.context("the lease on refilling was lost")?;
    lease_for(Duration::ZERO).await?;
    outcome
}

impl Store {
    /// The history of the whole database, for the status.
    pub(crate) async fn history(&self) -> Result<History> {
        self.db.history(None).await
    }
}
