//! Reading an HTTP body into memory, within limits.

use std::time::Duration;

use albumd_platform::server::STALL;
use axum::body::{Body, HttpBody};
use bytes::{Bytes, BytesMut};
use futures::{StreamExt, TryStreamExt};
use http_body_util::BodyDataStream;
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::{Instant, timeout, timeout_at},
};

use crate::message::Item;

const LARGEST: usize = 4 << 20;

/// The limit for a provider that puts files in its bodies.
const LARGEST_WITH_FILES: usize = 32 << 20;

/// Room for the bodies over [`LARGEST`], of all workspaces together. One can take three times its size while it is read.
static LARGE_BODIES: Semaphore = Semaphore::const_new(48 << 20);

/// Few large bodies fit at once, so each waits for nearly as long as its sender does.
const WAIT_FOR_LARGE_ROOM: Duration = Duration::from_secs(20);
const WAIT_FOR_ROOM: Duration = Duration::from_secs(3);

/// Bodies up to this size need no room in the budget, since the limit on requests bounds them.
const SMALL: usize = 16 << 10;

/// The longest that a body may take, however steadily it trickles.
const SLOWEST: Duration = Duration::from_secs(120);

const LINGER: Duration = Duration::from_secs(2);

/// Half of a port's connections, so that senders who stall at one workspace leave room for the others.
const REQUESTS: usize = 4096;

/// The items of a batch each repeat its envelope, so they can take far more memory than their body.
const ITEM_BYTES: usize = 128 << 20;

/// What one workspace's webhooks may take together. They are read before they can be verified.
pub(super) struct Budget {
    requests: Semaphore,
    bodies: Semaphore,
    items: Semaphore,
}

impl Default for Budget {
    fn default() -> Self {
        let [requests, bodies, items] = [REQUESTS, 8 * LARGEST, ITEM_BYTES].map(Semaphore::new);
        Self { requests, bodies, items }
    }
}

impl Budget {
    /// Counts one request. The limit on connections is not enough, since one HTTP/2 connection can carry thousands.
    pub(super) fn admit_request(&self) -> Option<SemaphorePermit<'_>> {
        self.requests.try_acquire().ok()
    }

    /// Reserves memory for a body's items. A batch that needs more than the whole budget is admitted if it is alone.
    pub(super) fn admit_items(&self, items: &[Item]) -> Option<SemaphorePermit<'_>> {
        let bytes = items.iter().map(Item::weight).sum::<usize>().saturating_sub(SMALL);
        self.items.try_acquire_many(bytes.min(ITEM_BYTES) as u32).ok()
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum BodyError {
    /// It is over this many bytes.
    TooLarge(usize),
    Stalled,
    Broken,
    NoRoom,
}

/// Reads a webhook's body. Keep the permit for as long as the bytes.
pub(super) async fn read_body<'a>(
    body: &mut Body,
    budget: &'a Budget,
    may_hold_files: bool,
) -> Result<(Bytes, Option<SemaphorePermit<'a>>), BodyError> {
    let largest = if may_hold_files { LARGEST_WITH_FILES } else { LARGEST };
    let declared = body.size_hint().exact().map_or(largest, |length| length.try_into().unwrap_or(usize::MAX));
    if declared > largest {
        return Err(BodyError::TooLarge(largest));
    }
    let (pool, wait) =
        if declared > LARGEST { (&LARGE_BODIES, WAIT_FOR_LARGE_ROOM) } else { (&budget.bodies, WAIT_FOR_ROOM) };
    let deadline = Instant::now() + SLOWEST;
    let (mut chunks, mut bytes, mut room) = (BodyDataStream::new(body), BytesMut::new(), None);
    loop {
        let next = timeout_at(deadline.min(Instant::now() + STALL), chunks.next()).await;
        let Some(chunk) = next.map_err(|_| BodyError::Stalled)? else { return Ok((bytes.freeze(), room)) };
        let chunk = chunk.map_err(|_| BodyError::Broken)?;
        let length = bytes.len() + chunk.len();
        if length > largest {
            return Err(BodyError::TooLarge(largest));
        }
        if length > SMALL && room.is_none() {
            let granted = timeout(wait, pool.acquire_many(declared as u32)).await;
            room = Some(granted.ok().and_then(Result::ok).ok_or(BodyError::NoRoom)?);
            bytes.reserve(declared.saturating_sub(bytes.len()));
        }
        bytes.extend_from_slice(&chunk);
    }
}

/// Reads on for a moment in a body that has been refused.
///
/// Closing a connection with unread bytes resets it, and a sender that is still writing would then miss the answer.
pub(super) async fn discard(body: Body) {
    let _ended_or_not = timeout(LINGER, body.into_data_stream().try_for_each(async |_| Ok(()))).await;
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
        assert_eq!(read_body(&mut chunked(10, true), &Budget::default(), false).await.unwrap_err(), BodyError::Stalled);
        assert_eq!(start.elapsed().as_secs(), 30);
    }

    #[tokio::test]
    async fn the_limit_holds_without_a_declared_length() {
        let budget = Budget::default();
        assert_eq!(read_body(&mut chunked(LARGEST, false), &budget, false).await.unwrap().0.len(), LARGEST);
        assert_eq!(
            read_body(&mut chunked(LARGEST + 1, false), &budget, false).await.unwrap_err(),
            BodyError::TooLarge(LARGEST)
        );
    }

    #[test]
    fn a_heavy_batch_gets_in_alone_and_keeps_no_ordinary_delivery_out() {
        let conversation = "c".repeat(1 << 20);
        let scope = Some(albumd_platform::identity::Scope { conversation, ..Default::default() });
        let item = |scope| Item { scope, sender_id: None, fact: Err(crate::message::Skip::Ignored(String::new())) };
        let (budget, heavy) = (Budget::default(), Vec::from_iter(vec![scope; 65].into_iter().map(item)));

        let _first = budget.admit_items(&heavy).unwrap();
        assert!(budget.admit_items(&heavy[..1]).is_none());
        assert!(budget.admit_items(&[item(None)]).is_some());
    }

    #[tokio::test(start_paused = true)]
    async fn a_spent_budget_refuses_large_bodies_only() {
        let budget = Budget { bodies: Semaphore::new(0), ..Budget::default() };
        assert_eq!(read_body(&mut chunked(SMALL + 1, false), &budget, false).await.unwrap_err(), BodyError::NoRoom);
        assert_eq!(read_body(&mut chunked(SMALL, false), &budget, false).await.unwrap().0.len(), SMALL);
    }
}
