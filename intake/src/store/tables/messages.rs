//! The table `children`, which holds every message. An erased one keeps its row, with no record.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql, Upsert},
    from_row,
    identity::{AlbumId, ConversationKey, MessageId},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
};

use super::page::{PAGE_BYTES, PAGE_ROWS};
use crate::message::Message;

/// A row that is about to be written.
pub(crate) struct NewMessage<'a> {
    pub id: MessageId,
    pub is_new: bool,
    pub source: &'a SourceName,
    pub arrival: Position,
    /// `None` erases it.
    pub message: Option<&'a Message>,
}

pub(crate) fn save<'a>(tx: &mut Conn, workspace: &WorkspaceName, new: impl Iterator<Item = NewMessage<'a>>) {
    let mut rows = Upsert::default();
    for NewMessage { id, is_new, source, arrival, message } in new {
        rows.push(is_new, row![id, workspace, source, message.is_none(), arrival, message.map(Record)]);
    }
    let insert = "INSERT INTO children (id, workspace, source, erased, arrival, record) ?";
    let update = "ON CONFLICT (id, workspace) DO UPDATE SET erased = excluded.erased, record = excluded.record";
    tx.defer_upsert(insert, update, rows);
}

/// Those of `ids` that are stored. An erased one is `None`.
pub(crate) async fn load(conn: &mut Conn, ids: Vec<MessageId>) -> Result<HashMap<MessageId, Option<Message>>> {
    let query = sql!("SELECT id, record FROM children WHERE id IN (?)", Rows::of(BTreeSet::from_iter(ids)));
    let rows = conn.all::<(_, Option<Record<_>>)>(query).await?;
    Ok(rows.into_iter().map(|(id, record)| (id, record.map(|Record(message)| message))).collect())
}

/// The size of each stored record, and the record itself if it has at most `largest` bytes.
pub(crate) async fn load_up_to(
    conn: &mut Conn,
    ids: BTreeSet<MessageId>,
    largest: usize,
) -> Result<Vec<(MessageId, Option<i64>, Option<Record<Message>>)>> {
    let query = "SELECT id, CAST(length(record) AS BIGINT), CASE WHEN length(record) <= ? THEN record END
                 FROM children WHERE id IN (?)";
    conn.all(sql!(query, largest, Rows::of(ids))).await
}

/// Hands each of `ids`' messages to `take`, in order, for as long as that returns true.
pub(crate) async fn for_each(
    conn: &mut Conn,
    ids: Vec<MessageId>,
    mut take: impl FnMut(MessageId, Option<Message>) -> bool + Send,
) -> Result<()> {
    let query = "WITH wanted (id) AS (?) SELECT id, (SELECT record FROM children WHERE id = wanted.id) FROM wanted";
    let row = |(id, record): (_, Option<Record<Message>>)| take(id, record.map(|Record(message)| message));
    conn.for_each(sql!(query, Rows::of(ids)), row).await
}

/// Those of `ids` that have been erased.
pub(crate) async fn erased_among(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<BTreeSet<MessageId>> {
    let rows = conn.all(sql!("SELECT id FROM children WHERE id IN (?) AND erased = 1", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

pub(crate) struct StoredMessage {
    pub id: MessageId,
    pub source: SourceName,
    pub arrival: Position,
    record: Option<Record<Message>>,
}
from_row!(StoredMessage { id, source, arrival, record });

impl StoredMessage {
    /// `None` if it has been erased.
    pub(crate) fn message(&self) -> Option<&Message> {
        self.record.as_ref().map(|Record(message)| message)
    }

    pub(crate) fn into_message(self) -> Option<Message> {
        self.record.map(|Record(message)| message)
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
        let mut query = sql!("SELECT id, source, arrival, record FROM children WHERE");
        query.push(self.condition(workspace));
        query.push(sql!("LIMIT ?", PAGE_ROWS));
        let mut bytes = 0;
        let fits = |row: &StoredMessage| {
            let fits = bytes < PAGE_BYTES;
            bytes += row.message().map_or(0, Message::weight);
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
            Self::Arrived(range) | Self::Erased(range) => sql!(
                "workspace = ? AND erased = ? AND arrival BETWEEN ? AND ? ORDER BY arrival",
                workspace,
                matches!(self, Self::Erased(_)),
                *range.start(),
                *range.end()
            ),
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
