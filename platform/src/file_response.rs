//! Answering a request for a stored file, with ranges and conditional requests.

use std::ops::{Bound, Range};

use axum::{
    body::Body,
    http::{HeaderMap, Method, StatusCode},
    response::{IntoResponse, Response},
};
use axum_extra::headers::{self, AcceptRanges, ContentLength, ContentRange, ETag, HeaderMapExt, IfNoneMatch, IfRange};

use crate::media::{self, MediaStore};

/// A file in the media store.
pub struct ServedFile<'a> {
    /// Its name there.
    pub object: &'a str,
    /// In bytes.
    pub size: u64,
    /// In hexadecimal digits.
    pub sha256: &'a str,
}

impl ServedFile<'_> {
    /// The answer to a GET or a HEAD with the headers `asked`. The caller adds the headers that describe the content.
    pub async fn respond(&self, media: &MediaStore, method: Method, asked: &HeaderMap) -> media::Result<Response> {
        let etag: ETag = format!("\"{}\"", self.sha256).parse().expect("hexadecimal digits make a valid tag");
        let mut headers = HeaderMap::new();
        headers.typed_insert(etag.clone());
        headers.typed_insert(AcceptRanges::bytes());
        if asked.typed_get::<IfNoneMatch>().is_some_and(|known| !known.precondition_passes(&etag)) {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }

        let is_same_file = asked.typed_get::<IfRange>().is_none_or(|known| !known.is_modified(Some(&etag), None));
        let asked_range = asked.typed_get().filter(|_| is_same_file).and_then(|range| single_range(&range, self.size));
        let (status, range) = match asked_range {
            None => (StatusCode::OK, 0..self.size),
            Some(range) if range.is_empty() => {
                headers.typed_insert(ContentRange::unsatisfied_bytes(self.size));
                return Ok((StatusCode::RANGE_NOT_SATISFIABLE, headers).into_response());
            }
            Some(range) => {
                if let Ok(content_range) = ContentRange::bytes(range.clone(), self.size) {
                    headers.typed_insert(content_range);
                }
                (StatusCode::PARTIAL_CONTENT, range)
            }
        };
        headers.typed_insert(ContentLength(range.end - range.start));
        let body = match method {
            Method::HEAD => Body::empty(),
            _ => Body::from_stream(media.read(self.object, range).await?),
        };
        Ok((status, headers, body).into_response())
    }
}

/// The bytes that a request for one range gets. A request for several gets `None`, and so the whole file.
fn single_range(asked: &headers::Range, size: u64) -> Option<Range<u64>> {
    match Vec::from_iter(asked.satisfiable_ranges(size).take(2))[..] {
        [(Bound::Included(start), Bound::Included(last))] if start <= last => {
            Some(start..size.min(last.saturating_add(1)))
        }
        [(Bound::Included(start), Bound::Unbounded)] => Some(start..size),
        _ => None,
    }
}
