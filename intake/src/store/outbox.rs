//! The outbox: for each source, the children that albums has yet to hear about, in order.

use albumd_platform::{
    db::{Conn, Db, Now, Record, Result, Rows},
    identity::MessageId,
    row, sql,
    telemetry::Trace,
    time::Time,
};

use crate::child::Child;

pub(crate) struct New<'a> {
    pub source: &'a str,
    pub position: i64,
    pub child_id: MessageId,
    pub refill: bool,
    pub trace: &'a Trace,
}

pub(crate) async fn add(tx: &mut Conn, workspace: &str, now: Time, entries: &[New<'_>]) -> Result<()> {
    let row = |it: &New| row![workspace, it.source, it.position, it.child_id, now, it.refill, it.trace];
    let rows: Rows = entries.iter().map(row).collect();
    tx.execute(sql!("INSERT INTO outbox (workspace, source, position, child_id, queued_at, refill, trace) ?", rows))
        .await?;
    Ok(())
}

/// An outbox row with its child as that is now.
#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub position: i64,
    pub child_id: MessageId,
    pub refill: i64,
    pub trace: Trace,
    pub record: Option<Record<Child>>,
}

/// Takes a source's outbox for this turn and says where it begins. `None` if another replica has it.
pub(crate) async fn take(turn: &mut Conn, workspace: &str, source: &str) -> Result<Option<i64>> {
    let query = sql!("SELECT relayed_through FROM sources WHERE workspace = ? AND source = ?", workspace, source);
    Ok(turn.optional(query.skip_locked()).await?.map(|(position,)| position))
}

/// The query for the rows past `after`.
pub(crate) fn head(workspace: &str, source: &str, after: i64, limit: usize) -> albumd_platform::db::Sql {
    sql!(
        "SELECT position, child_id, refill, trace, (SELECT record FROM children WHERE id = o.child_id) AS record
         FROM outbox o WHERE workspace = ? AND source = ? AND position > ? ORDER BY position LIMIT ?",
        workspace,
        source,
        after,
        limit
    )
}

/// Records that albums has answered for the rows past `after` and up to `through`.
pub(crate) async fn remove(tx: &mut Conn, workspace: &str, source: &str, after: i64, through: i64) -> Result<()> {
    let delete = "DELETE FROM outbox WHERE workspace = ? AND source = ? AND position > ? AND position <= ?";
    tx.execute(sql!(delete, workspace, source, after, through)).await?;
    let update = "UPDATE sources SET relayed_through = ? WHERE workspace = ? AND source = ?";
    tx.execute(sql!(update, through, workspace, source)).await?;
    Ok(())
}

/// When a source's oldest waiting row was queued.
#[derive(sqlx::FromRow)]
pub(crate) struct Backlog {
    pub workspace: String,
    pub source: String,
    pub since: Option<Time>,
}

/// The time, and then every source's backlog. In that order, whatever was acknowledged by the time is seen.
pub(crate) async fn backlogs(db: &Db) -> Result<(Time, Vec<Backlog>)> {
    let mut conn = db.read().await?;
    let (now,) = conn.one(sql!("SELECT ?", Now)).await?;
    let query = sql!(
        "SELECT workspace, source, (
             SELECT queued_at FROM outbox WHERE workspace = s.workspace AND source = s.source
             AND position > s.relayed_through ORDER BY position LIMIT 1
         ) AS since FROM sources s"
    );
    Ok((now, conn.all(query).await?))
}

/// Whether a child waits in the outbox. It reads the source's whole backlog.
pub(crate) async fn holds(conn: &mut Conn, workspace: &str, source: &str, child: MessageId) -> Result<bool> {
    let query = sql!(
        "SELECT position FROM outbox WHERE workspace = ? AND source = ? AND child_id = ? LIMIT 1",
        workspace,
        source,
        child
    );
    Ok(conn.optional::<(i64,)>(query).await?.is_some())
}

#[derive(sqlx::FromRow)]
pub(crate) struct Parked {
    pub child_id: MessageId,
    pub parked_at: Time,
    pub cause: Record<String>,
}

pub(crate) async fn park(tx: &mut Conn, workspace: &str, child: MessageId, cause: &str) -> Result<()> {
    let upsert = sql!(
        "INSERT INTO parked (workspace, child_id, parked_at, cause) VALUES (?, ?, ?, ?)
         ON CONFLICT (workspace, child_id) DO UPDATE SET parked_at = excluded.parked_at, cause = excluded.cause",
        workspace,
        child,
        Now,
        Record(cause)
    );
    tx.execute(upsert).await.map(drop)
}

pub(crate) async fn parked(conn: &mut Conn, workspace: &str) -> Result<Vec<Parked>> {
    conn.all(sql!("SELECT child_id, parked_at, cause FROM parked WHERE workspace = ?", workspace)).await
}

pub(crate) async fn unpark(tx: &mut Conn, workspace: &str, child: MessageId) -> Result<()> {
    tx.execute(sql!("DELETE FROM parked WHERE workspace = ? AND child_id = ?", workspace, child)).await.map(drop)
}
