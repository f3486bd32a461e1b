//! Reading the outbox for the relay.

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

/// Keeps other replicas from relaying a source's outbox while this one calls the albums service.
///
/// On PostgreSQL it is a transaction, whose row lock vanishes with its process. SQLite has no replicas, and its one
/// writer must stay free during the call, so there it holds nothing.
pub(crate) struct RelayLock<'a> {
    db: &'a Db,
    outbox: Outbox<'a>,
    tx: Option<Conn>,
    relayed_through: Position,
    /// It is read before the entries, so that none from before a refill goes out with the mark that ends the refill.
    pub witnessed_mark: Time,
}

impl Store {
    /// Hands the first entries of a source's outbox to `take`, for as long as that returns true. A message's first entry
    /// comes with the message as it is now. `None` if another replica is relaying the source.
    pub(crate) async fn begin_relay<'a>(
        &'a self,
        source: &'a SourceName,
        limit: usize,
        take: impl FnMut(OutboxEntry, Option<relay::Child>) -> bool + Send,
    ) -> Result<Option<RelayLock<'a>>> {
        let (db, outbox, recent) = (&self.db, self.outbox(source), &self.signals.sources[source].recent_changes);
        let mut conn = if db.is_shared() { db.write().await? } else { db.read().await? };
        let Some(relayed_through) = outbox.try_lock(&mut conn).await? else { return Ok(None) };
        let witnessed_mark = conn.latest_mark().await?;
        recent.forget_through(relayed_through);
        let wanted = if recent.is_empty() { limit } else { LOOK_AHEAD };
        let entries = outbox.head(&mut conn, relayed_through, wanted).await?;
        // An entry that was not read may be another process's erasure of a message that is still in memory here.
        let trusted = (entries.len() < wanted).then_some(recent);
        if trusted.is_none() {
            recent.forget_through(Position::MAX);
        }
        with_views(&mut conn, pair_with_recent(entries, limit, trusted), take).await?;
        Ok(Some(RelayLock { db, outbox, tx: db.is_shared().then_some(conn), relayed_through, witnessed_mark }))
    }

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

    /// Removes the entries up to `through`, and keeps the cause of each message that was refused.
    ///
    /// `mark` is that of the albums service's commit. It is kept in their place, to show if that commit is ever lost.
    pub(crate) async fn finish(self, through: Position, refused: Vec<(MessageId, String)>, mark: Time) -> Result<()> {
        let mut tx = match self.tx {
            Some(tx) => tx,
            None => self.db.write().await?,
        };
        for (message, cause) in refused {
            refusals::add(&mut tx, self.outbox.workspace, message, &cause).await?;
        }
        self.outbox.mark_relayed(&mut tx, self.relayed_through, through);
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
