//! What is remembered of each source's reports.

use std::collections::HashMap;

use albumd_platform::{
    db::{Conn, Record, Result, Rows},
    row, sql,
};

use crate::rules::Watermark;

/// A workspace and one of its sources.
pub(crate) type Names = (String, String);

/// Every source's. With `lock`, other replicas' reports wait for this transaction.
pub(crate) async fn all(conn: &mut Conn, lock: bool) -> Result<HashMap<Names, Watermark>> {
    let query = sql!("SELECT workspace, source, record FROM watermarks ORDER BY workspace, source");
    let rows = conn.all(if lock { query.for_update() } else { query }).await?;
    Ok(rows.into_iter().map(|(workspace, source, Record(watermark))| ((workspace, source), watermark)).collect())
}

pub(crate) async fn get(conn: &mut Conn, workspace: &str, source: &str) -> Result<Watermark> {
    let query = sql!("SELECT record FROM watermarks WHERE workspace = ? AND source = ?", workspace, source);
    Ok(conn.optional(query).await?.map(|(Record(watermark),)| watermark).unwrap_or_default())
}

pub(crate) async fn save(tx: &mut Conn, watermarks: Vec<(&Names, Watermark)>) -> Result<()> {
    let rows: Rows =
        watermarks.into_iter().map(|(names, watermark)| row![&names.0, &names.1, Record(watermark)]).collect();
    let upsert = "INSERT INTO watermarks (workspace, source, record) ? ON CONFLICT (workspace, source) DO UPDATE SET record = excluded.record";
    tx.execute(sql!(upsert, rows)).await.map(drop)
}
