//! Choosing what to download next.
//!
//! A workspace may use half of the process's slots and a host an eighth, so that no slow one starves the rest. A
//! download that waits for a retry is a row, and holds no slot.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
    time::Duration,
};

use albumd_platform::{
    claim,
    db::Group,
    span_in,
    tasks::{Tasks, Worker},
    telemetry::Trace,
};
use futures::FutureExt;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{sleep, timeout},
};
use tracing::Instrument;

use super::{Ending, Fetcher, Finished, Queue, fetch::Try};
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
    slots: Arc<Semaphore>,
    hosts: HashMap<i64, Arc<Semaphore>>,
    tasks: Tasks,
}

struct Shared {
    workspace: Arc<Workspace>,
    writer: Arc<Group<Writer>>,
    fetcher: Arc<Fetcher>,
}

/// A slot of the host, of the workspace and of the process.
type Slots = [OwnedSemaphorePermit; 3];

impl Worker for Scheduler {
    async fn step(&mut self) -> anyhow::Result<()> {
        let workspace = Arc::clone(&self.shared.workspace);
        let mut queues = downloads::queues(&workspace.db, &workspace.name).await?;
        queues.sort_by_key(|(queue, wait)| (queue.is_history(), *wait));
        self.hosts.retain(|_, slots| Arc::strong_count(slots) > 1);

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

    /// Takes every slot that the queue may have now.
    async fn reserve(&mut self, queue: Queue) -> anyhow::Result<Vec<Slots>> {
        let host = self.hosts.entry(queue.host()).or_insert_with(|| share(&self.shared.fetcher, 8));
        let mut reserved = Vec::new();
        while let (Ok(of_host), Ok(ours)) = (host.clone().try_acquire_owned(), self.slots.clone().try_acquire_owned()) {
            // For the first, it stands in line with the other workspaces.
            let of_process = self.shared.fetcher.slots.clone().acquire_owned();
            let of_process = if reserved.is_empty() { Some(of_process.await) } else { of_process.now_or_never() };
            let Some(of_process) = of_process else { break };
            reserved.push([of_host, ours, of_process?]);
        }
        Ok(reserved)
    }

    async fn start(&mut self, queue: Queue) -> anyhow::Result<()> {
        let reserved = self.reserve(queue).await?;
        if reserved.is_empty() {
            return Ok(());
        }
        let workspace = &self.shared.workspace;
        let mut change = Change::begin(workspace).await?;
        let claimed = downloads::claim(&mut change, queue, reserved.len()).await?;
        change.load(claimed.iter().map(|(row, _)| row.id.message()).collect()).await?;
        let tries = claimed.into_iter().filter_map(|(row, object)| {
            let child = change.get(row.id.message())?;
            let Attachment { id, file, state } = child.attachments().into_iter().find(|it| it.id == row.id)?;
            let State::Pending(links) = state else { return None };
            let source = workspace.sources.get(&child.source).cloned();
            Some((
                Try { id, object, failures: row.failures, source, file, links, upload_id: OnceLock::new() },
                row.trace,
            ))
        });
        let tries: Vec<_> = tries.collect();
        change.commit().await?;

        for ((this, trace), slots) in tries.into_iter().zip(reserved) {
            let span = span_in!(trace, "download", attachment = %this.id, attempt = this.failures + 1);
            self.tasks.spawn(Arc::clone(&self.shared).download(this, slots, Trace::of(&span)).instrument(span));
        }
        Ok(())
    }
}

fn share(fetcher: &Fetcher, divisor: u16) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(fetcher.settings.parallel_downloads.get().div_ceil(divisor).into()))
}

impl Shared {
    async fn download(self: Arc<Self>, this: Try, slots: Slots, trace: Trace) {
        let workspace = &*self.workspace;
        let renew = || downloads::renew(&workspace.db, this.id, &this.object, None);
        let ending = claim::while_held(self.fetcher.run(workspace, &this), renew).await;
        let ending = ending.unwrap_or(Ending::Retry(Duration::ZERO));
        match &ending {
            Ending::Stored(_) => metrics::downloaded(&workspace.name, "stored"),
            Ending::Retry(_) => metrics::downloaded(&workspace.name, "retried"),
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
