//! Reading outboxes for the relay.

use std::collections::HashSet;

use albumd_platform::{
    db::{Conn, Db, Result},
    identity::{MessageId, PersonId},
    names::SourceName,
    position::Position,
    time::Time,
};
use albumd_proto::relay::v1 as relay;

use super::{
    handle::Store,
    people,
    tables::{
        messages,
        outbox::{self, Outbox, OutboxEntry},
        refusals,
    },
    working_set::WorkingSet,
};
use crate::message::Message;

/// Keeps other replicas from relaying some sources' outboxes while this one calls the albums service.
///
/// On PostgreSQL it is a transaction, whose row locks vanish with its process. SQLite has no replicas, and its one
/// writer must stay free during the call, so there it holds nothing.
pub(crate) struct RelayLock<'a> {
    db: &'a Db,
    tx: Option<Conn>,
    outboxes: Vec<Outbox<'a>>,
    /// For each source, unless another replica is relaying it.
    relayed_through: Vec<Option<Position>>,
    /// It is read before the entries, so that none from before a refill goes out with the mark that ends the refill.
    pub witnessed_mark: Time,
}

/// What the albums service has answered for, of the source with this index.
pub(crate) struct RelayedBatch {
    pub source: usize,
    pub through: Position,
    /// The cause of each message that it refused.
    pub refused: Vec<(MessageId, String)>,
}

/// Hands the first entries of each source's outbox to `take`, with the source's index, for as long as that returns true.
///
/// A message's first entry comes with the message as it is now. There must be at least one source.
pub(crate) async fn begin_relay<'a>(
    sources: &[(&'a Store, &'a SourceName)],
    limit: usize,
    mut take: impl FnMut(usize, OutboxEntry, Option<relay::Child>) -> bool + Send,
) -> Result<RelayLock<'a>> {
    let (db, outboxes) = (&sources[0].0.db, Vec::from_iter(sources.iter().map(|(store, source)| store.outbox(source))));
    let mut conn = if db.is_shared() { db.write().await? } else { db.read().await? };
    let relayed_through = outbox::try_lock(&mut conn, &outboxes).await?;
    let witnessed_mark = conn.latest_mark().await?;
    let locked =
        relayed_through.iter().enumerate().filter_map(|(index, after)| Some((index, (outboxes[index], (*after)?))));
    let (indexes, locked): (Vec<_>, Vec<_>) = locked.unzip();
    let first_rows = outbox::first_rows(&mut conn, &locked).await?;

    let mut queues = Vec::new();
    for ((outbox, after), (mut entries, are_all)) in locked.into_iter().zip(first_rows) {
        if !are_all && entries.len() < limit {
            let last = entries.last().map_or(after, |entry| entry.position);
            entries.extend(outbox.head(&mut conn, last, limit - entries.len()).await?);
        }
        entries.truncate(limit);
        queues.push(entries);
    }

    let ids = queues.iter().flatten().map(|entry| entry.message_id).collect();
    let mut messages = WorkingSet::of(&mut conn, ids).await?;
    for (index, entries) in indexes.into_iter().zip(queues) {
        let mut seen = HashSet::new();
        for entry in entries {
            let id = entry.message_id;
            let view = if seen.insert(id) { messages.read(&mut conn, id).await?.and_then(Message::view) } else { None };
            if !take(index, entry, view) {
                break;
            }
        }
    }
    Ok(RelayLock { db, tx: db.is_shared().then_some(conn), outboxes, relayed_through, witnessed_mark })
}

impl Store {
    /// When the oldest change that the albums service has yet to commit was queued.
    pub(crate) async fn oldest_unrelayed(&self) -> Result<Option<Time>> {
        outbox::oldest(&mut self.db.read().await?, &self.workspace).await
    }
}

impl RelayLock<'_> {
    /// These people as they are now.
    pub(crate) async fn people(&mut self, ids: &[PersonId]) -> Result<Vec<relay::Person>> {
        match &mut self.tx {
            _ if ids.is_empty() => Ok(Vec::new()),
            Some(tx) => people::to_relay(tx, ids).await,
            None => people::to_relay(&mut self.db.read().await?, ids).await,
        }
    }

    /// See [`mark_expired`].
    pub(crate) async fn mark_expired(&mut self, entries: &mut [relay::Entry]) -> Result<()> {
        match &mut self.tx {
            _ if entries.iter().all(|entry| entry.child.is_some()) => Ok(()),
            Some(tx) => mark_expired(tx, entries).await,
            None => mark_expired(&mut self.db.read().await?, entries).await,
        }
    }

    /// Whether it has the source with this index, which another replica would otherwise be relaying.
    pub(crate) fn has(&self, source: usize) -> bool {
        self.relayed_through[source].is_some()
    }

    /// Removes the entries that have been relayed, and keeps the cause of each message that was refused.
    ///
    /// `mark` is that of the albums service's commit. It is kept in their place, to show if that commit is ever lost.
    pub(crate) async fn finish(self, batches: Vec<RelayedBatch>, mark: Time) -> Result<()> {
        let mut tx = match self.tx {
            Some(tx) => tx,
            None => self.db.write().await?,
        };
        let mut relayed = Vec::new();
        for RelayedBatch { source, through, refused } in batches {
            for (message, cause) in refused {
                refusals::add(&mut tx, self.outboxes[source].workspace, message, &cause).await?;
            }
            relayed.extend(self.relayed_through[source].map(|after| (self.outboxes[source], after, through)));
        }
        outbox::mark_relayed(&mut tx, &relayed);
        tx.add_mark(mark);
        tx.commit().await?;
        self.db.remember_mark(mark);
        Ok(())
    }
}

/// Says of each removal among `entries` whether its message went for its age.
pub(super) async fn mark_expired(conn: &mut Conn, entries: &mut [relay::Entry]) -> Result<()> {
    let id_of =
        |entry: &relay::Entry| MessageId::try_from(&entry.message_id[..]).ok().filter(|_| entry.child.is_none());
    let erased = messages::unexpired(conn, entries.iter().filter_map(id_of).collect()).await?;
    entries.iter_mut().for_each(|entry| entry.has_expired = id_of(entry).is_some_and(|id| !erased.contains(&id)));
    Ok(())
}
