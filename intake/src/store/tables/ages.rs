//! The times of each workspace's first rows, from which [`Cutoff::last_expired`] tells what is old.
//!
//! Every query leaves out the rows that are dated in the future, since any number of them could be first.

use albumd_platform::{
    db::{Conn, Result, Sql},
    names::WorkspaceName,
    position::Position,
    retention::Cutoff,
    sql,
};

use super::page::PAGE_ROWS;

/// The cutoff of each key of `[retention]`.
#[derive(Clone, Copy)]
pub(crate) struct Cutoffs {
    pub deliveries: Cutoff,
    pub held: Cutoff,
    pub messages: Cutoff,
    pub expired_ids: Cutoff,
}

/// The workspaces in which one of the functions below would find something, apart from held deliveries.
pub(crate) async fn workspaces_with_old_data(conn: &mut Conn, cutoffs: Cutoffs) -> Result<Vec<(WorkspaceName,)>> {
    let query = "
        WITH cutoff (now, of_deliveries, of_messages, of_ids) AS (
            SELECT CAST(? AS BIGINT), CAST(? AS BIGINT), CAST(? AS BIGINT), CAST(? AS BIGINT))
        SELECT workspace FROM workspaces w, cutoff
        WHERE of_deliveries > (
            SELECT coalesce(received_at, arrival) FROM deliveries
            WHERE workspace = w.workspace AND held = 0 AND coalesce(received_at, arrival) <= now ORDER BY arrival LIMIT 1)
        OR of_deliveries > (
            SELECT coalesce(received_at, arrival) FROM messages
            WHERE workspace = w.workspace AND provider_id_key IS NOT NULL AND arrival > w.deliveries_deleted_through
            AND coalesce(received_at, arrival) <= now ORDER BY arrival LIMIT 1)
        OR of_messages > (
            SELECT coalesce(received_at, arrival) FROM messages
            WHERE workspace = w.workspace AND provider_id_key IS NOT NULL
            AND coalesce(received_at, arrival) <= now ORDER BY arrival LIMIT 1)
        OR of_ids > (
            SELECT coalesce(received_at, arrival) FROM messages
            WHERE workspace = w.workspace AND provider_id_key IS NULL AND arrival > w.forgotten_through
            AND coalesce(received_at, arrival) <= now ORDER BY arrival LIMIT 1)
        OR of_messages > (
            SELECT changed_at FROM people WHERE workspace = w.workspace AND changed_at <= now ORDER BY last_arrival LIMIT 1)
        OR w.expired_through >= (SELECT min(last_arrival) FROM people WHERE workspace = w.workspace)";
    let Cutoffs { deliveries, messages, expired_ids, .. } = cutoffs;
    conn.all(sql!(query, deliveries.now, deliveries.before, messages.before, expired_ids.before)).await
}

/// The workspaces that have an old held delivery, unless they have been upgraded since the cutoff.
pub(crate) async fn workspaces_with_old_holds(conn: &mut Conn, cutoff: Cutoff) -> Result<Vec<(WorkspaceName,)>> {
    let query = "
        SELECT workspace FROM workspaces w
        WHERE ? > (
            SELECT coalesce(received_at, arrival) FROM deliveries
            WHERE workspace = w.workspace AND held = 1 AND coalesce(received_at, arrival) <= ? ORDER BY arrival LIMIT 1)
        AND NOT EXISTS (SELECT 1 FROM upgrades WHERE workspace = w.workspace AND (upgraded_at IS NULL OR upgraded_at >= ?))";
    conn.all(sql!(query, cutoff.before, cutoff.now, cutoff.before)).await
}

/// Some of a workspace's rows, in the order of their arrivals.
#[derive(Clone, Copy)]
pub(crate) enum Queue {
    /// The separate deliveries that do not wait to be forwarded.
    Deliveries {
        held: bool,
    },
    Messages {
        after: Position,
    },
    /// The rows that erased and expired messages have left.
    Tombstones {
        after: Position,
    },
    People,
}

impl Queue {
    /// The arrival up to which a page of its rows is old, if the first is.
    pub(crate) async fn last_expired(
        self,
        conn: &mut Conn,
        workspace: &WorkspaceName,
        cutoff: Cutoff,
    ) -> Result<Option<Position>> {
        Ok(cutoff.last_expired(conn.all(self.first_rows(workspace, cutoff)).await?))
    }

    fn first_rows(self, workspace: &WorkspaceName, Cutoff { now, .. }: Cutoff) -> Sql {
        match self {
            Self::Deliveries { held } => {
                let query = "
                    SELECT arrival, coalesce(received_at, arrival) FROM deliveries d
                    WHERE workspace = ? AND held = ? AND coalesce(received_at, arrival) <= ?
                    AND NOT EXISTS (SELECT 1 FROM forwards WHERE delivery_id = d.id) ORDER BY arrival LIMIT ?";
                sql!(query, workspace, held, now, PAGE_ROWS)
            }
            Self::Messages { after } => {
                let query = "
                    SELECT arrival, coalesce(received_at, arrival) FROM messages
                    WHERE workspace = ? AND provider_id_key IS NOT NULL AND arrival > ?
                    AND coalesce(received_at, arrival) <= ? ORDER BY arrival LIMIT ?";
                sql!(query, workspace, after, now, PAGE_ROWS)
            }
            Self::Tombstones { after } => {
                let query = "
                    SELECT arrival, coalesce(received_at, arrival) FROM messages
                    WHERE workspace = ? AND provider_id_key IS NULL AND arrival > ?
                    AND coalesce(received_at, arrival) <= ? ORDER BY arrival LIMIT ?";
                sql!(query, workspace, after, now, PAGE_ROWS)
            }
            Self::People => {
                let query = "
                    SELECT last_arrival, changed_at FROM people WHERE workspace = ? AND changed_at <= ?
                    ORDER BY last_arrival LIMIT ?";
                sql!(query, workspace, now, PAGE_ROWS)
            }
        }
    }
}
