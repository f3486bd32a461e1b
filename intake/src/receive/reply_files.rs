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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use axum::{body::to_bytes, http::Request};
    use tower::ServiceExt;

    use super::*;
    use crate::providers::test_sender::Sender;

    async fn sender() -> Sender {
        Sender::new("twilio", "MessageSid=1&To=2&From=3").await
    }

    async fn ask(files: &FileAccess, request: http::request::Builder) -> (u16, HeaderMap, Bytes) {
        let answer = file_router(Current::new(files.clone())).oneshot(request.body(String::new()).unwrap()).await;
        let (head, body) = answer.unwrap().into_parts();
        (head.status.as_u16(), head.headers, to_bytes(body, usize::MAX).await.unwrap())
    }

    #[tokio::test]
    async fn a_file_is_served_with_its_type_until_it_is_gone() {
        let sender = sender().await;
        let (files, file) = (&sender.files, sender.store("text/html", b"abcdef").await);
        let (url, preview) = (files.url(&file).unwrap(), files.preview_url(&file).unwrap());

        let (status, headers, body) = ask(files, Request::get(&url)).await;
        assert_eq!((status, &*body), (200, &b"abcdef"[..]));
        assert!(headers[CONTENT_TYPE] == "text/html" && SAFETY_HEADERS.iter().all(|(name, it)| headers[name] == it));
        let (status, _, body) = ask(files, Request::get(&url).header("range", "bytes=1-2")).await;
        assert_eq!((status, &*body), (206, &b"bc"[..]));
        let (_, headers, body) = ask(files, Request::head(&url)).await;
        assert!(headers["content-length"] == "6" && body.is_empty());

        files.media.remove(&file.stored.object, None).await.unwrap();
        for request in [Request::get(&url), Request::head(&url), Request::get(preview)] {
            assert_eq!(ask(files, request).await.0, 404);
        }
    }

    #[tokio::test]
    async fn a_url_works_for_a_week_while_its_token_is_listed() {
        let sender = sender().await;
        let file = sender.store("image/png", b"a").await;
        for (secret, days, status) in [("old", 6, 200), ("old", 7, 403), ("other", 0, 403)] {
            let signed_at = Time::now() - Duration::from_hours(24 * days);
            let url = FileAccess { secrets: [secret].into(), signed_at, ..sender.files.clone() }.url(&file).unwrap();
            let serving = FileAccess { secrets: ["new", "old"].into(), ..sender.files.clone() };
            assert_eq!(ask(&serving, Request::get(url)).await.0, status);
        }
    }

    #[tokio::test]
    async fn a_preview_is_a_copy_of_a_picture_and_plain_for_anything_else() {
        const RED_GIF: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
        let sender = sender().await;
        for (mime_type, bytes, is_plain) in
            [("image/gif", RED_GIF, false), ("image/png", b"a", true), ("video/mp4", b"a", true)]
        {
            let url = sender.files.preview_url(&sender.store(mime_type, bytes).await).unwrap();
            let (_, headers, body) = ask(&sender.files, Request::get(url)).await;
            assert!(headers[CONTENT_TYPE] == "image/jpeg" && infer::image::is_jpeg(&body));
            assert_eq!(body == thumbnail::plain(), is_plain);
        }
    }
}
