//! The outbox: for each source, the messages whose changes the albums service has yet to commit, in order.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Record, Result, Rows, insert_if_workspace_exists},
    identity::{MessageId, PersonId},
    names::{SourceName, WorkspaceName},
    position::Position,
    record::is_default,
    row, sql,
    telemetry::Trace,
    time::Time,
};
use albumd_proto::relay::v1::PartReport;
use minicbor::{Decode, Encode, bytes::ByteVec};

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
    /// It is about no message, and says that all which arrived up to here have expired.
    #[n(11)]
    pub expired_through: Option<Position>,
    /// It is about no message, and holds a `PartReport`.
    #[n(12)]
    pub report: Option<ByteVec>,
}

impl OutboxEntry {
    /// An entry that no resync queued.
    pub(crate) fn new(position: Position, message_id: MessageId, trace: Trace) -> Self {
        Self {
            position,
            message_id,
            refill: false,
            trace,
            in_doubt: false,
            is_person: false,
            expired_through: None,
            report: None,
        }
    }

    pub(crate) fn of_person(position: Position, id: PersonId) -> Self {
        Self { is_person: true, ..Self::new(position, MessageId(id.0), Trace::default()) }
    }

    pub(crate) fn of_expiry(position: Position, expired_through: Position) -> Self {
        let entry = Self::new(position, MessageId(Default::default()), Trace::default());
        Self { expired_through: Some(expired_through), refill: true, ..entry }
    }

    pub(crate) fn of_part(position: Position, report: &PartReport) -> Self {
        let entry = Self::new(position, MessageId(Default::default()), Trace::default());
        Self { report: Some(prost::Message::encode_to_vec(report).into()), ..entry }
    }

    pub(crate) fn is_about_a_message(&self) -> bool {
        !self.is_person && self.expired_through.is_none() && self.report.is_none()
    }

    pub(crate) fn part_report(&self) -> Option<PartReport> {
        <PartReport as prost::Message>::decode(&self.report.as_ref()?[..]).ok()
    }

    pub(crate) fn person(&self) -> Option<PersonId> {
        self.is_person.then_some(PersonId(self.message_id.0))
    }
}

const ENTRIES_IN_A_ROW: usize = 512;

/// PostgreSQL sends every row that is asked for, and under load a row holds many entries. So a read begins with few.
const FIRST_ROWS: usize = 32;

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
    tx.defer("outbox", sql!(INSERT, Rows::from_iter(rows)));
}

