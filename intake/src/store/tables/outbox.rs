//! The outbox: for each source, the messages whose changes the albums service has yet to commit, in order.

use albumd_platform::{
    db::{Conn, Record, Result, Rows},
    identity::{MessageId, PersonId},
    names::{SourceName, WorkspaceName},
    position::Position,
    record::is_default,
    row, sql,
    telemetry::Trace,
    time::Time,
};
use minicbor::{Decode, Encode};

/// One change. A row holds a source's changes from one commit, and has the position of the last.
#[derive(Clone, Encode, Decode)]
#[cbor(map)]
pub(crate) struct OutboxEntry {
    #[n(0)]
    pub position: Position,
    #[n(1)]
    pub message_id: MessageId,
    /// A resync queued it, so it may have been answered before.
    #[cbor(n(2), skip_if = "is_default")]
    pub refill: bool,
    #[cbor(n(3), skip_if = "is_default")]
    pub trace: Trace,
    /// It is a refill of a message that came after the backup, so nobody knows whether it was answered.
    #[cbor(n(4), skip_if = "is_default")]
    pub in_doubt: bool,
    /// It is about a person, whose id `message_id` holds.
    #[cbor(n(10), default, skip_if = "is_default")]
    pub is_person: bool,
}

impl OutboxEntry {
    /// An entry that no resync queued.
    pub(crate) fn new(position: Position, message_id: MessageId, trace: Trace) -> Self {
        Self { position, message_id, refill: false, trace, in_doubt: false, is_person: false }
    }

    pub(crate) fn of_person(position: Position, id: PersonId) -> Self {
        Self { is_person: true, ..Self::new(position, MessageId(id.0), Trace::default()) }
    }

    pub(crate) fn person(&self) -> Option<PersonId> {
        self.is_person.then_some(PersonId(self.message_id.0))
    }
}

const ENTRIES_IN_A_ROW: usize = 512;

pub(crate) const INSERT: &str = "INSERT INTO outbox (workspace, source, position, queued_time, length, changes) ?";

/// One source's outbox.
#[derive(Clone, Copy)]
pub(crate) struct Outbox<'a> {
    pub workspace: &'a WorkspaceName,
    pub source: &'a SourceName,
}

/// Queues entries, which are in order of position, each for its source.
pub(crate) fn add(tx: &mut Conn, workspace: &WorkspaceName, queued_at: Time, mut new: Vec<(SourceName, OutboxEntry)>) {
    new.sort_by(|(one, _), (other, _)| one.cmp(other));
    let chunks = new.chunk_by(|(one, _), (other, _)| one == other).flat_map(|run| run.chunks(ENTRIES_IN_A_ROW));
    let rows = chunks.map(|chunk| {
        let (source, last) = &chunk[chunk.len() - 1];
        let entries = Vec::from_iter(chunk.iter().map(|(_, entry)| entry));
        row![workspace, source, last.position, queued_at, chunk.len(), Record(entries)]
    });
    tx.defer(sql!(INSERT, Rows::from_iter(rows)));
}

/// When the workspace's oldest waiting row was queued. It reads the whole backlog.
pub(crate) async fn oldest(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Option<Time>> {
    let (time,) = conn.one(sql!("SELECT min(queued_time) FROM outbox WHERE workspace = ?", workspace)).await?;
    Ok(time)
}

const RELAYED_THROUGH: &str = "SELECT relayed_through FROM sources WHERE workspace = ? AND source = ?";

impl Outbox<'_> {
    /// The position up to which it is empty.
    pub(crate) async fn relayed_through(self, conn: &mut Conn) -> Result<Position> {
        let (position,) = conn.one(sql!(RELAYED_THROUGH, self.workspace, self.source)).await?;
        Ok(position)
    }

    /// As [`Self::relayed_through`], and keeps other replicas from relaying it. `None` if one of them is doing so.
    pub(crate) async fn try_lock(self, tx: &mut Conn) -> Result<Option<Position>> {
        let query = sql!(RELAYED_THROUGH, self.workspace, self.source).skip_locked();
        Ok(tx.optional(query).await?.map(|(position,)| position))
    }

    /// The first entries past `after`.
    pub(crate) async fn head(self, conn: &mut Conn, after: Position, limit: usize) -> Result<Vec<OutboxEntry>> {
        let query =
            "SELECT changes FROM outbox WHERE workspace = ? AND source = ? AND position > ? ORDER BY position LIMIT ?";
        // PostgreSQL sends every row that is asked for, and under load a row holds many entries. So it asks for few.
        let (mut entries, mut rows, mut from) = (Vec::<OutboxEntry>::new(), 32, after);
        while entries.len() < limit {
            let page =
                conn.all::<(Record<Vec<OutboxEntry>>,)>(sql!(query, self.workspace, self.source, from, rows)).await?;
            let is_last = page.len() < rows;
            entries.extend(page.into_iter().flat_map(|(Record(row),)| row).filter(|entry| entry.position > after));
            match entries.last() {
                Some(last) if !is_last => (from, rows) = (last.position, 2 * rows),
                _ => break,
            }
        }
        entries.truncate(limit);
        Ok(entries)
    }

    /// Records that the albums service has answered for the entries past `after` and up to `through`.
    pub(crate) fn mark_relayed(self, tx: &mut Conn, after: Position, through: Position) {
        let delete = "DELETE FROM outbox WHERE workspace = ? AND source = ? AND position > ? AND position <= ?";
        tx.defer(sql!(delete, self.workspace, self.source, after, through));
        let update = "UPDATE sources SET relayed_through = ? WHERE workspace = ? AND source = ?";
        tx.defer(sql!(update, through, self.workspace, self.source));
    }

    /// Whether a message waits in it. It reads the whole backlog.
    pub(crate) async fn holds(self, conn: &mut Conn, message: MessageId) -> Result<bool> {
        let query = sql!("SELECT changes FROM outbox WHERE workspace = ? AND source = ?", self.workspace, self.source);
        let mut found = false;
        conn.for_each(query, |(Record(entries),): (Record<Vec<OutboxEntry>>,)| {
            found = entries.iter().any(|entry| entry.message_id == message);
            !found
        })
        .await?;
        Ok(found)
    }

    /// The first few rows past `after` and up to `through`: the position of each, when it was queued, and its entries.
    pub(crate) async fn rows(
        self,
        conn: &mut Conn,
        after: Position,
        through: Position,
    ) -> Result<Vec<(Position, Time, Record<Vec<OutboxEntry>>)>> {
        let query = "SELECT position, queued_time, changes FROM outbox
                     WHERE workspace = ? AND source = ? AND position > ? AND position <= ? ORDER BY position LIMIT 32";
        conn.all(sql!(query, self.workspace, self.source, after, through)).await
    }

    pub(crate) fn delete_row(self, tx: &mut Conn, position: Position) {
        let delete = "DELETE FROM outbox WHERE workspace = ? AND source = ? AND position = ?";
        tx.defer(sql!(delete, self.workspace, self.source, position));
    }
}
