//! One call for the few entries that each of many sources has.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use albumd_platform::{current::Current, names::SourceName, tasks::Tasks};
use tokio::{
    sync::{Semaphore, mpsc, oneshot},
    time::{Instant, sleep_until},
};

use super::call::{Caller, Left};
use crate::{albums_client::AlbumsClient, store::Store};

const MOST_SOURCES: usize = 128;

/// A source that has this many entries at a time makes calls of its own.
pub(super) const ENTRIES_OF_A_BUSY_SOURCE: usize = 64;

/// While several sources have entries at once, calls begin no closer together than this.
const PACE: Duration = Duration::from_millis(20);

struct Waiting {
    store: Arc<Store>,
    source: SourceName,
    reply: oneshot::Sender<Left>,
}

/// What the relays of all sources share.
#[derive(Clone)]
pub(crate) struct SharedRelay {
    pub(super) caller: Caller,
    queue: mpsc::UnboundedSender<Waiting>,
}

impl SharedRelay {
    /// `calls` is the most that may be under way at once, shared or not.
    pub(crate) fn start(albums: &Current<AlbumsClient>, calls: usize, tasks: &Tasks) -> Self {
        let caller = Caller { albums: albums.clone(), permits: Arc::new(Semaphore::new(calls)) };
        let (sender, queue) = mpsc::unbounded_channel();
        tasks.spawn(send_all(caller.clone(), queue));
        Self { caller, queue: sender }
    }

    /// After a failure the source is left as it was, and a call of its own will show whether it is the cause.
    pub(super) async fn send(&self, store: &Arc<Store>, source: &SourceName) -> Left {
        let (reply, left) = oneshot::channel();
        let _may_be_stopping = self.queue.send(Waiting { store: store.clone(), source: source.clone(), reply });
        left.await.unwrap_or(Left::AsItWas)
    }
}

/// Each source waits for its answer, so the queue is no longer than the list of sources.
async fn send_all(caller: Caller, mut queue: mpsc::UnboundedReceiver<Waiting>) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, MOST_SOURCES).await > 0 {
        let (began, mut seen) = (Instant::now(), BTreeSet::new());
        // Around a reload, a source can have a second relay.
        waiting.retain(|one| seen.insert((one.store.workspace.clone(), one.source.clone())));
        let sources = Vec::from_iter(waiting.iter().map(|one| (&*one.store, &one.source)));
        let left = caller.send(&sources, ENTRIES_OF_A_BUSY_SOURCE).await.unwrap_or_default();
        for (Waiting { reply, .. }, left) in waiting.drain(..).zip(left) {
            let _may_have_stopped = reply.send(left);
        }
        if (seen.len() > 1 || !queue.is_empty()) && queue.len() < MOST_SOURCES {
            sleep_until(began + PACE).await;
        }
    }
}