/// When the workspace's oldest waiting row was queued. It reads the whole backlog.
pub(crate) async fn oldest(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Option<Time>> {
    let (time,) = conn.one(sql!("SELECT min(queued_time) FROM outbox WHERE workspace = ?", workspace)).await?;
    Ok(time)
}

/// The position up to which each outbox is empty, and a lock that keeps other replicas from relaying it.
///
/// `None` stands for one that another replica is relaying.
pub(crate) async fn try_lock(tx: &mut Conn, outboxes: &[Outbox<'_>]) -> Result<Vec<Option<Position>>> {
    let rows = Rows::from_iter(outboxes.iter().map(|outbox| row![outbox.workspace, outbox.source]));
    let wanted = sql!("WITH wanted (its_workspace, its_source) AS (?)", rows);
    let choice = sql!("WHERE workspace = w.its_workspace AND source = w.its_source").skip_locked();
    let query = tx.for_each_wanted(wanted, "workspace, source, relayed_through", "sources", choice);
    let rows = tx.all::<(WorkspaceName, SourceName, _)>(query).await?;
    let found: HashMap<_, _> =
        rows.iter().map(|(workspace, source, through)| ((workspace, source), *through)).collect();
    Ok(outboxes.iter().map(|outbox| found.get(&(outbox.workspace, outbox.source)).copied()).collect())
}

/// For each outbox, the entries past its position in its first few rows, and whether those are all that it has.
pub(crate) async fn first_rows(
    conn: &mut Conn,
    outboxes: &[(Outbox<'_>, Position)],
) -> Result<Vec<(Vec<OutboxEntry>, bool)>> {
    let rows = outboxes.iter().map(|(outbox, after)| row![outbox.workspace, outbox.source, *after]);
    let wanted = sql!("WITH wanted (its_workspace, its_source, after) AS (?)", Rows::from_iter(rows));
    let choice =
        "WHERE workspace = w.its_workspace AND source = w.its_source AND position > w.after ORDER BY position LIMIT ?";
    let query =
        conn.for_each_wanted(wanted, "workspace, source, position, changes", "outbox", sql!(choice, FIRST_ROWS));
    let mut rows = conn.all::<(WorkspaceName, SourceName, Position, Record<Vec<OutboxEntry>>)>(query).await?;
    rows.sort_by_key(|(_, _, position, _)| *position);
    let mut found = HashMap::<_, Vec<_>>::new();
    rows.into_iter()
        .for_each(|(workspace, source, _, Record(row))| found.entry((workspace, source)).or_default().push(row));
    let of_one = |(outbox, after): &(Outbox<'_>, Position)| {
        let rows = found.remove(&(outbox.workspace.clone(), outbox.source.clone())).unwrap_or_default();
        let are_all = rows.len() < FIRST_ROWS;
        (rows.into_iter().flatten().filter(|entry| entry.position > *after).collect(), are_all)
    };
    Ok(outboxes.iter().map(of_one).collect())
}

/// Records that the albums service has answered for each outbox's entries past one position and up to another.
pub(crate) fn mark_relayed(tx: &mut Conn, relayed: &[(Outbox<'_>, Position, Position)]) {
    let rows = relayed.iter().map(|(outbox, after, through)| row![outbox.workspace, outbox.source, *after, *through]);
    let wanted = sql!("WITH wanted (its_workspace, its_source, after, through) AS (?)", Rows::from_iter(rows));
    let choice = "
        WHERE workspace = w.its_workspace AND source = w.its_source AND position > w.after AND position <= w.through
        ORDER BY position";
    tx.delete_for_each_wanted(wanted, "outbox", sql!(choice));
    let rows = relayed.iter().map(|(outbox, _, through)| row![outbox.workspace, outbox.source, *through]);
    let mut upsert = insert_if_workspace_exists("sources", "workspace, source, relayed_through", Rows::from_iter(rows));
    upsert.push(sql!("ON CONFLICT (workspace, source) DO UPDATE SET relayed_through = excluded.relayed_through"));
    tx.defer("sources", upsert);
}

impl Outbox<'_> {
    /// The position up to which it is empty.
    pub(crate) async fn relayed_through(self, conn: &mut Conn) -> Result<Position> {
        let query = "SELECT relayed_through FROM sources WHERE workspace = ? AND source = ?";
        Ok(conn.one::<(_,)>(sql!(query, self.workspace, self.source)).await?.0)
    }

    /// The position of its last entry, unless it is empty.
    pub(crate) async fn last(self, conn: &mut Conn) -> Result<Option<Position>> {
        let query = "
            SELECT (SELECT max(position) FROM outbox
                    WHERE workspace = s.workspace AND source = s.source AND position > s.relayed_through)
            FROM sources s WHERE workspace = ? AND source = ?";
        Ok(conn.one::<(_,)>(sql!(query, self.workspace, self.source)).await?.0)
    }

    /// The first entries past `after`.
    pub(crate) async fn head(self, conn: &mut Conn, after: Position, limit: usize) -> Result<Vec<OutboxEntry>> {
        let query =
            "SELECT changes FROM outbox WHERE workspace = ? AND source = ? AND position > ? ORDER BY position LIMIT ?";
        let (mut entries, mut rows, mut from) = (Vec::<OutboxEntry>::new(), FIRST_ROWS, after);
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
        tx.defer("outbox", sql!(delete, self.workspace, self.source, position));
    }
}
