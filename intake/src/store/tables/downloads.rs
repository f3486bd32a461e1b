//! The download queue. It holds a row for exactly the attachments that are pending.
//!
//! The name that an attempt writes to is also its claim. That name leaves the row only in a transaction that makes it
//! a message's file or an orphan, so no crash leaks a file and no file that a message has is removed.

use std::collections::HashMap;

use albumd_platform::{
    claim::LEASE,
    db::{Conn, Now, Result, Rows, Sql},
    from_row,
    identity::AttachmentId,
    names::{ObjectName, WorkspaceName},
    row, sql,
    telemetry::Trace,
    time::Time,
};

use super::orphan_files::OrphanFiles;
use crate::message::DownloadQueue;

pub(crate) struct Download {
    pub id: AttachmentId,
    /// When the next attempt is due or, while one runs, when its claim lapses.
    pub due_at: Time,
    pub failures: i64,
    pub trace: Trace,
    /// Set while an attempt runs.
    pub object: Option<ObjectName>,
    pub upload_id: Option<String>,
}
from_row!(Download { id, due_at, failures, trace, object, upload_id });

const SELECT: &str = "SELECT id, due_at, failures, trace, object, upload_id FROM downloads WHERE";

pub(crate) fn start(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    now: Time,
    new: &[(AttachmentId, DownloadQueue, &Trace)],
) {
    let rows: Rows = new.iter().map(|(id, queue, trace)| row![*id, workspace, queue.0, now, 0, *trace]).collect();
    // A new link may be short-lived, so it does not wait for the old one's back-off to end.
    let upsert = "INSERT INTO downloads (id, workspace, queue, due_at, failures, trace) ?
                  ON CONFLICT (id, workspace) DO UPDATE SET queue = excluded.queue, failures = 0,
                      due_at = CASE WHEN downloads.object IS NULL THEN excluded.due_at ELSE downloads.due_at END";
    tx.defer(sql!(upsert, rows));
}

pub(crate) async fn stop(tx: &mut Conn, now: Time, ids: Vec<AttachmentId>, orphans: &mut OrphanFiles) -> Result<()> {
    let delete = sql!("DELETE FROM downloads WHERE id IN (?) RETURNING object, upload_id", Rows::of(ids));
    for (object, upload_id) in tx.all::<(Option<ObjectName>, _)>(delete).await? {
        // An attempt that still runs stops at its next renewal, so its file is removed only after that.
        if let Some(object) = object {
            orphans.add(object, upload_id, now + LEASE);
        }
    }
    Ok(())
}

/// Each queue that has rows, with the time at which its first is due and the database's clock.
pub(crate) async fn queues(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Vec<(i64, Time, Time)>> {
    let first_due = "
        SELECT value, (SELECT min(due_at) FROM downloads WHERE workspace = ? AND queue = found.value), ?
        FROM found WHERE value IS NOT NULL";
    let rows = || sql!("FROM downloads WHERE workspace = ?", workspace);
    conn.all(Sql::with_distinct("queue", rows, sql!(first_due, workspace, Now))).await
}

/// Up to `limit` of a queue's due rows: the oldest, or the `newest`.
pub(crate) async fn due(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    queue: DownloadQueue,
    now: Time,
    limit: usize,
    newest: bool,
) -> Result<Vec<Download>> {
    let mut query = sql!(SELECT);
    query.push(sql!("workspace = ? AND queue = ? AND due_at <= ?", workspace, queue.0, now));
    query.push(sql!(if newest { "ORDER BY due_at DESC LIMIT ?" } else { "ORDER BY due_at LIMIT ?" }, limit));
    tx.all(query).await
}

pub(crate) async fn load(conn: &mut Conn, ids: Vec<AttachmentId>) -> Result<HashMap<AttachmentId, Download>> {
    let mut query = sql!(SELECT);
    query.push(sql!("id IN (?)", Rows::of(ids)));
    Ok(conn.all::<Download>(query).await?.into_iter().map(|download| (download.id, download)).collect())
}

/// Writes each one's due time, failures and claim, and forgets its upload.
pub(crate) async fn update(tx: &mut Conn, downloads: &[Download]) -> Result<()> {
    let rows = downloads
        .iter()
        .map(|download| row![download.id, download.due_at, download.failures, download.object.as_ref()]);
    let update = "WITH new (id, due_at, failures, object) AS (?)
                  UPDATE downloads SET due_at = new.due_at, failures = new.failures, object = new.object, upload_id = NULL
                  FROM new WHERE downloads.id = new.id";
    tx.execute(sql!(update, Rows::from_iter(rows))).await.map(drop)
}

/// Moves downloads to the one of their host's queues that goes last.
pub(crate) async fn put_last(tx: &mut Conn, ids: Vec<AttachmentId>) -> Result<()> {
    tx.execute(sql!("UPDATE downloads SET queue = queue | 1 WHERE id IN (?)", Rows::of(ids))).await.map(drop)
}
