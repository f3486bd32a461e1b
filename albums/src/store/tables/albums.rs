//! Albums and their timers.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql},
    identity::{AlbumId, Scope, text_key},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    columns::{media_bits, scope_keys},
    filter::{AlbumFilter, Filter},
    list_index::{List, where_clause},
};
use crate::rules::albums::{Album, AlbumWithTimer, SourceId};

/// Runs a query for the `record` column.
pub(crate) async fn select(conn: &mut Conn, query: Sql) -> Result<Vec<Album>> {
    Ok(conn.all(query).await?.into_iter().map(|(Record(album),)| album).collect())
}

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, albums: &[AlbumWithTimer]) {
    let rows = albums.iter().map(|AlbumWithTimer { album, deadline }| {
        let [provider, account, chat] = scope_keys(&album.scope);
        row![
            album.id,
            workspace,
            provider,
            account,
            chat,
            text_key(&album.sender_id),
            album.arrival,
            i32::from(album.state()),
            album.tally.is_flagged(),
            media_bits(album.tally.media),
            *deadline,
            &album.source,
            Record(album)
        ]
    });
    let upsert = "
        INSERT INTO albums (id, workspace, provider_key, account_key, chat_key, sender_key, arrival,
                            state, flagged, media, deadline, source, record) ?
        ON CONFLICT (id, workspace) DO UPDATE SET state = excluded.state, flagged = excluded.flagged,
            media = excluded.media, deadline = excluded.deadline, source = excluded.source, record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));
}

pub(crate) async fn delete(tx: &mut Conn, ids: &[AlbumId]) -> Result<()> {
    tx.execute(sql!("DELETE FROM albums WHERE id IN (?)", Rows::of(ids.iter().copied()))).await.map(drop)
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<AlbumId>) -> Result<HashMap<AlbumId, Album>> {
    let albums = select(conn, sql!("SELECT record FROM albums WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(albums.into_iter().map(|album| (album.id, album)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: AlbumId) -> Result<Option<Album>> {
    let query = sql!("SELECT record FROM albums WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(select(conn, query).await?.pop())
}

/// The earliest deadline of each of these sources that has a timer running.
pub(crate) async fn earliest_deadlines(conn: &mut Conn, sources: &[&SourceId]) -> Result<Vec<(SourceId, Time)>> {
    let query = "
        WITH sources (workspace, source) AS (?)
        SELECT workspace, source, (
            SELECT deadline FROM albums WHERE workspace = s.workspace AND source = s.source AND deadline IS NOT NULL
            ORDER BY deadline LIMIT 1
        ) FROM sources s";
    let sources: Rows = sources.iter().map(|id| row![&id.workspace, &id.source]).collect();
    let rows = conn.all::<(WorkspaceName, SourceName, Option<Time>)>(sql!(query, sources)).await?;
    let rows = rows.into_iter();
    Ok(rows.filter_map(|(workspace, source, deadline)| Some((SourceId { workspace, source }, deadline?))).collect())
}

/// A source's albums whose timers have run out by `time`, earliest first.
pub(crate) async fn due(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    source: &SourceName,
    time: Time,
    limit: usize,
) -> Result<Vec<Album>> {
    let query =
        "SELECT record FROM albums WHERE workspace = ? AND source = ? AND deadline <= ? ORDER BY deadline LIMIT ?";
    select(tx, sql!(query, workspace, source, time, limit)).await
}

/// The albums of one conversation that have a timer running.
pub(crate) async fn waiting_in(conn: &mut Conn, workspace: &WorkspaceName, scope: &Scope) -> Result<Vec<Album>> {
    let query = "SELECT record FROM albums WHERE chat_key = ? AND deadline IS NOT NULL AND workspace || '' = ?";
    let mut albums = select(conn, sql!(query, text_key(&scope.conversation), workspace)).await?;
    albums.retain(|album| album.scope == *scope);
    Ok(albums)
}

/// Every album of a workspace that has a timer running.
pub(crate) async fn all_waiting(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Vec<AlbumWithTimer>> {
    let query = sql!("SELECT record, deadline FROM albums WHERE workspace = ? AND deadline IS NOT NULL", workspace);
    Ok(conn.all(query).await?.into_iter().map(|(Record(album), deadline)| AlbumWithTimer { album, deadline }).collect())
}

/// The query for albums, the most recently created first, that come after the one with the arrival `last`.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    filter: &Filter,
    album_filter: AlbumFilter,
    last: Option<Position>,
    limit: usize,
) -> Sql {
    let times = filter.times();
    let from = Position::at(times.start);
    let below = Position::at(times.end).min(last.unwrap_or(Position::MAX));
    let mut query = sql!("SELECT record FROM albums");
    query.push(where_clause(workspace, List::Albums(album_filter), filter));
    query.push(sql!("AND arrival >= ? AND arrival < ? ORDER BY arrival DESC LIMIT ?", from, below, limit));
    query
}
