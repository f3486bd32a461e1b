//! What is remembered of intake's reports: a watermark for each source, and the shared one.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql},
    names::{SourceName, WorkspaceName},
    row, sql,
};

use crate::rules::albums::{SourceId, Watermark};

const SELECT_SHARED: &str = "SELECT record FROM shared_watermark";
const SELECT_OWN: &str = "SELECT workspace, source, record FROM source_watermarks";

type Column = Option<Record<Watermark>>;

/// `None` until the first report that stands for sources which it does not list.
pub(crate) async fn shared(conn: &mut Conn) -> Result<Option<Watermark>> {
    Ok(conn.one::<(Column,)>(sql!(SELECT_SHARED)).await?.0.map(|Record(watermark)| watermark))
}

/// As [`shared`], and other replicas' reports wait for this transaction.
pub(crate) async fn lock(tx: &mut Conn) -> Result<Option<Watermark>> {
    Ok(tx.one::<(Column,)>(sql!(SELECT_SHARED).for_update()).await?.0.map(|Record(watermark)| watermark))
}

pub(crate) fn save_shared(tx: &mut Conn, watermark: Watermark) {
    tx.defer(sql!("UPDATE shared_watermark SET record = ?", Record(watermark)));
}

pub(crate) async fn all(conn: &mut Conn) -> Result<HashMap<SourceId, Watermark>> {
    select(conn, sql!(SELECT_OWN)).await
}

pub(crate) async fn of_workspaces(
    conn: &mut Conn,
    names: BTreeSet<&WorkspaceName>,
) -> Result<HashMap<SourceId, Watermark>> {
    select(conn, Sql::join([sql!(SELECT_OWN), sql!("WHERE workspace IN (?)", Rows::of(names))])).await
}

async fn select(conn: &mut Conn, query: Sql) -> Result<HashMap<SourceId, Watermark>> {
    let rows = conn.all(query).await?.into_iter();
    Ok(rows.map(|(workspace, source, Record(watermark))| (SourceId { workspace, source }, watermark)).collect())
}

/// A source's whole watermark. Until a report lists the source, that is the shared one.
pub(crate) async fn get(conn: &mut Conn, workspace: &WorkspaceName, source: &SourceName) -> Result<Watermark> {
    let query = "
        SELECT (SELECT record FROM source_watermarks WHERE workspace = ? AND source = ?), record FROM shared_watermark";
    let (own, shared): (Column, Column) = conn.one(sql!(query, workspace, source)).await?;
    let [own, shared] = [own, shared].map(|column| column.map(|Record(watermark)| watermark));
    Ok(own.map(|own| own.with_shared(shared)).or(shared).unwrap_or_default())
}

pub(crate) fn save<'a>(tx: &mut Conn, watermarks: impl IntoIterator<Item = (&'a SourceId, Watermark)>) {
    let rows: Rows =
        watermarks.into_iter().map(|(id, watermark)| row![&id.workspace, &id.source, Record(watermark)]).collect();
    let upsert = "
        INSERT INTO source_watermarks (workspace, source, record) ?
        ON CONFLICT (workspace, source) DO UPDATE SET record = excluded.record";
    tx.defer(sql!(upsert, rows));
}
