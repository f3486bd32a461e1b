//! Files, whole or partial, that nothing refers to and that are to leave the media store.
//!
//! An inline file is written before anything refers to it, so it is first reserved: it gets a row whose time is put off
//! for as long as its webhook is being handled. A reservation ends for good when the first removal begins. A `due_at`
//! of 0 means that a removal is under way.

use std::time::Duration;

use albumd_platform::{
    claim::LEASE,
    db::{Conn, Db, Now, Result, Rows, WorkspaceLock, one_of},
    from_row,
    names::{ObjectName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};

/// A write that its sender has given up can still reach the store later. So a removal is repeated after these waits.
const REPEATS: [Duration; 2] = [Duration::from_secs(20), Duration::from_mins(10)];

/// The files that one transaction makes orphans, each with its upload's id and the time at which to remove it.
#[derive(Default)]
pub(crate) struct OrphanFiles(Vec<(ObjectName, Option<String>, Time)>);

impl OrphanFiles {
    pub(crate) fn add(&mut self, object: ObjectName, upload_id: Option<String>, due_at: Time) {
        self.0.push((object, upload_id, due_at));
    }

    /// Returns whether there were any.
    pub(crate) fn save(&self, tx: &mut Conn, workspace: &WorkspaceName, lock: &mut WorkspaceLock) -> bool {
        let rows = self.0.iter().map(|(object, upload_id, due_at)| {
            row![workspace, *due_at, lock.next_position(), object, upload_id.as_ref()]
        });
        let insert =
            sql!("INSERT INTO orphan_files (workspace, due_at, position, object, upload_id) ?", Rows::from_iter(rows));
        tx.defer("orphan_files", insert);
        !self.0.is_empty()
    }
}

pub(crate) struct OrphanFile {
    position: Position,
    removals: Option<i64>,
    pub object: ObjectName,
    pub upload_id: Option<String>,
}
from_row!(OrphanFile { position, removals, object, upload_id });

/// Begins the removal of some files that are due, and returns some whose removal has begun.
pub(crate) async fn begin_removal(db: &Db, workspace: &WorkspaceName) -> Result<Vec<OrphanFile>> {
    let any_due =
        "SELECT due_at FROM orphan_files WHERE workspace = ? AND due_at BETWEEN 1 AND ? ORDER BY due_at LIMIT 64";
    let due = db.read().await?.all::<(Time,)>(sql!(any_due, workspace, Now)).await?;
    if let Some((latest,)) = due.last() {
        db.execute(sql!(
            "UPDATE orphan_files SET due_at = 0, removals = coalesce(removals, 0)
             WHERE workspace = ? AND due_at BETWEEN 1 AND ?",
            workspace,
            *latest
        ))
        .await?;
    }
    let begun =
        "SELECT position, removals, object, upload_id FROM orphan_files WHERE workspace = ? AND due_at = 0 LIMIT 64";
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
        WHERE workspace = ? AND due_at > 0 AND removals IS NULL AND ?";
    db.execute(sql!(update, Now, LEASE, upload_id, workspace, one_of("object", objects))).await.map(drop)
}

/// Ends the reservation of files, and returns whether all of them were still reserved.
pub(crate) async fn take_reserved(tx: &mut Conn, workspace: &WorkspaceName, objects: Vec<&ObjectName>) -> Result<bool> {
    let (count, delete) =
        (objects.len(), "DELETE FROM orphan_files WHERE workspace = ? AND due_at > 0 AND removals IS NULL AND ?");
    Ok(tx.execute(sql!(delete, workspace, one_of("object", objects))).await? as usize == count)
}

/// Plans the next removal of each of these files that is due one, now that they have left the media store.
pub(crate) fn mark_removed(tx: &mut Conn, workspace: &WorkspaceName, files: &[&OrphanFile]) {
    for (earlier, wait) in (0..).zip(REPEATS.map(Some).into_iter().chain([None])) {
        let files = files.iter().filter(|file| file.removals.unwrap_or(0) == earlier);
        let these = one_of("position", files.map(|file| file.position));
        let change = match wait {
            Some(wait) => {
                let update =
                    "UPDATE orphan_files SET due_at = ? + ?, removals = ? WHERE workspace = ? AND due_at = 0 AND ?";
                sql!(update, Now, wait, earlier + 1, workspace, these)
            }
            None => sql!("DELETE FROM orphan_files WHERE workspace = ? AND due_at = 0 AND ?", workspace, these),
        };
        tx.defer("orphan_files", change);
    }
}

/// Puts off a file that could not be removed by ten seconds, so that it blocks no other.
pub(crate) async fn postpone(db: &Db, workspace: &WorkspaceName, file: &OrphanFile) -> Result<()> {
    let update = "UPDATE orphan_files SET due_at = ? + 10000000 WHERE workspace = ? AND due_at = 0 AND position = ?";
    db.execute(sql!(update, Now, workspace, file.position)).await.map(drop)
}
