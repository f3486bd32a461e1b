//! The change feed's entries.

use albumd_platform::{
    db::{Compressed, Conn, Record, Result, Rows, one_of},
    names::WorkspaceName,
    people::IdFilter,
    position::Position,
    row, sql,
    time::Time,
};

use super::keys::Keys;
use crate::rules::feed::FeedEntry;

/// Adds entries, each with its workspace, its position and its time.
pub(crate) fn add<'a>(
    tx: &mut Conn,
    entries: impl IntoIterator<Item = (&'a WorkspaceName, Position, Time, &'a FeedEntry)>,
) {
    let rows = entries.into_iter().map(|(workspace, position, time, entry)| {
        row![workspace, position, time, Keys::of(workspace).key(&entry.scope.conversation), Record(entry).compressed()]
    });
    tx.defer(
        "feed",
        sql!("INSERT INTO feed (workspace, position, added_at, chat_key, record) ?", Rows::from_iter(rows)),
    );
}

/// The entries past `position`. A `conversation` that is not empty leaves out those that cannot be about it.
pub(crate) async fn after(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    position: Position,
    conversation: &IdFilter,
    limit: usize,
) -> Result<Vec<(Position, FeedEntry)>> {
    let query = if conversation.is_empty() {
        let query = "SELECT position, record FROM feed WHERE workspace = ? AND position > ? ORDER BY position LIMIT ?";
        sql!(query, workspace, position, limit)
    } else {
        let query =
            "SELECT position, record FROM feed WHERE workspace = ? AND position > ? AND ? ORDER BY position LIMIT ?";
        let chats = conversation.ids().into_iter().map(|id| Keys::of(workspace).key(id));
        sql!(query, workspace, position, one_of("chat_key", chats), limit)
    };
    let mut rows = conn.all::<(Position, _)>(query).await?;
    // SQLite runs the query once for each part of a long list.
    rows.sort_by_key(|(position, _)| *position);
    Ok(rows.into_iter().take(limit).map(|(position, Compressed(Record(entry)))| (position, entry)).collect())
}

/// The position and the time of the first `limit` entries that are not dated after `now`.
pub(crate) async fn oldest(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    now: Time,
    limit: usize,
) -> Result<Vec<(Position, Time)>> {
    let query = "SELECT position, added_at FROM feed WHERE workspace = ? AND added_at <= ? ORDER BY position LIMIT ?";
    conn.all(sql!(query, workspace, now, limit)).await
}

pub(crate) async fn delete_through(tx: &mut Conn, workspace: &WorkspaceName, last: Position) -> Result<()> {
    tx.execute(sql!("DELETE FROM feed WHERE workspace = ? AND position <= ?", workspace, last)).await.map(drop)
}

/// The workspaces in which the first of the [`oldest`] entries was added before `cutoff`.
pub(crate) async fn workspaces_with_old_entries(
    conn: &mut Conn,
    now: Time,
    cutoff: Time,
) -> Result<Vec<WorkspaceName>> {
    let query = "
        SELECT workspace FROM workspaces w
        WHERE (SELECT added_at FROM feed WHERE workspace = w.workspace AND added_at <= ? ORDER BY position LIMIT 1) < ?";
    Ok(conn.all(sql!(query, now, cutoff)).await?.into_iter().map(|(name,)| name).collect())
}
