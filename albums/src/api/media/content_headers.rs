//! The headers that keep a sender's file from running as a page on this service's origin.

use albumd_proto::v1 as pb;
use axum::http::{HeaderName, header};
use mime2ext::mime2ext;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::rules::messages::media_type;

const RASTER_IMAGES: [&str; 9] = ["jpeg", "jpg", "png", "gif", "webp", "avif", "bmp", "heic", "heif"];
const ESCAPED_IN_FILE_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// Shows a file inline if browsers merely display its type, and makes any other a download.
pub(super) fn content_headers(file: &pb::Attachment) -> Vec<(HeaderName, String)> {
    let media_type = media_type(file);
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

/// A download's own type is hidden, so a browser could not give a file with no name an extension.
fn disposition(kind: &str, file: &pb::Attachment) -> String {
    let by_type =
        || mime2ext(media_type(file)).filter(|_| kind == "attachment").map(|extension| format!("file.{extension}"));
    match Some(sanitize_filename::sanitize(&file.file_name)).filter(|name| !name.is_empty()).or_else(by_type) {
        None => kind.into(),
        Some(name) => format!("{kind}; filename*=UTF-8''{}", utf8_percent_encode(&name, ESCAPED_IN_FILE_NAME)),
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
        for download in ["video/x+xml", "video/mp4,text/html", "video/mp4\r\nx: y", ""] {
            assert_eq!(disposition(download, ""), "attachment");
        }
        for (download, name) in [("image/svg+xml", "file.svg"), ("text/html", "file.html")] {
            assert_eq!(disposition(download, ""), format!("attachment; filename*=UTF-8''{name}"));
        }
        assert_eq!(disposition("application/PDF; a=b", ""), "attachment; filename*=UTF-8''file.pdf");
        assert_eq!(disposition("", "../a\"\r\né.pdf"), "attachment; filename*=UTF-8''..a%C3%A9.pdf");
    }
}
