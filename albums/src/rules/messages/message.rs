//! A message as the albums service knows it.

use std::collections::BTreeMap;

use albumd_platform::{
    identity::{AttachmentId, Scope},
    names::ObjectName,
    position::Position,
    time::Time,
};
use albumd_proto::v1 as pb;

use super::order::TimeOrder;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message {
    /// What clients see, except that it has no `arrival` yet and its attachments have no URLs.
    pub content: pb::Message,
    pub provider_album_id: String,
    /// When it first became visible in intake.
    pub arrival: Position,
    /// When its live original came. A message that is known only from history or from an edit has none.
    pub receipt: Option<Receipt>,
    /// It went to its source's `forward_url`, so it needs no job.
    pub forwarded: bool,
    /// It is a service message that nobody meant for the bot, so it needs no job.
    pub is_notice: bool,
    /// It has no content, and its provider may yet send that.
    pub is_stand_in: bool,
    /// Its conversation is with an erased person, so it leads no search there.
    pub is_hidden_from_search: bool,
    /// Its author is given as staff, but their app also sends unmarked greetings by itself.
    pub may_be_automatic: bool,
    /// Where the media store has each of its `READY` files.
    pub objects: BTreeMap<AttachmentId, ObjectName>,
}

/// When intake took a delivery in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Receipt {
    pub time: Time,
    pub arrival: Position,
}

impl Message {
    pub(crate) fn scope(&self) -> Scope {
        self.content.scope.clone().unwrap_or_default().into()
    }

    pub(super) fn has_no_content(&self) -> bool {
        self.content.kind == "unsupported"
    }

    /// A conversation of an unknown type counts as direct, so that no customer is left out by mistake.
    pub(crate) fn is_in_group(&self) -> bool {
        matches!(self.content.conversation_type.as_str(), "group" | "supergroup" | "room" | "channel")
    }

    pub(crate) fn time_order(&self) -> TimeOrder {
        TimeOrder { sort_time: self.content.sort_time.unwrap_or_default().into(), arrival: self.arrival }
    }
}
