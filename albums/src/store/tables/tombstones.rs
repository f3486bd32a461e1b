//! The id of each erased message and album, and whether it had been decided.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Conn, Result, Rows},
    identity::{AlbumId, MessageId},
    names::WorkspaceName,
    row, sql,
};

use crate::rules::projection::Tombstones;

pub(crate) async fn add(tx: &mut Conn, workspace: &WorkspaceName, tombstones: &Tombstones) -> Result<()> {
    let messages = tombstones.messages.iter().map(|id| row![*id, workspace, true]);
    let albums = tombstones.albums.iter().map(|(id, was_decided)| row![*id, workspace, *was_decided]);
    let upsert = "
        INSERT INTO tombstones (id, workspace, decided) ?
        ON CONFLICT (id, workspace) DO UPDATE SET decided = excluded.decided";
    let upsert = sql!(upsert, Rows::from_iter(messages.chain(albums)));
    tx.execute(upsert).await.map(drop)
}

pub(crate) async fn has_album(conn: &mut Conn, workspace: &WorkspaceName, id: AlbumId) -> Result<bool> {
    let query = sql!("SELECT count(*) FROM tombstones WHERE id = ? AND workspace = ?", id, workspace);
    Ok(conn.one::<(i64,)>(query).await? != (0,))
}

/// The tombstones of those of these messages and albums that have one, in any workspace.
pub(crate) async fn load(conn: &mut Conn, messages: Vec<MessageId>, albums: BTreeSet<AlbumId>) -> Result<Tombstones> {
    let ids: Rows = messages.into_iter().map(|id| row![id]).chain(albums.iter().map(|id| row![*id])).collect();
    let query = sql!("SELECT id, decided FROM tombstones WHERE id IN (?)", ids);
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
