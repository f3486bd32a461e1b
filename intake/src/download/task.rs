//! The task that takes one claimed download from its slots to the commit of its result.

use std::{sync::Arc, time::Duration};

use albumd_platform::{claim, time::Time};
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, sleep},
};

use super::{
    attempt::{Attempt, Downloader},
    slots::{Share, Slots},
};
use crate::{
    context::Workspace,
    message::{AttemptResult, ClaimedDownload, FinishedAttempt, Link, Reason},
    metrics,
    store::Work,
};

/// A result waits for the next multiple of this on the clock, so that those which come close together share a commit.
const COMMIT_INTERVAL_MICROS: u64 = 20_000;

/// The wait before a result is offered to the database again.
const RETRY_DELAY: Duration = Duration::from_secs(1);

pub(super) struct Download {
    pub workspace: Arc<Workspace>,
    pub downloader: Arc<Downloader>,
    /// The slots of its host, of its workspace and of the process.
    pub shares: [Arc<Share>; 3],
    pub attempt: Attempt,
}

impl Download {
    /// Without `slots`, it first waits for its own. `room` is what an early claim holds.
    pub(super) async fn run(self, slots: Option<Slots>, room: Option<OwnedSemaphorePermit>) {
        let renew = || self.workspace.store.renew_download(&self.attempt.claimed, None);
        let result = claim::while_held(self.attempt_in(slots), renew).await;
        drop(room);
        self.slots_were_freed();
        self.commit(result.unwrap_or(AttemptResult::Retry(Duration::ZERO, Reason::CutOff))).await;
    }

    async fn attempt_in(&self, slots: Option<Slots>) -> AttemptResult {
        let mut slots = match slots {
            Some(slots) => slots,
            None => Slots::wait_for(self.shares.clone()).await,
        };
        let ([host, ..], began) = (&self.shares, Instant::now());
        let received = tokio::select! {
            received = self.downloader.receive(&self.workspace.store, &self.attempt) => received,
            () = slots.supervise(&self.attempt.received, || self.slots_were_freed()) => Err(AttemptResult::Deferred),
        };
        host.note_download(began.elapsed());
        if let (Ok(_), Link::Api(_)) = (&received, self.attempt.link()) {
            self.workspace.sources.get(&self.attempt.claimed.source).inspect(|source| source.note_authorized());
        }
        // The host can serve the next files meanwhile, and files that are flushed together share the wait for the disk.
        slots.leave_host();
        self.slots_were_freed();
        match received {
            Ok(received) => self.downloader.finish(&self.attempt, received).await,
            Err(result) => result,
        }
    }

    /// Wakes the scheduler if any download waits for it, unless those that were claimed ahead have taken the slots.
    fn slots_were_freed(&self) {
        let ([host, ..], signals) = (&self.shares, &self.workspace.store.signals);
        if host.has_a_free_slot() && !signals.early_claims.is_allowed() {
            signals.downloads.notify_one();
        }
    }

    async fn commit(self, result: AttemptResult) {
        let Attempt { claimed: ClaimedDownload { id, object, source, trace, .. }, upload_id, .. } = self.attempt;
        let name = &**self.workspace.name();
        match &result {
            AttemptResult::Stored(_) => metrics::downloaded(name, "stored"),
            AttemptResult::Retry(..) | AttemptResult::Deferred => metrics::downloaded(name, "retried"),
            AttemptResult::GivenUp(_, reason) => {
                let message_id = id.message();
                match self.workspace.store.credential_key(&source).filter(|_| *reason == Reason::Unauthorized) {
                    Some(key) => {
                        tracing::warn!(%message_id, "a file waits until the provider accepts the credentials in {key}")
                    }
                    None => tracing::info!(workspace = name, %message_id, %reason, "gave up a link"),
                }
                metrics::downloaded(name, &reason.to_string());
            }
        }
        let finished = FinishedAttempt { attachment: id, object, upload_id: upload_id.into_inner(), result, trace };
        sleep(Duration::from_micros(COMMIT_INTERVAL_MICROS - Time::now().0 as u64 % COMMIT_INTERVAL_MICROS)).await;
        // The link may not work a second time, so the result is kept until the database takes it.
        while self.workspace.commits.submit(Work::Download(finished.clone())).await.is_err() {
            sleep(RETRY_DELAY).await;
        }
        // The attempt may have left a retry or another link that is due before anything else.
        if !matches!(finished.result, AttemptResult::Stored(_)) {
            self.workspace.store.signals.downloads.notify_one();
        }
    }
}
