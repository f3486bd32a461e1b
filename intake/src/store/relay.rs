//! Reading outboxes for the relay.

use std::collections::{HashMap, HashSet, VecDeque};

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
    recent::RecentChanges,
    tables::{
        messages,
        outbox::{self, Outbox, OutboxEntry},
        refusals,
    },
};

/// How many entries are read to learn whether the recent changes in memory are still their messages' latest.
const LOOK_AHEAD: usize = 8192;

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

    for ((index, (outbox, after)), (mut entries, mut are_all)) in indexes.into_iter().zip(locked).zip(first_rows) {
        let recent = &sources[index].0.signals.sources[outbox.source].recent_changes;
        recent.forget_through(after);
        let wanted = if recent.is_empty() || sources.len() > 1 { limit } else { LOOK_AHEAD };
        if !are_all && entries.len() < wanted {
            let last = entries.last().map_or(after, |entry| entry.position);
            entries.extend(outbox.head(&mut conn, last, wanted - entries.len()).await?);
            are_all = entries.len() < wanted;
        }
        // An entry that was not read may be another process's erasure of a message that is still in memory here.
        if !are_all {
            recent.forget_through(Position::MAX);
        }
        let paired = pair_with_recent(entries, limit, are_all.then_some(recent));
        with_views(&mut conn, paired, |entry, message| take(index, entry, message)).await?;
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

/// An entry with what to hand on for it, or with `None` if that has to be read from the database.
type Paired = (OutboxEntry, Option<Option<relay::Child>>);

/// The first `limit` entries. With `recent`, `entries` must be the whole outbox.
fn pair_with_recent(entries: Vec<OutboxEntry>, limit: usize, recent: Option<&RecentChanges>) -> VecDeque<Paired> {
    let latest: HashMap<_, _> = entries.iter().map(|entry| (entry.message_id, entry.position)).collect();
    let mut seen = HashSet::new();
    let pair = |entry: OutboxEntry| {
        let (id, is_person) = (entry.message_id, entry.is_person);
        (
            entry,
            if seen.insert(id) && !is_person {
                recent.and_then(|recent| recent.take(id, latest[&id])).map(|message| message.view())
            } else {
                Some(None)
            },
        )
    };
    entries.into_iter().take(limit).map(pair).collect()
}

async fn with_views(
    conn: &mut Conn,
    mut entries: VecDeque<Paired>,
    mut take: impl FnMut(OutboxEntry, Option<relay::Child>) -> bool + Send,
) -> Result<()> {
    let mut hand_on_known = |entries: &mut VecDeque<Paired>| {
        while let Some((entry, view)) = entries.pop_front_if(|(_, view)| view.is_some()) {
            if !take(entry, view.flatten()) {
                entries.clear();
            }
        }
    };
    hand_on_known(&mut entries);
    let unknown = entries.iter().filter(|(_, view)| view.is_none()).map(|(entry, _)| entry.message_id).collect();
    messages::for_each(conn, unknown, |id, message| {
        let next = entries.front_mut().filter(|(entry, _)| entry.message_id == id);
        let (_, view) = next.expect("a table of values keeps its order");
        *view = Some(message.and_then(|message| message.view()));
        hand_on_known(&mut entries);
        !entries.is_empty()
    })
    .await
}
