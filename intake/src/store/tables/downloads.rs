//! The download queue. It holds a row for exactly the attachments that are pending.
//!
//! The name that an attempt writes to is also its claim. That name leaves the row only in a transaction that makes it
//! a message's file or an orphan, so no crash leaks a file and no file that a message has is removed.

use std::collections::{HashMap, HashSet};

use albumd_platform::{
    claim::LEASE,
    db::{Conn, Now, Result, Rows, Sql, one_of},
    from_row,
    identity::AttachmentId,
    names::{ObjectName, WorkspaceName},
    row, sql,
    telemetry::Trace,
    time::Time,
};

use super::orphan_files::OrphanFiles;
use crate::message::{Chat, DownloadQueue};

/// How many chats one claim looks at, whether they have a file due or not.
const CHATS_EXAMINED: usize = 64;

/// A claim takes at least this many files for each chat whose turn it is, since each chat costs it a query.
const FILES_IN_A_TURN: usize = 4;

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

pub(crate) struct NewDownload<'a> {
    pub id: AttachmentId,
    pub queue: DownloadQueue,
    pub chat: Chat,
    pub trace: &'a Trace,
    /// The name to write to, if it is claimed at once.
    pub object: Option<ObjectName>,
}

pub(crate) fn start(tx: &mut Conn, workspace: &WorkspaceName, now: Time, new: &[NewDownload<'_>]) {
    let rows = Rows::from_iter(new.iter().map(|NewDownload { id, queue, chat, trace, object }| {
        let due_at = if object.is_some() { now + LEASE } else { now };
        row![*id, workspace, queue.0, chat.0, due_at, 0, *trace, object.as_ref()]
    }));
    // A new link may be short-lived, so it does not wait for the old one's back-off to end.
    let upsert = "INSERT INTO downloads (id, workspace, queue, chat, due_at, failures, trace, object) ?
                  ON CONFLICT (id, workspace) DO UPDATE SET queue = excluded.queue, failures = 0,
                      due_at = CASE WHEN downloads.object IS NULL THEN excluded.due_at ELSE downloads.due_at END";
    tx.defer("downloads", sql!(upsert, rows));
}

/// Deletes rows that no attempt has claimed.
pub(crate) fn delete(tx: &mut Conn, ids: Vec<AttachmentId>) {
    tx.defer("downloads", sql!("DELETE FROM downloads WHERE ?", one_of("id", ids)));
}

pub(crate) async fn stop(tx: &mut Conn, now: Time, ids: Vec<AttachmentId>, orphans: &mut OrphanFiles) -> Result<()> {
    let delete = sql!("DELETE FROM downloads WHERE ? RETURNING object, upload_id", one_of("id", ids));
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

/// Up to `limit` of a queue's due rows. If it has more, the chats after `last_turn` share them, and that moves on.
pub(crate) async fn due_in_turn(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    queue: DownloadQueue,
    now: Time,
    limit: usize,
    last_turn: &mut Chat,
) -> Result<Vec<Download>> {
    let oldest = due(tx, workspace, queue, now, limit + 1, false).await?;
    if oldest.len() <= limit {
        return Ok(oldest);
    }
    let mut chats = chats_after(tx, workspace, queue, *last_turn).await?;
    if chats.len() < CHATS_EXAMINED {
        let from_the_start = chats_after(tx, workspace, queue, Chat(i64::MIN)).await?;
        chats.extend(from_the_start.into_iter().filter(|(chat, _)| chat <= last_turn));
    }
    let mut served = Vec::new();
    for (chat, first_due_at) in chats {
        *last_turn = chat;
        served.extend((first_due_at <= now).then_some(chat));
        if served.len() == limit.div_ceil(FILES_IN_A_TURN) {
            break;
        }
    }

    let mut shares = Vec::new();
    for chat in &served {
        // With `chat = ?`, the planner could go by time alone, and so through the backlogs of all other chats.
        let of_chat = "workspace = ? AND queue = ? AND chat BETWEEN ? AND ? ORDER BY chat, due_at LIMIT ?";
        let of_chat = sql!(of_chat, workspace, queue.0, chat.0, chat.0, limit.div_ceil(served.len()));
        let first: Vec<Download> = tx.all(Sql::join([sql!(SELECT), of_chat])).await?;
        shares.extend(first.into_iter().filter(|download| download.due_at <= now).enumerate());
    }
    // Some may have to wait for a slot, so every chat's first file goes before any second one.
    shares.sort_by_key(|(place, _)| *place);
    let (candidates, mut taken) = (shares.into_iter().map(|(_, download)| download).chain(oldest), HashSet::new());
    Ok(candidates.filter(|download| taken.insert(download.id)).take(limit).collect())
}

/// The next chats that have rows in a queue, each with the time at which its first is due.
///
/// It steps from chat to chat along an index, so a chat with many rows costs no more than a chat with one.
async fn chats_after(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    queue: DownloadQueue,
    after: Chat,
) -> Result<Vec<(Chat, Time)>> {
    let query = "
        WITH RECURSIVE chats (key, number) AS (
            SELECT CAST(? AS BIGINT), 0
            UNION ALL
            SELECT (SELECT chat FROM downloads WHERE workspace = ? AND queue = ? AND chat > key ORDER BY chat LIMIT 1),
                number + 1
            FROM chats WHERE key IS NOT NULL AND number < ?)
        SELECT key, (SELECT due_at FROM downloads WHERE workspace = ? AND queue = ? AND chat >= key
                     ORDER BY chat, due_at LIMIT 1)
        FROM chats WHERE key IS NOT NULL AND number > 0";
    let rows = conn.all(sql!(query, after.0, workspace, queue.0, CHATS_EXAMINED, workspace, queue.0)).await?;
    Ok(rows.into_iter().map(|(chat, first_due_at)| (Chat(chat), first_due_at)).collect())
}

pub(crate) async fn load(conn: &mut Conn, ids: Vec<AttachmentId>) -> Result<HashMap<AttachmentId, Download>> {
    let mut query = sql!(SELECT);
    query.push(sql!("?", one_of("id", ids)));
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
    tx.execute(sql!("UPDATE downloads SET queue = queue | 1 WHERE ?", one_of("id", ids))).await.map(drop)
}
