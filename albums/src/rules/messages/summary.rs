//! What decisions and jobs need to know about a message, so that they never have to load a large one.

use albumd_platform::{identity::MessageId, position::Position, time::Time};

use super::{
    order::{DisplayOrder, TimeOrder},
    revision::{Lack, Revision},
};
use crate::rules::no_job::NoJob;

#[derive(Clone, Debug)]
pub(crate) struct MessageSummary {
    pub id: MessageId,
    pub arrival: Position,
    pub written_at: Time,
    pub display_order: DisplayOrder,
    /// The most bytes that the message takes in a response.
    pub size: usize,
    pub lacks: Option<Lack>,
    /// It is `None` if there is something to answer, and no other bot answers it.
    pub why_no_job: Option<NoJob>,
}

impl MessageSummary {
    pub(crate) fn of(revision: &Revision) -> Self {
        let message = &revision.message;
        let reasons = [
            (message.is_notice, NoJob::Notice),
            (message.forwarded, NoJob::Forwarded),
            (message.content.deleted, NoJob::Deleted),
        ];
        Self {
            id: revision.id,
            arrival: message.arrival,
            written_at: message.time_order().sort_time,
            display_order: DisplayOrder::of(&message.content),
            size: revision.size,
            lacks: revision.lacks(),
            why_no_job: reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason)),
        }
    }

    pub(crate) fn time_order(&self) -> TimeOrder {
        TimeOrder { sort_time: self.written_at, arrival: self.arrival }
    }
}
