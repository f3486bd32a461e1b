//! Messages, both children of albums and standalone ones.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Proto, Result, Rows, Sql, Upsert},
    from_row,
    identity::{AlbumId, MessageId, text_key},
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    columns::{has_pending_files, media_bits, scope_keys},
    filter::Filter,
    list_index::{List, where_clause},
    message_record::MessageRecord,
};
use crate::rules::{
    messages::{DisplayOrder, Message, MessageSummary, Revision, TimeOrder},
    size::SizeBudget,
};

/// Writes revisions, each of which comes with whether it has no row yet, and returns their summaries.
pub(crate) fn save<'a>(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    revisions: impl Iterator<Item = (&'a Revision, bool)>,
) -> HashMap<MessageId, MessageSummary> {
    let mut rows = Upsert::default();
    let mut summaries = HashMap::new();
    for (revision, is_new) in revisions {
        let message = &revision.message;
        let summary = MessageSummary::of(revision);
        let [provider, account, chat] = scope_keys(&revision.scope);
        let row = row![
            revision.id,
            workspace,
            provider,
            account,
            chat,
            text_key(&message.content.sender_id),
            message.time_order().sort_time,
            message.arrival,
            revision.album,
            summary.display_order.0.clone(),
            media_bits(revision.media),
            summary.size,
            summary.needs_job,
            MessageRecord::bytes_of(message)
        ];
        rows.push(is_new, row);
        summaries.insert(revision.id, summary);
    }
    let insert = "
        INSERT INTO messages (id, workspace, provider_key, account_key, chat_key, sender_key, sort_time,
                              arrival, album_id, place, media, size, needs_job, record) ?";
    let on_conflict = "
        ON CONFLICT (id, workspace) DO UPDATE SET sender_key = excluded.sender_key, album_id = excluded.album_id,
            place = excluded.place, media = excluded.media, size = excluded.size, needs_job = excluded.needs_job,
            record = excluded.record";
    tx.defer_upsert(insert, on_conflict, rows);
    summaries
}

