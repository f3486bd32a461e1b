//! Making the feed page of a transaction from the values that it has just written, so that nobody reads them back.

use std::collections::{HashMap, HashSet};

use albumd_platform::{
    db::{Conn, Result},
    identity::{AlbumId, MessageId},
    names::WorkspaceName,
};

use crate::{
    rules::{
        albums::AlbumWithChildren,
        feed::{Cursor, Subject},
        messages::Message,
        projection::{Effects, Projection},
        size::RESPONSE_BYTES,
    },
    store::{
        feed_page::{FeedPage, size_of_entry},
        reads::with_children,
    },
};

/// Copies of the messages that a projection writes.
#[derive(Default)]
pub(super) struct RevisedMessages {
    sizes: HashMap<MessageId, usize>,
    standalone: HashMap<MessageId, Message>,
    children: HashMap<AlbumId, Vec<Message>>,
}

impl RevisedMessages {
    pub(super) fn of(projection: &Projection<'_>) -> Self {
        let mut copies = Self::default();
        for revision in projection.revised_messages().map(|revised| revised.revision) {
            copies.sizes.insert(revision.id, revision.size);
            match revision.album {
                Some(album) => copies.children.entry(album).or_default().push(revision.message.clone()),
                None => drop(copies.standalone.insert(revision.id, revision.message.clone())),
            }
        }
        copies
    }

    /// `None` if the entries do not fit in one response. Watchers then get them from the database, a page at a time.
    pub(super) async fn into_page(
        mut self,
        tx: &mut Conn,
        workspace: &WorkspaceName,
        effects: &Effects,
    ) -> Result<Option<FeedPage>> {
        let Some((last, _)) = effects.feed.last() else { return Ok(None) };
        let albums: HashMap<_, _> = effects.albums.iter().map(|stored| (stored.album.id, &stored.album)).collect();
        let entries = || effects.feed.iter().map(|(_, entry)| entry);
        let size_of = |entry| size_of_entry(entry, |id| albums.get(&id).copied(), |id| self.sizes.get(&id).copied());
        // A message that has just joined an album is announced on its own too, and is here only among the children.
        let has_joined = |id| self.sizes.contains_key(&id) && !self.standalone.contains_key(&id);
        if entries().map(size_of).sum::<usize>() > RESPONSE_BYTES
            || entries().any(|entry| entry.subject.message().is_some_and(has_joined))
        {
            return Ok(None);
        }

        let announced: HashSet<_> = entries().map(|entry| entry.subject).filter_map(Subject::album).collect();
        let (mut whole, mut partial) = (Vec::new(), Vec::new());
        for album in announced.iter().filter_map(|id| albums.get(id).copied().cloned()) {
            match self.children.remove(&album.id) {
                Some(children) if album.fits_inline() && children.len() as i64 == album.tally.messages => {
                    whole.push(AlbumWithChildren::sorted(album, children));
                }
                _ => partial.push(album),
            }
        }
        whole.extend(with_children(tx, workspace, partial).await?);
        let erased: HashSet<_> = effects.removed.messages.iter().map(|id| id.decision()).collect();
        let decisions =
            effects.decisions.iter().filter(|decision| decision.album.is_some() || !erased.contains(&decision.id));
        Ok(Some(FeedPage {
            entries: effects.feed.clone(),
            albums: whole,
            messages: self.standalone,
            decisions: decisions.map(|decision| (decision.id, decision.content.clone())).collect(),
            through: Cursor { position: *last, ..Cursor::default() },
            is_last: true,
        }))
    }
}
