//! Decoding a PNG, a GIF or a WebP, which can only be done at its full size.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, Limits,
    codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
    metadata::Orientation,
};

use super::limits::{LONGEST_PICTURE_SIDE, Refusal, require_room};

/// For a PNG's texts and colour profile, once they are decompressed.
const PNG_METADATA_BYTES: u64 = 8 << 20;

/// A GIF's frame has a size of its own, which is known only while it is decoded.
const GIF_FRAME_PIXELS: u64 = 16 << 20;

pub(super) fn png(picture: &[u8]) -> Result<(DynamicImage, Orientation), Refusal> {
    let decoder = PngDecoder::with_limits(Cursor::new(picture), allowing(PNG_METADATA_BYTES))?;
    require_room(pixels(&decoder), decoder.total_bytes() + PNG_METADATA_BYTES)?;
    decode(decoder)
}

pub(super) fn gif(picture: &[u8]) -> Result<(DynamicImage, Orientation), Refusal> {
    let mut decoder = GifDecoder::new(Cursor::new(picture))?;
    decoder.set_limits(allowing(4 * GIF_FRAME_PIXELS))?;
    // Each pixel is held as its colour and as its index in the palette.
    require_room(pixels(&decoder), 5 * (pixels(&decoder) + GIF_FRAME_PIXELS))?;
    decode(decoder)
}

/// Its decoder takes no limit, so these are the most bytes that it holds for a pixel of each kind of picture.
pub(super) fn webp(picture: &[u8]) -> Result<(DynamicImage, Orientation), Refusal> {
    let decoder = WebPDecoder::new(Cursor::new(picture))?;
    let bytes_for_a_pixel = match (decoder.has_animation(), decoder.color_type().has_alpha()) {
        (true, _) => 16,
        (false, true) => 12,
        (false, false) => 8,
    };
    let pixels = lossy_frame_pixels(picture).fold(pixels(&decoder), u64::max);
    require_room(pixels, pixels.saturating_mul(bytes_for_a_pixel))?;
    decode(decoder)
}

/// The size that each lossy frame claims. The decoder compares it with the picture's only after it has decoded the frame.
fn lossy_frame_pixels(webp: &[u8]) -> impl Iterator<Item = u64> {
    let side = |low, high| u64::from(u16::from_le_bytes([low, high]) & 0x3fff);
    webp.windows(18).filter_map(move |chunk| match *chunk {
        [b'V', b'P', b'8', b' ', .., 0x9d, 0x01, 0x2a, w0, w1, h0, h1] => Some(side(w0, w1) * side(h0, h1)),
        _ => None,
    })
}

fn allowing(bytes: u64) -> Limits {
    let mut limits = Limits::default();
    (limits.max_alloc, limits.max_image_width) = (Some(bytes), Some(LONGEST_PICTURE_SIDE));
    limits.max_image_height = Some(LONGEST_PICTURE_SIDE);
    limits
}

fn pixels(decoder: &impl ImageDecoder) -> u64 {
    let (width, height) = decoder.dimensions();
    u64::from(width) * u64::from(height)
}

fn decode(mut decoder: impl ImageDecoder) -> Result<(DynamicImage, Orientation), Refusal> {
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}
