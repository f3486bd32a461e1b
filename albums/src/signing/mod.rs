//! The opaque texts that clients are given and hand back, and the signature on a push.
//!
//! Clients keep these across upgrades, so their bytes must not change.

mod browser_token;
mod checksummed;
mod media_url;
mod signer;

pub(crate) use browser_token::Grant;
#[cfg(feature = "fuzzing")]
pub(crate) use checksummed::pack_bytes;
pub(crate) use checksummed::{pack, pack_cursor, unpack, unpack_cursor};
pub(crate) use media_url::MediaPath;
pub(crate) use signer::Signer;
