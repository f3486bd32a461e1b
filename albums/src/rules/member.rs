//! What the rules need to know about a message.

use albumd_platform::{identity::MessageId, time::Time};
use albumd_proto::{relay::v1 as relay, v1 as pb};
use prost::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Member {
    pub id: MessageId,
    pub index: Option<i64>,
    pub total: Option<i64>,
    pub media: MediaCounts,
    /// See [`shown_size`].
    pub size: i64,
    /// Absent until a live original has come.
    pub live: Option<Live>,
}

/// A live original, as intake received it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Live {
    pub id: MessageId,
    pub time: Time,
    pub arrival: i64,
    pub inbound: bool,
}

impl Member {
    pub(crate) fn new(id: MessageId, message: &pb::Message, live: Option<relay::Receipt>) -> Self {
        let inbound = message.origin() == pb::Origin::Inbound;
        Self {
            id,
            index: message.album_index,
            total: message.album_total,
            media: MediaCounts::of(message),
            size: shown_size(message) as i64,
            live: live.map(|live| Live { id, time: Time(live.time), arrival: live.arrival, inbound }),
        }
    }
}

/// The most bytes that a message takes in a response, once its URLs are signed.
pub(crate) fn shown_size(message: &pb::Message) -> usize {
    message.encoded_len() + 8 + 256 * message.attachments.len()
}

/// Files that are pending, ready, failed and unavailable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MediaCounts(pub [i64; 4]);

impl MediaCounts {
    fn of(message: &pb::Message) -> Self {
        use pb::MediaState::{Failed, Pending, Ready, Unavailable};
        let count = |state| message.attachments.iter().filter(|file| file.state() == state).count() as i64;
        Self([Pending, Ready, Failed, Unavailable].map(count))
    }

    pub(crate) fn any_pending(self) -> bool {
        self.0[0] > 0
    }

    /// One bit for each state that is present.
    pub(crate) fn mask(self) -> i64 {
        self.0.iter().enumerate().map(|(bit, count)| i64::from(*count > 0) << bit).sum()
    }
}

impl From<MediaCounts> for pb::MediaCounts {
    fn from(MediaCounts([pending, ready, failed, unavailable]): MediaCounts) -> Self {
        Self { pending, ready, failed, unavailable }
    }
}
