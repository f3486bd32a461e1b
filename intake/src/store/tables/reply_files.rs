//! The files of replies that have yet to be sent.

use std::time::Duration;

use albumd_platform::{
    db::{Conn, Now, Result, Rows, Sql, one_of},
    from_row,
    identity::MessageId,
    names::{ObjectName, WorkspaceName},
    row, sql,
    time::Time,
};
use albumd_proto::relay::v1::ReplyKey;

/// A file is checked after as long again as it has waited, within these bounds.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_INTERVAL: Duration = Duration::from_mins(10);

pub(crate) fn add(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    (reply, answered): (&ReplyKey, MessageId),
    objects: &[ObjectName],
    now: Time,
) {
    let rows = objects.iter().map(|object| {
        row![object, workspace, &reply.lease_id, &reply.consumer, answered, now, now + SHORTEST_INTERVAL]
    });
    let insert = "INSERT INTO reply_files (object, workspace, lease_id, consumer, answered_id, stored_at, check_at) ?";
    tx.defer("reply_files", sql!(insert, Rows::from_iter(rows)));
}

/// Deletes the rows of these files, and returns those that had one.
pub(crate) async fn take<'a>(
    tx: &mut Conn,
    objects: impl IntoIterator<Item = &'a ObjectName>,
) -> Result<Vec<ObjectName>> {
    take_where(tx, sql!("?", one_of("object", objects))).await
}

/// As [`take`], for the files of the replies to these messages.
pub(crate) async fn take_for(tx: &mut Conn, answered: &[MessageId]) -> Result<Vec<ObjectName>> {
    take_where(tx, sql!("?", one_of("answered_id", answered.iter().copied()))).await
}

async fn take_where(tx: &mut Conn, condition: Sql) -> Result<Vec<ObjectName>> {
    let delete = Sql::join([sql!("DELETE FROM reply_files WHERE"), condition, sql!("RETURNING object")]);
    Ok(tx.all(delete).await?.into_iter().map(|(object,)| object).collect())
}

pub(crate) struct WaitingFile {
    pub object: ObjectName,
    pub workspace: WorkspaceName,
    lease_id: String,
    consumer: String,
    stored_at: Time,
}
from_row!(WaitingFile { object, workspace, lease_id, consumer, stored_at });

impl WaitingFile {
    pub(crate) fn reply(&self) -> ReplyKey {
        ReplyKey { lease_id: self.lease_id.clone(), consumer: self.consumer.clone() }
    }
}

/// Some files of any workspace whose check is due.
pub(crate) async fn due(conn: &mut Conn) -> Result<Vec<WaitingFile>> {
    let query = "
        SELECT object, workspace, lease_id, consumer, stored_at FROM reply_files
        WHERE check_at <= ? ORDER BY check_at LIMIT 256";
    conn.all(sql!(query, Now)).await
}

pub(crate) fn postpone(tx: &mut Conn, file: &WaitingFile, now: Time) {
    let check_at = now + now.since(file.stored_at).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
    tx.defer("reply_files", sql!("UPDATE reply_files SET check_at = ? WHERE object = ?", check_at, &file.object));
}
