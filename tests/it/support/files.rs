//! A host that serves files well or badly, and what became of them.

use std::{io, path::PathBuf};

use albumd_proto::v1::{self as pb, MediaState};
use axum::{
    body::Body,
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tonic::Status;

use super::{
    Client, Deployment, eventually,
    payloads::{With, text},
    s3::files_under,
    stub::{Call, Gate, Stub},
};

pub(crate) const DOWNLOADS: &str = "workspaces.acme.download_media = true\n";

/// The bytes of the file of this size. They repeat at no power of two, so a misplaced part shows.
pub(crate) fn content(size: usize) -> Vec<u8> {
    (0..size).map(|at| (at % 251) as u8).collect()
}

/// A small JPEG that ends in its name, so that no two are alike.
pub(crate) fn picture(name: &str) -> Vec<u8> {
    let mut jpeg = io::Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    [jpeg.into_inner(), format!("\n{name}").into()].concat()
}

/// A file of a reply, whose type albumd must tell.
pub(crate) fn inline(data: Vec<u8>) -> pb::ReplyFile {
    pb::ReplyFile { content: Some(pb::reply_file::Content::Data(data.into())), ..Default::default() }
}

/// Serves `/{manner}/{number}`, with anything after that. The gate holds back the end of each `held` file.
pub(crate) async fn host() -> (Stub, Gate) {
    host_at(0).await
}

/// As [`host`], on a port of the caller's choice.
pub(crate) async fn host_at(port: u16) -> (Stub, Gate) {
    let gate = Gate::default();
    let theirs = gate.clone();
    (Stub::start_at(port, move |call| serve(call, theirs.clone())).await, gate)
}

async fn serve(call: Call, gate: Gate) -> Response {
    let [_, manner, number, ..] = Vec::from_iter(call.path().split('/'))[..] else { panic!("{call:?}") };
    let number: usize = number.parse().unwrap();
    let status = || StatusCode::from_u16(number as u16).unwrap();
    let once = |bytes| stream::iter([io::Result::Ok(bytes)]);
    match (manner, call.earlier) {
        ("status", _) | ("status-once", 0) => status().into_response(),
        ("status-once", _) => content(10).into_response(),
        ("busy-once", 0) => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", number)]).into_response(),
        ("page", _) | ("page-once", 0) => Html("<!DOCTYPE html><title>Try again</title>").into_response(),
        ("down", _) if !gate.is_open() => StatusCode::SERVICE_UNAVAILABLE.into_response(),
        ("cut", _) | ("cut-once", 0) => {
            // Yielding lets the head and the first bytes leave before the connection breaks.
            let end = stream::once(tokio::task::yield_now()).map(|()| Err(io::Error::other("cut")));
            ([("content-length", number)], Body::from_stream(once(content(number / 2)).chain(end))).into_response()
        }
        ("unsized", _) => Body::from_stream(once(content(number))).into_response(),
        ("held", _) => {
            let mut most = content(number);
            let end = most.split_off(number - 1);
            let end = stream::once(async move { gate.opened().await }).map(move |()| Ok(end.clone()));
            Body::from_stream(once(most).chain(end)).into_response()
        }
        ("hops", _) if number > 0 => Redirect::temporary(&format!("/hops/{}", number - 1)).into_response(),
        ("redirect", _) => Redirect::temporary(call.uri.query().unwrap()).into_response(),
        _ => content(number).into_response(),
    }
}

/// A standalone UnifyPort message with one file.
pub(crate) fn with_file(id: &str, url: impl Into<String>) -> Value {
    text(id).with("data.message.attachments", json!([{ "type": "image", "url": url.into() }]))
}

/// A later `message.updated` or `message.deleted` with the same message.
pub(crate) fn later(kind: &str, event: Value) -> Value {
    event.with("type", kind).with("id", kind).with("occurred_at", "2026-03-01T10:00:00Z")
}

/// The state and the reason, as in `FAILED expired`.
pub(crate) fn outcome(file: &pb::Attachment) -> String {
    format!("{} {}", file.state().as_str_name().trim_start_matches("MEDIA_STATE_"), file.reason).trim_end().into()
}

impl Client {
    /// Waits until the message with this provider's id is `wanted`.
    pub(crate) async fn message_when(&self, id: &str, wanted: impl Fn(&pb::Message) -> bool) -> pb::Message {
        eventually(&format!("the message {id}"), async || {
            self.messages(Default::default())
                .await
                .into_iter()
                .find(|message| message.provider_message_id == id && wanted(message))
        })
        .await
    }

    /// Waits until a message's first file is `wanted`.
    pub(crate) async fn file_when(&self, id: &str, wanted: impl Fn(&pb::Attachment) -> bool) -> pb::Attachment {
        self.message_when(id, |message| message.attachments.first().is_some_and(&wanted)).await.attachments.remove(0)
    }

    pub(crate) async fn settled_file(&self, id: &str) -> pb::Attachment {
        self.file_when(id, |file| file.state() != MediaState::Pending).await
    }

    pub(crate) async fn ready_file(&self, id: &str) -> pb::Attachment {
        self.file_when(id, |file| file.state() == MediaState::Ready).await
    }

    pub(crate) async fn read(&self, file: &pb::Attachment) -> Result<Vec<u8>, Status> {
        let chunks = self.api().read_media(pb::ReadMediaRequest { attachment_id: file.id.clone() }).await?;
        chunks.into_inner().map_ok(|response| response.chunk.to_vec()).try_concat().await
    }
}

impl Deployment {
    /// Everything in the default media folder, partial files included.
    pub(crate) fn stored_files(&self) -> Vec<PathBuf> {
        files_under(&self.folder().join("albumd-data/media"))
    }

    /// A GET of a path on the albums port.
    pub(crate) fn fetch(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.get(format!("http://127.0.0.1:{}{path}", self.albums_port))
    }
}
