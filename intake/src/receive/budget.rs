//! What one workspace's webhooks may take together, and who gives way when that runs short.
//!
//! Most bodies are read before they can be verified, so a stranger can use a part of it. A body is charged only for the
//! bytes that have come. While any request waits for room there is a shortage, in which slow senders lose theirs.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit, oneshot, watch},
    time::timeout,
};

use crate::message::Item;

/// Half of a port's connections, so that senders who stall at one workspace leave room for the others.
const REQUESTS: usize = 4096;

/// The largest body with files, and two of the largest without.
const BODY_BYTES: usize = 40 << 20;

/// The items of a batch each repeat its envelope, so they can take far more memory than their body.
const ITEM_BYTES: usize = 128 << 20;

/// A request may keep this much without being charged, since the limit on requests bounds that.
pub(super) const SMALL: usize = 16 << 10;

/// It is long enough for slow senders to give way, and short enough for a sender to hear the refusal.
pub(super) const WAIT_FOR_ROOM: Duration = Duration::from_secs(3);

pub(super) struct Budget {
    requests: Semaphore,
    body_bytes: Arc<Semaphore>,
    item_bytes: Semaphore,
    /// The bodies that wait for bytes, by the number of their request. Bytes are taken only under this lock.
    waiting: Mutex<BTreeMap<u64, (Need, oneshot::Sender<OwnedSemaphorePermit>)>>,
    /// How many requests wait, for bytes or to be admitted.
    shortage: watch::Sender<usize>,
    admitted: AtomicU64,
}

#[derive(Clone, Copy)]
struct Need {
    now: usize,
    /// The most that the body can need until it is whole, `now` included.
    at_most: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            requests: Semaphore::new(REQUESTS),
            body_bytes: Semaphore::new(BODY_BYTES).into(),
            item_bytes: Semaphore::new(ITEM_BYTES),
            waiting: Mutex::default(),
            shortage: watch::Sender::default(),
            admitted: AtomicU64::default(),
        }
    }
}

impl Budget {
    /// Counts one request. The limit on connections is not enough, since one HTTP/2 connection can carry thousands.
    pub(super) async fn admit_request(&self) -> Option<Share<'_>> {
        let request = match self.requests.try_acquire() {
            Ok(request) => request,
            Err(_) => self.wait_for(self.requests.acquire(), WAIT_FOR_ROOM).await?.ok()?,
        };
        let number = self.admitted.fetch_add(1, Ordering::Relaxed);
        Some(Share { budget: self, number, bytes: None, _request: request })
    }

    /// Reserves memory for a body's items. A batch that needs more than the whole budget is admitted if it is alone.
    pub(super) fn admit_items(&self, items: &[Item]) -> Option<SemaphorePermit<'_>> {
        let bytes = items.iter().map(Item::weight).sum::<usize>().saturating_sub(SMALL);
        self.item_bytes.try_acquire_many(bytes.min(ITEM_BYTES) as u32).ok()
    }

    /// A body gets bytes only if all that it can still need is free. So the last to get any can always be read to its
    /// end, and half-read bodies never wait for each other in a circle.
    fn take(&self, need: Need) -> Option<OwnedSemaphorePermit> {
        let fits = need.at_most <= self.body_bytes.available_permits();
        fits.then(|| self.body_bytes.clone().try_acquire_many_owned(need.now as u32).ok())?
    }

    /// Free bytes go to the latest request first, so that no number of earlier ones can keep it waiting.
    fn serve_waiting(&self) {
        let mut waiting = self.waiting();
        let served = waiting.iter().rev().filter_map(|(number, (need, _))| Some((*number, self.take(*need)?)));
        for (number, bytes) in Vec::from_iter(served) {
            let _it_may_have_given_up = waiting.remove(&number).map(|(_, body)| body.send(bytes));
        }
    }

    /// There is a shortage for as long as this waits.
    async fn wait_for<T>(&self, room: impl Future<Output = T>, limit: Duration) -> Option<T> {
        struct Counted<'a>(&'a watch::Sender<usize>);
        impl Drop for Counted<'_> {
            fn drop(&mut self) {
                self.0.send_modify(|requests| *requests -= 1);
            }
        }
        self.shortage.send_modify(|requests| *requests += 1);
        let _counted = Counted(&self.shortage);
        timeout(limit, room).await.ok()
    }

    fn waiting(&self) -> MutexGuard<'_, BTreeMap<u64, (Need, oneshot::Sender<OwnedSemaphorePermit>)>> {
        self.waiting.lock().expect("nothing panics under this lock")
    }
}

/// One request's part of the budget. Keep it for as long as its body.
pub(super) struct Share<'a> {
    budget: &'a Budget,
    number: u64,
    bytes: Option<OwnedSemaphorePermit>,
    _request: SemaphorePermit<'a>,
}

impl Share<'_> {
    /// Makes it cover `size` bytes of a body that can grow to `largest`. `None` means that no room came in time.
    pub(super) async fn resize(&mut self, size: usize, largest: usize, wait: Duration) -> Option<()> {
        let (budget, held) = (self.budget, self.bytes.as_ref().map_or(0, OwnedSemaphorePermit::num_permits));
        if size <= held {
            if size < held {
                drop(self.bytes.as_mut()?.split(held - size));
                budget.serve_waiting();
            }
            return Some(());
        }
        let need = Need { now: size - held, at_most: largest.max(size) - held };
        let taken = {
            let mut waiting = budget.waiting();
            budget.take(need).ok_or_else(|| {
                let (sender, receiver) = oneshot::channel();
                waiting.insert(self.number, (need, sender));
                receiver
            })
        };
        let more = match taken {
            Ok(more) => more,
            Err(served) => budget.wait_for(served, wait).await?.ok()?,
        };
        match &mut self.bytes {
            Some(bytes) => bytes.merge(more),
            None => self.bytes = Some(more),
        }
        Some(())
    }

    /// Resolves once another request waits for room.
    pub(super) async fn shortage(&self) {
        let mut shortage = self.budget.shortage.subscribe();
        shortage.wait_for(|requests| *requests > 0).await.expect("the budget outlives its shares");
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.budget.waiting().remove(&self.number);
        self.bytes = None;
        self.budget.serve_waiting();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heavy_batch_gets_in_alone_and_keeps_no_ordinary_delivery_out() {
        let conversation = "c".repeat(1 << 20);
        let scope = Some(albumd_platform::identity::Scope { conversation, ..Default::default() });
        let item = |scope| Item::new(scope, None, Err(crate::message::Skip::Ignored(String::new())));
        let (budget, heavy) = (Budget::default(), Vec::from_iter(vec![scope; 65].into_iter().map(item)));

        let _first = budget.admit_items(&heavy).unwrap();
        assert!(budget.admit_items(&heavy[..1]).is_none());
        assert!(budget.admit_items(&[item(None)]).is_some());
    }
}
