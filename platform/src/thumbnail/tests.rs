//! Thumbnails of real pictures, and of headers that claim too much.

use std::io::Cursor;

use image::{GrayImage, ImageEncoder, Luma, RgbaImage};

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
    assert_eq!(make(&picture), Err(Refusal::TooLarge));
    assert_eq!(make(b"<svg/>"), Err(Refusal::Damaged));
}

#[test]
fn a_jpeg_shrinks_alike_at_each_scale() {
    for width in [700, 1280, 2600, 5200] {
        let mut photo = Vec::new();
        let halves = GrayImage::from_fn(width, width / 20, |x, _| Luma([if x < width / 2 { 0 } else { 255 }]));
        JpegEncoder::new(&mut photo).encode_image(&halves).unwrap();
        let thumbnail = thumbnail_of(&photo);
        let is_dark = |x| thumbnail[(x, 16)].0.map(|part| part < 128);
        assert_eq!((thumbnail.dimensions(), is_dark(300), is_dark(340)), ((640, 32), [true; 3], [false; 3]), "{width}");
    }
}

/// The headers of a JPEG in three full components, whose frame has this marker and whose first scan has the first few.
fn jpeg_headers(marker: u8, (width, height): (u16, u16), in_first_scan: u8) -> Vec<u8> {
    let mut photo = Vec::new();
    JpegEncoder::new(&mut photo).encode_image(&RgbImage::new(8, 8)).unwrap();
    let find = |marker| photo.windows(2).position(|pair| pair == [0xff, marker]).unwrap();
    let (frame, scan) = (find(0xc0), find(0xda));
    photo[frame + 1] = marker;
    photo[frame + 5..frame + 9].copy_from_slice(&[height.to_be_bytes(), width.to_be_bytes()].concat());
    photo.truncate(scan + 2);
    photo.extend([0, 6 + 2 * in_first_scan, in_first_scan]);
    photo.extend((1..=in_first_scan).flat_map(|component| [component, 0]));
    photo.extend([0, if marker == 0xc2 { 0 } else { 63 }, 0]);
    photo
}

#[test]
fn a_decoders_own_buffers_count_towards_the_limit() {
    let (baseline, progressive) = (0xc0, 0xc2);
    assert_eq!(make(&jpeg_headers(progressive, (8160, 6120), 3)), Err(Refusal::TooLarge));
    assert_eq!(make(&jpeg_headers(baseline, (5000, 4000), 1)), Err(Refusal::TooLarge));

    let mut gif = transparent(1, 1, ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[6000u16.to_le_bytes(); 2].concat());
    assert_eq!(make(&gif), Err(Refusal::TooLarge));

    // A lossless header has 14 bits for each side, less one.
    let mut webp = transparent(1, 1, ImageFormat::WebP);
    webp[21..25].copy_from_slice(&(5999u32 | 5999 << 14).to_le_bytes());
    assert_eq!(make(&webp), Err(Refusal::TooLarge));

    let large_frame = b"VP8 \x0a\0\0\0\0\0\0\x9d\x01\x2a\xff\x3f\xff\x3f";
    assert_eq!(make(&[&transparent(1, 1, ImageFormat::WebP)[..], large_frame].concat()), Err(Refusal::TooLarge));
}
