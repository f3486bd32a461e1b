//! Making a small copy of a picture, within limits that a sender's file cannot pass.

mod cache;
mod jpeg;
mod limits;
mod other_formats;

use std::sync::LazyLock;

use bytes::Bytes;
pub use cache::{ThumbnailShare, Thumbnails};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use limits::LONGEST_SIDE;
pub use limits::Refusal;

const QUALITY: u8 = 70;

const LARGEST_FILE: u32 = 32 << 20;

/// Whether a stored file should have a thumbnail, by what is known of it without reading it.
pub fn is_offered_for(media_type: &str, size: u64) -> bool {
    let is_readable = matches!(media_type.strip_prefix("image/"), Some("jpeg" | "jpg" | "png" | "gif" | "webp"));
    is_readable && size <= LARGEST_FILE.into()
}

/// A dark grey JPEG in the shape of a video, for where a picture is required and there is none.
pub fn plain() -> Bytes {
    static PLAIN: LazyLock<Bytes> = LazyLock::new(|| {
        encode(&RgbImage::from_pixel(320, 180, Rgb([48; 3]))).expect("a small picture can be encoded").into()
    });
    PLAIN.clone()
}

/// An upright JPEG of a picture, or of an animation's first frame. The bytes say which format they are in.
fn make(picture: &[u8]) -> Result<Vec<u8>, Refusal> {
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
    encode(&on_white(&image))
}

fn encode(image: &RgbImage) -> Result<Vec<u8>, Refusal> {
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(image)?;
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
