//! A send is an act that must never repeat, such as a reply to the customer.

use albumd_platform::time::Time;
use minicbor::{Decode, Encode};

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct SendAttempt {
    #[n(0)]
    pub began_at: Time,
    #[n(1)]
    pub state: SendState,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub(crate) enum SendState {
    #[n(0)]
    Begun,
    /// Its job is in review because nobody knows whether it happened.
    #[n(1)]
    Unconfirmed,
    #[n(2)]
    Sent,
    #[n(3)]
    NotSent,
    /// A person resolved its review before the worker said how it went.
    #[n(4)]
    Overruled,
}

impl SendState {
    /// Whether the worker can still say how it went.
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Begun | Self::Unconfirmed)
    }
}

/// What a worker knows about its send.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SendResult {
    Sent,
    NotSent,
    Unknown,
}
