//! Choosing what to download next.
//!
//! A workspace may use half of the process's slots and a host an eighth, so that no slow one starves the rest. A
//! download that waits for a retry is a row, and holds no slot. Hosts take turns at the workspace's slots, and chats at
//! their host's.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use albumd_platform::{
    span_in,
    tasks::{Tasks, Worker},
    telemetry::Trace,
};
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, timeout},
};
use tracing::Instrument;

use super::{
    attempt::{Attempt, Downloader},
    slots::{QUICK, Share, Slots},
    task::Download,
};
use crate::{
    context::Workspace,
    message::{Chat, ClaimedDownload, DownloadQueue},
    store::{DOWNLOAD_LEFT_TO_OTHERS, EarlyClaim},
};

/// If a host has used up its last claim quickly, the next takes files beyond its free slots.
const MOST_CLAIMED_AHEAD: usize = 64;

pub(crate) struct Scheduler {
    workspace: Arc<Workspace>,
    downloader: Arc<Downloader>,
    slots: Arc<Share>,
    hosts: HashMap<DownloadQueue, Host>,
    /// The queues that need a source which is not configured here.
    left_to_others: HashSet<DownloadQueue>,
    tasks: Tasks,
}

struct Host {
    slots: Arc<Share>,
    /// Whether its latest claim took the newest files.
    took_newest: bool,
    /// When its latest claim was made, and how many files that took.
    last_claim: (Instant, usize),
    last_turn: Chat,
}

impl Worker for Scheduler {
    async fn step(&mut self) -> anyhow::Result<()> {
        let mut queues = self.workspace.store.download_queues().await?;
        queues.retain(|(queue, wait)| {
            !self.left_to_others.contains(queue) || *wait < -(DOWNLOAD_LEFT_TO_OTHERS.as_micros() as i64)
        });
        self.hosts.retain(|_, host| Arc::strong_count(&host.slots) > 1);
        queues.sort_by_cached_key(|(queue, wait)| {
            let host = self.hosts.get(&queue.host());
            let is_slow = host.is_some_and(|host| host.slots.has_slow_downloads());
            (queue.goes_last(), is_slow, host.map(|host| host.last_claim.0), *wait)
        });

        let store = self.workspace.store.clone();
        store.signals.early_claims.allow(queues.iter().all(|(_, wait)| *wait > 0));
        let mut pause = Duration::MAX;
        for (queue, wait) in queues {
            match u64::try_from(wait) {
                Ok(wait @ 1..) => pause = pause.min(Duration::from_micros(wait)),
                _ => self.start(queue).await?,
            }
        }
        let mut next_scan = std::pin::pin!(timeout(pause, store.signals.downloads.notified()));
        loop {
            tokio::select! {
                biased;
                claims = store.signals.early_claims.next() => claims.into_iter().for_each(|claim| self.start_early(claim)),
                _woken_or_not = &mut next_scan => return Ok(()),
            }
        }
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.workspace.store.signals.early_claims.allow(false);
    }
}

impl Scheduler {
    pub(crate) fn new(workspace: &Arc<Workspace>, downloader: &Arc<Downloader>, tasks: &Tasks) -> Self {
        let (slots, hosts) = (share(downloader, 2), HashMap::new());
        // One host can start this many at once, so a slow one keeps no chat from its turn for longer.
        workspace.store.signals.early_claims.add_room(share(downloader, 8).size());
        Self {
            workspace: workspace.clone(),
            downloader: downloader.clone(),
            slots,
            hosts,
            left_to_others: HashSet::new(),
            tasks: tasks.clone(),
        }
    }

    /// Starts a download that was claimed as it was received.
    fn start_early(&mut self, EarlyClaim { queue, download, room }: EarlyClaim) {
        let host = self.hosts.entry(queue.host()).or_insert_with(|| Host::new(&self.downloader)).slots.clone();
        // Later downloads would have to renew their claims while they wait.
        if !self.downloader.slots.has_a_free_slot() {
            self.workspace.store.signals.early_claims.allow(false);
        }
        self.spawn(&host, download, None, Some(room));
    }

    /// Starts as many of a queue's due downloads as there are slots for.
    async fn start(&mut self, queue: DownloadQueue) -> anyhow::Result<()> {
        let host = self.hosts.entry(queue.host()).or_insert_with(|| Host::new(&self.downloader));
        let reserved = Slots::reserve([&host.slots, &self.slots, &self.downloader.slots]).await;
        if reserved.is_empty() {
            return Ok(());
        }
        // It takes seconds to see that a file is slow. So while a host has slow files, every other claim takes its
        // newest, which would otherwise wait for all the slow ones to be seen.
        host.took_newest = !host.took_newest && host.slots.has_slow_downloads();

        // A claim is a transaction, which costs more than a small file from a host nearby does.
        let (claimed_at, last_count) = host.last_claim;
        let is_quick = claimed_at.elapsed() < QUICK && host.slots.is_quick();
        let ahead = if is_quick { MOST_CLAIMED_AHEAD.min(2 * last_count) } else { 0 };
        let last_turn = (!host.took_newest).then_some(&mut host.last_turn);
        let claimed = self.workspace.store.claim_downloads(queue, reserved.len() + ahead, last_turn).await?;
        let Some(claimed) = claimed else {
            let workspace = &**self.workspace.name();
            tracing::info!(workspace, "files of a source that is not configured here are left to other replicas");
            self.left_to_others.insert(queue);
            return Ok(());
        };
        host.last_claim = (Instant::now(), claimed.len());

        let (host, mut reserved) = (host.slots.clone(), reserved.into_iter());
        claimed.into_iter().for_each(|claimed| self.spawn(&host, claimed, reserved.next(), None));
        Ok(())
    }

    fn spawn(
        &self,
        host: &Arc<Share>,
        claimed: ClaimedDownload,
        slots: Option<Slots>,
        room: Option<OwnedSemaphorePermit>,
    ) {
        let span = span_in!(claimed.trace, "download", attachment = %claimed.id, attempt = claimed.failures + 1);
        let download = Download {
            workspace: self.workspace.clone(),
            downloader: self.downloader.clone(),
            shares: [host, &self.slots, &self.downloader.slots].map(Arc::clone),
            attempt: Attempt::new(ClaimedDownload { trace: Trace::of(&span), ..claimed }),
        };
        self.tasks.spawn(download.run(slots, room).instrument(span));
    }
}

impl Host {
    /// A host is forgotten whenever it has no download running, so its turns must not always begin at one chat.
    fn new(downloader: &Downloader) -> Self {
        let (last_claim, last_turn) = ((Instant::now(), 0), Chat(rand::random()));
        Self { slots: share(downloader, 8), took_newest: false, last_claim, last_turn }
    }
}

/// A part of the process's slots: half of them for a `divisor` of two.
fn share(downloader: &Downloader, divisor: u16) -> Arc<Share> {
    Share::new(downloader.settings.parallel_downloads.get().div_ceil(divisor))
}
