//! `GET /media/…`, with ranges and conditional requests.

use std::{
    ops::{Bound, Range},
    sync::Arc,
};

use albumd_platform::{media::MediaStore, people::ScopeFilter, time::Time};
use axum::{
    Router,
    body::Body,
    extract::{Path, Query, State},
    http::{HeaderMap, HeaderName, Method, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
    routing::get,
};
use axum_extra::headers::{self, AcceptRanges, ContentLength, ContentRange, ETag, HeaderMapExt, IfNoneMatch, IfRange};
use futures::TryFutureExt;
use serde::Deserialize;

use super::content_headers::content_headers;
use crate::{
    api::{
        attachments::{StoredFile, find_file},
        state::{Api, ServedWorkspace},
    },
    error::Error,
    signing::MediaPath,
    thumbnail::Refusal,
};

type Failure = (StatusCode, &'static str);

const WRONG_SIGNATURE: Failure = (StatusCode::FORBIDDEN, "the signature is wrong\n");
const EXPIRED: Failure = (StatusCode::FORBIDDEN, "the link has expired: read the message again for a new one\n");
const GONE: Failure = (StatusCode::NOT_FOUND, "the file is gone\n");
const DAMAGED: Failure = (StatusCode::UNPROCESSABLE_ENTITY, "the picture is damaged\n");
const TOO_LARGE: Failure = (StatusCode::UNPROCESSABLE_ENTITY, "the picture is too large to decode\n");
const UNREADABLE: Failure = (StatusCode::SERVICE_UNAVAILABLE, "the file cannot be read at present\n");

pub(crate) fn router(api: Api) -> Router {
    Router::new()
        .route("/media/{workspace}/{attachment}", get(serve))
        .route("/media/{workspace}/{attachment}/thumbnail", get(serve_thumbnail))
        .with_state(api)
}

#[derive(Deserialize)]
struct SignedQuery {
    expires: i64,
    signature: String,
}

async fn serve(
    State(api): State<Api>,
    Path((workspace, attachment)): Path<(String, String)>,
    Query(query): Query<SignedQuery>,
    method: Method,
    asked: HeaderMap,
) -> Result<Response, Failure> {
    let path =
        MediaPath { workspace: &workspace, attachment: &attachment, is_thumbnail: false, expires: query.expires };
    let (_, file, seconds_left) = signed_file(&api, path, &query.signature).await?;
    respond(&api.media, &file, method, &asked, seconds_left).await
}

async fn serve_thumbnail(
    State(api): State<Api>,
    Path((workspace, attachment)): Path<(String, String)>,
    Query(query): Query<SignedQuery>,
) -> Result<Response, Failure> {
    let path = MediaPath { workspace: &workspace, attachment: &attachment, is_thumbnail: true, expires: query.expires };
    let (served, file, seconds_left) = signed_file(&api, path, &query.signature).await?;
    let size = file.attachment.size as u64;
    let chunks = api.media.read(&file.object, 0..size).try_flatten_stream();
    let thumbnail = match api.thumbnails.of(&served.thumbnails, &file.object, size, chunks).await {
        Ok(Ok(thumbnail)) => thumbnail,
        Ok(Err(Refusal::Damaged)) => return Err(DAMAGED),
        Ok(Err(Refusal::TooLarge)) => return Err(TOO_LARGE),
        Err(_) => return Err(UNREADABLE),
    };
    Ok(([(header::CONTENT_TYPE, "image/jpeg")], common_headers(seconds_left), thumbnail).into_response())
}

/// The workspace and the file that a signed path names, and the seconds for which the path still works.
async fn signed_file(
    api: &Api,
    path: MediaPath<'_>,
    signature: &str,
) -> Result<(Arc<ServedWorkspace>, StoredFile, i64), Failure> {
    let access = api.access.get();
    let served = access.workspaces.get(path.workspace).ok_or(WRONG_SIGNATURE)?;
    if !path.has_signature(signature, &access.signer) {
        return Err(WRONG_SIGNATURE);
    }
    let seconds_left = path.expires - Time::now().seconds();
    if seconds_left <= 0 {
        return Err(EXPIRED);
    }
    // The signature is the permission, so no scope applies.
    let id = path.attachment.parse().map_err(|_| GONE)?;
    let file = find_file(&served.workspace.store, &ScopeFilter::default(), id).await.map_err(failure)?;
    Ok((served.clone(), file, seconds_left))
}

async fn respond(
    media: &MediaStore,
    file: &StoredFile,
    method: Method,
    asked: &HeaderMap,
    max_age: i64,
) -> Result<Response, Failure> {
    let etag: ETag = format!("\"{}\"", file.attachment.sha256).parse().map_err(|_| UNREADABLE)?;
    let size = file.attachment.size as u64;
    let mut headers = HeaderMap::new();
    headers.typed_insert(etag.clone());
    headers.typed_insert(AcceptRanges::bytes());
    let common = common_headers(max_age);
    if asked.typed_get::<IfNoneMatch>().is_some_and(|known| !known.precondition_passes(&etag)) {
        return Ok((StatusCode::NOT_MODIFIED, headers, common).into_response());
    }

    let is_same_file = asked.typed_get::<IfRange>().is_none_or(|known| !known.is_modified(Some(&etag), None));
    let asked_range = asked.typed_get().filter(|_| is_same_file).and_then(|range| single_range(&range, size));
    let (status, range) = match asked_range {
        None => (StatusCode::OK, 0..size),
        Some(range) if range.is_empty() => {
            headers.typed_insert(ContentRange::unsatisfied_bytes(size));
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, headers, common).into_response());
        }
        Some(range) => {
            if let Ok(content_range) = ContentRange::bytes(range.clone(), size) {
                headers.typed_insert(content_range);
            }
            (StatusCode::PARTIAL_CONTENT, range)
        }
    };
    headers.typed_insert(ContentLength(range.end - range.start));
    let body = match method {
        Method::HEAD => Body::empty(),
        _ => Body::from_stream(media.read(&file.object, range).await.map_err(|error| failure(error.into()))?),
    };
    Ok((status, headers, common, AppendHeaders(content_headers(&file.attachment)), body).into_response())
}

fn common_headers(max_age: i64) -> [(HeaderName, String); 2] {
    [(header::CACHE_CONTROL, format!("private, max-age={max_age}")), (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into())]
}

fn failure(error: Error) -> Failure {
    match error {
        Error::NotFound(_) | Error::Conflict(..) => GONE,
        _ => UNREADABLE,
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
