//! What an album needs to know about a message that is in it.

use albumd_platform::identity::MessageId;

use crate::rules::messages::{LiveOriginal, MediaCounts, Revision};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Child {
    pub id: MessageId,
    pub index: Option<i64>,
    /// How many children it says that the album has.
    pub total: Option<i64>,
    pub media: MediaCounts,
    /// The most bytes that it takes in a response.
    pub size: usize,
    pub live: Option<LiveOriginal>,
}

impl Child {
    pub(crate) fn of(revision: &Revision) -> Self {
        Self {
            id: revision.id,
            index: revision.message.content.album_index,
            total: revision.message.content.album_total,
            media: revision.media,
            size: revision.size,
            live: revision.live_original(),
        }
    }
}
