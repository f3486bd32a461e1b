//! Every message. An erased or expired one leaves a row with no record.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use albumd_platform::{
    db::{Compressed, Conn, Record, Result, Rows, Sql, one_of},
    from_row,
    identity::{AlbumId, ConversationKey, MessageId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    message_record::MessageRecord,
    page::{PAGE_BYTES, PAGE_ROWS},
    provider_ids,
};
use crate::message::Message;

/// The column `record`, which is NULL for an erased message.
type RecordColumn = Option<Compressed<Record<MessageRecord>>>;

fn unwrap_record(column: RecordColumn) -> Option<MessageRecord> {
    column.map(|Compressed(Record(record))| record)
}

/// A row that is about to be written.
pub(crate) struct NewMessage<'a> {
    pub id: MessageId,
    pub source: &'a SourceName,
    pub arrival: Position,
    /// A row that exists keeps its arrival and its time.
    pub received_at: Time,
    /// It is `None` once the message has been erased or has expired.
    pub record: Option<&'a MessageRecord>,
    pub has_expired: bool,
}

pub(crate) fn save<'a>(tx: &mut Conn, workspace: &WorkspaceName, new: impl Iterator<Item = NewMessage<'a>>) {
    let rows = new.map(|NewMessage { id, source, arrival, received_at, record, has_expired }| {
        let [id_key, album_key] =
            record.map(|record| provider_ids::keys(workspace, &record.message)).unwrap_or_default();
        let bytes = record.map(|record| Record(record).to_bytes());
        let size = bytes.as_ref().map_or(0, Vec::len);
        let failed = record.map_or(0, |record| record.message.failed_files());
        row![
            id,
            workspace,
            source,
            arrival,
            received_at,
            has_expired,
            id_key,
            album_key,
            size,
            failed,
            bytes.map(Compressed)
        ]
    });
    let upsert = "
        INSERT INTO messages (id, workspace, source, arrival, received_at, has_expired, provider_id_key, album_id_key,
                              size, failed_files, record) ?
        ON CONFLICT (id) DO UPDATE SET album_id_key = excluded.album_id_key, size = excluded.size,
            failed_files = excluded.failed_files, record = excluded.record";
    tx.defer("messages", sql!(upsert, Rows::from_iter(rows)));
}

/// Deletes rows that are about to be saved again with much less in them.
///
/// A row that shrank in its place would keep its page from SQLite, which adds rows only at the end of a table.
pub(crate) fn make_room_for_smaller(tx: &mut Conn, ids: impl Iterator<Item = MessageId>) {
    tx.defer("messages", sql!("DELETE FROM messages WHERE ?", one_of("id", ids)));
}

/// Deletes the rows that expired messages have left in a range of arrivals, and returns their ids.
///
/// One that leads to other people's messages with its id stays.
pub(crate) async fn delete_expired(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    after: Position,
    last: Position,
) -> Result<Vec<MessageId>> {
    let delete = "
        DELETE FROM messages WHERE workspace = ? AND provider_id_key IS NULL AND arrival > ? AND arrival <= ?
        AND has_expired = 1 AND NOT EXISTS (SELECT 1 FROM namesakes WHERE shared_id = messages.id AND message_id <> shared_id)
        RETURNING id";
    Ok(tx.all(sql!(delete, workspace, after, last)).await?.into_iter().map(|(id,)| id).collect())
}

/// Those of `ids` that have a row which is not that of an expired message.
pub(crate) async fn unexpired(conn: &mut Conn, ids: Vec<MessageId>) -> Result<BTreeSet<MessageId>> {
    let query = sql!("SELECT id FROM messages WHERE ? AND has_expired = 0", one_of("id", ids));
    Ok(conn.all(query).await?.into_iter().map(|(id,)| id).collect())
}

/// The latest arrival among the messages that came before a time. It reads all the later ones.
pub(crate) async fn last_arrival_before(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    time: Time,
) -> Result<Option<Position>> {
    let query = "
        SELECT arrival FROM messages WHERE workspace = ? AND provider_id_key IS NOT NULL AND coalesce(received_at, arrival) < ?
        ORDER BY arrival DESC LIMIT 1";
    Ok(conn.optional(sql!(query, workspace, time)).await?.map(|(arrival,)| arrival))
}

/// The latest messages whose ids derive from a key. A few of another key may be among them.
pub(crate) async fn latest_with(conn: &mut Conn, key: ConversationKey, limit: usize) -> Result<Vec<MessageId>> {
    let (query, ids) =
        ("SELECT id FROM messages WHERE id BETWEEN ? AND ? ORDER BY arrival DESC LIMIT ?", key.messages());
    Ok(conn.all(sql!(query, *ids.start(), *ids.end(), limit)).await?.into_iter().map(|(id,)| id).collect())
}

/// Those of `ids` that are stored. An erased one is `None`.
pub(crate) async fn load(
    conn: &mut Conn,
    ids: Vec<MessageId>,
) -> Result<HashMap<MessageId, Option<Box<MessageRecord>>>> {
    let query = sql!("SELECT id, record FROM messages WHERE ?", one_of("id", BTreeSet::from_iter(ids)));
    Ok(conn.all(query).await?.into_iter().map(|(id, record)| (id, unwrap_record(record).map(Box::new))).collect())
}

/// What [`load_up_to`] finds of one message.
pub(crate) enum Found {
    /// `None` is an erased message.
    Loaded(Option<Box<MessageRecord>>),
    /// Its record has this many bytes, which is too many.
    Large(usize),
}

