//! The outbox: for each source, the children that albums has yet to hear about, in order.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Conn, Db, Now, Record, Result, Rows},
    from_row,
    identity::MessageId,
    row, sql,
    telemetry::Trace,
    time::Time,
};
use serde::{Deserialize, Serialize};

use crate::child::Child;

pub(crate) struct New<'a> {
    pub source: &'a str,
    pub position: i64,
    pub child_id: MessageId,
    pub refill: bool,
    pub trace: &'a Trace,
}

/// One change. A row holds a source's changes from one commit, and has the position of the last.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub position: i64,
    pub child_id: MessageId,
    pub refill: bool,
    pub trace: Trace,
}

const ENTRIES_IN_A_ROW: usize = 512;

/// `new` is in order of position.
pub(crate) fn add(tx: &mut Conn, workspace: &str, now: Time, new: &[New<'_>]) {
    let mut by_source: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
    for New { source, position, child_id, refill, trace } in new {
        let entry = Entry { position: *position, child_id: *child_id, refill: *refill, trace: Trace::clone(trace) };
        by_source.entry(source).or_default().push(entry);
    }
    let chunks = by_source.iter().flat_map(|(source, all)| all.chunks(ENTRIES_IN_A_ROW).map(|chunk| (*source, chunk)));
    let rows = chunks.map(|(source, it)| row![workspace, source, it[it.len() - 1].position, now, it.len(), Record(it)]);
    tx.defer(sql!(
        "INSERT INTO outbox (workspace, source, position, queued_at, entries, record) ?",
        Rows::from_iter(rows)
    ));
}

/// Takes a source's outbox for this turn and says where it begins. `None` if another replica has it.
pub(crate) async fn take(turn: &mut Conn, workspace: &str, source: &str) -> Result<Option<i64>> {
    let query = sql!("SELECT relayed_through FROM sources WHERE workspace = ? AND source = ?", workspace, source);
    Ok(turn.optional(query.skip_locked()).await?.map(|(position,)| position))
}

/// The first entries past `after`.
pub(crate) async fn head(
    conn: &mut Conn,
    workspace: &str,
    source: &str,
    after: i64,
    limit: usize,
) -> Result<Vec<Entry>> {
    let query =
        "SELECT record FROM outbox WHERE workspace = ? AND source = ? AND position > ? ORDER BY position LIMIT ?";
    // PostgreSQL sends whatever is asked for, and under load a row holds many entries.
    let (mut entries, mut rows, mut from) = (Vec::<Entry>::new(), 32, after);
    while entries.len() < limit {
        let page = conn.all::<(Record<Vec<Entry>>,)>(sql!(query, workspace, source, from, rows)).await?;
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

/// Hands each entry's child, as it is now, to `take`, in order and for as long as that returns true.
pub(crate) async fn with_children(
    conn: &mut Conn,
    entries: Vec<Entry>,
    mut take: impl FnMut(Entry, Option<Child>) -> bool + Send,
) -> Result<()> {
    let query = "WITH wanted (id) AS (?) SELECT id, (SELECT record FROM children WHERE id = wanted.id) FROM wanted";
    let (query, mut entries) = (sql!(query, Rows::of(entries.iter().map(|entry| entry.child_id))), entries.into_iter());
    conn.for_each(query, |(id, record): (MessageId, Option<Record<Child>>)| {
        let entry = entries.next().filter(|entry| entry.child_id == id).expect("a table of values keeps its order");
        take(entry, record.map(|Record(child)| child))
    })
    .await
}

/// Records that albums has answered for the entries past `after` and up to `through`.
pub(crate) fn remove(tx: &mut Conn, workspace: &str, source: &str, after: i64, through: i64) {
    let delete = "DELETE FROM outbox WHERE workspace = ? AND source = ? AND position > ? AND position <= ?";
    tx.defer(sql!(delete, workspace, source, after, through));
    let update = "UPDATE sources SET relayed_through = ? WHERE workspace = ? AND source = ?";
    tx.defer(sql!(update, through, workspace, source));
}

/// When a source's oldest waiting row was queued.
pub(crate) struct Backlog {
    pub workspace: String,
    pub source: String,
    pub since: Option<Time>,
}
from_row!(Backlog { workspace, source, since });

/// What a report is made from.
pub(crate) struct Backlogs {
    pub now: Time,
    /// Each workspace's latest arrival by then.
    pub positions: BTreeMap<String, i64>,
    pub sources: Vec<Backlog>,
}

/// Reads the time before the backlogs, so that whatever was acknowledged by that time is seen.
pub(crate) async fn backlogs(db: &Db) -> Result<Backlogs> {
    let mut conn = db.read().await?;
    let rows: Vec<(String, i64, Time)> = conn.all(sql!("SELECT workspace, position, ? FROM workspaces", Now)).await?;
    let now = rows.first().map(|(.., now)| *now).unwrap_or_default();
    let positions = rows.into_iter().map(|(workspace, position, _)| (workspace, position)).collect();
    let query = sql!(
        "SELECT workspace, source, (
             SELECT queued_at FROM outbox WHERE workspace = s.workspace AND source = s.source
             AND position > s.relayed_through ORDER BY position LIMIT 1
         ) AS since FROM sources s"
    );
    Ok(Backlogs { now, positions, sources: conn.all(query).await? })
}

/// Whether a child waits in the outbox. It reads the source's whole backlog.
pub(crate) async fn holds(conn: &mut Conn, workspace: &str, source: &str, child: MessageId) -> Result<bool> {
    let (query, mut found) =
        (sql!("SELECT record FROM outbox WHERE workspace = ? AND source = ?", workspace, source), false);
    conn.for_each(query, |(Record(entries),): (Record<Vec<Entry>>,)| {
        found = entries.iter().any(|entry| entry.child_id == child);
        !found
    })
    .await?;
    Ok(found)
}

/// When the workspace's oldest waiting row was queued. It reads the whole backlog.
pub(crate) async fn oldest(conn: &mut Conn, workspace: &str) -> Result<Option<Time>> {
    let (time,) = conn.one(sql!("SELECT min(queued_at) FROM outbox WHERE workspace = ?", workspace)).await?;
    Ok(time)
}

pub(crate) async fn relayed_through(conn: &mut Conn, workspace: &str, source: &str) -> Result<i64> {
    let query = sql!("SELECT relayed_through FROM sources WHERE workspace = ? AND source = ?", workspace, source);
    Ok(conn.one::<(i64,)>(query).await?.0)
}

/// The first few rows past `after` and up to `through`: the position of each, when it was queued, and its entries.
pub(crate) async fn rows(
    conn: &mut Conn,
    workspace: &str,
    source: &str,
    after: i64,
    through: i64,
) -> Result<Vec<(i64, Time, Record<Vec<Entry>>)>> {
    let query = "SELECT position, queued_at, record FROM outbox
                 WHERE workspace = ? AND source = ? AND position > ? AND position <= ? ORDER BY position LIMIT 32";
    conn.all(sql!(query, workspace, source, after, through)).await
}

pub(crate) fn withdraw(tx: &mut Conn, workspace: &str, source: &str, row: i64) {
    tx.defer(sql!("DELETE FROM outbox WHERE workspace = ? AND source = ? AND position = ?", workspace, source, row));
}

pub(crate) struct Parked {
    pub child_id: MessageId,
    pub parked_at: Time,
    pub cause: Record<String>,
}
from_row!(Parked { child_id, parked_at, cause });

pub(crate) async fn park(tx: &mut Conn, workspace: &str, child: MessageId, cause: &str) -> Result<()> {
    let upsert = sql!(
        "INSERT INTO parked (workspace, child_id, parked_at, cause) VALUES (?, ?, ?, ?)
         ON CONFLICT (workspace, child_id) DO UPDATE SET parked_at = excluded.parked_at, cause = excluded.cause",
        workspace,
        child,
        Now,
        Record(cause)
    );
    tx.execute(upsert).await.map(drop)
}

pub(crate) async fn parked(conn: &mut Conn, workspace: &str) -> Result<Vec<Parked>> {
    conn.all(sql!("SELECT child_id, parked_at, cause FROM parked WHERE workspace = ?", workspace)).await
}

pub(crate) async fn unpark(tx: &mut Conn, workspace: &str, child: MessageId) -> Result<()> {
    tx.execute(sql!("DELETE FROM parked WHERE workspace = ? AND child_id = ?", workspace, child)).await.map(drop)
}
