//! `/files/{token}/{name}`, from which a provider fetches a file of a reply.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use albumd_platform::{
    current::Current,
    file_response::ServedFile,
    media::{self, MediaStore},
    thumbnail::{self, ThumbnailShare, Thumbnails},
    time::Time,
};
use axum::{
    Router,
    extract::{Path, State},
    http::{
        HeaderMap, HeaderName, Method, StatusCode,
        header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS},
    },
    response::{IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use futures::TryFutureExt;

use crate::providers::{FileAccess, SignedFile};

/// A provider needs the file's real type, so these keep a browser from running it as a page. No proxy may keep a copy,
/// which an erasure would miss.
const SAFETY_HEADERS: [(HeaderName, &str); 3] = [
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'"),
    (CACHE_CONTROL, "private"),
];

pub(crate) fn file_router(files: Current<FileAccess>) -> Router {
    Router::new().route("/files/{token}/{name}", get(serve)).with_state((files, Arc::default()))
}

async fn serve(
    State((files, previews)): State<(Current<FileAccess>, Arc<Previews>)>,
    Path((token, _name)): Path<(String, String)>,
    method: Method,
    asked: HeaderMap,
) -> Response {
    let files = files.get();
    let Some(file) = files.verify(&token, Time::now()) else {
        return (StatusCode::FORBIDDEN, "the link is wrong or has expired\n").into_response();
    };
    let respond = async {
        // Some answers need none of the file's bytes, and none may be given once it has been erased.
        drop(files.media.read(&file.object, 0..file.size.min(1)).await?);
        if file.is_preview {
            return Ok(([(CONTENT_TYPE, "image/jpeg")], previews.of(&files.media, &file).await?).into_response());
        }
        let served = ServedFile { object: &file.object, size: file.size, sha256: &file.sha256 };
        let response = served.respond(&files.media, method, &asked).await?;
        anyhow::Ok(([(CONTENT_TYPE, &*file.mime_type)], response).into_response())
    };
    match respond.await {
        Ok(response) => (SAFETY_HEADERS, response).into_response(),
        Err(error) if matches!(error.downcast_ref(), Some(media::Error::NotFound { .. })) => {
            (StatusCode::NOT_FOUND, "the file is gone\n").into_response()
        }
        Err(error) => {
            tracing::warn!("cannot serve a file of a reply: {error:#}");
            (StatusCode::SERVICE_UNAVAILABLE, "the file cannot be read at present\n").into_response()
        }
    }
}

#[derive(Default)]
struct Previews {
    thumbnails: Thumbnails,
    /// By workspace, with which the name of each of its files begins.
    shares: Mutex<HashMap<String, Arc<ThumbnailShare>>>,
}

impl Previews {
    /// A scaled copy of a picture, or a plain picture for a file that has none.
    async fn of(&self, media: &MediaStore, file: &SignedFile) -> anyhow::Result<Bytes> {
        if !file.mime_type.starts_with("image/") {
            return Ok(thumbnail::plain());
        }
        let workspace = file.object.split('/').next().unwrap_or_default().to_owned();
        let share = self.shares.lock().expect("nothing panics under this lock").entry(workspace).or_default().clone();
        let chunks = media.read(&file.object, 0..file.size).try_flatten_stream();
        Ok(self.thumbnails.of(&share, &file.object, file.size, chunks).await?.unwrap_or_else(|_| thumbnail::plain()))
    }
}
