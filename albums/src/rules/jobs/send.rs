//! A send is an act that must never repeat, such as a reply to the customer.

use std::num::NonZero;

use albumd_platform::{record::is_default, time::Time};
use minicbor::{Decode, Encode};

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct SendAttempt {
    #[n(0)]
    pub began_at: Time,
    #[n(1)]
    pub state: SendState,
    /// The highest number that its worker has given a send under this lease, or 0.
    #[cbor(n(2), skip_if = "is_default")]
    pub number: u32,
}

/// A worker's count of its sends under one lease. Without one, a call is about the latest send.
pub(crate) type SendNumber = Option<NonZero<u32>>;

impl SendAttempt {
    /// Whether a call with this number is about a send before this one.
    pub(super) fn is_later_than(self, number: SendNumber) -> bool {
        number.is_some_and(|number| number.get() < self.number)
    }

    pub(super) fn has_number(self, number: SendNumber) -> bool {
        number.is_some_and(|number| number.get() == self.number)
    }

    pub(super) fn numbered(self, number: SendNumber) -> Self {
        Self { number: self.number.max(number.map_or(0, NonZero::get)), ..self }
    }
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

/// As much of a worker's note, or of a reply's text, as a turn keeps.
pub(crate) fn send_note_of(text: &str) -> String {
    const LONGEST: usize = 4000;
    text.chars().take(LONGEST).collect()
}
