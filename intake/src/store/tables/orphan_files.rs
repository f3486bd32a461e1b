//! Files, whole or partial, that nothing refers to and that are to leave the media store.

use albumd_platform::{
    db::{Conn, Db, Now, Result, Rows, WorkspaceLock},
    from_row,
    names::{ObjectName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};

/// The files that one transaction makes orphans, each with its upload's id and the time at which to remove it.
#[derive(Default)]
pub(crate) struct OrphanFiles(Vec<(ObjectName, Option<String>, Time)>);

impl OrphanFiles {
    pub(crate) fn add(&mut self, object: ObjectName, upload_id: Option<String>, due_at: Time) {
        self.0.push((object, upload_id, due_at));
    }

    /// Returns whether there were any.
    pub(crate) async fn save(
        &self,
        tx: &mut Conn,
        workspace: &WorkspaceName,
        lock: &mut WorkspaceLock,
    ) -> Result<bool> {
        let rows = self.0.iter().map(|(object, upload_id, due_at)| {
            row![workspace, *due_at, lock.next_position(), object, upload_id.as_ref()]
        });
        let insert =
            sql!("INSERT INTO orphan_files (workspace, due_at, position, object, upload_id) ?", Rows::from_iter(rows));
        Ok(tx.execute(insert).await? > 0)
    }
}

pub(crate) struct OrphanFile {
    due_at: Time,
    position: Position,
    pub object: ObjectName,
    pub upload_id: Option<String>,
}
from_row!(OrphanFile { due_at, position, object, upload_id });

pub(crate) async fn due(db: &Db, workspace: &WorkspaceName) -> Result<Vec<OrphanFile>> {
    let query = "SELECT due_at, position, object, upload_id FROM orphan_files WHERE workspace = ? AND due_at <= ? ORDER BY due_at LIMIT 64";
    db.read().await?.all(sql!(query, workspace, Now)).await
}

pub(crate) async fn forget(db: &Db, workspace: &WorkspaceName, file: &OrphanFile) -> Result<()> {
    let delete = "DELETE FROM orphan_files WHERE workspace = ? AND due_at = ? AND position = ?";
    db.execute(sql!(delete, workspace, file.due_at, file.position)).await.map(drop)
}

/// Puts off a file that could not be removed by ten seconds, so that it blocks no other.
pub(crate) async fn postpone(db: &Db, workspace: &WorkspaceName, file: &OrphanFile) -> Result<()> {
    let update = "UPDATE orphan_files SET due_at = ? + 10000000 WHERE workspace = ? AND due_at = ? AND position = ?";
    db.execute(sql!(update, Now, workspace, file.due_at, file.position)).await.map(drop)
}
