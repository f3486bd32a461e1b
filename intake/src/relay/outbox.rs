//! Sending one source's outbox, in order, until the albums service has committed it.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current, identity::MessageId, names::SourceName, span_in, tasks::Worker, telemetry::Trace, time::Time,
};
use albumd_proto::relay::v1::ApplyRequest;
use tokio::{
    sync::Semaphore,
    time::{Instant, sleep, sleep_until},
};
use tracing::Instrument;

use super::batch::Batch;
use crate::{albums_client::AlbumsClient, store::Store};

/// A commit writes a page for each conversation in it, so a backlog clears much sooner in large batches.
const MOST_ENTRIES: usize = 4096;

/// The time from one batch to the next. It grows with the last batch, so that a source with more than 2,500 messages a
/// second trades some latency for far less work.
const PACE_PER_ENTRY: Duration = Duration::from_micros(400);
const FASTEST_PACE: Duration = Duration::from_millis(4);
const SLOWEST_PACE: Duration = Duration::from_millis(100);

/// It covers all the replicas that one call tries, and is shorter than PostgreSQL lets the relay lock's transaction idle.
const TIMEOUT: Duration = Duration::from_secs(8);

pub(crate) struct Relay {
    store: Arc<Store>,
    source: SourceName,
    albums: Current<AlbumsClient>,
    /// Every relay of the process shares these.
    permits: Arc<Semaphore>,
    /// How many entries to read. It shrinks while messages are so large that few fit in a batch.
    limit: usize,
}

/// How the outbox was left.
enum Left {
    Empty { entries_sent: usize },
    WithMore,
    ToAnotherReplica,
}

impl Worker for Relay {
    async fn step(&mut self) -> anyhow::Result<()> {
        let began = Instant::now();
        match self.send_batch().await? {
            Left::WithMore => {}
            Left::ToAnotherReplica => sleep(5 * FASTEST_PACE).await,
            Left::Empty { entries_sent } => {
                let next = began + (PACE_PER_ENTRY * entries_sent as u32).clamp(FASTEST_PACE, SLOWEST_PACE);
                self.store.signals.sources[&self.source].outbox.notified().await;
                if Instant::now() < next {
                    sleep_until(next).await;
                }
            }
        }
        Ok(())
    }
}

impl Relay {
    pub(crate) fn new(
        store: &Arc<Store>,
        source: &SourceName,
        albums: &Current<AlbumsClient>,
        permits: &Arc<Semaphore>,
    ) -> Self {
        let (store, source, albums, permits) = (store.clone(), source.clone(), albums.clone(), permits.clone());
        Self { store, source, albums, permits, limit: MOST_ENTRIES }
    }

    async fn send_batch(&mut self) -> anyhow::Result<Left> {
        let _permit = self.permits.acquire().await?;
        let mut batch = Batch::default();
        let lock = self.store.begin_relay(&self.source, self.limit, |entry, message| batch.add(entry, message)).await?;
        let Some(mut lock) = lock else { return Ok(Left::ToAnotherReplica) };
        let Some(through) = batch.through else { return Ok(Left::Empty { entries_sent: 0 }) };
        let has_more = batch.is_full || batch.covered == self.limit;
        self.limit = if batch.is_full { 2 * batch.covered } else { 2 * self.limit }.min(MOST_ENTRIES);

        let (workspace, source) = (&*self.store.workspace, &*self.source);
        let span =
            span_in!(Trace::default(), "relay", otel.kind = "client", workspace, source, entries = batch.covered);
        batch.entries.iter().for_each(|entry| Trace(entry.traceparent.clone()).link_from(&span));
        let request = ApplyRequest {
            workspace: workspace.into(),
            source: source.into(),
            entries: batch.entries,
            people: lock.people(&batch.people).await?,
            witnessed_mark: lock.witnessed_mark.0,
            is_sent_ahead: false,
        };
        let response = self.albums.get().apply(request, TIMEOUT).instrument(span).await?;

        let mut refused = Vec::new();
        for refusal in response.refusals {
            let (id, cause) = (MessageId::try_from(&refusal.message_id[..])?, refusal.cause);
            tracing::error!(workspace, cause, "the albums service refused a message: see `albumd held show {id}`");
            refused.push((id, cause));
        }
        lock.finish(through, refused, Time(response.mark)).await?;
        Ok(if has_more { Left::WithMore } else { Left::Empty { entries_sent: batch.covered } })
    }
}
