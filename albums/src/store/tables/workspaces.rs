//! Each workspace's row, which says where its feed begins and ends.

use albumd_platform::{
    db::{Conn, Db, Result},
    names::WorkspaceName,
    position::Position,
    sql,
};

use crate::rules::feed::{Cursor, Epoch};

pub(crate) async fn create_if_missing(db: &Db, workspace: &WorkspaceName, epoch: Epoch) -> Result<()> {
    let insert =
        "INSERT INTO workspaces (workspace, latest_position, pruned, epoch) VALUES (?, 0, 0, ?) ON CONFLICT DO NOTHING";
    db.execute(sql!(insert, workspace, epoch.0)).await.map(drop)
}

pub(crate) async fn exists(conn: &mut Conn, workspace: &WorkspaceName) -> Result<bool> {
    Ok(conn.one::<(i64,)>(sql!("SELECT count(*) FROM workspaces WHERE workspace = ?", workspace)).await? != (0,))
}

/// The cursor of the newest feed entry.
pub(crate) async fn feed_head(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Cursor> {
    let query = sql!("SELECT epoch, latest_position FROM workspaces WHERE workspace = ?", workspace);
    let (epoch, position) = conn.one(query).await?;
    Ok(Cursor { epoch: Epoch(epoch), position })
}

/// The head of every workspace's feed.
pub(crate) async fn feed_heads(conn: &mut Conn) -> Result<Vec<(WorkspaceName, Cursor)>> {
    let rows = conn.all(sql!("SELECT workspace, epoch, latest_position FROM workspaces")).await?;
    Ok(rows.into_iter().map(|(name, epoch, position)| (name, Cursor { epoch: Epoch(epoch), position })).collect())
}

/// A number that changes whenever any of [`feed_heads`] does.
pub(crate) async fn checksum_of_feed_heads(conn: &mut Conn) -> Result<i64> {
    // Only the lowest 40 bits of each are added, so that the sum cannot overflow.
    let query = "
        SELECT CAST(coalesce(sum((latest_position & 1099511627775) + (epoch & 1099511627775)), 0) AS BIGINT) FROM workspaces";
    let (checksum,) = conn.one(sql!(query)).await?;
    Ok(checksum)
}

/// The head of the feed, if every entry from `cursor` to there is still stored.
///
/// A position that a restore has lost is never handed out again, and is simply not found.
pub(crate) async fn feed_head_from(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    cursor: Cursor,
) -> Result<Option<Cursor>> {
    let query = "
        SELECT latest_position FROM workspaces w WHERE workspace = ? AND epoch = ?
        AND (pruned = ? OR EXISTS (SELECT 1 FROM feed WHERE workspace = w.workspace AND position = ?))";
    let head = conn.optional(sql!(query, workspace, cursor.epoch.0, cursor.position, cursor.position)).await?;
    Ok(head.map(|(position,)| Cursor { position, ..cursor }))
}

/// Records the newest entry that has been pruned, from which a cursor can still go on.
pub(crate) async fn mark_pruned(tx: &mut Conn, workspace: &WorkspaceName, last: Position) -> Result<()> {
    let update = sql!("UPDATE workspaces SET pruned = ? WHERE workspace = ? AND pruned < ?", last, workspace, last);
    tx.execute(update).await.map(drop)
}

pub(crate) async fn set_epoch(tx: &mut Conn, workspace: &WorkspaceName, epoch: Epoch) -> Result<()> {
    tx.execute(sql!("UPDATE workspaces SET epoch = ? WHERE workspace = ?", epoch.0, workspace)).await.map(drop)
}
