//! The messages that albumd sent and whose receipts have failed of late, for the status.

use std::time::Duration;

use albumd_platform::{
    db::{Conn, Now, Result, Rows, Sql},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    row, sql,
    time::Time,
};

const COUNTED_FOR: Duration = Duration::from_hours(24);

pub(crate) fn add(tx: &mut Conn, workspace: &WorkspaceName, source: &SourceName, id: MessageId, now: Time) {
    let insert = "INSERT INTO failed_replies (message_id, workspace, source, failed_at) ? ON CONFLICT DO NOTHING";
    tx.defer("failed_replies", sql!(insert, Rows::from_iter([row![id, workspace, source, now]])));
}

pub(crate) fn delete(tx: &mut Conn, id: MessageId) {
    tx.defer("failed_replies", sql!("DELETE FROM failed_replies WHERE message_id = ?", id));
}

/// How many each source has, if it has any, and its latest.
pub(crate) async fn count(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Vec<(SourceName, i64, MessageId)>> {
    let query = "
        SELECT source, count(*), (
            SELECT message_id FROM failed_replies WHERE workspace = f.workspace AND source = f.source
            ORDER BY failed_at DESC LIMIT 1
        ) FROM failed_replies f WHERE workspace = ? AND failed_at > ? - ? GROUP BY workspace, source";
    conn.all(sql!(query, workspace, Now, COUNTED_FOR)).await
}

/// The statement that deletes those which no longer count.
pub(crate) fn delete_old() -> Sql {
    sql!("DELETE FROM failed_replies WHERE failed_at <= ? - ?", Now, COUNTED_FOR)
}
