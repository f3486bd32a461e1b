//! Albums and their timers.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql},
    identity::{AlbumId, Scope, text_key},
    row, sql,
    time::Time,
};
use albumd_proto::v1::AlbumState;

use super::{Filter, filter::keys};
use crate::rules::Album;

/// Writes albums, each with the time at which to look at it again.
pub(crate) fn save(tx: &mut Conn, workspace: &str, albums: Vec<(&Album, Option<Time>)>) {
    let row = |(album, deadline): (&Album, Option<Time>)| {
        let [provider, account, chat] = keys(&album.scope);
        let (sender, state) = (text_key(&album.sender_id), i32::from(album.state()));
        let (flagged, media) = (!album.tally.flags().is_empty(), album.tally.media.mask());
        row![
            album.id,
            workspace,
            provider,
            account,
            chat,
            sender,
            album.arrival,
            state,
            flagged,
            media,
            deadline,
            &album.source,
            Record(album)
        ]
    };
    let upsert = "
        INSERT INTO albums (id, workspace, provider_key, account_key, chat_key, sender_key, arrival,
                            state, flagged, media, deadline, source, record) ?
        ON CONFLICT (id, workspace) DO UPDATE SET state = excluded.state, flagged = excluded.flagged,
            media = excluded.media, deadline = excluded.deadline, source = excluded.source, record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(albums.into_iter().map(row))));
}

pub(crate) async fn delete(tx: &mut Conn, ids: Vec<AlbumId>) -> Result<()> {
    tx.execute(sql!("DELETE FROM albums WHERE id IN (?)", Rows::of(ids))).await.map(drop)
}

fn records(rows: Vec<(Record<Album>,)>) -> impl Iterator<Item = Album> {
    rows.into_iter().map(|(Record(album),)| album)
}

/// By ids that the workspace's own rows gave. An id from a client goes to [`get`].
pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<AlbumId>) -> Result<HashMap<AlbumId, Album>> {
    let rows = conn.all(sql!("SELECT record FROM albums WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(records(rows).map(|album| (album.id, album)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &str, id: AlbumId) -> Result<Option<Album>> {
    Ok(records(conn.all(sql!("SELECT record FROM albums WHERE id = ? AND workspace || '' = ?", id, workspace)).await?)
        .next())
}

/// The earliest timer of each source that has any.
pub(crate) async fn next_deadlines(
    conn: &mut Conn,
    sources: Vec<(&str, &str)>,
) -> Result<Vec<(String, String, Option<Time>)>> {
    let query = "
        WITH sources (workspace, source) AS (?)
        SELECT workspace, source, (
            SELECT deadline FROM albums WHERE workspace = s.workspace AND source = s.source AND deadline IS NOT NULL
            ORDER BY deadline LIMIT 1
        ) FROM sources s";
    conn.all(sql!(query, Rows::from_iter(sources.into_iter().map(|(workspace, source)| row![workspace, source])))).await
}

/// A source's albums whose timers have run out by `time`, earliest first.
pub(crate) async fn due(tx: &mut Conn, workspace: &str, source: &str, time: Time, limit: usize) -> Result<Vec<Album>> {
    let query =
        "SELECT record FROM albums WHERE workspace = ? AND source = ? AND deadline <= ? ORDER BY deadline LIMIT ?";
    Ok(records(tx.all(sql!(query, workspace, source, time, limit)).await?).collect())
}

/// The albums of a conversation that have a timer running.
pub(crate) async fn waiting_in(conn: &mut Conn, workspace: &str, scope: &Scope) -> Result<Vec<Album>> {
    let query = "SELECT record FROM albums WHERE chat_key = ? AND deadline IS NOT NULL AND workspace || '' = ?";
    let rows = conn.all(sql!(query, text_key(&scope.conversation), workspace)).await?;
    Ok(records(rows).filter(|album| album.scope == *scope).collect())
}

/// Every album of a workspace that has a timer running, with its deadline.
pub(crate) async fn waiting(conn: &mut Conn, workspace: &str) -> Result<Vec<(Record<Album>, Time)>> {
    conn.all(sql!("SELECT record, deadline FROM albums WHERE workspace = ? AND deadline IS NOT NULL", workspace)).await
}

/// Albums, the most recently created first, before the one with this arrival.
pub(crate) async fn latest(
    conn: &mut Conn,
    workspace: &str,
    filter: &Filter,
    condition: (AlbumState, bool),
    before: Option<i64>,
    limit: usize,
) -> Result<Vec<Album>> {
    Ok(records(conn.all(latest_query(workspace, filter, condition, before, limit)).await?).collect())
}

pub(super) fn latest_query(
    workspace: &str,
    filter: &Filter,
    (state, flagged): (AlbumState, bool),
    before: Option<i64>,
    limit: usize,
) -> Sql {
    let (since, until) = filter.times();
    let mut query = sql!("SELECT record FROM albums WHERE workspace = ?", workspace);
    let is_narrow = flagged || state != AlbumState::Unspecified;
    filter.push_onto(&mut query, is_narrow);
    filter.push_last_resort(&mut query, is_narrow);
    if flagged {
        query.push(sql!("AND flagged = 1"));
    }
    if state != AlbumState::Unspecified {
        let has_better = flagged || !filter.scope.conversation.is_empty() || !filter.sender_id.is_empty();
        query.push(sql!(if has_better { "AND state + 0 = ?" } else { "AND state = ?" }, i32::from(state)));
    }
    let until = before.map_or(until, |before| before.min(until));
    query.push(sql!("AND arrival >= ? AND arrival < ? ORDER BY arrival DESC LIMIT ?", since, until, limit));
    query
}
