//! Files, whole or partial, that nothing refers to and that are to leave the media store.
//!
//! An inline file is written before anything refers to it, so it is first reserved: it gets a row whose time is put off
//! for as long as its webhook is being handled. A `due_at` of 0 means that a file's removal has begun, and is final.

use albumd_platform::{
    claim::LEASE,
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

/// Begins the removal of some files that are due, and returns some whose removal has begun.
pub(crate) async fn begin_removal(db: &Db, workspace: &WorkspaceName) -> Result<Vec<OrphanFile>> {
    let any_due =
        "SELECT due_at FROM orphan_files WHERE workspace = ? AND due_at BETWEEN 1 AND ? ORDER BY due_at LIMIT 64";
    let due = db.read().await?.all::<(Time,)>(sql!(any_due, workspace, Now)).await?;
    if let Some((latest,)) = due.last() {
        db.execute(sql!(
            "UPDATE orphan_files SET due_at = 0 WHERE workspace = ? AND due_at BETWEEN 1 AND ?",
            workspace,
            *latest
        ))
        .await?;
    }
    let begun =
        "SELECT due_at, position, object, upload_id FROM orphan_files WHERE workspace = ? AND due_at = 0 LIMIT 64";
    db.read().await?.all(sql!(begun, workspace)).await
}

/// Puts off the removal of reserved files, and notes the id of an upload that has just been given one.
pub(crate) async fn renew(
    db: &Db,
    workspace: &WorkspaceName,
    objects: &[ObjectName],
    upload_id: Option<&str>,
) -> Result<()> {
    let update = "
        UPDATE orphan_files SET due_at = ? + ?, upload_id = coalesce(?, upload_id)
        WHERE workspace = ? AND due_at > 0 AND object IN (?)";
    db.execute(sql!(update, Now, LEASE, upload_id, workspace, Rows::of(objects))).await.map(drop)
}

/// Ends the reservation of files, and returns whether all of them were still reserved.
pub(crate) async fn take_reserved(tx: &mut Conn, workspace: &WorkspaceName, objects: Vec<&ObjectName>) -> Result<bool> {
    let (count, delete) =
        (objects.len(), "DELETE FROM orphan_files WHERE workspace = ? AND due_at > 0 AND object IN (?)");
    Ok(tx.execute(sql!(delete, workspace, Rows::of(objects))).await? as usize == count)
}

/// Records that a file has left the media store.
pub(crate) async fn mark_removed(db: &Db, workspace: &WorkspaceName, file: &OrphanFile) -> Result<()> {
    let mut tx = db.write().await?;
    let delete = "DELETE FROM orphan_files WHERE workspace = ? AND due_at = ? AND position = ?";
    tx.defer(sql!(delete, workspace, file.due_at, file.position));
    tx.defer(sql!("INSERT INTO removed_files (object) VALUES (?) ON CONFLICT DO NOTHING", &file.object));
    tx.commit().await
}

/// Those of these files that have been removed before.
pub(crate) async fn removed_among(db: &Db, objects: &[ObjectName]) -> Result<Vec<(ObjectName,)>> {
    db.read().await?.all(sql!("SELECT object FROM removed_files WHERE object IN (?)", Rows::of(objects))).await
}

/// Puts off a file that could not be removed by ten seconds, so that it blocks no other.
pub(crate) async fn postpone(db: &Db, workspace: &WorkspaceName, file: &OrphanFile) -> Result<()> {
    let update = "UPDATE orphan_files SET due_at = ? + 10000000 WHERE workspace = ? AND due_at = ? AND position = ?";
    db.execute(sql!(update, Now, workspace, file.due_at, file.position)).await.map(drop)
}
