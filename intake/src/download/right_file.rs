//! Telling the file from what a host may send with a 200 in its place: a part of it, or an error page.

use crate::message::{File, Link, Reason};

/// What has come from a link.
pub(super) struct Answer<'a> {
    pub size: u64,
    /// The size that the provider's API gave for this very download.
    pub stated_size: Option<u64>,
    /// Its first bytes.
    pub start: &'a [u8],
}

impl Answer<'_> {
    /// Why it cannot be the file, if it cannot.
    pub(super) fn objection(&self, file: &File, link: &Link) -> Option<Reason> {
        let declared = self.stated_size.or(file.size);
        if !is_right_size(file, link, declared, self.size) {
            return Some(Reason::WrongSize);
        }
        // With exactly the declared size it is what the sender sent, whatever the sender called it.
        (declared != Some(self.size) && is_error_page(file, self.start)).then_some(Reason::WrongType)
    }
}

fn is_right_size(file: &File, link: &Link, declared: Option<u64>, size: u64) -> bool {
    match (declared, link) {
        (Some(declared), Link::Api(_)) => size == declared,
        // A gateway may convert a file after it has declared the size, so only a shortfall is sure to be wrong.
        (Some(declared), Link::Url(_)) => size >= declared,
        // A provider's own API has no empty pictures, sounds or videos.
        (None, Link::Api(_)) => size > 0 || file.kind.as_deref().is_none_or(|kind| kind == "document"),
        (None, Link::Url(_)) => true,
    }
}

/// The kinds of file that are pictures, sounds or videos, and the families of their MIME types.
const MEDIA: [&str; 7] = ["animation", "audio", "image", "sticker", "video", "video_note", "voice"];

/// A file of these subtypes or extensions may be HTML. Many programs export a page as a Word or an Excel file.
const MAY_BE_HTML: [&str; 11] =
    ["doc", "html", "markdown", "msword", "plain", "rfc822", "svg+xml", "vnd.ms-excel", "xhtml+xml", "xls", "xml"];

/// Whether it begins as HTML, or for media also as XML or JSON, though the provider describes something else.
fn is_error_page(file: &File, start: &[u8]) -> bool {
    // Every binary format has control characters near its start.
    if start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return false;
    }
    let text = String::from_utf8_lossy(start).trim_start_matches('\u{feff}').trim_start().to_ascii_lowercase();
    let is_markup = text.starts_with('<');
    let is_html = is_markup && (infer::text::is_html(text.as_bytes()) || text.contains("<html"));
    let is_svg = is_markup && text.contains("<svg") && !text.contains("html");

    let mime_type = file.mime_type.as_deref().unwrap_or_default().to_ascii_lowercase();
    let essence = mime_type.split(';').next().unwrap_or_default().trim();
    let (family, subtype) = essence.split_once('/').filter(|(_, subtype)| *subtype != "octet-stream").unzip();
    if family.or(file.kind.as_deref()).is_some_and(|family| MEDIA.contains(&family)) {
        // An animated sticker may be JSON.
        let is_json = text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        return (is_markup && !is_svg) || (is_json && file.kind.as_deref() != Some("sticker"));
    }
    let extension = file.name.as_deref().and_then(|name| Some(name.rsplit_once('.')?.1.to_ascii_lowercase()));
    let format = subtype.or(extension.as_deref().filter(|extension| infer::is_supported(extension)));
    is_html && format.is_some_and(|format| !MAY_BE_HTML.contains(&format))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_its_declared_size_and_a_picture_from_an_api_is_never_empty() {
        let (api, url) = (Link::Api(String::new()), Link::Url(String::new()));
        let cases = [
            ("image", Some(10), &api, None, [false, false, true, false]),
            ("image", Some(99), &api, Some(10), [false, false, true, false]),
            ("image", Some(10), &url, None, [false, false, true, true]),
            ("image", None, &api, None, [false, true, true, true]),
            ("document", None, &api, None, [true; 4]),
            ("image", None, &url, None, [true; 4]),
        ];
        for (kind, size, link, stated_size, expected) in cases {
            let file = File { kind: Some(kind.into()), size, ..File::default() };
            let is_right = |size| Answer { size, stated_size, start: b"" }.objection(&file, link).is_none();
            assert_eq!([0, 3, 10, 11].map(is_right), expected, "{file:?}");
        }
    }

    #[test]
    fn a_page_is_the_file_only_if_the_provider_may_have_meant_one() {
        const PAGE: &str = "\u{feff}\r\n<!doctype html><title>Sign in</title><svg>";
        let cases = [
            ("image", "", "", PAGE, true),
            ("image", "", "", "<?xml version='1.0'?><Error>SlowDown</Error>", true),
            ("voice", "application/octet-stream", "", r#"{ "error": "later" }"#, true),
            ("", "Image/JPEG; q=1", "", PAGE, true),
            ("document", "application/pdf", "", PAGE, true),
            ("document", "text/csv", "", PAGE, true),
            ("document", "", "Bill.PDF", PAGE, true),
            ("image", "", "", "<?xml version='1.0'?><svg>", false),
            ("image", "", "", "<p \u{1}", false),
            ("sticker", "", "", r#"{"v":"5.5"}"#, false),
            ("document", "text/html; charset=utf-8", "", PAGE, false),
            ("document", "application/vnd.ms-excel", "", PAGE, false),
            ("document", "application/octet-stream", "page.htm", PAGE, false),
            ("document", "", "", PAGE, false),
            ("document", "application/json", "", r#"{"a":1}"#, false),
        ];
        for (kind, mime_type, name, start, expected) in cases {
            let [kind, mime_type, name] = [kind, mime_type, name].map(|it| (!it.is_empty()).then(|| it.into()));
            let file = File { kind, mime_type, name, ..File::default() };
            assert_eq!(is_error_page(&file, start.as_bytes()), expected, "{file:?} {start}");
        }
    }

    #[test]
    fn only_exactly_the_declared_size_vouches_for_a_page() {
        let objection = |size| {
            let file = File { kind: Some("image".into()), size, ..File::default() };
            Answer { size: 6, stated_size: None, start: b"<html>" }.objection(&file, &Link::Url(String::new()))
        };
        assert_eq!([None, Some(5), Some(6)].map(objection), [Some(Reason::WrongType), Some(Reason::WrongType), None]);
    }
}
