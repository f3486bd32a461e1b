//! A decision says that some messages are ready to be acted on together.

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId},
    position::Position,
    time::Time,
};
use albumd_proto::v1::{self as pb, DecisionKind, DecisionReason, Flag};

use crate::rules::{
    messages::{LiveOriginal, Message, MessageSummary},
    no_job::NoJob,
};

/// A decision that has yet to get its time, and the display order of its messages.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DraftDecision {
    pub id: DecisionId,
    pub album: Option<AlbumId>,
    pub kind: DecisionKind,
    pub reason: DecisionReason,
    pub flags: Vec<Flag>,
    pub messages: Vec<MessageId>,
    pub inbound: bool,
    /// The arrival of its earliest live message.
    pub arrival: Position,
    /// How many decisions its album had before.
    pub ordinal: i64,
    /// Its messages may have been answered already, by jobs that were lost with a database.
    pub restored: bool,
}

/// A decision as it is stored. It never changes.
pub(crate) struct Decision {
    pub id: DecisionId,
    pub album: Option<AlbumId>,
    /// How many decisions its album had before.
    pub ordinal: i64,
    pub content: pb::Decision,
    /// Format 1 did not record this.
    pub why_no_job: Option<NoJob>,
}

/// A decision with as many of its messages as fit in a job.
pub(crate) struct DecisionWithMessages {
    pub decision: pb::Decision,
    pub messages: Vec<Message>,
}

impl DraftDecision {
    /// A message in no album has nothing to wait for, so it is decided as it comes.
    pub(crate) fn standalone(live: LiveOriginal) -> Self {
        Self {
            id: live.id.decision(),
            album: None,
            kind: DecisionKind::Standalone,
            reason: DecisionReason::NoAlbum,
            flags: Vec::new(),
            messages: vec![live.id],
            inbound: live.inbound,
            arrival: live.arrival,
            ordinal: 0,
            restored: false,
        }
    }

    /// Completes the decision. `messages` are its own, in display order.
    pub(crate) fn finish(&self, messages: &[&MessageSummary], why_no_job: Option<NoJob>, now: Time) -> Decision {
        let origin = if self.inbound { pb::Origin::Inbound } else { pb::Origin::Outbound };
        let content = pb::Decision {
            id: self.id.to_string(),
            album_id: self.album.map(|album| album.to_string()).unwrap_or_default(),
            kind: self.kind.into(),
            reason: self.reason.into(),
            message_ids: messages.iter().map(|message| message.id.to_string()).collect(),
            flags: self.flags.iter().map(|flag| i32::from(*flag)).collect(),
            origin: origin.into(),
            decided_at: Some(now.into()),
        };
        Decision { id: self.id, album: self.album, ordinal: self.ordinal, content, why_no_job }
    }
}

/// The messages that a decision names, in display order.
pub(crate) fn message_ids(decision: &pb::Decision) -> impl Iterator<Item = MessageId> {
    decision.message_ids.iter().filter_map(|id| id.parse().ok())
}
