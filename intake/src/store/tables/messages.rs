//! Every message. An erased one keeps its row, with no record.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use albumd_platform::{
    db::{Compressed, Conn, Record, Result, Rows, Sql, Upsert},
    from_row,
    identity::{AlbumId, ConversationKey, MessageId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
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
    pub is_new: bool,
    pub source: &'a SourceName,
    pub arrival: Position,
    /// `None` erases it.
    pub record: Option<&'a MessageRecord>,
}

pub(crate) fn save<'a>(tx: &mut Conn, workspace: &WorkspaceName, new: impl Iterator<Item = NewMessage<'a>>) {
    let mut rows = Upsert::default();
    for NewMessage { id, is_new, source, arrival, record } in new {
        let keys = record.map(|record| provider_ids::keys(workspace, &record.message, is_new));
        let [provider_id_key, album_id_key] = keys.unwrap_or_default();
        let bytes = record.map(|record| Record(record).to_bytes());
        let size = bytes.as_ref().map_or(0, Vec::len);
        let failed = record.map_or(0, |record| record.message.failed_files());
        let row =
            row![id, workspace, source, arrival, provider_id_key, album_id_key, size, failed, bytes.map(Compressed)];
        rows.push(is_new, row);
    }
    let insert = "
        INSERT INTO messages AS m (id, workspace, source, arrival, provider_id_key, album_id_key, size,
                                   failed_files, record) ?";
    // A key stays in its run, so that a change to a message leaves the indexes alone.
    let update = "
        ON CONFLICT (id) DO UPDATE SET size = excluded.size, failed_files = excluded.failed_files,
            record = excluded.record,
            provider_id_key = CASE WHEN excluded.record IS NOT NULL THEN m.provider_id_key END,
            album_id_key = CASE WHEN excluded.record IS NOT NULL THEN coalesce(m.album_id_key, excluded.album_id_key) END";
    tx.defer_upsert(insert, update, rows);
}

/// Those of `ids` that are stored. An erased one is `None`.
pub(crate) async fn load(
    conn: &mut Conn,
    ids: Vec<MessageId>,
) -> Result<HashMap<MessageId, Option<Box<MessageRecord>>>> {
    let query = sql!("SELECT id, record FROM messages WHERE id IN (?)", Rows::of(BTreeSet::from_iter(ids)));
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
    let query = "SELECT id, size, CASE WHEN size <= ? THEN record END FROM messages WHERE id IN (?)";
    let rows = conn.all::<(MessageId, i32, RecordColumn)>(sql!(query, largest, Rows::of(ids))).await?;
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
    let query = Sql::join([sql!(SELECT), sql!("id IN (?)", Rows::of(BTreeSet::from_iter(ids)))]);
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
    record: RecordColumn,
}
from_row!(StoredMessage { id, source, arrival, record });

const SELECT: &str = "SELECT id, source, arrival, record FROM messages WHERE";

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

/// The conditions of the partial indexes by arrival. On `record`, they would put each change into the indexes again.
const IS_ERASED: &str = "provider_id_key IS NULL";
const IS_NOT_ERASED: &str = "provider_id_key IS NOT NULL";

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
            Self::Arrived(range) | Self::Erased(range) => Sql::join([
                sql!(if matches!(self, Self::Erased(_)) { IS_ERASED } else { IS_NOT_ERASED }),
                sql!("AND workspace = ? AND arrival BETWEEN ? AND ?", workspace, *range.start(), *range.end()),
                sql!("ORDER BY arrival"),
            ]),
            // The concatenation keeps the planner off the index that begins with the workspace.
            Self::Ids(range, seen) => sql!(
                "id BETWEEN ? AND ? AND id IS DISTINCT FROM ? AND workspace || '' = ? ORDER BY id",
                *range.start(),
                *range.end(),
                *seen,
                workspace
            ),
        }
    }
}
