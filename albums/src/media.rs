//! Stored files over plain HTTP, behind signed URLs that expire.

use std::{
    ops::{Bound, Range},
    sync::Arc,
};

use albumd_platform::{
    identity::{AttachmentId, Scope},
    media::MediaStore,
    time::Time,
};
use albumd_proto::v1 as pb;
use axum::{
    Router,
    body::Body,
    extract::{Path, Query, State},
    http::{HeaderMap, Method, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
    routing::get,
};
use axum_extra::headers::{self, ContentLength, ContentRange, ETag, HeaderMapExt, IfNoneMatch, IfRange};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use crate::{
    api::Error,
    service::{Workspace, Workspaces},
    signing::Signer,
    store::messages,
    view,
};

const PURPOSE: &str = "media";
const HOUR: i64 = 3600;

/// A path that stays the same for an hour, so that browsers can cache it, and works for over an hour after that.
pub(crate) fn signed_url(signer: &Signer, workspace: &str, attachment: &str, now: Time) -> (String, Time) {
    let expires = (now.seconds() / HOUR + 2) * HOUR + 300;
    let path = unsigned(workspace, attachment, expires);
    (format!("{path}&signature={}", signer.sign(PURPOSE, &path)), Time::from_seconds(expires))
}

fn unsigned(workspace: &str, attachment: &str, expires: i64) -> String {
    format!("/media/{workspace}/{attachment}?expires={expires}")
}

/// A `READY` attachment inside `limit`, and its name in the store.
pub(crate) async fn find(
    workspace: &Workspace,
    limit: &Scope,
    id: AttachmentId,
) -> Result<(pb::Attachment, String), Error> {
    let child = messages::get(&mut workspace.db.read().await?, &workspace.name, id.message()).await?;
    let mut child = child.filter(|child| view::is_within(child, limit)).unwrap_or_default();
    let id = id.to_string();
    let file = child.message.into_iter().flat_map(|it| it.attachments).find(|file| file.id == id);
    let file = file.ok_or(Error::NotFound("attachment"))?;
    match child.objects.remove(&id) {
        Some(object) => Ok((file, object)),
        None => Err(Error::Conflict(
            format!("the file is {} {}", file.state().as_str_name(), file.reason).trim_end().into(),
        )),
    }
}

pub(crate) fn router(workspaces: Workspaces, store: Arc<MediaStore>) -> Router {
    Router::new().route("/media/{workspace}/{attachment}", get(serve)).with_state((workspaces, store))
}

#[derive(Deserialize)]
struct Signature {
    expires: i64,
    signature: String,
}

async fn serve(
    State((workspaces, store)): State<(Workspaces, Arc<MediaStore>)>,
    Path((workspace, attachment)): Path<(String, String)>,
    Query(Signature { expires, signature }): Query<Signature>,
    method: Method,
    asked: HeaderMap,
) -> Result<Response, (StatusCode, &'static str)> {
    let is_signed =
        |it: &&Arc<Workspace>| it.signer.verify(PURPOSE, &unsigned(&workspace, &attachment, expires), &signature);
    let workspace =
        workspaces.get(&workspace).filter(is_signed).ok_or((StatusCode::FORBIDDEN, "the signature is wrong\n"))?;
    let left = expires - Time::now().seconds();
    if left <= 0 {
        return Err((StatusCode::FORBIDDEN, "the link has expired: read the message again for a new one\n"));
    }
    let refuse = |error| match error {
        Error::NotFound(_) | Error::Conflict(_) => (StatusCode::NOT_FOUND, "the file is gone\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the file cannot be read at present\n"),
    };
    let id = attachment.parse().map_err(|_| refuse(Error::NotFound("attachment")))?;
    let (file, object) = find(workspace, &Scope::default(), id).await.map_err(refuse)?;
    let etag: ETag = format!("\"{}\"", file.sha256).parse().map_err(|_| refuse(Error::Store))?;
    let size = file.size as u64;

    let mut headers = HeaderMap::new();
    headers.typed_insert(etag.clone());
    let common = [
        (header::CACHE_CONTROL, format!("private, max-age={left}")),
        (header::ACCEPT_RANGES, "bytes".into()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
    ];
    if asked.typed_get::<IfNoneMatch>().is_some_and(|known| !known.precondition_passes(&etag)) {
        return Ok((StatusCode::NOT_MODIFIED, headers, common).into_response());
    }
    let is_same_file = asked.typed_get::<IfRange>().is_none_or(|known| !known.is_modified(Some(&etag), None));
    let (status, range) = match asked.typed_get().filter(|_| is_same_file).and_then(|range| one_range(&range, size)) {
        None => (StatusCode::OK, 0..size),
        Some(range) if range.is_empty() => {
            headers.typed_insert(ContentRange::unsatisfied_bytes(size));
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, headers, common).into_response());
        }
        Some(range) => {
            ContentRange::bytes(range.clone(), size).into_iter().for_each(|it| headers.typed_insert(it));
            (StatusCode::PARTIAL_CONTENT, range)
        }
    };
    headers.typed_insert(ContentLength(range.end - range.start));
    let body = match method {
        Method::HEAD => Body::empty(),
        _ => Body::from_stream(store.read(&object, range).await.map_err(|error| refuse(error.into()))?),
    };
    Ok((status, headers, common, AppendHeaders(presentation(&file)), body).into_response())
}

