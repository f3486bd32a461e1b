//! An album's header, with which some providers announce the album's total before or after its children.

use albumd_platform::identity::MessageId;
use minicbor::{Decode, Encode};

/// Only this many children get a total that comes after them. One is enough for the album to have it.
const MOST_CHILDREN: usize = 1000;

/// It is kept in a message that never becomes visible, which the header or the first child creates.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct AlbumHeader {
    #[n(0)]
    pub total: Option<i64>,
    #[n(1)]
    pub children: Vec<MessageId>,
}

impl AlbumHeader {
    pub(crate) fn add_child(&mut self, child: MessageId) {
        if self.children.len() < MOST_CHILDREN && !self.children.contains(&child) {
            self.children.push(child);
        }
    }
}
