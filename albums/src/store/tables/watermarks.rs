//! What is remembered of intake's reports: a watermark for each source, and the shared one.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql, insert_if_workspace_exists, one_of},
    names::WorkspaceName,
    row, sql,
};

use crate::rules::albums::{SourceId, Watermark};

const SELECT_SHARED: &str = "SELECT record FROM shared_watermark";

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
    tx.defer("shared_watermark", sql!("UPDATE shared_watermark SET record = ?", Record(watermark)));
}

pub(crate) async fn all(conn: &mut Conn) -> Result<HashMap<SourceId, Watermark>> {
    select(conn, sql!("SELECT workspace, source, record FROM source_watermarks")).await
}

pub(crate) async fn of_workspaces(
    conn: &mut Conn,
    names: BTreeSet<&WorkspaceName>,
) -> Result<HashMap<SourceId, Watermark>> {
    select(conn, sql!("SELECT workspace, source, record FROM source_watermarks WHERE ?", one_of("workspace", names)))
        .await
}

async fn select(conn: &mut Conn, query: Sql) -> Result<HashMap<SourceId, Watermark>> {
    let rows = conn.all(query).await?.into_iter();
    Ok(rows.map(|(workspace, source, Record(watermark))| (SourceId { workspace, source }, watermark)).collect())
}

/// The whole watermark of each of these sources. Until a report lists a source, that is the shared one.
pub(crate) async fn load(conn: &mut Conn, sources: BTreeSet<SourceId>) -> Result<HashMap<SourceId, Watermark>> {
    let query = "
        WITH wanted (workspace, source) AS (?)
        SELECT workspace, source,
            (SELECT record FROM source_watermarks WHERE workspace = w.workspace AND source = w.source),
            (SELECT record FROM shared_watermark)
        FROM wanted w";
    let wanted = Rows::from_iter(sources.iter().map(|id| row![&id.workspace, &id.source]));
    let whole = |(workspace, source, own, shared): (_, _, Column, Column)| {
        let [own, shared] = [own, shared].map(|column| column.map(|Record(watermark)| watermark));
        (SourceId { workspace, source }, own.map(|own| own.with_shared(shared)).or(shared).unwrap_or_default())
    };
    Ok(conn.all(sql!(query, wanted)).await?.into_iter().map(whole).collect())
}

pub(crate) fn save<'a>(tx: &mut Conn, watermarks: impl IntoIterator<Item = (&'a SourceId, Watermark)>) {
    let rows: Rows =
        watermarks.into_iter().map(|(id, watermark)| row![&id.workspace, &id.source, Record(watermark)]).collect();
    let mut upsert = insert_if_workspace_exists("source_watermarks", "workspace, source, record", rows);
    upsert.push(sql!("ON CONFLICT (workspace, source) DO UPDATE SET record = excluded.record"));
    tx.defer("source_watermarks", upsert);
}
