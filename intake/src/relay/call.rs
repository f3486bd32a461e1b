//! One call to the albums service, with the first entries of one or more sources' outboxes.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current, identity::MessageId, names::SourceName, span_in, telemetry::Trace, time::Time,
};
use albumd_proto::relay::v1 as relay;
use tokio::sync::Semaphore;
use tracing::Instrument;

use super::batch::Batch;
use crate::{
    albums_client::AlbumsClient,
    store::{self, RelayedBatch, Store},
};

/// It covers all the replicas that one call tries, and is shorter than PostgreSQL lets the relay lock's transaction idle.
const TIMEOUT: Duration = Duration::from_secs(8);

/// How a call has left one source's outbox.
#[derive(Clone, Copy)]
pub(super) enum Left {
    Empty {
        entries_sent: usize,
    },
    /// `is_full` means that the entries that were sent were as many as had room.
    WithMore {
        entries_sent: usize,
        is_full: bool,
    },
    ToAnotherReplica,
    /// The albums service has committed the other sources' entries, and not these.
    AsItWas,
}

/// Makes calls. Clones share a limit on how many.
#[derive(Clone)]
pub(super) struct Caller {
    pub albums: Current<AlbumsClient>,
    pub permits: Arc<Semaphore>,
}

impl Caller {
    /// Sends up to `limit` entries of each source, of which there must be at least one.
    pub(super) async fn send(&self, sources: &[(&Store, &SourceName)], limit: usize) -> anyhow::Result<Vec<Left>> {
        let _permit = self.permits.acquire().await?;
        let mut batches = Vec::from_iter(sources.iter().map(|_| Batch::one_of(sources.len())));
        let mut lock =
            store::begin_relay(sources, limit, |index, entry, message| batches[index].add(entry, message)).await?;

        let (mut left, mut sent) = (Vec::new(), Vec::new());
        let mut request = relay::ApplyRequest { witnessed_mark: lock.witnessed_mark.0, ..Default::default() };
        for (
            index,
            (Batch { mut entries, people, parts, expired_through, covered, through, is_full, .. }, (store, source)),
        ) in batches.into_iter().zip(sources).enumerate()
        {
            left.push(match is_full || covered == limit {
                _ if !lock.has(index) => Left::ToAnotherReplica,
                true => Left::WithMore { entries_sent: covered, is_full },
                false => Left::Empty { entries_sent: covered },
            });
            let Some(through) = through else { continue };
            sent.push((index, through));
            lock.mark_expired(&mut entries).await?;
            request.batches.push(relay::Batch {
                parts,
                deleted_at: store.settings.deleted_at,
                workspace: store.workspace.to_string(),
                source: source.to_string(),
                entries,
                people: lock.people(&people).await?,
                expired_through: expired_through.map(|position| position.0),
            });
        }
        let Some(first) = request.batches.first() else { return Ok(left) };

        let all_entries = || request.batches.iter().flat_map(|batch| &batch.entries);
        let (workspace, source) = Some((&*first.workspace, &*first.source)).filter(|_| sent.len() == 1).unzip();
        let span = span_in!(
            Trace::default(),
            "relay",
            otel.kind = "client",
            workspace,
            source,
            entries = all_entries().count()
        );
        all_entries().for_each(|entry| Trace(entry.traceparent.clone()).link_from(&span));
        let response = self.albums.get().apply(request, TIMEOUT).instrument(span).await?;

        let mut relayed = Vec::new();
        for ((source, through), result) in sent.into_iter().zip(response.results) {
            match result.failure {
                Some(_) => left[source] = Left::AsItWas,
                None => relayed.push(RelayedBatch {
                    source,
                    through,
                    refused: refused(sources[source].0, result.refusals)?,
                }),
            }
        }
        lock.finish(relayed, Time(response.mark)).await?;
        Ok(left)
    }
}

fn refused(store: &Store, refusals: Vec<relay::Refusal>) -> anyhow::Result<Vec<(MessageId, String)>> {
    let note = |relay::Refusal { message_id, cause }| {
        let (id, workspace) = (MessageId::try_from(&message_id[..])?, &*store.workspace);
        tracing::error!(workspace, cause, "the albums service refused a message: see `albumd held show {id}`");
        Ok((id, cause))
    };
    refusals.into_iter().map(note).collect()
}
