//! When a worker of each consumer last asked for a job.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Result, Rows},
    names::{ConsumerName, WorkspaceName},
    row, sql,
    time::Time,
};

/// Stands for all workspaces in the row of a shared consumer, so that its claims write only one.
pub(crate) const EVERY_WORKSPACE: &str = "";

pub(crate) fn save<'a>(tx: &mut Conn, consumers: impl Iterator<Item = &'a (WorkspaceName, ConsumerName)>, now: Time) {
    let upsert = "
        INSERT INTO last_claims (workspace, consumer, claimed_at) ?
        ON CONFLICT (workspace, consumer) DO UPDATE SET claimed_at = excluded.claimed_at";
    tx.defer(
        "last_claims",
        sql!(upsert, Rows::from_iter(consumers.map(|(workspace, consumer)| row![workspace, consumer, now]))),
    );
}

pub(crate) async fn all(conn: &mut Conn, workspace: &WorkspaceName) -> Result<HashMap<ConsumerName, Time>> {
    let query = "SELECT consumer, max(claimed_at) FROM last_claims WHERE workspace IN (?, ?) GROUP BY consumer";
    Ok(conn.all(sql!(query, workspace, EVERY_WORKSPACE)).await?.into_iter().collect())
}
