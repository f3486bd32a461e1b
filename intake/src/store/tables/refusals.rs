//! The messages that the albums service refused for good.

use albumd_platform::{
    db::{Conn, Now, Record, Result},
    identity::MessageId,
    names::WorkspaceName,
    sql,
    time::Time,
};

pub(crate) struct Refusal {
    pub message_id: MessageId,
    pub at: Time,
    pub cause: String,
}

pub(crate) async fn add(tx: &mut Conn, workspace: &WorkspaceName, message: MessageId, cause: &str) -> Result<()> {
    let upsert = "
        INSERT INTO refusals (workspace, message_id, refused_at, cause)
        SELECT workspace, ?, ?, ? FROM workspaces WHERE workspace = ?
        ON CONFLICT (workspace, message_id) DO UPDATE SET refused_at = excluded.refused_at, cause = excluded.cause";
    tx.execute(sql!(upsert, message, Now, Record(cause), workspace)).await.map(drop)
}

pub(crate) async fn all(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Vec<Refusal>> {
    let rows =
        conn.all(sql!("SELECT message_id, refused_at, cause FROM refusals WHERE workspace = ?", workspace)).await?;
    Ok(rows.into_iter().map(|(message_id, at, Record(cause))| Refusal { message_id, at, cause }).collect())
}

pub(crate) async fn remove(tx: &mut Conn, workspace: &WorkspaceName, message: MessageId) -> Result<()> {
    tx.execute(sql!("DELETE FROM refusals WHERE workspace = ? AND message_id = ?", workspace, message)).await.map(drop)
}
