//! The headers that keep a sender's file from running as a page on this service's origin.

use albumd_proto::v1 as pb;
use axum::http::{HeaderName, header};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const RASTER_IMAGES: [&str; 9] = ["jpeg", "jpg", "png", "gif", "webp", "avif", "bmp", "heic", "heif"];
const ESCAPED_IN_FILE_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// Shows a file inline if browsers merely display its type, and makes any other a download.
pub(super) fn content_headers(file: &pb::Attachment) -> Vec<(HeaderName, String)> {
    let media_type = file.mime_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    if is_only_displayed(&media_type) {
        vec![(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, disposition("inline", file))]
    } else {
        vec![
            (header::CONTENT_TYPE, "application/octet-stream".into()),
            (header::CONTENT_DISPOSITION, disposition("attachment", file)),
            (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'".into()),
        ]
    }
}

fn is_only_displayed(media_type: &str) -> bool {
    match media_type.split_once('/') {
        Some(("image", subtype)) => RASTER_IMAGES.contains(&subtype),
        Some(("video" | "audio", subtype)) => {
            !subtype.is_empty() && subtype.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
        }
        _ => false,
    }
}

fn disposition(kind: &str, file: &pb::Attachment) -> String {
    match sanitize_filename::sanitize(&file.file_name).as_str() {
        "" => kind.into(),
        name => format!("{kind}; filename*=UTF-8''{}", utf8_percent_encode(name, ESCAPED_IN_FILE_NAME)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_raster_images_video_and_audio_are_inline() {
        let disposition = |mime_type: &str, file_name: &str| {
            let file =
                pb::Attachment { mime_type: mime_type.into(), file_name: file_name.into(), ..Default::default() };
            content_headers(&file).into_iter().find(|(name, _)| name == header::CONTENT_DISPOSITION).unwrap().1
        };
        for inline in ["image/png", "IMAGE/JPEG", "audio/ogg; codecs=opus", "video/mp4"] {
            assert_eq!(disposition(inline, ""), "inline");
        }
        for download in ["image/svg+xml", "text/html", "video/x+xml", "video/mp4,text/html", "video/mp4\r\nx: y", ""] {
            assert_eq!(disposition(download, ""), "attachment");
        }
        assert_eq!(disposition("", "../a\"\r\né.pdf"), "attachment; filename*=UTF-8''..a%C3%A9.pdf");
    }
}
