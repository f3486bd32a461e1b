//! `GET /media/…`, with ranges and conditional requests.

use std::sync::Arc;

use albumd_platform::{file_response::ServedFile, people::ScopeFilter, thumbnail::Refusal, time::Time};
use axum::{
    Router,
    extract::{Path, Query, State},
    http::{HeaderMap, HeaderName, Method, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
    routing::get,
};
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
    let served =
        ServedFile { object: &file.object, size: file.attachment.size as u64, sha256: &file.attachment.sha256 };
    let response = served.respond(&api.media, method, &asked).await.map_err(|error| failure(error.into()))?;
    let content = response.status().is_success().then(|| AppendHeaders(content_headers(&file.attachment)));
    Ok((common_headers(seconds_left), content, response).into_response())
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

fn common_headers(max_age: i64) -> [(HeaderName, String); 2] {
    [(header::CACHE_CONTROL, format!("private, max-age={max_age}")), (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into())]
}

fn failure(error: Error) -> Failure {
    match error {
        Error::NotFound(_) | Error::Conflict(..) => GONE,
        _ => UNREADABLE,
    }
}
