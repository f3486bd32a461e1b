//! What decisions and jobs need to know about a message, so that they never have to load a large one.

use albumd_platform::{identity::MessageId, position::Position};

use super::{order::DisplayOrder, revision::Revision};

#[derive(Clone, Debug)]
pub(crate) struct MessageSummary {
    pub id: MessageId,
    pub arrival: Position,
    pub display_order: DisplayOrder,
    /// The most bytes that the message takes in a response.
    pub size: usize,
    pub has_pending_files: bool,
    /// There is something to answer, and no other bot answers it.
    pub needs_job: bool,
}

impl MessageSummary {
    pub(crate) fn of(revision: &Revision) -> Self {
        let message = &revision.message;
        Self {
            id: revision.id,
            arrival: message.arrival,
            display_order: DisplayOrder::of(&message.content),
            size: revision.size,
            has_pending_files: revision.media.any_pending(),
            needs_job: !message.content.deleted && !message.forwarded,
        }
    }
}
