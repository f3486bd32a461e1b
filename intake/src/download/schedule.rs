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
    claim,
    db::Group,
    span_in,
    tasks::{Tasks, Worker},
    telemetry::Trace,
};
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use super::{
    Ending, Fetcher, Finished, Queue,
    fetch::Try,
    slots::{Share, Slots},
};
use crate::{
    child::{Attachment, State},
    commit::{Work, Writer},
    metrics,
    service::Workspace,
    store::{Change, downloads},
};

/// How soon it notices what another process has queued.
const POLL: Duration = Duration::from_secs(1);

pub(crate) struct Scheduler {
    shared: Arc<Shared>,
    slots: Arc<Share>,
    hosts: HashMap<i64, Host>,
    tasks: Tasks,
}

struct Shared {
    workspace: Arc<Workspace>,
    writer: Arc<Group<Writer>>,
    fetcher: Arc<Fetcher>,
}

struct Host {
    slots: Arc<Share>,
    /// Whether its latest claim took the newest files.
    took_newest: bool,
}

impl Worker for Scheduler {
    async fn step(&mut self) -> anyhow::Result<()> {
        let workspace = Arc::clone(&self.shared.workspace);
        let mut queues = downloads::queues(&workspace.db, &workspace.name).await?;
        self.hosts.retain(|_, host| Arc::strong_count(&host.slots) > 1);
        let is_slow = |queue: &Queue| self.hosts.get(&queue.host()).is_some_and(|host| host.slots.has_slow_downloads());
        queues.sort_by_cached_key(|(queue, wait)| (queue.goes_last(), is_slow(queue), *wait));

        let mut pause = POLL;
        for (queue, wait) in queues {
            match u64::try_from(wait) {
                Ok(wait @ 1..) => pause = pause.min(Duration::from_micros(wait)),
                _ => self.start(queue).await?,
            }
        }
        let _woken_or_not = timeout(pause, workspace.to_download.notified()).await;
        Ok(())
    }
}

impl Scheduler {
    pub(crate) fn new(
        workspace: Arc<Workspace>,
        writer: Arc<Group<Writer>>,
        fetcher: Arc<Fetcher>,
        tasks: Tasks,
    ) -> Self {
        let slots = share(&fetcher, 2);
        Self { shared: Arc::new(Shared { workspace, writer, fetcher }), slots, hosts: HashMap::new(), tasks }
    }

    async fn start(&mut self, queue: Queue) -> anyhow::Result<()> {
        let Shared { workspace, fetcher, .. } = &*self.shared;
        let host =
            self.hosts.entry(queue.host()).or_insert_with(|| Host { slots: share(fetcher, 8), took_newest: false });
        let reserved = Slots::reserve([&host.slots, &self.slots, &fetcher.slots]).await;
        if reserved.is_empty() {
            return Ok(());
        }
        // Each slow file takes a while to show itself, so a new file must not have to wait behind a long row of them.
        host.took_newest = !host.took_newest && host.slots.has_slow_downloads();

        let mut change = Change::begin(workspace).await?;
        let claimed = downloads::claim(&mut change, queue, reserved.len(), host.took_newest).await?;
        change.expect(claimed.iter().map(|(row, _)| row.id.message()).collect()).await?;
        let mut tries = Vec::new();
        for (row, object) in claimed {
            let Some(child) = change.get(row.id.message()).await? else { continue };
            let attachment = child.attachments().into_iter().find(|attachment| attachment.id == row.id);
            let Some(Attachment { id, file, state: State::Pending(links) }) = attachment else { continue };
            let (source, upload_id, received) =
                (workspace.sources.get(&child.source).cloned(), OnceLock::new(), AtomicU64::new(0));
            tries.push((
                Try { id, object, failures: row.failures, source, file, links, upload_id, received },
                row.trace,
            ));
        }
        change.commit().await?;

        for ((this, trace), slots) in tries.into_iter().zip(reserved) {
            let span = span_in!(trace, "download", attachment = %this.id, attempt = this.failures + 1);
            self.tasks.spawn(Arc::clone(&self.shared).download(this, slots, Trace::of(&span)).instrument(span));
        }
        Ok(())
    }
}

fn share(fetcher: &Fetcher, divisor: u16) -> Arc<Share> {
    Share::new(fetcher.settings.parallel_downloads.get().div_ceil(divisor))
}

impl Shared {
    async fn download(self: Arc<Self>, this: Try, mut slots: Slots, trace: Trace) {
        let workspace = &*self.workspace;
        let renew = || downloads::renew(&workspace.db, this.id, &this.object, None);
        let ending = tokio::select! {
            ending = claim::while_held(self.fetcher.run(workspace, &this), renew) => {
                ending.unwrap_or(Ending::Retry(Duration::ZERO))
            }
            () = slots.supervise(&this.received, || workspace.to_download.notify_one()) => Ending::Deferred,
        };
        match &ending {
            Ending::Stored(_) => metrics::downloaded(&workspace.name, "stored"),
            Ending::Retry(_) | Ending::Deferred => metrics::downloaded(&workspace.name, "retried"),
            Ending::GivenUp(_, reason) => {
                tracing::info!(workspace = workspace.name, message_id = %this.id.message(), %reason, "gave up a link");
                metrics::downloaded(&workspace.name, &reason.to_string());
            }
        }
        let Try { id: attachment, object, upload_id, .. } = this;
        let finished = Finished { attachment, object, upload_id: upload_id.into_inner(), ending, trace };
        // The link may not work a second time, so a result is worth waiting out the database for.
        while self.writer.submit(Work::Download(finished.clone())).await.is_err() {
            sleep(POLL).await;
        }
        drop(slots);
        workspace.to_download.notify_one();
    }
}
