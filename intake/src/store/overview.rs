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
    positions: BTreeMap<WorkspaceName, Position>,
    /// For each source whose outbox is not empty.
    pub by_source: BTreeMap<SourceId, Backlog>,
}

pub(crate) struct Backlog {
    /// When its first change was queued.
    pub since: Time,
    relayed_through: Position,
}

impl Backlogs {
    /// The latest arrival whose wait a report may end, if the source's workspace was asked for.
    ///
    /// It leaves out the source's backlog. Once the clock has been set back, the first change there may have a later
    /// time than the rest, and would end the wait of an album that has only been relayed in part.
    pub(crate) fn latest_arrival(&self, source: &SourceId) -> Option<Position> {
        let latest = *self.positions.get(&source.0)?;
        Some(self.by_source.get(source).map_or(latest, |backlog| latest.min(backlog.relayed_through)))
    }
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

    let first_of_each_source = "
        SELECT workspace, source, relayed_through, (
            SELECT queued_time FROM outbox WHERE workspace = s.workspace AND source = s.source
            AND position > s.relayed_through ORDER BY position LIMIT 1
        ) FROM found CROSS JOIN sources s WHERE s.workspace = found.value";
    let query = Sql::with_distinct("workspace", || sql!("FROM outbox WHERE true"), sql!(first_of_each_source));
    let rows = conn.all::<(_, _, _, Option<Time>)>(query).await?;
    let by_source = rows.into_iter().filter_map(|(workspace, source, relayed_through, since)| {
        Some(((workspace, source), Backlog { since: since?, relayed_through }))
    });
    Ok(Backlogs { now, positions, by_source: by_source.collect() })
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
