//! A chat platform for `albumd chat` and `albumd demo`. It is a gateway as `docs/sources/generic.md` describes one.

mod inbox;
mod outbox;

pub(super) use inbox::{Event, Inbox, Reply, ReplyFile};
pub(super) use outbox::{InAlbum, Message, Outbox, Photo};
