//! A workspace's write lock, and the positions that are handed out under it.

use std::collections::BTreeMap;

use super::{Conn, Now, Result, Rows, one_of};
use crate::{names::WorkspaceName, position::Position, row, sql, time::Time};

/// What to do about a workspace whose lock another transaction holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Locking {
    /// Wait for it. Only a transaction for one workspace may, so no two can wait for each other.
    Wait,
    /// Go on without that workspace.
    Skip,
}

/// Who asks for a workspace's lock. A deleted name can pass to somebody else, while a replica that was frozen or cut off
/// still runs by the earlier owner's settings. For that replica the workspace no longer exists.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// The workspace's name.
    pub workspace: &'a WorkspaceName,
    /// When the name was last deleted before this owner had it. With `None`, whoever has the name is meant.
    pub last_deletion: Option<i64>,
}

/// Proof that this transaction holds a workspace's row in the `workspaces` table.
///
/// The lock lasts until the commit, so positions rise in commit order, which a database sequence does not promise.
///
/// They also rise by at least one for each microsecond that passes, so none that a restore has lost is given again. For
/// that they run at a fixed distance from the clock, which grows whenever the clock is set back.
pub struct WorkspaceLock {
    /// The database's clock as the lock was taken.
    pub now: Time,
    workspace: WorkspaceName,
    stored: Position,
    last: Position,
    lead: i64,
}

impl WorkspaceLock {
    /// Waits for the workspace's lock.
    pub async fn take(tx: &mut Conn, owner: Owner<'_>) -> Result<Self> {
        let lock = Self::take_all(tx, &[owner], Locking::Wait).await?.remove(owner.workspace);
        Ok(lock.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// Takes the locks of several workspaces, and gives them all one time.
    pub async fn take_all(
        tx: &mut Conn,
        owners: &[Owner<'_>],
        locking: Locking,
    ) -> Result<BTreeMap<WorkspaceName, Self>> {
        let select = "WITH locked AS (SELECT workspace, latest_position, position_lead FROM workspaces WHERE ?";
        let select = sql!(select, one_of("workspace", owners.iter().map(|owner| owner.workspace)));
        let mut select = if locking == Locking::Wait { select.for_update() } else { select.skip_locked() };
        // The outer query reads the clock once the inner one has its lock, however long that took.
        let outer = ")
            SELECT workspace, latest_position, position_lead,
                coalesce((SELECT purged FROM stored_workspaces WHERE name = locked.workspace), 0), ?
            FROM locked";
        select.push(sql!(outer, Now));
        let rows = tx.all::<(WorkspaceName, Position, i64, i64, Time)>(select).await?;
        let now = rows.iter().map(|(.., now)| *now).max().unwrap_or_default();
        let last_deletions = BTreeMap::from_iter(owners.iter().map(|owner| (owner.workspace, owner.last_deletion)));
        let mut locks = BTreeMap::new();
        for (workspace, stored, lead, last_purged, _) in rows {
            if last_deletions[&workspace].is_none_or(|known| last_purged <= known) {
                let lead = lead.max(stored.0 - now.0);
                locks.insert(workspace.clone(), Self { now, workspace, stored, last: stored, lead });
            }
        }
        Ok(locks)
    }

    /// The highest position that has been given so far.
    pub fn last_position(&self) -> Position {
        self.last
    }

    /// A position above every one before.
    pub fn next_position(&mut self) -> Position {
        self.last = Position(self.now.0 + self.lead).max(self.last.next());
        self.last
    }

    /// Records the last position of each, which must be done before the commit.
    pub fn record_all(tx: &mut Conn, locks: impl IntoIterator<Item = Self>) {
        let moved = locks.into_iter().filter(|lock| lock.last != lock.stored);
        let update = "
            WITH new (workspace, position, lead) AS (?)
            UPDATE workspaces SET latest_position = new.position, position_lead = new.lead
            FROM new WHERE workspaces.workspace = new.workspace";
        tx.defer(
            "workspaces",
            sql!(update, Rows::from_iter(moved.map(|lock| row![&lock.workspace, lock.last, lock.lead]))),
        );
    }
}