/// Those of `ids` that are stored, each with its record if that has at most `largest` bytes.
pub(crate) async fn load_up_to(
    conn: &mut Conn,
    ids: BTreeSet<MessageId>,
    largest: usize,
) -> Result<impl Iterator<Item = (MessageId, Found)> + use<>> {
    let query = "SELECT id, size, CASE WHEN size <= ? THEN record END FROM messages WHERE ?";
    let rows = conn.all::<(MessageId, i32, RecordColumn)>(sql!(query, largest, one_of("id", ids))).await?;
    Ok(rows.into_iter().map(move |(id, size, record)| match size as usize {
        size if size > largest => (id, Found::Large(size)),
        _ => (id, Found::Loaded(unwrap_record(record).map(Box::new))),
    }))
}

/// Hands each of `ids`' messages to `take`, in order, for as long as that returns true.
pub(crate) async fn for_each(
    conn: &mut Conn,
    ids: Vec<MessageId>,
    mut take: impl FnMut(MessageId, Option<Message>) -> bool + Send,
) -> Result<()> {
    let query = "WITH wanted (id) AS (?) SELECT id, (SELECT record FROM messages WHERE id = wanted.id) FROM wanted";
    let row = |(id, record)| take(id, unwrap_record(record).map(|record| record.message));
    conn.for_each(sql!(query, Rows::of(ids)), row).await
}

/// Hands the row of each of `ids` that is stored to `take`, in any order. They are never in memory together.
pub(crate) async fn for_each_row(
    conn: &mut Conn,
    ids: impl IntoIterator<Item = MessageId>,
    mut take: impl FnMut(StoredMessage) + Send,
) -> Result<()> {
    let query = Sql::join([sql!(SELECT), sql!("?", one_of("id", BTreeSet::from_iter(ids)))]);
    conn.for_each(query, |row| {
        take(row);
        true
    })
    .await
}

pub(crate) struct StoredMessage {
    pub id: MessageId,
    pub source: SourceName,
    pub arrival: Position,
    pub received_at: Time,
    record: RecordColumn,
}
from_row!(StoredMessage { id, source, arrival, received_at, record });

const SELECT: &str =
    "SELECT id, source, arrival, coalesce(received_at, arrival) AS received_at, record FROM messages WHERE";

impl StoredMessage {
    /// `None` if it has been erased.
    pub(crate) fn message(&self) -> Option<&Message> {
        self.record().map(|record| &record.message)
    }

    pub(crate) fn into_message(self) -> Option<Message> {
        unwrap_record(self.record).map(|record| record.message)
    }

    pub(super) fn record(&self) -> Option<&MessageRecord> {
        self.record.as_ref().map(|Compressed(Record(record))| record)
    }

    pub(super) fn record_mut(&mut self) -> Option<&mut MessageRecord> {
        self.record.as_mut().map(|Compressed(Record(record))| record)
    }
}

/// A scan of some of a workspace's messages, a bounded page at a time.
#[derive(Clone)]
pub(crate) enum Scan {
    /// Those that were first stored in this range of arrivals, oldest first.
    Arrived(RangeInclusive<Position>),
    /// As `Arrived`, but the erased ones.
    Erased(RangeInclusive<Position>),
    /// Those with these ids, erased or not, apart from the one that the last page ended with.
    Ids(RangeInclusive<MessageId>, Option<MessageId>),
}

impl Scan {
    pub(crate) const ALL: Self = Self::Arrived(Position::MIN..=Position::MAX);

    pub(crate) fn ids(range: RangeInclusive<MessageId>) -> Self {
        Self::Ids(range, None)
    }

    /// The messages of the conversation that an album is in.
    pub(crate) fn conversation_of(album: AlbumId) -> Self {
        Self::ids(ConversationKey(album.0).messages())
    }

    /// The next page, or `None` at the end.
    pub(in crate::store) async fn next(
        &mut self,
        conn: &mut Conn,
        workspace: &WorkspaceName,
    ) -> Result<Option<Vec<StoredMessage>>> {
        let query = Sql::join([sql!(SELECT), self.condition(workspace), sql!("LIMIT ?", PAGE_ROWS)]);
        let mut bytes = 0;
        let fits = |row: &StoredMessage| {
            let fits = bytes < PAGE_BYTES;
            bytes += row.record().map_or(0, MessageRecord::weight);
            fits
        };
        let rows = conn.take_while(query, fits).await?;
        let Some(last) = rows.last() else { return Ok(None) };
        match self {
            Self::Arrived(range) | Self::Erased(range) => *range = last.arrival.next()..=*range.end(),
            Self::Ids(range, seen) => (*range, *seen) = (last.id..=*range.end(), Some(last.id)),
        }
        Ok(Some(rows))
    }

    fn condition(&self, workspace: &WorkspaceName) -> Sql {
        match self {
            // Only the row of an erased or expired message has no key.
            Self::Arrived(range) => {
                let condition =
                    "provider_id_key IS NOT NULL AND workspace = ? AND arrival BETWEEN ? AND ? ORDER BY arrival";
                sql!(condition, workspace, *range.start(), *range.end())
            }
            Self::Erased(range) => {
                let condition =
                    "provider_id_key IS NULL AND workspace = ? AND arrival BETWEEN ? AND ? ORDER BY arrival";
                sql!(condition, workspace, *range.start(), *range.end())
            }
            Self::Ids(range, seen) => sql!(
                "id BETWEEN ? AND ? AND id IS DISTINCT FROM ? AND workspace = ? ORDER BY id",
                *range.start(),
                *range.end(),
                *seen,
                workspace
            ),
        }
    }
}
