//! A message's files: their types, and their counts by the state of their downloads.

use albumd_platform::record::is_default;
use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct MediaCounts {
    #[cbor(n(0), skip_if = "is_default")]
    pub pending: i64,
    #[cbor(n(1), skip_if = "is_default")]
    pub ready: i64,
    #[cbor(n(2), skip_if = "is_default")]
    pub failed: i64,
    #[cbor(n(3), skip_if = "is_default")]
    pub unavailable: i64,
}

impl MediaCounts {
    pub(super) fn of(message: &pb::Message) -> Self {
        let count = |state| message.attachments.iter().filter(|file| file.state() == state).count() as i64;
        Self {
            pending: count(pb::MediaState::Pending),
            ready: count(pb::MediaState::Ready),
            failed: count(pb::MediaState::Failed),
            unavailable: count(pb::MediaState::Unavailable),
        }
    }

    /// Adds `other` if `sign` is 1, and takes it away if `sign` is -1.
    pub(crate) fn adjust(&mut self, other: Self, sign: i64) {
        self.pending += sign * other.pending;
        self.ready += sign * other.ready;
        self.failed += sign * other.failed;
        self.unavailable += sign * other.unavailable;
    }

    pub(crate) fn any_pending(self) -> bool {
        self.pending > 0
    }
}

impl From<MediaCounts> for pb::MediaCounts {
    fn from(MediaCounts { pending, ready, failed, unavailable }: MediaCounts) -> Self {
        Self { pending, ready, failed, unavailable }
    }
}

/// A file's MIME type in lower case, without any parameters.
pub(crate) fn media_type(file: &pb::Attachment) -> String {
    file.mime_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
