//! Why albumd does not hold a file.

use minicbor::{Decode, Encode};

/// The words are public, and `docs/media.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, strum::Display, strum::EnumString, strum::VariantNames)]
#[cbor(index_only)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Reason {
    #[n(0)]
    Disabled,
    #[n(1)]
    NoUrl,
    #[n(2)]
    Expired,
    #[n(3)]
    TooLarge,
    #[n(4)]
    BadUrl,
    #[n(5)]
    BlockedAddress,
    #[n(6)]
    BlockedPath,
    #[n(7)]
    Unauthorized,
    #[n(8)]
    Rejected,
    #[n(9)]
    Unreachable,
    #[n(10)]
    CutOff,
    #[n(11)]
    StoreFailed,
    #[n(12)]
    WrongSize,
    #[n(13)]
    NotServed,
    #[n(14)]
    BadEncoding,
    #[n(15)]
    WrongType,
}
