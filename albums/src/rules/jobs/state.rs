//! The stages of a turn. A client sees each of its jobs in that stage.

use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

/// The numbers are stored in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, strum::VariantArray)]
#[cbor(index_only)]
pub(crate) enum TurnState {
    /// It waits for something earlier in its thread, and is offered again when that ends.
    #[n(0)]
    Blocked = 0,
    /// It waits until `due_at`.
    #[n(1)]
    Delayed = 1,
    /// The next claim looks at it.
    #[n(2)]
    Ready = 2,
    /// A worker has it until `due_at`.
    #[n(3)]
    Leased = 3,
    #[n(4)]
    Completed = 4,
    /// It has used up its attempts, or its worker gave up.
    #[n(5)]
    Dead = 5,
    #[n(6)]
    InReview = 6,
    #[n(7)]
    Dismissed = 7,
    /// Its conversation is paused until `due_at`.
    #[n(8)]
    Paused = 8,
    /// It has its reply, whose next step is due at `due_at`.
    #[n(9)]
    Sending = 9,
}

impl TurnState {
    pub(crate) const WAITING: [Self; 4] = [Self::Blocked, Self::Delayed, Self::Ready, Self::Paused];

    pub(crate) fn is_waiting(self) -> bool {
        Self::WAITING.contains(&self)
    }

    /// Whether it is still on its way to a worker, is with one, or has its reply on the way.
    pub(crate) fn is_unfinished(self) -> bool {
        self.is_waiting() || matches!(self, Self::Leased | Self::Sending)
    }

    /// Whether it is over, with nothing left for a person to look at.
    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Self::Completed | Self::Dismissed)
    }
}

impl From<TurnState> for pb::JobState {
    fn from(state: TurnState) -> Self {
        match state {
            TurnState::Blocked | TurnState::Delayed | TurnState::Ready | TurnState::Paused => Self::Waiting,
            TurnState::Leased => Self::Leased,
            TurnState::Sending => Self::Sending,
            TurnState::Completed => Self::Completed,
            TurnState::Dead => Self::Dead,
            TurnState::InReview => Self::InReview,
            TurnState::Dismissed => Self::Dismissed,
        }
    }
}
