//! Reading an HTTP body into memory, within limits.

use std::time::Duration;

use albumd_platform::server::STALL;
use axum::body::{Body, HttpBody};
use bytes::{Bytes, BytesMut};
use futures::StreamExt;
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::{Instant, timeout, timeout_at},
};

const LARGEST: usize = 4 << 20;

/// Bodies up to this size need no room in the budget, since the limit on connections bounds them.
const SMALL: usize = 16 << 10;

/// The longest that a body may take, however steadily it trickles.
const SLOWEST: Duration = Duration::from_secs(120);

/// The memory that one workspace's large webhooks may take together. They are read before they can be verified.
pub(crate) struct Budget(Semaphore);

impl Default for Budget {
    fn default() -> Self {
        Self(Semaphore::new(8 * LARGEST))
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum BodyError {
    TooLarge,
    Stalled,
    Broken,
    NoRoom,
}

/// Reads a webhook's body. Keep the permit for as long as the bytes.
pub(crate) async fn of_request(body: Body, budget: &Budget) -> Result<(Bytes, Option<SemaphorePermit<'_>>), BodyError> {
    let declared = body.size_hint().exact().map_or(LARGEST, |length| length.try_into().unwrap_or(usize::MAX));
    if declared > LARGEST {
        return Err(BodyError::TooLarge);
    }
    let deadline = Instant::now() + SLOWEST;
    let (mut chunks, mut bytes, mut room) = (body.into_data_stream(), BytesMut::new(), None);
    loop {
        let next = timeout_at(deadline.min(Instant::now() + STALL), chunks.next()).await;
        let Some(chunk) = next.map_err(|_| BodyError::Stalled)? else { return Ok((bytes.freeze(), room)) };
        let chunk = chunk.map_err(|_| BodyError::Broken)?;
        let length = bytes.len() + chunk.len();
        if length > LARGEST {
            return Err(BodyError::TooLarge);
        }
        if length > SMALL && room.is_none() {
            let granted = timeout(Duration::from_secs(3), budget.0.acquire_many(declared as u32)).await;
            room = Some(granted.ok().and_then(Result::ok).ok_or(BodyError::NoRoom)?);
            bytes.reserve(declared.saturating_sub(bytes.len()));
        }
        bytes.extend_from_slice(&chunk);
    }
}

/// Reads the answer to one of intake's own requests.
pub(crate) async fn of_response(mut response: reqwest::Response, limit: usize) -> anyhow::Result<Bytes> {
    let mut bytes = BytesMut::new();
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        anyhow::ensure!(bytes.len() + chunk.len() <= limit, "the answer is larger than {limit} bytes");
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes.freeze())
}

#[cfg(test)]
mod tests {
    use futures::stream;

    use super::*;

    fn chunked(size: usize, then_stall: bool) -> Body {
        let chunks = stream::iter([Ok::<_, std::io::Error>(vec![b' '; size])]);
        if then_stall { Body::from_stream(chunks.chain(stream::pending())) } else { Body::from_stream(chunks) }
    }

    #[tokio::test(start_paused = true)]
    async fn a_sender_that_stalls_is_cut_off_after_thirty_seconds() {
        let start = Instant::now();
        assert_eq!(of_request(chunked(10, true), &Budget::default()).await.unwrap_err(), BodyError::Stalled);
        assert_eq!(start.elapsed().as_secs(), 30);
    }

    #[tokio::test]
    async fn the_limit_holds_without_a_declared_length() {
        let budget = Budget::default();
        assert_eq!(of_request(chunked(LARGEST, false), &budget).await.unwrap().0.len(), LARGEST);
        assert_eq!(of_request(chunked(LARGEST + 1, false), &budget).await.unwrap_err(), BodyError::TooLarge);
    }

    #[tokio::test(start_paused = true)]
    async fn a_spent_budget_refuses_large_bodies_only() {
        let budget = Budget(Semaphore::new(0));
        assert_eq!(of_request(chunked(SMALL + 1, false), &budget).await.unwrap_err(), BodyError::NoRoom);
        assert_eq!(of_request(chunked(SMALL, false), &budget).await.unwrap().0.len(), SMALL);
    }
}
