//! Turning the next entries into changes, all from one snapshot.

use std::collections::HashMap;

use albumd_platform::db;
use albumd_proto::v1::{self as pb, change::Subject as Shown, removal::What};

use super::{Cursor, Entry, Subject};
use crate::{
    service::Workspace,
    store::{albums, decisions, feed, messages},
    view::{self, Room},
};

const ENTRIES: usize = 128;

pub(super) struct Page {
    pub changes: Vec<(i64, Entry, pb::Change)>,
    /// Everything wanted up to here is in `changes`.
    pub through: Cursor,
    pub is_last: bool,
}

/// The changes after `cursor` that are `wanted`, or `None` if the cursor has expired.
///
/// A `conversation` id lets the database skip entries that `wanted` would refuse anyway.
pub(super) async fn read(
    workspace: &Workspace,
    cursor: Cursor,
    conversation: &str,
    wanted: impl Fn(&Entry) -> bool,
) -> db::Result<Option<Page>> {
    let conn = &mut workspace.db.snapshot().await?;
    let Some(head) = feed::head_from(conn, &workspace.name, cursor).await? else { return Ok(None) };
    if head == cursor {
        return Ok(Some(Page { changes: Vec::new(), through: head, is_last: true }));
    }
    let mut entries = feed::after(conn, &workspace.name, cursor.position, conversation, ENTRIES).await?;
    let mut through = entries.get(ENTRIES - 1).map_or(head.position, |(position, _)| *position);
    entries.retain(|(_, entry)| wanted(entry));

    let album_id = |(_, entry): &(i64, Entry)| if let Subject::Album(id) = entry.subject { Some(id) } else { None };
    let message_id = |(_, entry): &(i64, Entry)| if let Subject::Message(id) = entry.subject { Some(id) } else { None };
    let mut stored = albums::load(conn, entries.iter().filter_map(album_id).collect()).await?;
    let briefs = messages::briefs(conn, entries.iter().filter_map(message_id).collect()).await?;

    let mut room = Room::response();
    let size = |it: &(i64, Entry)| {
        let album = album_id(it).and_then(|id| stored.get(&id)).map(view::album_size);
        let message = message_id(it).and_then(|id| briefs.get(&id)).map(|brief| brief.size as usize);
        album.or(message).unwrap_or(4096) + it.1.decision.map_or(0, |(_, size)| size)
    };
    if let Some(cut) = entries.iter().position(|entry| !room.admits(size(entry))) {
        entries.truncate(cut);
        through = entries[cut - 1].0;
    }

    let stored = Vec::from_iter(entries.iter().filter_map(album_id).filter_map(|id| stored.remove(&id)));
    let ids = Vec::from_iter(stored.iter().map(|album| album.id));
    let albums = ids.into_iter().zip(view::albums(conn, workspace, stored).await?);
    let messages = messages::load(conn, entries.iter().filter_map(message_id).collect()).await?;
    let mut decisions =
        decisions::load(conn, entries.iter().filter_map(|(_, it)| Some(it.decision?.0)).collect()).await?;

    let mut subjects = HashMap::new();
    subjects.extend(albums.map(|(id, album)| (id.0, Shown::Album(album))));
    subjects.extend(messages.into_iter().map(|(id, child)| (id.0, Shown::Message(view::message(workspace, child)))));
    let last_use = HashMap::<_, _>::from_iter(
        entries.iter().filter_map(|it| Some((album_id(it).map(|id| id.0).or(message_id(it).map(|id| id.0))?, it.0))),
    );

    let change = |(position, entry): (i64, Entry)| {
        let mut current =
            |id| if last_use[&id] == position { subjects.remove(&id) } else { subjects.get(&id).cloned() };
        let removal = |what| Shown::Removal(pb::Removal { what: Some(what) });
        // A subject that has been removed since is left out. Its removal follows.
        let subject = match entry.subject {
            Subject::Album(id) => current(id.0)?,
            Subject::Message(id) => current(id.0)?,
            Subject::RemovedAlbum(id) => removal(What::AlbumId(id.to_string())),
            Subject::RemovedMessage(id) => removal(What::MessageId(id.to_string())),
            Subject::RemovedConversation => removal(What::Conversation(entry.scope.clone().into())),
        };
        let decision = entry.decision.and_then(|(id, _)| decisions.remove(&id));
        Some((position, entry, pb::Change { subject: Some(subject), decision }))
    };
    let changes = entries.into_iter().filter_map(change).collect();
    Ok(Some(Page { changes, through: Cursor { position: through, ..head }, is_last: through == head.position }))
}
