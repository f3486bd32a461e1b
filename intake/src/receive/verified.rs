//! Storing a webhook that has been verified: first its inline files, and then its deliveries.

use std::{convert::Infallible, pin::pin, time::Duration};

use albumd_platform::{claim::while_held, identity::DeliveryId, telemetry::Trace};
use anyhow::{Context, ensure};
use tokio::{sync::Semaphore, time::timeout};
use tracing::Span;

use super::{
    budget::Budget,
    inline_files::{InlineStore, needed_by},
    split_history,
};
use crate::{
    context::SourceHandle,
    message::{Incoming, Outcome},
    providers::{Arrived, ArrivingBody, InlineText, Source},
};

/// A sender hears within five seconds that the database is away, and that it should try again.
const TIMEOUT: Duration = Duration::from_millis(4500);

/// Reading a larger body than this would keep other webhooks waiting for its thread.
const READ_IN_PLACE: usize = 256 << 10;

/// Larger bodies are read one at a time, because each can take several times its size meanwhile.
static READING: Semaphore = Semaphore::const_new(1);

pub(super) struct Verified<'a> {
    pub handle: &'a SourceHandle,
    pub budget: &'a Budget,
    pub inline_store: &'a InlineStore,
    /// What is wrong with its signed time.
    pub stale: Option<&'a String>,
    /// Tells the sender to try again, while the commit goes on.
    pub on_slow_commit: &'a mut (dyn FnMut() + Send),
}

impl Verified<'_> {
    /// Returns the id of a delivery that is held, if there is one. An error is for the log.
    pub(super) async fn store(mut self, body: ArrivingBody) -> anyhow::Result<Option<DeliveryId>> {
        let SourceHandle { workspace, name, source, state, .. } = self.handle;
        let _timers_wait = state.uncommitted.add();
        let Arrived { parts, mut files } = work_on(source, body.size(), |source| source.take_apart(body)).await?;
        if !workspace.store.settings.download_media {
            files.clear();
        }

        if parts.len() > 1 {
            Box::pin(split_history::record_outbound(self.handle, &parts, TIMEOUT)).await?;
        }

        let mut held = None;
        for part in parts {
            let (body, parsed) = work_on(source, part.len(), |source| source.read(part)).await?;
            let incoming = timeout(TIMEOUT, workspace.store.incoming(name, source, body, parsed));
            let incoming = incoming.await.context("the database did not answer in time")??;
            let incoming = Incoming { stale: self.stale.cloned(), trace: Trace::of(&Span::current()), ..incoming };
            let _room = self
                .budget
                .admit_items(&incoming.parsed.items)
                .context("too many large batches wait for the database")?;
            let id = incoming.id;
            let outcome = if files.is_empty() {
                self.commit(incoming).await?
            } else {
                let needed = needed_by(&incoming, &mut files);
                // Boxing keeps the future of an ordinary webhook small.
                Box::pin(self.commit_with_files(incoming, needed)).await?
            };
            ensure!(outcome != Outcome::FilesLost, "its inline files were removed before it could be committed");
            held = held.or(matches!(outcome, Outcome::Held | Outcome::StillHeld).then_some(id));
        }
        Ok(held)
    }

    async fn commit_with_files(&mut self, incoming: Incoming, files: Vec<InlineText>) -> anyhow::Result<Outcome> {
        let store = &*self.handle.workspace.store;
        let objects = timeout(TIMEOUT, store.reserve_objects(files.len()))
            .await
            .context("the database did not answer in time")??;
        // The commit finds out for itself whether the reservation has held.
        let renew = || async {
            let _renewed_or_not = store.renew_objects(&objects, None).await;
            Ok::<_, Infallible>(true)
        };
        let save_and_commit = async {
            let saved = self.inline_store.save(store, files, &objects).await;
            if saved.is_err() {
                let _the_sender_tries_again = timeout(TIMEOUT, store.note_unstored_file(&incoming)).await;
            }
            self.commit(Incoming { files: saved?, ..incoming }).await
        };
        while_held(save_and_commit, renew).await.context("its inline files are no longer reserved")?
    }

    async fn commit(&mut self, incoming: Incoming) -> anyhow::Result<Outcome> {
        let mut commit = pin!(self.handle.commit(incoming));
        if let Ok(committed) = timeout(TIMEOUT, &mut commit).await {
            return Ok(committed?);
        }
        (self.on_slow_commit)();
        Ok(commit.await?)
    }
}

/// Does work on a body of `size` bytes, on a thread of its own if that is large.
async fn work_on<T: Send + 'static>(
    source: &Source,
    size: usize,
    work: impl FnOnce(&Source) -> T + Send + 'static,
) -> anyhow::Result<T> {
    if size <= READ_IN_PLACE {
        return Ok(work(source));
    }
    let (source, _turn) = (source.clone(), READING.acquire().await?);
    Ok(tokio::task::spawn_blocking(move || work(&source)).await?)
}