pub(crate) async fn delete(tx: &mut Conn, ids: &[MessageId]) -> Result<()> {
    tx.execute(sql!("DELETE FROM messages WHERE id IN (?)", Rows::of(ids.iter().copied()))).await.map(drop)
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, id: MessageId) -> Result<Option<Message>> {
    let query = sql!("SELECT record FROM messages WHERE id = ? AND workspace || '' = ?", id, workspace);
    Ok(conn.optional::<(Proto<MessageRecord>,)>(query).await?.map(|(Proto(record),)| record.into()))
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, Message>> {
    let query = sql!("SELECT id, record FROM messages WHERE id IN (?)", Rows::of(ids));
    let rows = conn.all::<(MessageId, Proto<MessageRecord>)>(query).await?;
    Ok(rows.into_iter().map(|(id, Proto(record))| (id, record.into())).collect())
}

/// What [`load_prefix`] found.
pub(crate) struct LoadedPrefix {
    /// How many of the first ids it covers, whether they are stored or not.
    pub length: usize,
    pub messages: HashMap<MessageId, Message>,
}

/// Loads the first of `ids`, which must not be empty, and stops once their messages take more than `bytes`.
pub(crate) async fn load_prefix(conn: &mut Conn, ids: &[MessageId], bytes: usize) -> Result<LoadedPrefix> {
    // A message that is within an even share of the bytes comes with its size, so most batches take one query.
    let query = "SELECT id, size, CASE WHEN size <= ? THEN record END FROM messages WHERE id IN (?)";
    let query = sql!(query, bytes / ids.len(), Rows::of(BTreeSet::from_iter(ids.iter().copied())));
    let rows = conn.all::<(MessageId, i64, Option<Proto<MessageRecord>>)>(query).await?;
    let mut rows: HashMap<_, _> = rows.into_iter().map(|(id, size, record)| (id, (size, record))).collect();

    let mut prefix = LoadedPrefix { length: 0, messages: HashMap::new() };
    let mut large = BTreeSet::new();
    let mut bytes_used = 0;
    for id in ids {
        if bytes_used > bytes {
            break;
        }
        prefix.length += 1;
        let Some((size, record)) = rows.remove(id) else { continue };
        bytes_used += size as usize;
        if let Some(Proto(record)) = record {
            prefix.messages.insert(*id, record.into());
        } else {
            large.insert(*id);
        }
    }
    prefix.messages.extend(load(conn, large).await?);
    Ok(prefix)
}

struct SummaryRow {
    id: MessageId,
    arrival: Position,
    place: Vec<u8>,
    size: i64,
    media: i64,
    needs_job: i64,
}
from_row!(SummaryRow { id, arrival, place, size, media, needs_job });

pub(crate) async fn summaries(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<HashMap<MessageId, MessageSummary>> {
    let query = sql!("SELECT id, arrival, place, size, media, needs_job FROM messages WHERE id IN (?)", Rows::of(ids));
    let summary = |row: SummaryRow| MessageSummary {
        id: row.id,
        arrival: row.arrival,
        display_order: DisplayOrder(row.place),
        size: row.size as usize,
        has_pending_files: has_pending_files(row.media),
        needs_job: row.needs_job != 0,
    };
    Ok(conn.all::<SummaryRow>(query).await?.into_iter().map(|row| (row.id, summary(row))).collect())
}

/// Every child of each of these albums, in display order. The albums must be known to be small.
pub(crate) async fn all_children(conn: &mut Conn, albums: Vec<AlbumId>) -> Result<HashMap<AlbumId, Vec<Message>>> {
    let query = sql!("SELECT album_id, place, record FROM messages WHERE album_id IN (?)", Rows::of(albums));
    let mut rows = conn.all::<(AlbumId, Vec<u8>, Proto<MessageRecord>)>(query).await?;
    rows.sort_unstable_by(|(_, place, _), (_, other_place, _)| place.cmp(other_place));
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    for (album, _, Proto(record)) in rows {
        children.entry(album).or_default().push(record.into());
    }
    Ok(children)
}

/// A message in a list, with its place in either order.
pub(crate) struct ListedMessage {
    pub time_order: TimeOrder,
    pub display_order: DisplayOrder,
    pub message: Message,
}

struct ListedRow {
    sort_time: Time,
    arrival: Position,
    place: Vec<u8>,
    size: i64,
    record: Proto<MessageRecord>,
}
from_row!(ListedRow { sort_time, arrival, place, size, record });

const SELECT_LISTED: &str = "SELECT sort_time, arrival, place, size, record FROM messages";

/// Runs a [`list_query`] or a [`children_query`], and returns the first messages that fit in `budget`.
pub(crate) async fn select_listed(conn: &mut Conn, query: Sql, budget: &mut SizeBudget) -> Result<Vec<ListedMessage>> {
    let rows = conn.take_while(query, |row: &ListedRow| budget.admits(row.size as usize)).await?;
    let listed = |row: ListedRow| ListedMessage {
        time_order: TimeOrder { sort_time: row.sort_time, arrival: row.arrival },
        display_order: DisplayOrder(row.place),
        message: row.record.0.into(),
    };
    Ok(rows.into_iter().map(listed).collect())
}

/// The query for messages, latest first, that come after the one at `last`.
pub(crate) fn list_query(
    workspace: &WorkspaceName,
    filter: &Filter,
    only_standalone: bool,
    last: Option<TimeOrder>,
    limit: usize,
) -> Sql {
    let times = filter.times();
    let end = TimeOrder { sort_time: times.end, arrival: Position::MIN };
    let below = last.map_or(end, |last| last.min(end));
    let mut query = sql!(SELECT_LISTED);
    query.push(where_clause(workspace, List::Messages { only_standalone }, filter));
    query.push(sql!("AND sort_time >= ?", times.start));
    query.push(sql!("AND (sort_time, arrival) < (?, ?)", below.sort_time, below.arrival));
    query.push(sql!("ORDER BY sort_time DESC, arrival DESC LIMIT ?", limit));
    query
}

/// The query for an album's children, in display order, that come after the one at `last`.
pub(crate) fn children_query(
    workspace: &WorkspaceName,
    album: AlbumId,
    filter: &Filter,
    last: Option<DisplayOrder>,
    limit: usize,
) -> Sql {
    let times = filter.times();
    let mut query = sql!(SELECT_LISTED);
    query.push(where_clause(workspace, List::Children(album), filter));
    query.push(sql!("AND sort_time >= ? AND sort_time < ?", times.start, times.end));
    query.push(sql!("AND place > ? ORDER BY place LIMIT ?", last.unwrap_or_default().0, limit));
    query
}
