//! Converting a page of feed entries into the changes that clients get.

use std::collections::HashMap;

use albumd_platform::position::Position;
use albumd_proto::v1::{self as pb, change, removal::What};

use crate::{
    rules::feed::{Cursor, FeedEntry, Subject},
    store::FeedPage,
    view::View,
};

pub(super) struct Change {
    pub position: Position,
    pub entry: FeedEntry,
    pub content: pb::Change,
}

pub(super) struct ChangePage {
    pub changes: Vec<Change>,
    /// Every wanted change up to here is in `changes`.
    pub through: Cursor,
    /// It reaches the head of the feed.
    pub is_last: bool,
}

impl ChangePage {
    pub(super) fn new(page: FeedPage, view: &View) -> Self {
        let FeedPage { entries, albums, messages, mut decisions, through, is_last } = page;
        // A subject's last entry takes the value itself, so only a subject with several entries is ever copied.
        let last_positions: HashMap<_, _> =
            entries.iter().map(|(position, entry)| (entry.subject, *position)).collect();
        let mut shown = HashMap::new();
        for album in albums.into_iter().filter(|album| last_positions.contains_key(&Subject::Album(album.album.id))) {
            shown.insert(Subject::Album(album.album.id), change::Subject::Album(view.album(album)));
        }
        for (id, message) in messages.into_iter().filter(|(id, _)| last_positions.contains_key(&Subject::Message(*id)))
        {
            shown.insert(Subject::Message(id), change::Subject::Message(view.message(message)));
        }

        let to_change = |(position, entry): (Position, FeedEntry)| {
            let subject = match entry.subject {
                // A subject that has been removed since is left out, and a later entry announces its removal.
                Subject::Album(_) | Subject::Message(_) if last_positions[&entry.subject] == position => {
                    shown.remove(&entry.subject)?
                }
                Subject::Album(_) | Subject::Message(_) => shown.get(&entry.subject)?.clone(),
                Subject::RemovedAlbum(id) => removal(What::AlbumId(id.to_string())),
                Subject::RemovedMessage(id) => removal(What::MessageId(id.to_string())),
                Subject::RemovedConversation => removal(What::Conversation(entry.scope.clone().into())),
                Subject::Address(_) => return None,
            };
            let decision = entry.decision.and_then(|announced| decisions.remove(&announced.id));
            Some(Change { position, entry, content: pb::Change { subject: Some(subject), decision } })
        };
        Self { changes: entries.into_iter().filter_map(to_change).collect(), through, is_last }
    }
}

fn removal(what: What) -> change::Subject {
    change::Subject::Removal(pb::Removal { what: Some(what) })
}
