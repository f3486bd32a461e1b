//! Albums and their timers.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Compressed, Conn, IdIndex, Record, Result, Rows, Sql},
    identity::{AlbumId, Scope, ThreadKey},
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    category::Category,
    keys::Keys,
    list_index::{Index, Selection},
    workspaces::MainAccount,
};
use crate::rules::albums::{Album, AlbumWithTimer, SourceId};

static PROVIDER_IDS: IdIndex = IdIndex::new("albums", "id_key");

/// Runs a query for the `record` column.
pub(crate) async fn select(conn: &mut Conn, query: Sql) -> Result<Vec<Album>> {
    Ok(conn.all(query).await?.into_iter().map(|(Compressed(Record(album)),)| album).collect())
}

pub(crate) fn save(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    main_account: Option<MainAccount>,
    albums: &[AlbumWithTimer],
) {
    let keys = Keys::of(workspace);
    let rows = albums.iter().map(|AlbumWithTimer { album, deadline }| {
        let [account, chat] = keys.of_scope(&album.scope);
        row![
            album.id,
            workspace,
            Category::of_album(album).in_main_account(main_account == Some(MainAccount(account))),
            account,
            chat,
            keys.key(&album.sender_id),
            album.arrival,
            // A row that exists keeps its key, so the only harm in counting it as new is a shorter run.
            PROVIDER_IDS.key(workspace, &album.provider_id, true),
            *deadline,
            deadline.map(|_| timer_source(workspace, &album.source)),
            Record(album).compressed()
        ]
    });
    let upsert = "
        INSERT INTO albums (id, workspace, category, account_key, chat_key, sender_key, arrival, id_key,
                            deadline, timer_source, record) ?
        ON CONFLICT (id) DO UPDATE SET category = excluded.category, deadline = excluded.deadline,
            timer_source = excluded.timer_source, record = excluded.record";
    tx.defer(sql!(upsert, Rows::from_iter(rows)));
}

/// No workspace's name has a slash.
fn timer_source(workspace: &WorkspaceName, source: &str) -> String {
    format!("{workspace}/{source}")
}

/// Deletes albums, and returns them.
pub(crate) async fn delete(tx: &mut Conn, ids: &[AlbumId]) -> Result<Vec<Album>> {
    select(tx, sql!("DELETE FROM albums WHERE id IN (?) RETURNING record", Rows::of(ids.iter().copied()))).await
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<AlbumId>) -> Result<HashMap<AlbumId, Album>> {
    let albums = select(conn, sql!("SELECT record FROM albums WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(albums.into_iter().map(|album| (album.id, album)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: AlbumId) -> Result<Option<Album>> {
    let query = sql!("SELECT record FROM albums WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(select(conn, query).await?.pop())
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
        sql!("SELECT workspace, record FROM albums WHERE chat_key IN (?) AND deadline IS NOT NULL", Rows::of(chats));
    let mut waiting = HashMap::<_, Vec<_>>::new();
    for (workspace, Compressed(Record(album))) in conn.all::<(_, Compressed<Record<Album>>)>(query).await? {
        waiting.entry(album.scope.key(&workspace).thread(&album.thread_id)).or_default().push(album);
    }
    Ok(waiting)
}

/// Every album of a workspace that has a timer running.
pub(crate) async fn all_waiting(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Vec<AlbumWithTimer>> {
    let query =
        sql!("SELECT record, deadline FROM albums WHERE deadline IS NOT NULL AND workspace || '' = ?", workspace);
    Ok(conn
        .all(query)
        .await?
        .into_iter()
        .map(|(Compressed(Record(album)), deadline)| AlbumWithTimer { album, deadline })
        .collect())
}

/// The most recently created albums that come after the one with the arrival `last`.
pub(crate) async fn list(
    conn: &mut Conn,
    selection: &Selection<'_>,
    last: Option<Position>,
    limit: usize,
) -> Result<Vec<Album>> {
    let query = |index| list_query(selection, index, last, limit);
    let order = |(Compressed(Record(album)),): &(Compressed<Record<Album>>,)| album.arrival;
    let rows = selection.merge(conn, ("albums", selection.index_by_text()), limit, query, order).await?;
    Ok(rows.into_iter().map(|(Compressed(Record(album)),)| album).collect())
}

/// What [`list`] reads from one index.
pub(crate) fn list_query(selection: &Selection<'_>, index: Index, last: Option<Position>, limit: usize) -> Sql {
    let times = selection.filter.times();
    let from = Position::at(times.start);
    let below = Position::at(times.end).min(last.unwrap_or(Position::MAX));
    Sql::join([
        sql!("SELECT record FROM albums"),
        selection.where_clause(index),
        sql!("AND arrival >= ? AND arrival < ? ORDER BY arrival DESC LIMIT ?", from, below, limit),
    ])
}

/// Some of the albums that may have this id from their provider.
pub(crate) async fn with_provider_id(
    conn: &mut Conn,
    selection: &Selection<'_>,
    id: &str,
    limit: usize,
) -> Result<Vec<Album>> {
    let query = selection.with_provider_id(conn, "SELECT record FROM albums", &PROVIDER_IDS, id, limit).await?;
    Ok(select(conn, query).await?.into_iter().take(limit).collect())
}
