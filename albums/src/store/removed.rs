//! What remains of erased messages and albums: an id, and whether it had been decided.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Result, Rows},
    identity::MessageId,
    row, sql,
};

/// The id of a message or of an album.
pub(crate) type Id = [u8; 16];

pub(crate) async fn add(tx: &mut Conn, workspace: &str, removed: HashMap<Id, bool>) -> Result<()> {
    let rows: Rows = removed.into_iter().map(|(id, decided)| row![id.to_vec(), workspace, decided]).collect();
    let upsert = "INSERT INTO removed (id, workspace, decided) ? ON CONFLICT (id, workspace) DO UPDATE SET decided = excluded.decided";
    tx.execute(sql!(upsert, rows)).await.map(drop)
}

/// Those of `ids` that the workspace has removed.
pub(crate) async fn load(conn: &mut Conn, workspace: &str, ids: Vec<Id>) -> Result<HashMap<Id, bool>> {
    let query = "SELECT id, decided FROM removed WHERE id IN (?) AND workspace = ?";
    let rows = conn.all::<(MessageId, i64)>(sql!(query, Rows::of(ids.into_iter().map(Vec::from)), workspace)).await?;
    Ok(rows.into_iter().map(|(id, decided)| (id.0, decided != 0)).collect())
}
