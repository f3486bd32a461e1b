//! Decisions. A row is never updated.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, one_of},
    identity::{AlbumId, DecisionId, MessageId},
    names::WorkspaceName,
    row, sql,
    time::Time,
};
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

use crate::rules::{
    albums::{Album, Decision, message_ids},
    no_job::NoJob,
};

/// A `pb::Decision` with its ids as bytes, and without those that are columns. The numbers are protobuf's enum values.
#[derive(Encode, Decode)]
#[cbor(map)]
struct DecisionRecord {
    #[n(0)]
    kind: i32,
    #[n(1)]
    reason: i32,
    #[n(2)]
    messages: Vec<MessageId>,
    #[n(3)]
    flags: Vec<i32>,
    #[n(4)]
    origin: i32,
    #[n(5)]
    decided_at: Time,
    #[n(6)]
    why_no_job: Option<NoJob>,
}

type Row = (DecisionId, Option<AlbumId>, Record<DecisionRecord>);

const WITH_IDS: &str = "SELECT id, album_id, record FROM decisions WHERE ?";

fn from_row((id, album, Record(record)): Row) -> pb::Decision {
    pb::Decision {
        id: id.to_string(),
        album_id: album.map(|album| album.to_string()).unwrap_or_default(),
        kind: record.kind,
        reason: record.reason,
        message_ids: record.messages.iter().map(ToString::to_string).collect(),
        flags: record.flags,
        origin: record.origin,
        decided_at: Some(record.decided_at.into()),
    }
}

pub(crate) fn add(tx: &mut Conn, workspace: &WorkspaceName, decisions: &[Decision]) {
    let rows = decisions.iter().map(|Decision { id, album, ordinal, content, why_no_job }| {
        let record = DecisionRecord {
            kind: content.kind,
            reason: content.reason,
            messages: message_ids(content).collect(),
            flags: content.flags.clone(),
            origin: content.origin,
            decided_at: content.decided_at.unwrap_or_default().into(),
            why_no_job: *why_no_job,
        };
        row![*id, workspace, *album, *ordinal, Record(record)]
    });
    tx.defer(
        "decisions",
        sql!("INSERT INTO decisions (id, workspace, album_id, ordinal, record) ?", Rows::from_iter(rows)),
    );
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<DecisionId>) -> Result<HashMap<DecisionId, pb::Decision>> {
    let rows = conn.all::<Row>(sql!(WITH_IDS, one_of("id", ids))).await?;
    Ok(rows.into_iter().map(|row| (row.0, from_row(row))).collect())
}

pub(crate) async fn load_one(conn: &mut Conn, id: DecisionId) -> Result<Option<pb::Decision>> {
    Ok(load(conn, [id].into()).await?.remove(&id))
}

/// The reason that was recorded with a decision that made no job.
pub(crate) async fn why_no_job(conn: &mut Conn, id: DecisionId) -> Result<Option<NoJob>> {
    let row = conn.optional::<Row>(sql!(WITH_IDS, one_of("id", [id]))).await?;
    Ok(row.and_then(|(_, _, Record(record))| record.why_no_job))
}

/// An album's decisions after the first `skip`, oldest first, up to the first that is not `wanted`.
pub(crate) async fn of_album(
    conn: &mut Conn,
    album: &Album,
    skip: usize,
    mut wanted: impl FnMut(&pb::Decision) -> bool + Send,
) -> Result<Vec<pb::Decision>> {
    let mut found = Vec::new();
    let mut goes_on = true;
    let mut take = |row| {
        let decision = from_row(row);
        goes_on = goes_on && wanted(&decision);
        found.extend(goes_on.then_some(decision));
        goes_on
    };
    let first = one_of("id", album.first_decision.filter(|_| skip == 0));
    conn.for_each(sql!(WITH_IDS, first), &mut take).await?;
    if album.decision_count > 1 {
        let later = "
            SELECT id, album_id, record FROM decisions WHERE album_id = ? AND ordinal > 0 AND ordinal >= ?
            ORDER BY ordinal";
        conn.for_each(sql!(later, album.id, skip), &mut take).await?;
    }
    Ok(found)
}

/// Deletes the decisions of these albums, and returns their ids.
pub(crate) async fn delete_of_albums(tx: &mut Conn, albums: &[Album]) -> Result<Vec<DecisionId>> {
    let first = one_of("id", albums.iter().filter_map(|album| album.first_decision));
    let mut ids = tx.all(sql!("DELETE FROM decisions WHERE ? RETURNING id", first)).await?;
    let later = "DELETE FROM decisions WHERE ? AND ordinal > 0 RETURNING id";
    ids.extend(tx.all::<(DecisionId,)>(sql!(later, one_of("album_id", albums.iter().map(|album| album.id)))).await?);
    Ok(ids.into_iter().map(|(id,)| id).collect())
}

/// Deletes those of these decisions that belong to no album, and returns their ids.
pub(crate) async fn delete_standalone(tx: &mut Conn, ids: Vec<DecisionId>) -> Result<Vec<DecisionId>> {
    let delete = sql!("DELETE FROM decisions WHERE ? AND album_id IS NULL RETURNING id", one_of("id", ids));
    Ok(tx.all(delete).await?.into_iter().map(|(id,)| id).collect())
}
