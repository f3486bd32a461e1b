//! Choosing what to download next.
//!
//! A workspace may use half of the process's slots and a host an eighth, so that no slow one starves the rest. A
//! download that waits for a retry is a row, and holds no slot.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock, atomic::AtomicU64},
    time::Duration,
};

use albumd_platform::{
    claim, span_in,
    tasks::{Tasks, Worker},
    telemetry::Trace,
};
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use super::{
    attempt::{Attempt, Downloader},
    slots::{Share, Slots},
};
use crate::{
    context::Workspace,
    message::{AttemptResult, DownloadQueue, FinishedAttempt},
    metrics,
    store::{ClaimedDownload, Work},
};

/// How soon it notices what another process has queued.
const POLL: Duration = Duration::from_secs(1);

pub(crate) struct Scheduler {
    workspace: Arc<Workspace>,
    downloader: Arc<Downloader>,
    slots: Arc<Share>,
    hosts: HashMap<DownloadQueue, Host>,
    tasks: Tasks,
}

struct Host {
    slots: Arc<Share>,
    /// Whether its latest claim took the newest files.
    took_newest: bool,
}

impl Worker for Scheduler {
    async fn step(&mut self) -> anyhow::Result<()> {
        let mut queues = self.workspace.store.download_queues().await?;
        self.hosts.retain(|_, host| Arc::strong_count(&host.slots) > 1);
        let is_slow =
            |queue: &DownloadQueue| self.hosts.get(&queue.host()).is_some_and(|host| host.slots.has_slow_downloads());
        queues.sort_by_cached_key(|(queue, wait)| (queue.goes_last(), is_slow(queue), *wait));

        let mut pause = POLL;
        for (queue, wait) in queues {
            match u64::try_from(wait) {
                Ok(wait @ 1..) => pause = pause.min(Duration::from_micros(wait)),
                _ => self.start(queue).await?,
            }
        }
        let _woken_or_not = timeout(pause, self.workspace.store.signals.downloads.notified()).await;
        Ok(())
    }
}

impl Scheduler {
    pub(crate) fn new(workspace: &Arc<Workspace>, downloader: &Arc<Downloader>, tasks: &Tasks) -> Self {
        let (slots, hosts) = (share(downloader, 2), HashMap::new());
        Self { workspace: workspace.clone(), downloader: downloader.clone(), slots, hosts, tasks: tasks.clone() }
    }

    /// Starts as many of a queue's due downloads as there are slots for.
    async fn start(&mut self, queue: DownloadQueue) -> anyhow::Result<()> {
        let new_host = || Host { slots: share(&self.downloader, 8), took_newest: false };
        let host = self.hosts.entry(queue.host()).or_insert_with(new_host);
        let reserved = Slots::reserve([&host.slots, &self.slots, &self.downloader.slots]).await;
        if reserved.is_empty() {
            return Ok(());
        }
        // It takes seconds to see that a file is slow. So while a host has slow files, every other claim takes its
        // newest, which would otherwise wait for all the slow ones to be seen.
        host.took_newest = !host.took_newest && host.slots.has_slow_downloads();

        let claimed = self.workspace.store.claim_downloads(queue, reserved.len(), host.took_newest).await?;
        for (claimed, slots) in claimed.into_iter().zip(reserved) {
            let span = span_in!(claimed.trace, "download", attachment = %claimed.id, attempt = claimed.failures + 1);
            let claimed = ClaimedDownload { trace: Trace::of(&span), ..claimed };
            self.tasks
                .spawn(download(self.workspace.clone(), self.downloader.clone(), claimed, slots).instrument(span));
        }
        Ok(())
    }
}

/// A part of the process's slots: half of them for a `divisor` of two.
fn share(downloader: &Downloader, divisor: u16) -> Arc<Share> {
    Share::new(downloader.settings.parallel_downloads.get().div_ceil(divisor))
}

/// Makes one attempt, and commits its result.
async fn download(workspace: Arc<Workspace>, downloader: Arc<Downloader>, claimed: ClaimedDownload, mut slots: Slots) {
    let (store, name) = (&*workspace.store, &**workspace.name());
    let attempt = Attempt { claimed, upload_id: OnceLock::new(), received: AtomicU64::new(0) };
    let renew = || store.renew_download(&attempt.claimed, None);
    let result = tokio::select! {
        result = claim::while_held(downloader.run(store, &attempt), renew) => {
            result.unwrap_or(AttemptResult::Retry(Duration::ZERO))
        }
        () = slots.supervise(&attempt.received, || store.signals.downloads.notify_one()) => AttemptResult::Deferred,
    };
    let Attempt { claimed: ClaimedDownload { id, object, trace, .. }, upload_id, .. } = attempt;
    match &result {
        AttemptResult::Stored(_) => metrics::downloaded(name, "stored"),
        AttemptResult::Retry(_) | AttemptResult::Deferred => metrics::downloaded(name, "retried"),
        AttemptResult::GivenUp(_, reason) => {
            tracing::info!(workspace = name, message_id = %id.message(), %reason, "gave up a link");
            metrics::downloaded(name, &reason.to_string());
        }
    }
    let finished = FinishedAttempt { attachment: id, object, upload_id: upload_id.into_inner(), result, trace };
    // The link may not work a second time, so the result is kept until the database takes it.
    while workspace.commits.submit(Work::Download(finished.clone())).await.is_err() {
        sleep(POLL).await;
    }
    drop(slots);
    store.signals.downloads.notify_one();
}
