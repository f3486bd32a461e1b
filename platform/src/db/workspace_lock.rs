//! A workspace's write lock, and the positions that are handed out under it.

use std::collections::BTreeMap;

use super::{Conn, Now, Result, Rows};
use crate::{names::WorkspaceName, position::Position, row, sql, time::Time};

/// What to do about a workspace whose lock another transaction holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Locking {
    /// Wait for it. Only a transaction for one workspace may, so no two can wait for each other.
    Wait,
    /// Go on without that workspace.
    Skip,
}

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
        let lock = Self::take_all(tx, [workspace], Locking::Wait).await?.remove(workspace);
        Ok(lock.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// Takes the locks of several workspaces, and gives them all one time.
    pub async fn take_all<'a>(
        tx: &mut Conn,
        workspaces: impl IntoIterator<Item = &'a WorkspaceName>,
        locking: Locking,
    ) -> Result<BTreeMap<WorkspaceName, Self>> {
        let select = "WITH locked AS (SELECT workspace, last_position FROM workspaces WHERE workspace IN (?)";
        let select = sql!(select, Rows::of(workspaces));
        let mut select = if locking == Locking::Wait { select.for_update() } else { select.skip_locked() };
        // The outer query reads the clock once the inner one has its lock, however long that took.
        select.push(sql!(") SELECT workspace, last_position, ? FROM locked", Now));
        let rows = tx.all::<(WorkspaceName, Position, Time)>(select).await?;
        let now = rows.iter().map(|(.., now)| *now).max().unwrap_or_default();
        let lock = |(workspace, stored, _): (WorkspaceName, _, _)| {
            (workspace.clone(), Self { now, workspace, stored, last: stored })
        };
        Ok(rows.into_iter().map(lock).collect())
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

    /// Records the last position of each, which must be done before the commit.
    pub fn record_all(tx: &mut Conn, locks: impl IntoIterator<Item = Self>) {
        let moved = locks.into_iter().filter(|lock| lock.last != lock.stored);
        let update = "
            WITH new (workspace, position) AS (?)
            UPDATE workspaces SET last_position = new.position FROM new WHERE workspaces.workspace = new.workspace";
        tx.defer(sql!(update, Rows::from_iter(moved.map(|lock| row![&lock.workspace, lock.last]))));
    }
}
