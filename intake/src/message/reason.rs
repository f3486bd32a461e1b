//! Why albumd does not hold a file.

use serde::{Deserialize, Serialize};

/// The words are public, and `docs/media.md` explains each.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Reason {
    Disabled,
    NoUrl,
    Expired,
    TooLarge,
    BadUrl,
    BlockedAddress,
    BlockedPath,
    Unauthorized,
    Rejected,
    Unreachable,
    CutOff,
    StoreFailed,
    WrongSize,
    NotServed,
}
