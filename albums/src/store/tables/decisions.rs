//! Decisions. A row is never updated.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Proto, Result, Rows},
    identity::{AlbumId, DecisionId},
    names::WorkspaceName,
    row, sql,
};
use albumd_proto::v1 as pb;

use crate::rules::albums::Decision;

pub(crate) fn add(tx: &mut Conn, workspace: &WorkspaceName, decisions: &[Decision]) {
    let rows = decisions
        .iter()
        .map(|Decision { id, album, ordinal, content }| row![*id, workspace, *album, *ordinal, Proto(content)]);
    tx.defer(sql!("INSERT INTO decisions (id, workspace, album_id, ordinal, record) ?", Rows::from_iter(rows)));
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<DecisionId>) -> Result<HashMap<DecisionId, pb::Decision>> {
    let rows = conn.all(sql!("SELECT id, record FROM decisions WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|(id, Proto(decision))| (id, decision)).collect())
}

pub(crate) async fn load_one(conn: &mut Conn, id: DecisionId) -> Result<Option<pb::Decision>> {
    Ok(load(conn, [id].into()).await?.remove(&id))
}

/// An album's decisions after the first `skip`, oldest first, up to the first that is not `wanted`.
pub(crate) async fn of_album(
    conn: &mut Conn,
    album: AlbumId,
    skip: usize,
    mut wanted: impl FnMut(&pb::Decision) -> bool + Send,
) -> Result<Vec<pb::Decision>> {
    let query = sql!("SELECT record FROM decisions WHERE album_id = ? AND ordinal >= ? ORDER BY ordinal", album, skip);
    let rows = conn.take_while(query, |(Proto(decision),): &(Proto<pb::Decision>,)| wanted(decision)).await?;
    Ok(rows.into_iter().map(|(Proto(decision),)| decision).collect())
}

/// Deletes the decisions of these albums, and returns their ids.
pub(crate) async fn delete_of_albums(tx: &mut Conn, albums: &[AlbumId]) -> Result<Vec<DecisionId>> {
    let delete = sql!("DELETE FROM decisions WHERE album_id IN (?) RETURNING id", Rows::of(albums.iter().copied()));
    Ok(tx.all(delete).await?.into_iter().map(|(id,)| id).collect())
}

/// Deletes those of these decisions that belong to no album, and returns their ids.
pub(crate) async fn delete_standalone(tx: &mut Conn, ids: Vec<DecisionId>) -> Result<Vec<DecisionId>> {
    let delete = sql!("DELETE FROM decisions WHERE id IN (?) AND album_id IS NULL RETURNING id", Rows::of(ids));
    Ok(tx.all(delete).await?.into_iter().map(|(id,)| id).collect())
}
