//! Keeping each response under the 4 MiB that gRPC clients accept by default.

use albumd_proto::v1 as pb;
use prost::Message;

/// The most messages that one album or one job holds in a response.
pub(crate) const INLINE_MESSAGES: usize = 100;

/// The most bytes that those messages take together.
pub(crate) const INLINE_BYTES: usize = 1 << 20;

/// How far a response may be filled. Its first item goes in whatever its size, and is under 3 MiB by itself.
pub(crate) const RESPONSE_BYTES: usize = 2 << 20;

/// The most bytes that a message takes in a response, once it has its arrival and its URLs are signed.
pub(crate) fn of_message(message: &pb::Message) -> usize {
    message.encoded_len() + 20 + 512 * message.attachments.len()
}

/// The most bytes that a conversation with this latest message takes in a response.
pub(crate) fn of_conversation(latest: &pb::Message) -> usize {
    // The scope is there a second time. Each of its three ids may have a kibibyte, and the name may have four.
    of_message(latest) + 7300
}

/// The most bytes that an item with no URLs takes in a repeated field.
pub(crate) fn of_list_item(item: &impl Message) -> usize {
    item.encoded_len() + 4
}

/// Counts the bytes that go into a response, or into a part of one.
pub(crate) struct SizeBudget {
    bytes_left: usize,
    admits_any_size: bool,
    has_refused: bool,
}

impl SizeBudget {
    /// The budget of a whole response. It always admits the first item, so that a list or a feed always moves on.
    pub(crate) fn response() -> Self {
        Self { bytes_left: RESPONSE_BYTES, admits_any_size: true, has_refused: false }
    }

    /// A budget that even the first item must fit.
    pub(crate) fn strict(bytes: usize) -> Self {
        Self { bytes_left: bytes, admits_any_size: false, has_refused: false }
    }

    /// Whether an item of this size goes in. Once one has been refused, every later one is too.
    pub(crate) fn admits(&mut self, size: usize) -> bool {
        self.has_refused |= size > self.bytes_left && !self.admits_any_size;
        self.bytes_left = self.bytes_left.saturating_sub(size);
        self.admits_any_size = false;
        !self.has_refused
    }

    pub(crate) fn has_refused(&self) -> bool {
        self.has_refused
    }
}
