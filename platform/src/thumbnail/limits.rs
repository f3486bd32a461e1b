//! What a picture may cost.

use image::ImageError;

/// Of a thumbnail.
pub(super) const LONGEST_SIDE: u32 = 640;

/// A decoder keeps a few rows besides the picture, and this keeps those small.
pub(super) const LONGEST_PICTURE_SIDE: u32 = 65_535;
const MOST_PIXELS: u64 = 52_000_000;
const MOST_BYTES: u64 = 160 << 20;

/// Why a file has no thumbnail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// Decoding it would pass the limits.
    TooLarge,
    /// It is no picture that can be read.
    Damaged,
}

/// `bytes` is all that decoding will hold at once, including the decoder's own buffers.
pub(super) fn require_room(pixels: u64, bytes: u64) -> Result<(), Refusal> {
    if pixels <= MOST_PIXELS && bytes <= MOST_BYTES { Ok(()) } else { Err(Refusal::TooLarge) }
}

impl From<ImageError> for Refusal {
    fn from(error: ImageError) -> Self {
        if matches!(error, ImageError::Limits(_)) { Self::TooLarge } else { Self::Damaged }
    }
}
