//! Making a small copy of a picture, within limits that a sender's file cannot pass.

mod jpeg;
mod limits;
mod other_formats;

use albumd_proto::v1 as pb;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use limits::LONGEST_SIDE;
pub(crate) use limits::Refusal;

use crate::rules::messages::media_type;

const QUALITY: u8 = 70;

pub(crate) const LARGEST_FILE: u32 = 32 << 20;

/// Whether a stored file should have a thumbnail, by what is known of it without reading it.
pub(crate) fn is_offered_for(file: &pb::Attachment) -> bool {
    let is_readable = matches!(media_type(file).strip_prefix("image/"), Some("jpeg" | "jpg" | "png" | "gif" | "webp"));
    is_readable && file.size <= LARGEST_FILE.into()
}

/// An upright JPEG of a picture, or of an animation's first frame. The bytes say which format they are in.
pub(crate) fn make(picture: &[u8]) -> Result<Vec<u8>, Refusal> {
    let (mut image, orientation) = match image::guess_format(picture)? {
        ImageFormat::Jpeg => jpeg::decode(picture)?,
        ImageFormat::Png => other_formats::png(picture)?,
        ImageFormat::Gif => other_formats::gif(picture)?,
        ImageFormat::WebP => other_formats::webp(picture)?,
        _ => return Err(Refusal::Damaged),
    };
    if image.width().max(image.height()) > LONGEST_SIDE {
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
mod tests;
