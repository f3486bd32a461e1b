//! Making a small copy of a picture, within limits that a sender's file cannot pass.

use std::io::Cursor;

use albumd_proto::v1 as pb;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits, Rgb, RgbImage,
    codecs::jpeg::JpegEncoder,
    error::{LimitError, LimitErrorKind},
    metadata::Orientation,
};

use super::messages::media_type;

const LONGEST_SIDE: u32 = 640;
const QUALITY: u8 = 70;

const LARGEST_FILE: i64 = 32 << 20;
const MOST_PIXELS: u64 = 52_000_000;
const MOST_DECODED_BYTES: u64 = 160 << 20;

/// Whether a stored file should have a thumbnail, by what is known of it without reading it.
pub(crate) fn is_offered_for(file: &pb::Attachment) -> bool {
    let is_readable = matches!(media_type(file).strip_prefix("image/"), Some("jpeg" | "jpg" | "png" | "gif" | "webp"));
    is_readable && file.size <= LARGEST_FILE
}

/// An upright JPEG of a picture, or of an animation's first frame. The bytes say which format they are in.
pub(crate) fn make(picture: &[u8]) -> ImageResult<Vec<u8>> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    let mut reader = ImageReader::new(Cursor::new(picture)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;

    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS || decoder.total_bytes() > MOST_DECODED_BYTES {
        return Err(ImageError::Limits(LimitError::from_kind(LimitErrorKind::DimensionError)));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    image.apply_orientation(orientation);

    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&on_white(&image))?;
    Ok(jpeg)
}

/// A JPEG has no transparency, and the colour of a transparent pixel is often black.
fn on_white(image: &DynamicImage) -> RgbImage {
    let image = image.to_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(u16::from);
        Rgb([red, green, blue].map(|part| (255 - (255 - part) * alpha / 255) as u8))
    })
}

#[cfg(test)]
mod tests {
    use image::{ImageEncoder, ImageFormat, RgbaImage};

    use super::*;

    fn thumbnail_of(picture: &[u8]) -> RgbImage {
        image::load_from_memory_with_format(&make(picture).unwrap(), ImageFormat::Jpeg).unwrap().into_rgb8()
    }

    fn transparent(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
        let mut picture = Cursor::new(Vec::new());
        RgbaImage::new(width, height).write_to(&mut picture, format).unwrap();
        picture.into_inner()
    }

    #[test]
    fn a_large_picture_shrinks_a_small_one_does_not_grow_and_transparency_is_white() {
        for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::WebP] {
            for (size, expected) in [((1280, 10), (640, 5)), ((1, 2000), (1, 640)), ((30, 20), (30, 20))] {
                let thumbnail = thumbnail_of(&transparent(size.0, size.1, format));
                assert_eq!((thumbnail.dimensions(), thumbnail[(0, 0)]), (expected, Rgb([255; 3])), "{format:?}");
            }
        }
    }

    #[test]
    fn a_photo_is_turned_as_its_exif_says() {
        // One entry: the tag 0x0112 has the value 6, which asks for a quarter turn clockwise.
        let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let mut photo = Vec::new();
        let mut encoder = JpegEncoder::new(&mut photo);
        encoder.set_exif_metadata(exif.into()).unwrap();
        encoder.encode_image(&RgbImage::from_fn(64, 16, |x, _| Rgb([if x < 32 { 0 } else { 255 }; 3]))).unwrap();

        let thumbnail = thumbnail_of(&photo);
        let is_dark = |y| thumbnail[(8, y)][0] < 128;
        assert_eq!((thumbnail.dimensions(), is_dark(0), is_dark(63)), ((16, 64), true, false));
    }

    #[test]
    fn a_picture_that_claims_too_many_pixels_is_not_decoded() {
        let mut picture = transparent(1, 1, ImageFormat::Gif);
        picture[6..10].fill(0xff);
        assert!(matches!(make(&picture), Err(ImageError::Limits(_))));
        assert!(make(b"<svg/>").is_err());
    }
}
