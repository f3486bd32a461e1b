//! Holding a `Reply` call back until there is memory for its body.

use axum::{
    body::Body,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use bytes::BytesMut;
use futures::{StreamExt, TryStreamExt, stream};
use tonic::Status;

use super::{
    auth::Worker,
    body_budget::{LARGEST_REPLY, LONGEST_STAY},
    connect::{ExpectedSize, FRAME_HEADER},
    state::Api,
};
use crate::error::Error;

/// The middleware. It must come after authentication, so that a stranger takes no room.
pub(super) async fn admit(State(api): State<Api>, request: Request, next: Next) -> Response {
    let admitted = async {
        let worker = Worker::of(request.extensions(), &api)?;
        let share = match &worker {
            Worker::InWorkspace(caller) => &caller.served.reply_bodies,
            // Only the body says which workspace it is for.
            Worker::InPool(_) => &api.pools.reply_bodies,
        };
        let (size, mut request) = size_of(request).await?;
        let room = api.reply_bodies.admit(share, size).await?;
        request.extensions_mut().insert(room.clone());
        let answer = tokio::time::timeout(LONGEST_STAY, next.run(request)).await;
        answer.map_err(|_| Status::deadline_exceeded("the reply took more than 5 minutes to arrive"))
    };
    admitted.await.unwrap_or_else(Status::into_http)
}

/// The most memory that a call's message can take, which a gRPC call says in its first bytes.
async fn size_of(request: Request) -> Result<(usize, Request), Status> {
    if let Some(ExpectedSize(size)) = request.extensions().get() {
        return Ok((*size, request));
    }
    let (head, body) = request.into_parts();
    let (mut rest, mut start) = (body.into_data_stream(), BytesMut::new());
    while start.len() < FRAME_HEADER
        && let Some(chunk) = rest.try_next().await.map_err(|error| Status::from_error(error.into_inner()))?
    {
        start.extend_from_slice(&chunk);
    }
    let size = match start.first_chunk::<FRAME_HEADER>() {
        Some([0, length @ ..]) => u32::from_be_bytes(*length) as usize,
        // gzip can make a message a thousand times smaller.
        Some([_, length @ ..]) => LARGEST_REPLY.min(1032 * u32::from_be_bytes(*length) as usize),
        None => 0,
    };
    if size > LARGEST_REPLY {
        return Err(Error::Invalid("reply.files", "they have more than 32 MiB of data".into()).into());
    }
    Ok((size, Request::from_parts(head, Body::from_stream(stream::iter([Ok(start.freeze())]).chain(rest)))))
}
