//! The change feed's entries.

use albumd_platform::{
    db::{Compressed, Conn, Record, Result, Rows},
    names::WorkspaceName,
    people::IdFilter,
    position::Position,
    row, sql,
};

use super::{keys::Keys, list_index::any_of};
use crate::rules::feed::FeedEntry;

/// Adds entries to the feed of each workspace.
pub(crate) fn add(tx: &mut Conn, feeds: Vec<(&WorkspaceName, &[(Position, FeedEntry)])>) {
    let rows = feeds.into_iter().flat_map(|(workspace, entries)| {
        let keys = Keys::of(workspace);
        entries.iter().map(move |(position, entry)| {
            row![workspace, *position, keys.key(&entry.scope.conversation), Record(entry).compressed()]
        })
    });
    tx.defer(sql!("INSERT INTO feed (workspace, position, chat_key, record) ?", Rows::from_iter(rows)));
}

/// The entries past `position`. A `conversation` that is not empty leaves out those that cannot be about it.
pub(crate) async fn after(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    position: Position,
    conversation: &IdFilter,
    limit: usize,
) -> Result<Vec<(Position, FeedEntry)>> {
    let mut query = sql!("SELECT position, record FROM feed WHERE workspace = ? AND position > ?", workspace, position);
    if !conversation.is_empty() {
        let keys = conversation.ids().into_iter().map(|id| Keys::of(workspace).key(id));
        query.push(any_of("AND chat_key IN (", keys));
    }
    query.push(sql!("ORDER BY position LIMIT ?", limit));
    Ok(conn.all(query).await?.into_iter().map(|(position, Compressed(Record(entry)))| (position, entry)).collect())
}

/// The last position among the oldest `limit` entries that are below `bound`, if there are any.
pub(crate) async fn last_of_oldest(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    bound: Position,
    limit: usize,
) -> Result<Option<Position>> {
    let query = "
        SELECT max(position) FROM (
            SELECT position FROM feed WHERE workspace = ? AND position < ? ORDER BY position LIMIT ?
        ) oldest";
    let (last,) = conn.one(sql!(query, workspace, bound, limit)).await?;
    Ok(last)
}

pub(crate) async fn delete_through(tx: &mut Conn, workspace: &WorkspaceName, last: Position) -> Result<()> {
    tx.execute(sql!("DELETE FROM feed WHERE workspace = ? AND position <= ?", workspace, last)).await.map(drop)
}

/// The workspaces that have entries below `bound`.
pub(crate) async fn workspaces_below(conn: &mut Conn, bound: Position) -> Result<Vec<WorkspaceName>> {
    let query =
        "SELECT workspace FROM workspaces w WHERE (SELECT min(position) FROM feed WHERE workspace = w.workspace) < ?";
    Ok(conn.all(sql!(query, bound)).await?.into_iter().map(|(name,)| name).collect())
}