/// The bytes that a request for one range gets. Several ranges get the whole file.
fn one_range(asked: &headers::Range, size: u64) -> Option<Range<u64>> {
    match Vec::from_iter(asked.satisfiable_ranges(size).take(2))[..] {
        [(Bound::Included(start), Bound::Included(last))] if start <= last => {
            Some(start..size.min(last.saturating_add(1)))
        }
        [(Bound::Included(start), Bound::Unbounded)] => Some(start..size),
        _ => None,
    }
}

/// The headers that keep a sender's file from becoming a page: only what browsers merely display is shown inline.
fn presentation(file: &pb::Attachment) -> Vec<(header::HeaderName, String)> {
    let essence = file.mime_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    let is_plain = |subtype: &str| {
        !subtype.is_empty() && subtype.bytes().all(|it| it.is_ascii_alphanumeric() || b"-.".contains(&it))
    };
    let is_inline = match essence.split_once('/') {
        Some(("image", subtype)) => {
            ["jpeg", "jpg", "png", "gif", "webp", "avif", "bmp", "heic", "heif"].contains(&subtype)
        }
        Some(("video" | "audio", subtype)) => is_plain(subtype),
        _ => false,
    };
    let mut disposition = String::from(if is_inline { "inline" } else { "attachment" });
    let name = sanitize_filename::sanitize(&file.file_name);
    if !name.is_empty() {
        const ESCAPED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
        disposition += &format!("; filename*=UTF-8''{}", utf8_percent_encode(&name, ESCAPED));
    }
    let content_type = if is_inline { essence } else { "application/octet-stream".into() };
    let sandbox = (!is_inline).then(|| (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'".into()));
    [(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, disposition)]
        .into_iter()
        .chain(sandbox)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_stable_within_the_hour_and_lasts_an_hour_beyond() {
        let url =
            |seconds| signed_url(&Signer::new(&["secret"].into()).unwrap(), "acme", "id", Time::from_seconds(seconds));
        assert_eq!(url(HOUR), url(2 * HOUR - 1));
        assert!(url(2 * HOUR - 1).1.seconds() > 3 * HOUR);
    }

    #[test]
    fn only_raster_images_video_and_audio_are_inline() {
        let disposition = |mime_type: &str, file_name: &str| {
            presentation(&pb::Attachment {
                mime_type: mime_type.into(),
                file_name: file_name.into(),
                ..Default::default()
            })
            .remove(1)
            .1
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
