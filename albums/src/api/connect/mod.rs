//! The unary calls of the [Connect protocol](https://connectrpc.com/docs/protocol), which make curl a client.
//!
//! Each is rewritten as a gRPC call to the same services, so it meets the same tokens, limits and errors.

mod codec;
mod errors;

use std::{io::Read, time::Duration};

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderValue, Method, StatusCode, Version, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use bytes::{BufMut, Bytes, BytesMut};
use codec::Codec;
use errors::{error_response, error_response_as};
use flate2::read::MultiGzDecoder;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use prost_reflect::MethodDescriptor;
use tonic::Status;

use super::body_budget::LARGEST_REPLY;

/// The same as tonic's limit on a gRPC message.
const LARGEST_REQUEST: usize = 4 << 20;

/// The largest request to a service that needs no token.
pub(super) const LARGEST_ANONYMOUS_REQUEST: usize = 4 << 10;

/// A gRPC message is preceded by a byte of flags and four bytes of length.
pub(super) const FRAME_HEADER: usize = 5;

/// Roughly the memory that a call will take once its body is read.
#[derive(Clone)]
pub(super) struct ExpectedSize(pub usize);

/// The middleware that answers Connect calls, and passes gRPC and gRPC-Web on as they are.
pub(super) async fn translate(request: Request, grpc: Next) -> Response {
    if text_of(&request, "content-type").is_some_and(|name| name.starts_with("application/grpc")) {
        return grpc.run(request).await;
    }
    let call = match Call::of(&request) {
        Ok(call) => call,
        Err((http_status, status)) => return error_response_as(http_status, &status),
    };
    let answer = async {
        let message = reply_in(grpc.run(as_grpc(request, &call)).await).await?;
        call.codec.write_reply(message, call.method.output())
    };
    match tokio::time::timeout(call.timeout, answer).await {
        Ok(Ok(body)) => ([(header::CONTENT_TYPE, call.codec.content_type())], body).into_response(),
        Ok(Err(status)) => error_response(&status),
        Err(_) => error_response(&Status::deadline_exceeded("the call took longer than its connect-timeout-ms")),
    }
}

fn text_of<'a>(request: &'a Request, header: &str) -> Option<&'a str> {
    request.headers().get(header).map(|value| value.to_str().unwrap_or_default())
}

/// What the head of a request asks for.
struct Call {
    method: MethodDescriptor,
    codec: Codec,
    is_gzipped: bool,
    timeout: Duration,
}

impl Call {
    fn of(request: &Request) -> Result<Self, (StatusCode, Status)> {
        let refuse = |http_status, why| Err((http_status, Status::unimplemented(why)));
        let Some(method) = codec::method_at(request.uri().path()) else {
            return refuse(StatusCode::NOT_FOUND, "no such call");
        };
        if request.method() != Method::POST {
            return refuse(StatusCode::METHOD_NOT_ALLOWED, "every call is a POST");
        }
        if method.is_server_streaming() || method.is_client_streaming() {
            return refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, "this call is a stream, which needs gRPC or gRPC-Web");
        }
        let Some(codec) = text_of(request, "content-type").and_then(Codec::named) else {
            return refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send the header Content-Type: application/json");
        };
        let is_gzipped = match text_of(request, "content-encoding").map(str::to_ascii_lowercase).as_deref() {
            None | Some("identity") => false,
            Some("gzip") => true,
            Some(_) => return refuse(StatusCode::NOT_IMPLEMENTED, "the only content encodings are gzip and identity"),
        };
        let millis = text_of(request, "connect-timeout-ms").map(str::parse).transpose().map_err(|_| {
            (StatusCode::BAD_REQUEST, Status::invalid_argument("connect-timeout-ms: expected a whole number"))
        })?;
        Ok(Self { method, codec, is_gzipped, timeout: millis.map_or(Duration::MAX, Duration::from_millis) })
    }
}

/// The body is read only when the service asks for it, so a caller with no valid token gets nothing parsed.
fn as_grpc(request: Request, call: &Call) -> Request {
    let (codec, is_gzipped, input) = (call.codec, call.is_gzipped, call.method.input());
    let (mut head, body) = request.into_parts();
    head.version = Version::HTTP_2;
    head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    let length = head.headers.remove(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let largest = match input.full_name() {
        // JSON has the files in Base64.
        "albumd.v1.ReplyRequest" => LARGEST_REPLY / 3 * 4,
        name if name.starts_with("albumd.") => LARGEST_REQUEST,
        _ => LARGEST_ANONYMOUS_REQUEST,
    };
    head.extensions
        .insert(ExpectedSize(length.filter(|_| !is_gzipped).map_or(largest, |length: usize| length.saturating_mul(2))));
    let frame = async move {
        let body =
            Limited::new(body, largest).collect().await.map_err(|error| match error.is::<LengthLimitError>() {
                true => too_large(largest),
                false => Status::invalid_argument("the request did not arrive whole"),
            })?;
        let body = if is_gzipped { decompress(&body.to_bytes(), largest)? } else { body.to_bytes() };
        let message = codec.read_request(body, input)?;
        let mut frame = BytesMut::with_capacity(FRAME_HEADER + message.len());
        frame.put_u8(0);
        frame.put_u32(message.len() as u32);
        frame.put(message);
        Ok::<_, Status>(frame.freeze())
    };
    Request::from_parts(head, Body::from_stream(futures::stream::once(frame)))
}

fn decompress(gzipped: &[u8], largest: usize) -> Result<Bytes, Status> {
    let mut body = Vec::new();
    // The protocol lets an empty body go uncompressed, whatever its header says.
    if !gzipped.is_empty() {
        let read = MultiGzDecoder::new(gzipped).take(largest as u64 + 1).read_to_end(&mut body);
        read.map_err(|error| Status::invalid_argument(format!("the body is not valid gzip: {error}")))?;
    }
    if body.len() <= largest { Ok(body.into()) } else { Err(too_large(largest)) }
}

fn too_large(largest: usize) -> Status {
    Status::out_of_range(format!("the request is larger than {largest} bytes"))
}

/// The one message of a gRPC response. Its status is in the headers if it has no message, and else in the trailers.
async fn reply_in(response: Response) -> Result<Bytes, Status> {
    let (head, body) = response.into_parts();
    let body = body.collect().await.map_err(|error| Status::from_error(error.into_inner()))?;
    match Status::from_header_map(body.trailers().unwrap_or(&head.headers)) {
        Some(status) if status.code() != tonic::Code::Ok => Err(status),
        _ => {
            let frame = body.to_bytes();
            Ok(frame.slice(FRAME_HEADER.min(frame.len())..))
        }
    }
}
