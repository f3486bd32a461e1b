//! Removing what is too old, a page at a time. A method that returns a `bool` says whether it found anything.

use albumd_platform::{
    db::{Conn, Db, Result},
    identity::DeliveryId,
    names::{SourceName, WorkspaceName},
    position::Position,
    retention::Cutoff,
    sql,
};

use super::{
    handle::Store,
    people::forget,
    removal::Removed,
    tables::{
        ages::{self, Cutoffs, Queue},
        deliveries, embedded,
        messages::{self, Scan},
        namesakes, people,
    },
    writes::MessageWrites,
};
use crate::message::Removal;

/// The workspaces that may have old data, and those that have old held deliveries.
pub(crate) async fn workspaces_with_old_data(db: &Db, cutoffs: Cutoffs) -> Result<[Vec<WorkspaceName>; 2]> {
    let conn = &mut db.read().await?;
    let found = [
        ages::workspaces_with_old_data(conn, cutoffs).await?,
        ages::workspaces_with_old_holds(conn, cutoffs.held).await?,
    ];
    Ok(found.map(|rows| rows.into_iter().map(|(name,)| name).collect()))
}

/// The arrivals up to which retention has done each part of its work in a workspace.
pub(super) struct Progress {
    deliveries_deleted: Position,
    pub expired: Position,
    forgotten: Position,
}

impl Store {
    pub(super) async fn retention_progress(&self, conn: &mut Conn) -> Result<Progress> {
        let query =
            "SELECT deliveries_deleted_through, expired_through, forgotten_through FROM workspaces WHERE workspace = ?";
        let (deliveries_deleted, expired, forgotten) = conn.one(sql!(query, &self.workspace)).await?;
        Ok(Progress { deliveries_deleted, expired, forgotten })
    }

    /// Deletes a page of the separate raw bodies, and a page of those that are in messages' records.
    pub(crate) async fn delete_old_deliveries(&self, cutoff: Cutoff) -> Result<bool> {
        let (mut writes, workspace) = (MessageWrites::begin(self).await?, &self.workspace);
        let separate = Queue::Deliveries { held: false }.last_expired(&mut writes.tx, workspace, cutoff).await?;
        if let Some(last) = separate {
            let rows = deliveries::separate_through(&mut writes.tx, workspace, false, last).await?;
            writes.delete_deliveries(rows.iter().collect()).await?;
        }

        let (after, tx) = (self.retention_progress(&mut writes.tx).await?.deliveries_deleted, &mut writes.tx);
        let in_messages = Queue::Messages { after }.last_expired(tx, workspace, cutoff).await?;
        if let Some(last) = in_messages {
            let rows = Scan::Arrived(after.next()..=last).next(tx, workspace).await?.unwrap_or_default();
            let update = "UPDATE workspaces SET deliveries_deleted_through = ? WHERE workspace = ?";
            tx.defer("workspaces", sql!(update, rows.last().map_or(last, |row| row.arrival), workspace));
            embedded::change_rows(tx, workspace, rows, |embedded| *embedded = None);
        }
        writes.commit().await.map(|()| separate.or(in_messages).is_some())
    }

    /// Returns the id and the source of each.
    pub(crate) async fn delete_old_held(&self, cutoff: Cutoff) -> Result<Vec<(DeliveryId, SourceName)>> {
        let (mut writes, workspace) = (MessageWrites::begin(self).await?, &self.workspace);
        let last = Queue::Deliveries { held: true }.last_expired(&mut writes.tx, workspace, cutoff).await?;
        let Some(last) = last else { return Ok(Vec::new()) };
        let rows = deliveries::separate_through(&mut writes.tx, workspace, true, last).await?;
        writes.tx.request_scrub();
        writes.delete_deliveries(rows.iter().collect()).await?;
        writes.commit().await?;
        Ok(rows.into_iter().map(|row| (row.id, row.delivery.source)).collect())
    }

    /// Removes messages with their files, their raw bodies and their copies in other messages.
    pub(crate) async fn expire_old_messages(&self, cutoff: Cutoff) -> Result<bool> {
        let all = Queue::Messages { after: Position::MIN };
        let last = all.last_expired(&mut self.db.read().await?, &self.workspace, cutoff).await?;
        let Some(last) = last else { return Ok(false) };
        let rows = self.scan(&mut Scan::Arrived(Position::MIN..=last)).await?.unwrap_or_default();
        let (through, ids) =
            (rows.last().map_or(last, |row| row.arrival), Vec::from_iter(rows.into_iter().map(|row| row.id)));

        let (mut writes, mut removed) = (self.begin_without(&ids, true).await?, Removed::new(&self.workspace));
        removed.extend(ids, Removal::Erased);
        removed.remove_copies(&mut writes).await?;
        let update = "UPDATE workspaces SET expired_through = ? WHERE workspace = ? AND expired_through < ?";
        writes.tx.defer("workspaces", sql!(update, through, &self.workspace, through));
        writes.commit().await.map(|()| true)
    }

    /// Forgets those whose messages have all expired, or who have had none for as long as a message is kept.
    pub(crate) async fn forget_old_people(&self, cutoff: Cutoff) -> Result<bool> {
        let mut writes = MessageWrites::begin(self).await?;
        let expired = self.retention_progress(&mut writes.tx).await?.expired;
        let last = Queue::People.last_expired(&mut writes.tx, &self.workspace, cutoff).await?;
        let known = people::through(&mut writes.tx, &self.workspace, last.unwrap_or(expired).max(expired)).await?;
        let found_any = !known.is_empty();
        forget(writes, known).await.map(|()| found_any)
    }

    /// Deletes the rows that expired messages have left.
    pub(crate) async fn forget_expired_ids(&self, cutoff: Cutoff) -> Result<bool> {
        let (mut writes, workspace) = (MessageWrites::begin(self).await?, &self.workspace);
        let (after, tx) = (self.retention_progress(&mut writes.tx).await?.forgotten, &mut writes.tx);
        let last = Queue::Tombstones { after }.last_expired(tx, workspace, cutoff).await?;
        let Some(last) = last else { return Ok(false) };
        let ids = messages::delete_expired(tx, workspace, after, last).await?;
        namesakes::delete(tx, ids);
        tx.defer(
            "workspaces",
            sql!("UPDATE workspaces SET forgotten_through = ? WHERE workspace = ?", last, workspace),
        );
        writes.commit().await.map(|()| true)
    }
}
