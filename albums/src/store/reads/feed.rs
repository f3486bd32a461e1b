//! Reading the change feed.

use std::collections::HashMap;

use albumd_platform::{
    db::Result,
    identity::{DecisionId, MessageId},
    people::IdFilter,
    position::Position,
};
use albumd_proto::v1 as pb;

use super::albums::with_children;
use crate::{
    rules::{
        albums::{Album, AlbumWithChildren},
        feed::{Cursor, FeedEntry, Subject},
        messages::Message,
        size::{RESPONSE_BYTES, SizeBudget},
    },
    store::{
        handle::Store,
        tables::{albums, decisions, feed, messages::SizedMessages, workspaces},
    },
};

const ENTRIES_PER_PAGE: usize = 128;

/// The bytes that are allowed for a removal, which holds at most a scope's three ids.
const REMOVAL_SIZE: usize = 4096;

/// Some feed entries with all that they name, as of one moment. It fits in one response.
#[derive(Default)]
pub(crate) struct FeedPage {
    pub entries: Vec<(Position, FeedEntry)>,
    pub albums: Vec<AlbumWithChildren>,
    pub messages: HashMap<MessageId, Message>,
    pub decisions: HashMap<DecisionId, pb::Decision>,
    /// Every wanted entry up to here is in `entries`.
    pub through: Cursor,
    /// It reaches the head of the feed.
    pub is_last: bool,
}

impl Store {
    /// The cursor of the newest entry.
    pub(crate) async fn feed_head(&self) -> Result<Cursor> {
        workspaces::feed_head(&mut self.db.read().await?, self.workspace()).await
    }

    /// Whether the feed can be followed from `cursor` without missing an entry.
    pub(crate) async fn can_resume_from(&self, cursor: Cursor) -> Result<bool> {
        Ok(workspaces::feed_head_from(&mut self.db.read().await?, self.workspace(), cursor).await?.is_some())
    }

    /// The next entries after `cursor` that are `wanted`, or `None` if the cursor has expired.
    ///
    /// A `conversation` that is not empty lets the database skip entries that `wanted` would refuse anyway.
    pub(crate) async fn feed_page(
        &self,
        cursor: Cursor,
        conversation: &IdFilter,
        wanted: impl Fn(&FeedEntry) -> bool,
    ) -> Result<Option<FeedPage>> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let Some(head) = workspaces::feed_head_from(conn, workspace, cursor).await? else { return Ok(None) };
        if head == cursor {
            return Ok(Some(FeedPage { through: head, is_last: true, ..FeedPage::default() }));
        }
        let mut entries = feed::after(conn, workspace, cursor.position, conversation, ENTRIES_PER_PAGE).await?;
        let mut through = entries.get(ENTRIES_PER_PAGE - 1).map_or(head.position, |(position, _)| *position);
        entries.retain(|(_, entry)| wanted(entry));

        let mut albums = albums::load(conn, subjects(&entries).filter_map(Subject::album).collect()).await?;
        let messages = subjects(&entries).filter_map(Subject::message).collect();
        let messages = SizedMessages::load(conn, messages, RESPONSE_BYTES).await?;
        let mut budget = SizeBudget::response();
        let size_of = |entry: &FeedEntry| {
            let subject_size = match entry.subject {
                Subject::Album(id) => albums.get(&id).map(Album::response_size),
                Subject::Message(id) => messages.size_of(id),
                Subject::RemovedAlbum(_) | Subject::RemovedMessage(_) | Subject::RemovedConversation => None,
                Subject::Address(_) => Some(0),
            };
            subject_size.unwrap_or(REMOVAL_SIZE) + entry.decision.map_or(0, |decision| decision.size)
        };
        let fitting = entries.iter().take_while(|(_, entry)| budget.admits(size_of(entry))).count();
        if fitting < entries.len() {
            entries.truncate(fitting);
            // A response admits its first entry whatever its size, so there is a last one.
            through = entries[fitting - 1].0;
        }

        let albums = subjects(&entries).filter_map(|subject| albums.remove(&subject.album()?)).collect();
        let message_ids: Vec<_> = subjects(&entries).filter_map(Subject::message).collect();
        let decision_ids = entries.iter().filter_map(|(_, entry)| Some(entry.decision?.id)).collect();
        Ok(Some(FeedPage {
            albums: with_children(conn, workspace, albums).await?,
            messages: messages.into_messages(conn, message_ids).await?,
            decisions: decisions::load(conn, decision_ids).await?,
            entries,
            through: Cursor { position: through, ..head },
            is_last: through == head.position,
        }))
    }
}

fn subjects(entries: &[(Position, FeedEntry)]) -> impl Iterator<Item = Subject> {
    entries.iter().map(|(_, entry)| entry.subject)
}
