//! The download queue. It holds a row for exactly the attachments that are pending.
//!
//! A try's object name is its claim. The name leaves the row only in a transaction that makes it a child's file or a
//! stray, so no crash leaks a file and no file that counts is removed.

use std::{collections::HashMap, time::Duration};

use albumd_platform::{
    claim::LEASE,
    db::{Conn, Db, Now, Result, Rows},
    from_row,
    identity::AttachmentId,
    row, sql,
    telemetry::Trace,
    time::Time,
};

use super::{Change, strays::Strays};
use crate::{
    child::Child,
    download::{Ending, Finished, Queue},
};

/// How long a download waits that was stopped for being slow.
const DEFERRAL: Duration = Duration::from_secs(20);

pub(crate) struct Row {
    pub id: AttachmentId,
    pub due_at: Time,
    pub failures: i64,
    pub trace: Trace,
    pub object: Option<String>,
    upload_id: Option<String>,
}
from_row!(Row { id, due_at, failures, trace, object, upload_id });

pub(super) async fn start(
    tx: &mut Conn,
    workspace: &str,
    now: Time,
    new: &[(AttachmentId, Queue, &Trace)],
) -> Result<()> {
    let rows: Rows = new.iter().map(|(id, queue, trace)| row![*id, workspace, queue.0, now, 0, *trace]).collect();
    // A new link may be short-lived, so it does not sit out the old one's back-off.
    let upsert = "INSERT INTO downloads (id, workspace, queue, due_at, failures, trace) ?
                  ON CONFLICT (id, workspace) DO UPDATE SET queue = excluded.queue, failures = 0,
                      due_at = CASE WHEN downloads.object IS NULL THEN excluded.due_at ELSE downloads.due_at END";
    tx.execute(sql!(upsert, rows)).await.map(drop)
}

pub(super) async fn stop(tx: &mut Conn, now: Time, ids: Vec<AttachmentId>, strays: &mut Strays) -> Result<()> {
    let delete = sql!("DELETE FROM downloads WHERE id IN (?) RETURNING object, upload_id", Rows::of(ids));
    for (object, upload_id) in tx.all::<(Option<String>, _)>(delete).await? {
        // A try that still runs stops at its next renewal.
        object.into_iter().for_each(|object| strays.add(object, Option::clone(&upload_id), now + LEASE));
    }
    Ok(())
}

/// Each queue that has rows, and how many microseconds remain until its first is due.
pub(crate) async fn queues(db: &Db, workspace: &str) -> Result<Vec<(Queue, i64)>> {
    // This hops from one queue to the next along the index, so a long queue costs no more than a short one.
    let query = sql!(
        "WITH RECURSIVE queues (queue) AS (
             SELECT min(queue) FROM downloads WHERE workspace = ?
             UNION ALL
             SELECT (SELECT min(queue) FROM downloads WHERE workspace = ? AND queue > q.queue)
             FROM queues q WHERE q.queue IS NOT NULL
         )
         SELECT queue, (SELECT min(due_at) FROM downloads WHERE workspace = ? AND queue = q.queue) - ?
         FROM queues q WHERE queue IS NOT NULL",
        workspace,
        workspace,
        workspace,
        Now
    );
    Ok(db.read().await?.all(query).await?.into_iter().map(|(queue, wait)| (Queue(queue), wait)).collect())
}

/// Claims up to `limit` of a queue's due rows. Each comes back with the name that its try is to write to.
pub(crate) async fn claim(
    change: &mut Change<'_>,
    queue: Queue,
    limit: usize,
    newest: bool,
) -> Result<Vec<(Row, String)>> {
    let (workspace, now) = (&change.workspace.name, change.clock.now);
    let select = "SELECT id, due_at, failures, trace, object, upload_id FROM downloads
                  WHERE workspace = ? AND queue = ? AND due_at <= ?";
    let mut select = sql!(select, workspace, queue.0, now);
    select.push(sql!(if newest { "ORDER BY due_at DESC LIMIT ?" } else { "ORDER BY due_at LIMIT ?" }, limit));
    let mut claimed = Vec::new();
    for mut row in change.tx.all::<Row>(select).await? {
        if let Some(abandoned) = row.object.take() {
            change.strays.add(abandoned, row.upload_id.take(), now);
        }
        let name = format!("{:032x}", rand::random::<u128>());
        claimed.push((row, format!("{workspace}/{}/{name}", &name[..2])));
    }
    let rows: Rows = claimed.iter().map(|(it, object)| row![it.id, now + LEASE, it.failures, Some(object)]).collect();
    set(&mut change.tx, rows).await?;
    Ok(claimed)
}

