//! The change feed's entries, and each workspace's place in it.

use albumd_platform::{
    db::{Conn, Db, Record, Result, Rows},
    identity::text_key,
    row, sql,
};

use crate::feed::{Cursor, Entry};

pub(crate) fn add(tx: &mut Conn, workspace: &str, entries: &[(i64, Entry)]) {
    let row = |(position, entry): &(i64, Entry)| {
        row![workspace, *position, text_key(&entry.scope.conversation), Record(entry)]
    };
    let rows: Rows = entries.iter().map(row).collect();
    tx.defer(sql!("INSERT INTO feed (workspace, position, chat_key, record) ?", rows));
}

/// The cursor of the newest entry.
pub(crate) async fn head(conn: &mut Conn, workspace: &str) -> Result<Cursor> {
    let (epoch, position) =
        conn.one(sql!("SELECT epoch, position FROM workspaces WHERE workspace = ?", workspace)).await?;
    Ok(Cursor { epoch, position })
}

/// The head, if the feed can be followed from `cursor` to there without a gap.
///
/// Positions follow the clock, so one that a restore has lost is never handed out again, and is simply not found.
pub(crate) async fn head_from(conn: &mut Conn, workspace: &str, cursor: Cursor) -> Result<Option<Cursor>> {
    let query = "
        SELECT position FROM workspaces w WHERE workspace = ? AND epoch = ?
        AND (pruned = ? OR EXISTS (SELECT 1 FROM feed WHERE workspace = w.workspace AND position = ?))";
    let head = conn.optional(sql!(query, workspace, cursor.epoch, cursor.position, cursor.position)).await?;
    Ok(head.map(|(position,)| Cursor { position, ..cursor }))
}

/// Entries past `position`. With a `conversation` id, only those that may be about it.
pub(crate) async fn after(
    conn: &mut Conn,
    workspace: &str,
    position: i64,
    conversation: &str,
    limit: usize,
) -> Result<Vec<(i64, Entry)>> {
    let mut query = sql!("SELECT position, record FROM feed WHERE workspace = ? AND position > ?", workspace, position);
    if !conversation.is_empty() {
        query.push(sql!("AND chat_key = ?", text_key(conversation)));
    }
    query.push(sql!("ORDER BY position LIMIT ?", limit));
    Ok(conn.all(query).await?.into_iter().map(|(position, Record(entry))| (position, entry)).collect())
}

/// Deletes up to a thousand entries from before `position`, and returns whether there were any.
pub(crate) async fn prune(db: &Db, workspace: &str, position: i64) -> Result<bool> {
    let oldest = "SELECT max(position) FROM (
                      SELECT position FROM feed WHERE workspace = ? AND position < ? ORDER BY position LIMIT 1000
                  ) oldest";
    let (Some::<i64>(last),) = db.read().await?.one(sql!(oldest, workspace, position)).await? else { return Ok(false) };
    let mut tx = db.write().await?;
    tx.execute(sql!("UPDATE workspaces SET pruned = ? WHERE workspace = ? AND pruned < ?", last, workspace, last))
        .await?;
    tx.execute(sql!("DELETE FROM feed WHERE workspace = ? AND position <= ?", workspace, last)).await?;
    tx.commit().await?;
    Ok(true)
}

/// Makes every cursor so far expire.
pub(crate) async fn begin_epoch(tx: &mut Conn, workspace: &str) -> Result<()> {
    tx.execute(sql!("UPDATE workspaces SET epoch = ? WHERE workspace = ?", rand::random::<i64>(), workspace))
        .await
        .map(drop)
}
