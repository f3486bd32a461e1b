//! Updates that wait to be forwarded. Only the first of each queue has a due time. The column `chat` names the queue.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    claim::LEASE,
    db::{Conn, Db, Now, Result, Rows, Sequencer},
    from_row,
    identity::{DeliveryId, text_key},
    row, sql,
    time::Time,
};

use super::deliveries;
use crate::delivery::Hold;

pub(crate) struct New<'a> {
    pub delivery_id: DeliveryId,
    pub source: &'a str,
    pub queue: &'a str,
    pub arrival: i64,
}

pub(crate) struct Forward {
    pub delivery_id: DeliveryId,
    pub arrival: i64,
    pub failures: i64,
    /// `None` if it has been erased meanwhile.
    pub body: Option<Vec<u8>>,
}
from_row!(Forward { delivery_id, arrival, failures, body });

pub(crate) async fn add(tx: &mut Conn, workspace: &str, now: Time, new: &[New<'_>]) -> Result<()> {
    let chat = |it: &New| text_key(&format!("{workspace}/{}/{}", it.source, it.queue));
    let rows: Rows = new.iter().map(|it| row![it.delivery_id, workspace, it.source, chat(it), it.arrival, 0]).collect();
    let insert =
        "INSERT INTO forwards (delivery_id, workspace, source, chat, arrival, failures) ? ON CONFLICT DO NOTHING";
    tx.execute(sql!(insert, rows)).await?;
    promote(tx, now, new.iter().map(chat).collect()).await
}

/// Makes the first update of each queue due, unless it already has a time.
async fn promote(tx: &mut Conn, now: Time, chats: BTreeSet<i64>) -> Result<()> {
    let update = "WITH chats (chat) AS (?) UPDATE forwards SET due_at = ? WHERE due_at IS NULL AND delivery_id IN (
                      SELECT (SELECT delivery_id FROM forwards WHERE chat = chats.chat ORDER BY arrival LIMIT 1) FROM chats
                  )";
    tx.execute(sql!(update, Rows::of(chats), now)).await.map(drop)
}

pub(crate) async fn claim(db: &Db, workspace: &str, source: &str, limit: usize) -> Result<Vec<Forward>> {
    let due = |limit: usize| {
        let select =
            "SELECT delivery_id, arrival, failures, (SELECT body FROM deliveries WHERE id = f.delivery_id) AS body
                      FROM forwards f WHERE workspace = ? AND source = ? AND due_at <= ? ORDER BY due_at LIMIT ?";
        sql!(select, workspace, source, Now, limit)
    };
    // Most of the time nothing is due, and to see that needs no transaction.
    if db.read().await?.optional::<Forward>(due(limit.min(1))).await?.is_none() {
        return Ok(Vec::new());
    }
    let mut tx = db.write().await?;
    let claimed: Vec<Forward> = tx.all(due(limit).skip_locked()).await?;
    let ids = Rows::of(claimed.iter().map(|forward| forward.delivery_id));
    tx.execute(sql!("UPDATE forwards SET due_at = ? + ? WHERE delivery_id IN (?)", Now, LEASE, ids)).await?;
    tx.commit().await?;
    Ok(claimed)
}

/// Renews a claim, or brings a retry forward. Returns whether the update still waits.
pub(crate) async fn postpone(db: &Db, id: DeliveryId, delay: Duration) -> Result<bool> {
    let update = "UPDATE forwards SET due_at = ? + ? WHERE delivery_id = ? AND due_at IS NOT NULL";
    Ok(db.execute(sql!(update, Now, delay, id)).await? > 0)
}

pub(crate) async fn note_failure(db: &Db, id: DeliveryId, delay: Duration, cause: &str) -> Result<()> {
    let update = "UPDATE forwards SET due_at = ? + ?, failures = failures + 1, last_error = ? WHERE delivery_id = ?";
    db.execute(sql!(update, Now, delay, cause, id)).await.map(drop)
}

/// Lets the queue's next update go. With a `failure`, this one is held for an operator.
pub(crate) async fn finish(db: &Db, workspace: &str, forward: &Forward, failure: Option<String>) -> Result<()> {
    let mut tx = db.write().await?;
    let clock = Sequencer::lock(&mut tx, workspace).await?;
    remove(&mut tx, clock.now, vec![forward.delivery_id]).await?;
    if let Some(cause) = failure {
        deliveries::hold(&mut tx, workspace, forward.delivery_id, Hold::NotForwarded(cause)).await?;
    }
    tx.commit().await
}

/// Takes updates out of their queues, and lets those behind them go. It needs the workspace's lock.
pub(super) async fn remove(tx: &mut Conn, now: Time, ids: Vec<DeliveryId>) -> Result<()> {
    let queues = tx.all(sql!("DELETE FROM forwards WHERE delivery_id IN (?) RETURNING chat", Rows::of(ids))).await?;
    promote(tx, now, queues.into_iter().map(|(queue,)| queue).collect()).await
}

/// An update that the bot has yet to take.
pub(crate) struct Waiting {
    pub delivery_id: DeliveryId,
    pub source: String,
    pub arrival: i64,
    pub failures: i64,
    pub last_error: Option<String>,
    /// The update at the head of its queue, which may be this one.
    pub first: DeliveryId,
}
from_row!(Waiting { delivery_id, source, arrival, failures, last_error, first });

const WAITING: &str = "
    SELECT delivery_id, source, arrival, failures, last_error,
           (SELECT delivery_id FROM forwards WHERE chat = f.chat ORDER BY arrival LIMIT 1) AS first
    FROM forwards f WHERE";

pub(crate) async fn waiting(conn: &mut Conn, id: DeliveryId) -> Result<Option<Waiting>> {
    let mut query = sql!(WAITING);
    query.push(sql!("delivery_id = ?", id));
    conn.optional(query).await
}

/// The updates that have failed at least so often, and still hold their queues.
pub(crate) async fn failing(conn: &mut Conn, workspace: &str, failures: i64) -> Result<Vec<Waiting>> {
    let mut query = sql!(WAITING);
    query.push(sql!("workspace = ? AND due_at IS NOT NULL AND failures >= ?", workspace, failures));
    conn.all(query).await
}
