//! Albums and their timers.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Compressed, Conn, Record, Result, Rows, Sql, one_of},
    identity::{AlbumId, Scope, ThreadKey},
    names::WorkspaceName,
    row, sql,
    time::Time,
};
use albumd_proto::v1::AlbumState;

use super::{
    filter::AlbumFilter,
    keys::Keys,
    list_query::{Selection, file_flags, merge},
};
use crate::rules::{
    albums::{Album, AlbumWithTimer, SourceId},
    messages::TimeOrder,
};

/// Runs a query for the `record` column.
pub(crate) async fn select(conn: &mut Conn, query: Sql) -> Result<Vec<Album>> {
    Ok(conn.all(query).await?.into_iter().map(|(Compressed(Record(album)),)| album).collect())
}

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, albums: &[AlbumWithTimer]) {
    let keys = Keys::of(workspace);
    let rows = albums.iter().map(|AlbumWithTimer { album, deadline }| {
        let [provider, account, chat] = keys.of_scope(&album.scope);
        let [pending, ready, failed, unavailable] = file_flags(album.tally.media);
        row![
            album.id,
            workspace,
            keys.workspace(),
            provider,
            account,
            chat,
            keys.key(&album.sender_id),
            keys.key(&album.provider_id),
            album.created_at,
            album.arrival,
            *deadline,
            deadline.map(|_| timer_source(workspace, &album.source)),
            album.state() as i64,
            album.tally.is_flagged(),
            pending,
            ready,
            failed,
            unavailable,
            Record(album).compressed()
        ]
    });
    let upsert = "
        INSERT INTO albums (
            id, workspace, workspace_key, provider_key, account_key, chat_key, sender_key, provider_id_key,
            sort_time, arrival, deadline, timer_source, state, is_flagged,
            has_pending_files, has_ready_files, has_failed_files, has_unavailable_files, record) ?
        ON CONFLICT (id) DO UPDATE SET deadline = excluded.deadline, timer_source = excluded.timer_source,
            state = excluded.state, is_flagged = excluded.is_flagged, has_pending_files = excluded.has_pending_files,
            has_ready_files = excluded.has_ready_files, has_failed_files = excluded.has_failed_files,
            has_unavailable_files = excluded.has_unavailable_files, record = excluded.record";
    tx.defer("albums", sql!(upsert, Rows::from_iter(rows)));
}

/// No workspace's name has a slash.
fn timer_source(workspace: &WorkspaceName, source: &str) -> String {
    format!("{workspace}/{source}")
}

