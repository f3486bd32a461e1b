//! Applying the changes that intake relays.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
    sync::Arc,
};

use albumd_platform::{
    db::{Conn, Result},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    span_in,
    telemetry::Trace,
};

use super::{
    locked::LockedTx,
    projection::{self, Written},
};
use crate::{
    rules::{
        messages::{Message, Revision},
        projection::{Projection, RelayedChange, StoredValues},
    },
    store::tables::{albums, messages, tombstones},
};

/// How much of the stored messages one transaction loads.
///
/// The size of a batch does not bound that: a deletion is a few bytes, and the message that it names may be megabytes.
const LOADED_BYTES: usize = 8 << 20;

/// A removal takes statements of its own, so it counts as too large for a shared transaction.
const REMOVAL_WEIGHT: usize = 1 << 20;

/// Some changes of one source.
pub(super) struct Relayed {
    pub source: SourceName,
    pub changes: Arc<[RelayedChange]>,
    pub range: Range<usize>,
    /// Of the call that brought them.
    pub trace: Trace,
}

impl Relayed {
    fn changes(&self) -> &[RelayedChange] {
        &self.changes[self.range.clone()]
    }

    pub(super) fn weight(&self) -> usize {
        self.changes()
            .iter()
            .map(|change| change.revision.as_ref().map_or(REMOVAL_WEIGHT, |revision| revision.size))
            .sum()
    }
}

/// Applies as many of each batch's first changes as one transaction can load, and returns how many that is.
///
/// Two sources can bring the same message, so of a workspace's batches it takes only the first.
pub(super) async fn apply<'a>(
    tx: &mut LockedTx<'a>,
    batches: &[(&WorkspaceName, &Relayed)],
    written: &mut Vec<Written<'a>>,
) -> Result<Vec<usize>> {
    let mut workspaces = BTreeSet::new();
    let ids = Vec::from_iter(batches.iter().map(|(workspace, relayed)| {
        let is_first = workspaces.insert(*workspace);
        Vec::from_iter(relayed.changes().iter().filter(|_| is_first).map(|change| change.id))
    }));
    let prefixes = messages::load_prefixes(&mut tx.conn, &ids, LOADED_BYTES).await?;
    let taken = batches.iter().zip(&prefixes.lengths).filter(|(_, length)| **length > 0);
    let (relayed, changes): (Vec<_>, Vec<_>) =
        taken.map(|((workspace, relayed), length)| (*relayed, (*workspace, &relayed.changes()[..*length]))).unzip();
    let stored = load_related(&mut tx.conn, &changes, prefixes.messages).await?;

    let (rules, mut projections) = (tx.rules.clone(), Vec::new());
    for ((relayed, (workspace, changes)), stored) in relayed.into_iter().zip(changes).zip(stored) {
        let mut projection = Projection::new(rules.of(workspace), &relayed.source, stored, tx.now);
        for change in changes {
            let span = span_in!(change.trace, "project", message_id = %change.id);
            if !span.is_none() {
                relayed.trace.link_from(&span);
            }
            projection.apply(change, Trace::of(&span));
        }
        projections.push((workspace, projection));
    }
    written.extend(projection::write(tx, projections).await?);
    Ok(prefixes.lengths)
}

/// Loads the albums and the tombstones that go with each workspace's changes and with their stored messages.
async fn load_related(
    conn: &mut Conn,
    batches: &[(&WorkspaceName, &[RelayedChange])],
    mut stored: HashMap<MessageId, Message>,
) -> Result<Vec<StoredValues>> {
    let (mut values, mut album_ids, mut unknown_messages) = (Vec::new(), Vec::new(), Vec::new());
    for (workspace, changes) in batches {
        unknown_messages.extend(changes.iter().map(|change| change.id).filter(|id| !stored.contains_key(id)));
        let messages = changes
            .iter()
            .filter_map(|change| stored.remove_entry(&change.id))
            .map(|(id, message)| {
                Revision::new(workspace, id, message).map_err(|cause| sqlx::Error::Decode(cause.into()))
            })
            .collect::<Result<Vec<_>, _>>()?;
        let relayed = changes.iter().filter_map(|change| change.revision.as_ref());
        album_ids.push(BTreeSet::from_iter(relayed.chain(&messages).filter_map(|revision| revision.album)));
        values.push(StoredValues { messages, ..StoredValues::default() });
    }
    let mut albums = albums::load(conn, album_ids.iter().flatten().copied().collect()).await?;
    let unknown_albums = album_ids.iter().flatten().copied().filter(|id| !albums.contains_key(id)).collect();
    let mut tombstones = tombstones::load(conn, unknown_messages, unknown_albums).await?;

    for ((values, album_ids), (_, changes)) in values.iter_mut().zip(album_ids).zip(batches) {
        values.albums.extend(album_ids.iter().filter_map(|id| albums.remove_entry(id)));
        values.tombstones.albums.extend(album_ids.iter().filter_map(|id| tombstones.albums.remove_entry(id)));
        values.tombstones.messages.extend(changes.iter().filter_map(|change| tombstones.messages.take(&change.id)));
    }
    Ok(values)
}
