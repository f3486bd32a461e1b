//! The causes for which the answer to a turn would be out of date.

use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

/// The causes are in the order in which they count: a turn that needs no answer any more must not wait or go out again.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode, strum::Display)]
#[cbor(index_only)]
pub(crate) enum Staleness {
    #[n(0)]
    #[strum(to_string = "its messages are deleted")]
    Deleted,
    #[n(1)]
    #[strum(to_string = "a member of staff answered it")]
    StaffAnswered,
    #[n(2)]
    #[strum(to_string = "its conversation is paused")]
    Paused,
    #[n(3)]
    #[strum(to_string = "the customer has written since it went out")]
    CustomerWrote,
}

impl From<Staleness> for pb::Staleness {
    fn from(cause: Staleness) -> Self {
        match cause {
            Staleness::Deleted => Self::Deleted,
            Staleness::StaffAnswered => Self::StaffAnswered,
            Staleness::Paused => Self::Paused,
            Staleness::CustomerWrote => Self::CustomerWrote,
        }
    }
}
