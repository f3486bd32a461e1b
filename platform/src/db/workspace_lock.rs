//! A workspace's write lock, and the positions that are handed out under it.

use super::{Conn, Now, Result};
use crate::{names::WorkspaceName, position::Position, sql, time::Time};

/// Proof that this transaction holds a workspace's row in the `workspaces` table.
///
/// The lock lasts until the commit, so positions rise in commit order, which a database sequence does not promise.
/// They also never fall behind the clock, so they go on rising after a restore.
pub struct WorkspaceLock {
    /// The database's clock as the lock was taken.
    pub now: Time,
    workspace: WorkspaceName,
    stored: Position,
    last: Position,
}

impl WorkspaceLock {
    /// Waits for the workspace's lock.
    pub async fn take(tx: &mut Conn, workspace: &WorkspaceName) -> Result<Self> {
        // The outer query reads the clock once the inner one has its lock, however long that took.
        let mut select =
            sql!("WITH locked AS (SELECT last_position FROM workspaces WHERE workspace = ?", workspace).for_update();
        select.push(sql!(") SELECT last_position, ? FROM locked", Now));
        let (stored, now) = tx.one(select).await?;
        Ok(Self { now, workspace: workspace.clone(), stored, last: stored })
    }

    /// The highest position that has been given so far.
    pub fn last_position(&self) -> Position {
        self.last
    }

    /// A position above every one before.
    pub fn next_position(&mut self) -> Position {
        self.last = Position::at(self.now).max(self.last.next());
        self.last
    }

    /// Records the last position and commits.
    pub async fn commit(self, mut tx: Conn) -> Result<()> {
        if self.last != self.stored {
            tx.defer(sql!("UPDATE workspaces SET last_position = ? WHERE workspace = ?", self.last, &self.workspace));
        }
        tx.commit().await
    }
}
