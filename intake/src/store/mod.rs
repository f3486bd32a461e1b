//! Intake's tables. Every query is here.

mod change;
pub(crate) mod children;
pub(crate) mod deliveries;
pub(crate) mod downloads;
pub(crate) mod forwards;
pub(crate) mod outbox;
pub(crate) mod pollers;
pub(crate) mod strays;
#[cfg(test)]
mod tests;

use albumd_platform::{
    db::{Db, Now, Result, Rows, Schema},
    from_row, row, sql,
};
pub(crate) use change::Change;

pub(crate) const SCHEMA: Schema = Schema {
    name: "intake",
    migrations: &[
        ("initial", include_str!("../../migrations/0001_initial.sql")),
        ("forward errors", include_str!("../../migrations/0002_forward_errors.sql")),
    ],
    queues: &["downloads", "forwards"],
};

/// How many rows, and roughly how many bytes, maintenance handles in one transaction.
pub(crate) const PAGE_ROWS: usize = 500;
pub(crate) const PAGE_BYTES: usize = 8 << 20;

/// Makes sure that a workspace and its sources have their rows.
pub(crate) async fn register(db: &Db, workspace: &str, sources: Vec<&String>) -> Result<()> {
    let sources: Rows = sources.into_iter().map(|source| row![workspace, source, 0]).collect();
    let mut tx = db.write().await?;
    // A restored database has forgotten arrivals that albums knows. Reports must reach past them, or no timer fires.
    let upsert = "INSERT INTO workspaces AS w (workspace, position) VALUES (?, ?)
                  ON CONFLICT (workspace) DO UPDATE SET position = excluded.position WHERE w.position < excluded.position";
    tx.execute(sql!(upsert, workspace, Now)).await?;
    tx.execute(sql!("INSERT INTO sources (workspace, source, relayed_through) ? ON CONFLICT DO NOTHING", sources))
        .await?;
    tx.commit().await
}

/// Every source that a workspace has had. One that has left the configuration may still have a backlog.
pub(crate) async fn sources(db: &Db, workspace: &str) -> Result<Vec<String>> {
    let rows = db.read().await?.all(sql!("SELECT source FROM sources WHERE workspace = ?", workspace)).await?;
    Ok(rows.into_iter().map(|(source,)| source).collect())
}

/// How much waits in each of a workspace's queues.
pub(crate) struct Depths {
    pub outbox: i64,
    pub parked: i64,
    pub held: i64,
    pub downloads: i64,
    pub forwards: i64,
}
from_row!(Depths { outbox, parked, held, downloads, forwards });

pub(crate) async fn depths(db: &Db, workspace: &str) -> Result<Depths> {
    let query = sql!(
        "SELECT (SELECT CAST(coalesce(sum(entries), 0) AS BIGINT) FROM outbox WHERE workspace = w.workspace) AS outbox,
                (SELECT count(*) FROM parked WHERE workspace = w.workspace) AS parked,
                (SELECT count(*) FROM deliveries WHERE workspace = w.workspace AND held = 1) AS held,
                (SELECT count(*) FROM downloads WHERE workspace = w.workspace) AS downloads,
                (SELECT count(*) FROM forwards WHERE workspace = w.workspace) AS forwards
         FROM workspaces w WHERE workspace = ?",
        workspace
    );
    db.read().await?.one(query).await
}
