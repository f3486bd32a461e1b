//! Decisions. A row is never updated.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Proto, Result, Rows, Sql},
    identity::{AlbumId, DecisionId},
    row, sql,
};
use albumd_proto::v1 as pb;

pub(crate) struct New {
    pub id: DecisionId,
    pub album: Option<AlbumId>,
    pub ordinal: i64,
    pub decision: pb::Decision,
}

pub(crate) fn add(tx: &mut Conn, workspace: &str, decisions: &[New]) {
    let rows: Rows =
        decisions.iter().map(|it| row![it.id, workspace, it.album, it.ordinal, Proto(&it.decision)]).collect();
    tx.defer(sql!("INSERT INTO decisions (id, workspace, album_id, ordinal, record) ?", rows));
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<DecisionId>) -> Result<HashMap<DecisionId, pb::Decision>> {
    let rows = conn.all(sql!("SELECT id, record FROM decisions WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|(id, Proto(decision))| (id, decision)).collect())
}

/// The query for an album's decisions, oldest first.
pub(crate) fn of_album(album: AlbumId, skip: i32) -> Sql {
    sql!("SELECT record FROM decisions WHERE album_id = ? AND ordinal >= ? ORDER BY ordinal", album, skip)
}

/// Deletes the decisions of `albums`, and those of `standalone` that are no album's. Returns their ids.
pub(crate) async fn delete(
    tx: &mut Conn,
    albums: Vec<AlbumId>,
    standalone: Vec<DecisionId>,
) -> Result<Vec<DecisionId>> {
    let mut gone = tx.all(sql!("DELETE FROM decisions WHERE album_id IN (?) RETURNING id", Rows::of(albums))).await?;
    let delete = "DELETE FROM decisions WHERE id IN (?) AND album_id IS NULL RETURNING id";
    gone.extend(tx.all::<(DecisionId,)>(sql!(delete, Rows::of(standalone))).await?);
    Ok(gone.into_iter().map(|(id,)| id).collect())
}
