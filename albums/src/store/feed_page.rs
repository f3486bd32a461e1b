//! A part of the feed, with all that its entries name.

use std::collections::HashMap;

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId},
    position::Position,
};
use albumd_proto::v1 as pb;

use crate::rules::{
    albums::{Album, AlbumWithChildren},
    feed::{Cursor, FeedEntry, Subject},
    messages::Message,
};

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

/// The most bytes that an entry takes in a response, given its album or the size of its message.
pub(super) fn size_of_entry<'a>(
    entry: &FeedEntry,
    album: impl Fn(AlbumId) -> Option<&'a Album>,
    size_of_message: impl Fn(MessageId) -> Option<usize>,
) -> usize {
    let subject_size = match entry.subject {
        Subject::Album(id) => album(id).map(Album::response_size),
        Subject::Message(id) => size_of_message(id),
        Subject::RemovedAlbum(_) | Subject::RemovedMessage(_) | Subject::RemovedConversation => None,
        Subject::Address(_) => Some(0),
    };
    subject_size.unwrap_or(REMOVAL_SIZE) + entry.decision.map_or(0, |decision| decision.size)
}
