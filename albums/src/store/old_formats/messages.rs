//! Moving the messages and albums of formats 1 and 2. A child's row is made from its album's, so the albums go first.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Conn, Db, old_formats::OldTable},
    identity::{AlbumId, MessageId},
    names::WorkspaceName,
    position::Position,
    time::Time,
};
use anyhow::{Context, anyhow};

use crate::{
    rules::{
        albums::{Album, AlbumWithTimer},
        messages::Revision,
        projection::RevisedMessage,
    },
    store::tables::{albums, message_record::MessageRecord, messages},
};

/// Converts the rows of a page, and sorts them by the workspace that `convert` gives with each.
pub(super) fn by_workspace<R, T>(
    rows: Vec<R>,
    convert: impl Fn(R) -> anyhow::Result<(WorkspaceName, T)>,
) -> anyhow::Result<BTreeMap<WorkspaceName, Vec<T>>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        let (workspace, converted) = convert(row)?;
        sorted.entry(workspace).or_default().push(converted);
    }
    Ok(sorted)
}

pub(super) async fn move_albums(
    db: &Db,
    name: &'static str,
    read: fn(&[u8]) -> anyhow::Result<Album>,
) -> anyhow::Result<()> {
    let (mut table, now) =
        (OldTable::new(db, name, "workspace, id, deadline, record", "length(record)"), db.now().await?);
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, deadline, record): (_, AlbumId, _, Vec<u8>)| {
            let mut album = read(&record).with_context(|| table.damaged(id))?;
            // These formats read the times from the positions, which a wrong clock may have left far ahead.
            let time_of = |position: Position, known: Option<Time>| match Time(position.0) {
                time if time > now => known.filter(|known| *known <= now).unwrap_or(time),
                time => time,
            };
            album.created_at = time_of(album.arrival, album.heard_at);
            album.updated_at = time_of(album.version, album.decided_at.or(album.heard_at)).max(album.created_at);
            Ok((workspace, AlbumWithTimer { album, deadline }))
        };
        by_workspace(rows, convert)?.iter().for_each(|(workspace, new)| albums::save(&mut tx, workspace, new));
        tx.commit().await?;
    }
    Ok(())
}

/// `add_more` writes whatever else the old format lacks for the messages of a page.
pub(super) async fn move_messages(
    db: &Db,
    name: &'static str,
    read: fn(&[u8]) -> anyhow::Result<MessageRecord>,
    add_more: fn(&mut Conn, &WorkspaceName, &[Revision]),
) -> anyhow::Result<()> {
    let mut table = OldTable::new(db, name, "workspace, id, record", "size");
    while let Some((mut tx, rows)) = table.next_page().await? {
        let convert = |(workspace, id, record): (_, MessageId, Vec<u8>)| {
            let revise = |record: MessageRecord| {
                Revision::new(&workspace, id, record.into_message(&workspace)).map_err(|cause| anyhow!(cause))
            };
            let revision = read(&record).and_then(revise).with_context(|| table.damaged(id))?;
            Ok((workspace, revision))
        };
        for (workspace, revisions) in by_workspace(rows, convert)? {
            let albums =
                albums::load(&mut tx, revisions.iter().filter_map(|revision| revision.album).collect()).await?;
            let with_album =
                |revision| RevisedMessage { revision, album: revision.album.and_then(|id| albums.get(&id)) };
            messages::save(&mut tx, &workspace, revisions.iter().map(with_album));
            add_more(&mut tx, &workspace, &revisions);
        }
        tx.commit().await?;
    }
    Ok(())
}