/// Deletes albums, and returns them.
pub(crate) async fn delete(tx: &mut Conn, ids: &[AlbumId]) -> Result<Vec<Album>> {
    select(tx, sql!("DELETE FROM albums WHERE ? RETURNING record", one_of("id", ids.iter().copied()))).await
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<AlbumId>) -> Result<HashMap<AlbumId, Album>> {
    let albums = select(conn, sql!("SELECT record FROM albums WHERE ?", one_of("id", ids))).await?;
    Ok(albums.into_iter().map(|album| (album.id, album)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: AlbumId) -> Result<Option<Album>> {
    let row =
        conn.optional::<(WorkspaceName, _)>(sql!("SELECT workspace, record FROM albums WHERE id = ?", id)).await?;
    Ok(row.filter(|(own, _)| own == workspace).map(|(_, Compressed(Record(album)))| album))
}

/// The earliest deadline of each source that has a timer running.
pub(crate) async fn earliest_deadlines(conn: &mut Conn) -> Result<Vec<(SourceId, Time)>> {
    let earliest = "
        SELECT value, (SELECT min(deadline) FROM albums WHERE timer_source = found.value AND deadline IS NOT NULL)
        FROM found WHERE value IS NOT NULL";
    let query = Sql::with_distinct("timer_source", || sql!("FROM albums WHERE deadline IS NOT NULL"), sql!(earliest));
    let with_id = |(timer_source, deadline): (String, Time)| {
        let (workspace, source) = timer_source.split_once('/')?;
        Some((SourceId { workspace: workspace.into(), source: source.into() }, deadline))
    };
    Ok(conn.all(query).await?.into_iter().filter_map(with_id).collect())
}

/// Up to `limit` of each source's albums whose timers have run out by its time. It takes the earliest.
pub(crate) async fn due(
    tx: &mut Conn,
    sources: impl Iterator<Item = (&SourceId, Time)>,
    limit: usize,
) -> Result<HashMap<SourceId, Vec<Album>>> {
    let rows = Rows::from_iter(sources.map(|(id, time)| row![timer_source(&id.workspace, &id.source), time]));
    let choice = sql!("WHERE timer_source = w.source AND deadline <= w.time ORDER BY deadline LIMIT ?", limit);
    let wanted = sql!("WITH wanted (source, time) AS (?)", rows);
    let query = tx.for_each_wanted(wanted, "deadline, workspace, record", "albums", choice);
    let mut rows = tx.all::<(Time, _, Compressed<Record<Album>>)>(query).await?;
    rows.sort_by_key(|(deadline, ..)| *deadline);
    let mut due = HashMap::<_, Vec<_>>::new();
    for (_, workspace, Compressed(Record(album))) in rows {
        due.entry(SourceId { workspace, source: album.source.clone() }).or_default().push(album);
    }
    Ok(due)
}

/// The albums that have a timer running in these conversations, by thread.
pub(crate) async fn waiting_in<'a>(
    conn: &mut Conn,
    conversations: impl Iterator<Item = (&'a WorkspaceName, &'a Scope)>,
) -> Result<HashMap<ThreadKey, Vec<Album>>> {
    let chats =
        BTreeSet::from_iter(conversations.map(|(workspace, scope)| Keys::of(workspace).key(&scope.conversation)));
    let query =
        sql!("SELECT workspace, record FROM albums WHERE ? AND deadline IS NOT NULL", one_of("chat_key", chats));
    let mut waiting = HashMap::<_, Vec<_>>::new();
    for (workspace, Compressed(Record(album))) in conn.all::<(_, Compressed<Record<Album>>)>(query).await? {
        waiting.entry(album.scope.key(&workspace).thread(&album.thread_id)).or_default().push(album);
    }
    Ok(waiting)
}

/// Every album of a workspace that has a timer running.
pub(crate) async fn all_waiting(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Vec<AlbumWithTimer>> {
    let query = sql!("SELECT record, deadline FROM albums WHERE deadline IS NOT NULL AND workspace = ?", workspace);
    Ok(conn
        .all(query)
        .await?
        .into_iter()
        .map(|(Compressed(Record(album)), deadline)| AlbumWithTimer { album, deadline })
        .collect())
}

/// The most recently created albums that come after the one at `last`.
pub(crate) async fn list(
    conn: &mut Conn,
    selections: &[Selection<'_>],
    filter: AlbumFilter,
    last: Option<TimeOrder>,
    limit: usize,
) -> Result<Vec<Album>> {
    let queries = selections.iter().map(|selection| list_query(selection, filter, last, limit)).collect();
    let order = |(Compressed(Record(album)),): &(Compressed<Record<Album>>,)| album.time_order();
    Ok(merge(conn, queries, limit, order).await?.into_iter().map(|(Compressed(Record(album)),)| album).collect())
}

pub(crate) fn list_query(selection: &Selection<'_>, filter: AlbumFilter, last: Option<TimeOrder>, limit: usize) -> Sql {
    let state = (filter.state != AlbumState::Unspecified).then_some(filter.state as i64);
    let flagged = filter.only_flagged.then(|| sql!("is_flagged = 1"));
    Sql::join([
        sql!("SELECT record FROM albums WHERE"),
        selection.index(flagged.or(state.map(|state| sql!("state = ?", state))), None),
        selection.matches(),
        sql!("AND state = coalesce(?, state) AND is_flagged >= ?", state, filter.only_flagged),
        selection.latest_first(last, limit),
    ])
}

/// Some of the albums that may have this id from their provider.
pub(crate) async fn with_provider_id(
    conn: &mut Conn,
    selections: &[Selection<'_>],
    id: &str,
    limit: usize,
) -> Result<Vec<Album>> {
    let mut found = Vec::new();
    for selection in selections {
        let query = sql!("SELECT record FROM albums WHERE provider_id_key = ?", Keys::of(selection.workspace).key(id));
        found
            .extend(select(conn, Sql::join([query, selection.matches(), sql!("LIMIT ?", limit - found.len())])).await?);
    }
    Ok(found)
}
