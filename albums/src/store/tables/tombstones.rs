//! The id of each erased or expired message and album, and whether it had been decided.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Conn, Result, Rows, one_of},
    identity::{AlbumId, MessageId},
    names::WorkspaceName,
    row, sql,
    time::Time,
};

use crate::rules::projection::Tombstones;

pub(crate) async fn add(tx: &mut Conn, workspace: &WorkspaceName, new: &Tombstones, now: Time) -> Result<()> {
    let messages = new.messages.iter().map(|id| row![*id, workspace, true, new.expired.contains(id).then_some(now)]);
    // The tombstone of an erased child stays, whatever becomes of its album's.
    let expired_at = (!new.expired.is_empty()).then_some(now);
    let albums = new.albums.iter().map(|(id, was_decided)| row![*id, workspace, *was_decided, expired_at]);
    let upsert = "
        INSERT INTO tombstones (id, workspace, decided, expired_at) ?
        ON CONFLICT (id, workspace) DO UPDATE SET decided = excluded.decided";
    tx.execute(sql!(upsert, Rows::from_iter(messages.chain(albums)))).await.map(drop)
}

/// Deletes up to `limit` of those that expired before `cutoff`, and returns their ids as if all were messages'.
pub(crate) async fn forget(tx: &mut Conn, cutoff: Time, limit: usize) -> Result<Vec<MessageId>> {
    let query = sql!("SELECT id FROM tombstones WHERE expired_at < ? ORDER BY expired_at LIMIT ?", cutoff, limit);
    let ids = Vec::from_iter(tx.all(query.skip_locked()).await?.into_iter().map(|(id,)| id));
    tx.defer("tombstones", sql!("DELETE FROM tombstones WHERE ?", one_of("id", ids.iter().copied())));
    Ok(ids)
}

pub(crate) async fn has_album(conn: &mut Conn, workspace: &WorkspaceName, id: AlbumId) -> Result<bool> {
    let query = sql!("SELECT count(*) FROM tombstones WHERE id = ? AND workspace = ?", id, workspace);
    Ok(conn.one::<(i64,)>(query).await? != (0,))
}

/// The tombstones of those of these messages and albums that have one, in any workspace.
pub(crate) async fn load(conn: &mut Conn, messages: Vec<MessageId>, albums: BTreeSet<AlbumId>) -> Result<Tombstones> {
    let ids = messages.into_iter().map(|id| AlbumId(id.0)).chain(albums.iter().copied());
    let query = sql!("SELECT id, decided FROM tombstones WHERE ?", one_of("id", ids));
    let mut found = Tombstones::default();
    // A row does not say which kind of id it has, so every id that was not asked for as an album's is a message's.
    for (id, decided) in conn.all::<(AlbumId, i64)>(query).await? {
        if albums.contains(&id) {
            found.albums.insert(id, decided != 0);
        } else {
            found.messages.insert(MessageId(id.0));
        }
    }
    Ok(found)
}
