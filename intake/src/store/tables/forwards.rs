//! Deliveries that wait to be forwarded. The column `chat` names a queue, and only a queue's first has a due time.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Compressed, Conn, Now, Result, Rows, Sql, one_of},
    from_row,
    identity::{DeliveryId, text_key},
    names::{SourceName, WorkspaceName},
    position::Position,
    row, sql,
    time::Time,
};

pub(crate) struct NewForward<'a> {
    pub delivery_id: DeliveryId,
    pub source: &'a SourceName,
    pub queue: &'a str,
    pub arrival: Position,
}

pub(crate) async fn add(tx: &mut Conn, workspace: &WorkspaceName, now: Time, new: &[NewForward<'_>]) -> Result<()> {
    let queue = |new: &NewForward| text_key(&format!("{workspace}/{}/{}", new.source, new.queue));
    let rows: Rows =
        new.iter().map(|new| row![new.delivery_id, workspace, new.source, queue(new), new.arrival, now, 0]).collect();
    let insert = "INSERT INTO forwards (delivery_id, workspace, source, chat, arrival, received_at, failures) ? ON CONFLICT DO NOTHING";
    tx.execute(sql!(insert, rows)).await?;
    make_first_due(tx, now, new.iter().map(queue).collect()).await
}

/// Takes deliveries out of their queues, and lets those behind them go. It needs the workspace's lock.
pub(crate) async fn remove(tx: &mut Conn, now: Time, ids: Vec<DeliveryId>) -> Result<()> {
    let queues = tx.all(sql!("DELETE FROM forwards WHERE ? RETURNING chat", one_of("delivery_id", ids))).await?;
    make_first_due(tx, now, queues.into_iter().map(|(queue,)| queue).collect()).await
}

/// A queue's first delivery keeps its due time if it has one.
async fn make_first_due(tx: &mut Conn, now: Time, queues: BTreeSet<i64>) -> Result<()> {
    let update = "WITH chats (chat) AS (?) UPDATE forwards SET due_at = ? WHERE due_at IS NULL AND delivery_id IN (
                      SELECT (SELECT delivery_id FROM forwards WHERE chat = chats.chat ORDER BY arrival LIMIT 1) FROM chats
                  )";
    tx.execute(sql!(update, Rows::of(queues), now)).await.map(drop)
}

/// A delivery that this process may forward, for as long as it renews its claim.
pub(crate) struct ClaimedForward {
    pub delivery_id: DeliveryId,
    pub received_at: Time,
    pub failures: i64,
    /// `None` if it has been erased meanwhile.
    pub body: Option<Compressed<Vec<u8>>>,
}
from_row!(ClaimedForward { delivery_id, received_at, failures, body });

/// The query for a source's due deliveries, as [`ClaimedForward`]s.
pub(crate) fn due(workspace: &WorkspaceName, source: &SourceName, limit: usize) -> Sql {
    let query = "
        SELECT delivery_id, received_at, failures, (SELECT compressed_body FROM deliveries WHERE id = f.delivery_id) AS body
        FROM forwards f WHERE workspace = ? AND source = ? AND due_at <= ? ORDER BY due_at LIMIT ?";
    sql!(query, workspace, source, Now, limit)
}

/// A delivery that the bot has yet to take.
pub(crate) struct WaitingForward {
    pub delivery_id: DeliveryId,
    pub source: SourceName,
    pub received_at: Time,
    pub failures: i64,
    pub last_error: Option<String>,
    /// The delivery at the head of its queue, which may be this one.
    pub first: DeliveryId,
}
from_row!(WaitingForward { delivery_id, source, received_at, failures, last_error, first });

const WAITING: &str = "
    SELECT delivery_id, source, received_at, failures, last_error,
           (SELECT delivery_id FROM forwards WHERE chat = f.chat ORDER BY arrival LIMIT 1) AS first
    FROM forwards f WHERE";

pub(crate) async fn waiting(conn: &mut Conn, id: DeliveryId) -> Result<Option<WaitingForward>> {
    let mut query = sql!(WAITING);
    query.push(sql!("delivery_id = ?", id));
    conn.optional(query).await
}

/// The deliveries that have failed at least so often, and still hold their queues.
pub(crate) async fn failing(conn: &mut Conn, workspace: &WorkspaceName, failures: i64) -> Result<Vec<WaitingForward>> {
    let mut query = sql!(WAITING);
    query.push(sql!("workspace = ? AND due_at IS NOT NULL AND failures >= ?", workspace, failures));
    conn.all(query).await
}
