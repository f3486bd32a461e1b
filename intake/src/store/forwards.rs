//! Updates that wait to be forwarded. Only the first of each chat has a due time.

use std::{collections::BTreeSet, time::Duration};

use albumd_platform::{
    claim::LEASE,
    db::{Conn, Db, Now, Result, Rows, Sequencer},
    identity::{DeliveryId, text_key},
    row, sql,
    time::Time,
};

use super::deliveries;
use crate::delivery::Hold;

pub(crate) struct New<'a> {
    pub delivery_id: DeliveryId,
    pub source: &'a str,
    pub chat: i64,
    pub arrival: i64,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Forward {
    pub delivery_id: DeliveryId,
    chat: i64,
    pub arrival: i64,
    pub failures: i64,
    /// `None` if it has been erased meanwhile.
    pub body: Option<Vec<u8>>,
}

pub(crate) async fn add(tx: &mut Conn, workspace: &str, now: Time, new: &[New<'_>]) -> Result<()> {
    let chat = |it: &New| text_key(&format!("{workspace}/{}/{}", it.source, it.chat));
    let rows: Rows = new.iter().map(|it| row![it.delivery_id, workspace, it.source, chat(it), it.arrival, 0]).collect();
    let insert =
        "INSERT INTO forwards (delivery_id, workspace, source, chat, arrival, failures) ? ON CONFLICT DO NOTHING";
    tx.execute(sql!(insert, rows)).await?;
    promote(tx, now, new.iter().map(chat).collect()).await
}

/// Makes the first update of each chat due, unless it already has a time.
async fn promote(tx: &mut Conn, now: Time, chats: BTreeSet<i64>) -> Result<()> {
    let update = "WITH chats (chat) AS (?) UPDATE forwards SET due_at = ? WHERE due_at IS NULL AND delivery_id IN (
                      SELECT (SELECT delivery_id FROM forwards WHERE chat = chats.chat ORDER BY arrival LIMIT 1) FROM chats
                  )";
    tx.execute(sql!(update, Rows::of(chats), now)).await.map(drop)
}

pub(crate) async fn claim(db: &Db, workspace: &str, source: &str, limit: usize) -> Result<Vec<Forward>> {
    let due = |limit: usize| {
        let select = "SELECT delivery_id, chat, arrival, failures, (SELECT body FROM deliveries WHERE id = f.delivery_id) AS body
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

/// Renews a claim, or sets the time of a retry. Returns whether the update still waits.
pub(crate) async fn postpone(db: &Db, forward: &Forward, delay: Duration, failures: i64) -> Result<bool> {
    let update = "UPDATE forwards SET due_at = ? + ?, failures = failures + ? WHERE delivery_id = ?";
    Ok(db.execute(sql!(update, Now, delay, failures, forward.delivery_id)).await? > 0)
}

/// Lets the chat's next update go. With a `failure`, this one is held for an operator.
pub(crate) async fn finish(db: &Db, workspace: &str, forward: &Forward, failure: Option<String>) -> Result<()> {
    let mut tx = db.write().await?;
    let clock = Sequencer::lock(&mut tx, workspace).await?;
    tx.execute(sql!("DELETE FROM forwards WHERE delivery_id = ?", forward.delivery_id)).await?;
    promote(&mut tx, clock.now, [forward.chat].into()).await?;
    if let Some(cause) = failure {
        deliveries::hold(&mut tx, workspace, forward.delivery_id, Hold::NotForwarded(cause)).await?;
    }
    tx.commit().await
}
