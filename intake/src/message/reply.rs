//! A reply on its way out: the parts that it is sent in, and what a provider says of each.

use std::time::Duration;

use albumd_platform::{identity::MessageId, record::is_default};
use minicbor::{Decode, Encode};

use super::stored::Stored;

/// What one call to a provider carries. The albums service keeps it, unread, until the provider has taken it.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Part {
    /// At least one, in order.
    #[n(0)]
    pub pieces: Vec<Piece>,
    /// The message that it quotes.
    #[n(1)]
    pub quote: Option<MessageId>,
    /// An object whose members are added to the call, or nothing.
    #[cbor(n(2), skip_if = "is_default")]
    pub provider_json: String,
    /// It is the first of its reply.
    #[cbor(n(3), skip_if = "is_default")]
    pub is_first: bool,
    /// The message that its reply answered when it was split.
    #[n(4)]
    pub answered: Option<MessageId>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) enum Piece {
    #[n(0)]
    Text(#[n(0)] String),
    #[n(1)]
    File(#[n(0)] ReplyFile),
}

/// A file of a reply, which is in the media store.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct ReplyFile {
    #[n(0)]
    pub stored: Stored,
    /// It is valid, in lower case, and has no parameters.
    #[n(1)]
    pub mime_type: String,
    /// As the worker gave it, so it may be empty or hold any character.
    #[n(2)]
    pub name: String,
}

/// albumd's own name for one part of one reply, which a provider can repeat in a receipt or an echo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub(crate) struct Mark(pub u64);

/// How one try at a part has ended. No text in it holds a credential.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SendOutcome {
    /// The provider's ids: one for each piece, or one for them all. There is none only if the provider need give none.
    Accepted(Vec<String>),
    NotSent(NotSent),
    /// It may have been sent. The text says what happened.
    Unknown(String),
}

/// Why a part was certainly not sent in one try. Each text is the cause, for people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NotSent {
    /// The cause may pass, as when the provider cannot be reached.
    ForNow(String),
    /// The provider has a rate limit, and may have said how long to wait.
    TooFast(String, Option<Duration>),
    /// The provider has a rate limit for this chat alone, which lasts this long.
    TooFastForChat(String, Duration),
    /// The provider's second call for the part may work.
    NeedsFallback(String),
    ForGood(String),
}

/// How far a message that the account sent has got. The greatest that a provider has reported counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(map)]
pub(crate) enum SendStatus {
    #[n(0)]
    Accepted,
    /// With the provider's reason.
    #[n(1)]
    Failed(#[n(0)] String),
    #[n(2)]
    Delivered,
    #[n(3)]
    Read,
}
