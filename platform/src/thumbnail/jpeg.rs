//! Decoding a JPEG at a fraction of its size, which takes a fraction of the memory and the time.

use image::{DynamicImage, RgbImage, metadata::Orientation};
use zune_jpeg::{
    JpegDecoder, JpegScale,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::limits::{LONGEST_PICTURE_SIDE, LONGEST_SIDE, Refusal, require_room};

pub(super) fn decode(picture: &[u8]) -> Result<(DynamicImage, Orientation), Refusal> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(LONGEST_PICTURE_SIDE as usize)
        .set_max_height(LONGEST_PICTURE_SIDE as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(picture), options);
    decoder.decode_headers()?;
    // A height of zero is given later, by which time it could not be refused.
    let (width, height) = decoder.dimensions().filter(|(_, height)| *height > 0).ok_or(Refusal::Damaged)?;
    let still_fills = |scale: &JpegScale| width.max(height) / scale.denominator() >= LONGEST_SIDE as usize;
    let scale = [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half].into_iter().find(still_fills);
    decoder.set_options(options.jpeg_set_scale(scale));

    let (small_width, small_height) = decoder.output_dimensions().ok_or(Refusal::Damaged)?;
    let components = decoder.raw_output().num_components().ok_or(Refusal::Damaged)?;
    // Beside the pixels, the decoder has two bytes for each of their components.
    let bytes = small_width * small_height * (3 + 2 * components) + coefficient_bytes(&mut decoder)?;
    require_room((width * height) as u64, bytes as u64)?;

    let image = RgbImage::from_raw(small_width as u32, small_height as u32, decoder.decode()?);
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok((image.ok_or(Refusal::Damaged)?.into(), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// A picture that comes in several scans is held whole until the last, however small its copy will be.
fn coefficient_bytes(decoder: &mut JpegDecoder<ZCursor<&[u8]>>) -> Result<usize, Refusal> {
    if decoder.buffers_all_coefficients() == Some(false) {
        return Ok(0);
    }
    let planes = decoder.raw_output().layout().ok_or(Refusal::Damaged)?;
    let blocks = planes.iter().map(|plane| plane.byte_size / 64).sum::<usize>();
    let is_progressive = decoder.info().is_some_and(|info| info.sof.is_progressive());
    // A block has 64 coefficients. Progressive ones have 16 bits and a bit of a mask, and others have 32 bits.
    Ok(blocks * if is_progressive { 64 * 2 + 8 } else { 64 * 4 })
}

impl From<zune_jpeg::errors::DecodeErrors> for Refusal {
    fn from(_: zune_jpeg::errors::DecodeErrors) -> Self {
        Self::Damaged
    }
}
