//! How many downloads run at once, so that a slow file costs only itself.
//!
//! A download needs a slot of its host, of its workspace and of the process. One that turns out to be slow moves to a
//! second set of slots and frees the first. If the second set is full too, it stops and is tried again later.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use futures::FutureExt;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::sleep,
};

/// A file that is claimed ahead goes before every other chat's, so that is done only where downloads take less than this.
pub(super) const QUICK: Duration = Duration::from_millis(250);

/// A download is slow if it gets fewer than `LEAST_BYTES` in a `WINDOW`.
const WINDOW: Duration = Duration::from_secs(2);
const LEAST_BYTES: u64 = 256 << 10;

/// After this many windows, a quick download of a large file moves too, if there is room.
const LONG: u32 = 5;

/// A slow download takes a socket and little else, so there is room for more of them.
const SLOW_SLOTS_FOR_EACH: usize = 4;

/// The slots of one host, one workspace or the process.
pub(super) struct Share {
    size: usize,
    ordinary: Arc<Semaphore>,
    slow: Arc<Semaphore>,
    was_last_quick: AtomicBool,
}

impl Share {
    pub(super) fn new(size: u16) -> Arc<Self> {
        let size = usize::from(size);
        let [ordinary, slow] = [size, SLOW_SLOTS_FOR_EACH * size].map(|count| Arc::new(Semaphore::new(count)));
        Arc::new(Self { size, ordinary, slow, was_last_quick: false.into() })
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn has_a_free_slot(&self) -> bool {
        self.ordinary.available_permits() > 0
    }

    pub(super) fn note_download(&self, took: Duration) {
        self.was_last_quick.store(took < QUICK, Ordering::Relaxed);
    }

    pub(super) fn is_quick(&self) -> bool {
        self.was_last_quick.load(Ordering::Relaxed) && !self.has_slow_downloads()
    }

    pub(super) fn has_slow_downloads(&self) -> bool {
        self.slow.available_permits() < SLOW_SLOTS_FOR_EACH * self.size
    }
}

/// One download's slots.
pub(super) struct Slots {
    shares: [Arc<Share>; 3],
    /// The host's is last.
    permits: Vec<OwnedSemaphorePermit>,
}

impl Slots {
    /// Takes all the slots that are free in the shares of a host, its workspace and the process, in that order.
    pub(super) async fn reserve(shares: [&Arc<Share>; 3]) -> Vec<Self> {
        let ([host, workspace, process], mut reserved) = (shares.map(|share| &share.ordinary), Vec::new());
        while let (Ok(of_host), Ok(of_workspace)) =
            (host.clone().try_acquire_owned(), workspace.clone().try_acquire_owned())
        {
            // Waiting for the first lets workspaces get the process's slots in the order in which they asked.
            let of_process = process.clone().acquire_owned();
            let of_process = if reserved.is_empty() { Some(of_process.await) } else { of_process.now_or_never() };
            let Some(Ok(of_process)) = of_process else { break };
            reserved.push(Self { shares: shares.map(Arc::clone), permits: vec![of_process, of_workspace, of_host] });
        }
        reserved
    }

    /// Waits for a slot in each of the shares, behind those that began to wait earlier.
    pub(super) async fn wait_for(shares: [Arc<Share>; 3]) -> Self {
        let mut permits = Vec::new();
        for share in &shares {
            permits.insert(0, share.ordinary.clone().acquire_owned().await.expect("a share is never closed"));
        }
        Self { shares, permits }
    }

    /// Watches a download's progress, and returns only if it must stop. `freed` is called when it leaves its slots.
    pub(super) async fn supervise(&mut self, received: &AtomicU64, freed: impl FnOnce()) {
        for window in 1.. {
            let before = received.load(Ordering::Relaxed);
            sleep(WINDOW).await;
            let is_slow = received.load(Ordering::Relaxed) - before < LEAST_BYTES;
            if (is_slow || window >= LONG) && self.move_to_slow_slots() {
                break;
            }
            if is_slow {
                return;
            }
        }
        freed();
        std::future::pending().await
    }

    /// Frees the host's slot, once nothing more is to be read from the host.
    pub(super) fn leave_host(&mut self) {
        self.permits.truncate(2);
    }

    fn move_to_slow_slots(&mut self) -> bool {
        let permits = self.shares.each_ref().map(|share| share.slow.clone().try_acquire_owned());
        let [Ok(host), Ok(workspace), Ok(process)] = permits else { return false };
        self.permits = vec![process, workspace, host];
        true
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::timeout;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_narrowest_share_sets_the_limit() {
        let [host, other_host, workspace, process] = [2, 2, 3, 8].map(Share::new);
        let first = Slots::reserve([&host, &workspace, &process]).await;
        let second = Slots::reserve([&other_host, &workspace, &process]).await;
        assert_eq!((first.len(), second.len()), (2, 1));
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_download_frees_its_slot_and_goes_on_while_there_is_room_for_it() {
        let [host, workspace, process] = [1, 8, 8].map(Share::new);
        let mut running = Vec::new();
        for goes_on in [true, true, true, true, false] {
            let mut slots = Slots::reserve([&host, &workspace, &process]).await.pop().expect("a free slot");
            assert_eq!(timeout(10 * WINDOW, slots.supervise(&AtomicU64::new(0), || ())).await.is_err(), goes_on);
            running.push(slots);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_quick_download_is_never_stopped() {
        let ([host, workspace, process], received) = ([1, 8, 8].map(Share::new), AtomicU64::new(0));
        let _no_slow_slots = host.slow.acquire_many(4).await;
        let mut slots = Slots::reserve([&host, &workspace, &process]).await.remove(0);
        let download = async {
            for _ in 0..100 {
                received.fetch_add(LEAST_BYTES, Ordering::Relaxed);
                sleep(WINDOW / 2).await;
            }
        };
        tokio::select! {
            () = slots.supervise(&received, || ()) => panic!("it was stopped"),
            () = download => assert_eq!(host.ordinary.available_permits(), 0),
        }
    }
}