async fn set(tx: &mut Conn, rows: Rows) -> Result<()> {
    let update = "WITH new (id, due_at, failures, object) AS (?)
                  UPDATE downloads SET due_at = new.due_at, failures = new.failures, object = new.object, upload_id = NULL
                  FROM new WHERE downloads.id = new.id";
    tx.execute(sql!(update, rows)).await.map(drop)
}

/// Extends a claim, noting the upload's id if it has one. Returns whether the claim still held.
pub(crate) async fn renew(db: &Db, id: AttachmentId, object: &str, upload_id: Option<&str>) -> Result<bool> {
    let update = "UPDATE downloads SET due_at = ? + ?, upload_id = coalesce(?, upload_id) WHERE id = ? AND object = ?";
    Ok(db.execute(sql!(update, Now, LEASE, upload_id, id, object)).await? > 0)
}

pub(crate) async fn load(conn: &mut Conn, ids: Vec<AttachmentId>) -> Result<HashMap<AttachmentId, Row>> {
    let query =
        sql!("SELECT id, due_at, failures, trace, object, upload_id FROM downloads WHERE id IN (?)", Rows::of(ids));
    Ok(conn.all::<Row>(query).await?.into_iter().map(|row| (row.id, row)).collect())
}

/// Records how tries ended. One counts only if its claim still holds; otherwise its bytes go.
pub(crate) async fn record(change: &mut Change<'_>, mut finished: &[&Finished]) -> Result<()> {
    // Loading a child can write the others and so delete their rows. Each run is therefore read after its load.
    while let [first, rest @ ..] = finished {
        change.get(first.attachment.message()).await?;
        let run = 1 + rest.iter().take_while(|next| change.needs_no_load(next.attachment.message())).count();
        record_loaded(change, &finished[..run]).await?;
        finished = &finished[run..];
    }
    Ok(())
}

async fn record_loaded(change: &mut Change<'_>, finished: &[&Finished]) -> Result<()> {
    let rows = load(&mut change.tx, finished.iter().map(|it| it.attachment).collect()).await?;
    let (now, mut released, mut deferred) = (change.clock.now, Rows::default(), Vec::new());
    for Finished { attachment, object, upload_id, ending, trace } in finished {
        // A deletion or an edit in this very transaction has not removed the row yet.
        let is_current = |child: &Child| child.attachments().iter().any(|file| file.id == *attachment);
        let is_current = change.get(attachment.message()).await?.is_some_and(is_current);
        if let Some(row) = rows.get(attachment).filter(|row| is_current && row.object.as_ref() == Some(object))
            && let Some(child) = change.edit(attachment.message(), trace).await?
        {
            let (due_at, failures) = match ending {
                Ending::Retry(delay) => (now + *delay, row.failures + 1),
                Ending::Deferred => {
                    deferred.push(*attachment);
                    (now + DEFERRAL, row.failures)
                }
                Ending::Stored(stored) => {
                    child.keep(*attachment, stored.clone());
                    (now, 0)
                }
                // If it has another link, the row stays.
                Ending::GivenUp(links, reason) => {
                    child.give_up(*attachment, links, *reason);
                    (now, 0)
                }
            };
            released.push(row![*attachment, due_at, failures, None::<&str>]);
        }
        let child = change.get(attachment.message()).await?;
        if !child.is_some_and(|child| child.objects().any(|(_, kept)| kept == object)) {
            change.strays.add(object.clone(), upload_id.clone(), now);
        }
    }
    change.tx.execute(sql!("UPDATE downloads SET queue = queue | 1 WHERE id IN (?)", Rows::of(deferred))).await?;
    set(&mut change.tx, released).await
}
