//! Reads that cover every workspace in one statement, so that a workspace with nothing to do costs nothing.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Db, Now, Result, Sql, one_of},
    from_row,
    names::WorkspaceName,
    position::Position,
    sql,
    time::Time,
};

use super::SourceId;

/// A kind of work that waits in the database.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Queue {
    Downloads,
    Forwards,
    OrphanFiles,
}

/// Every workspace that has ever been configured.
pub(crate) async fn all_workspaces(db: &Db) -> Result<Vec<WorkspaceName>> {
    names(db, sql!("SELECT workspace FROM workspaces ORDER BY workspace")).await
}

/// Every source that has ever been configured.
pub(crate) async fn all_sources(db: &Db) -> Result<Vec<SourceId>> {
    db.read().await?.all(sql!("SELECT workspace, source FROM sources")).await
}

/// The workspaces that have anything in a queue. Orphan files, which stay for minutes, count only once they are due.
pub(crate) async fn workspaces_with(db: &Db, queue: Queue) -> Result<Vec<WorkspaceName>> {
    let rows = match queue {
        Queue::Downloads => "FROM downloads WHERE true",
        Queue::Forwards => "FROM forwards WHERE due_at IS NOT NULL",
        Queue::OrphanFiles => {
            let due =
                "SELECT value FROM found WHERE (SELECT min(due_at) FROM orphan_files WHERE workspace = value) <= ?";
            let rows = || sql!("FROM orphan_files WHERE true");
            return names(db, Sql::with_distinct("workspace", rows, sql!(due, Now))).await;
        }
    };
    names(db, Sql::distinct("workspace", || sql!(rows))).await
}

async fn names(db: &Db, query: Sql) -> Result<Vec<WorkspaceName>> {
    Ok(db.read().await?.all(query).await?.into_iter().map(|(name,)| name).collect())
}

/// What a report is made from.
pub(crate) struct Backlogs {
    pub now: Time,
    /// The latest position by then of each workspace that was asked for.
    pub positions: BTreeMap<WorkspaceName, Position>,
    /// For each source whose outbox is not empty, the earliest time at which a change in it was queued.
    pub since: BTreeMap<SourceId, Time>,
}

/// Reads the time before the backlogs, so that whatever was acknowledged by that time is seen.
pub(crate) async fn backlogs(db: &Db, positions_of: impl Iterator<Item = &WorkspaceName>) -> Result<Backlogs> {
    let query = "SELECT workspace, latest_position, ? FROM workspaces WHERE ?";
    let query = sql!(query, Now, one_of("workspace", positions_of));
    let mut conn = db.read().await?;
    let rows: Vec<(_, _, Time)> = conn.all(query).await?;
    let (now,) = match rows.first() {
        Some((.., now)) => (*now,),
        None => conn.one(sql!("SELECT ?", Now)).await?,
    };
    let positions = rows.into_iter().map(|(workspace, position, _)| (workspace, position)).collect();

    // The first row need not have the earliest time: a clock can be set back, and a resync moves rows.
    let earliest_of_each_source = "
        SELECT workspace, source, (
            SELECT queued_time FROM outbox WHERE workspace = s.workspace AND source = s.source AND length > 0
            ORDER BY queued_time LIMIT 1
        ) FROM found CROSS JOIN sources s WHERE s.workspace = found.value";
    let query = Sql::with_distinct("workspace", || sql!("FROM outbox WHERE true"), sql!(earliest_of_each_source));
    let rows = conn.all::<(_, _, Option<Time>)>(query).await?;
    let since = rows.into_iter().filter_map(|(workspace, source, since)| Some(((workspace, source), since?))).collect();
    Ok(Backlogs { now, positions, since })
}

/// How much waits in each of a workspace's queues.
pub(crate) struct Depths {
    pub workspace: WorkspaceName,
    pub outbox: i64,
    pub refused: i64,
    pub held: i64,
    pub downloads: i64,
    pub forwards: i64,
}
from_row!(Depths { workspace, outbox, refused, held, downloads, forwards });

pub(crate) async fn depths(db: &Db) -> Result<Vec<Depths>> {
    let query = "
        SELECT workspace,
            (SELECT CAST(coalesce(sum(length), 0) AS BIGINT) FROM outbox WHERE workspace = w.workspace) AS outbox,
            (SELECT count(*) FROM refusals WHERE workspace = w.workspace) AS refused,
            (SELECT count(*) FROM deliveries WHERE workspace = w.workspace AND held = 1) AS held,
            (SELECT count(*) FROM downloads WHERE workspace = w.workspace) AS downloads,
            (SELECT count(*) FROM forwards WHERE workspace = w.workspace) AS forwards
        FROM workspaces w";
    db.read().await?.all(sql!(query)).await
}
