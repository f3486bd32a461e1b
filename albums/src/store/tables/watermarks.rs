//! What is remembered of each source's reports.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql},
    names::{SourceName, WorkspaceName},
    row, sql,
};

use crate::rules::albums::{SourceId, Watermark};

const SELECT_ALL: &str = "SELECT workspace, source, record FROM watermarks ORDER BY workspace, source";

pub(crate) async fn all(conn: &mut Conn) -> Result<HashMap<SourceId, Watermark>> {
    select(conn, sql!(SELECT_ALL)).await
}

/// As [`all`], and other replicas' reports wait for this transaction.
pub(crate) async fn lock_all(tx: &mut Conn) -> Result<HashMap<SourceId, Watermark>> {
    select(tx, sql!(SELECT_ALL).for_update()).await
}

async fn select(conn: &mut Conn, query: Sql) -> Result<HashMap<SourceId, Watermark>> {
    let rows = conn.all(query).await?.into_iter();
    Ok(rows.map(|(workspace, source, Record(watermark))| (SourceId { workspace, source }, watermark)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, source: &SourceName) -> Result<Watermark> {
    let query = sql!("SELECT record FROM watermarks WHERE workspace = ? AND source = ?", workspace, source);
    Ok(conn.optional(query).await?.map(|(Record(watermark),)| watermark).unwrap_or_default())
}

pub(crate) async fn save(tx: &mut Conn, watermarks: &[(&SourceId, Watermark)]) -> Result<()> {
    let rows: Rows =
        watermarks.iter().map(|(id, watermark)| row![&id.workspace, &id.source, Record(watermark)]).collect();
    let upsert = "
        INSERT INTO watermarks (workspace, source, record) ?
        ON CONFLICT (workspace, source) DO UPDATE SET record = excluded.record";
    tx.execute(sql!(upsert, rows)).await.map(drop)
}
