//! Queuing stored messages for the albums service again.

use std::collections::HashSet;

use albumd_platform::{
    db::{Record, Result},
    identity::MessageId,
    names::SourceName,
    position::Position,
    telemetry::Trace,
    time::Time,
};

use super::{
    handle::Store,
    tables::{
        messages,
        outbox::{self, OutboxEntry},
    },
    writes::MessageWrites,
};
use crate::message::Message;

const PAGE_ENTRIES: usize = 256;

/// A message that a resync sends again.
pub(crate) struct Refill {
    pub source: SourceName,
    pub id: MessageId,
    pub in_doubt: bool,
}

impl Store {
    /// A position above everything that is stored now and below everything later.
    pub(crate) async fn mark_position(&self) -> Result<Position> {
        let mut writes = MessageWrites::begin(self).await?;
        let position = writes.lock.next_position();
        writes.commit().await?;
        Ok(position)
    }

    /// The messages whose original is still in the outbox.
    pub(crate) async fn unrelayed_originals(&self) -> Result<HashSet<MessageId>> {
        let mut unrelayed = HashSet::new();
        for outbox in self.signals.sources.keys().map(|source| self.outbox(source)) {
            let conn = &mut self.db.snapshot().await?;
            let relayed = outbox.relayed_through(conn).await?;
            let mut after = relayed;
            while let page @ [.., last] = &outbox.head(conn, after, PAGE_ENTRIES).await?[..] {
                after = last.position;
                let changed = page.iter().filter(|entry| !entry.refill).map(|entry| entry.message_id).collect();
                let note = |id, message: Option<Message>| {
                    if message.and_then(|message| message.original_arrival()) > Some(relayed) {
                        unrelayed.insert(id);
                    }
                    true
                };
                messages::for_each(conn, changed, note).await?;
            }
        }
        Ok(unrelayed)
    }

    /// Queues messages again, as if that had been done at `queued_at`.
    pub(crate) async fn queue_refills(&self, messages: Vec<Refill>, queued_at: Time) -> Result<()> {
        let mut writes = MessageWrites::begin(self).await?;
        let refill = |Refill { source, id, in_doubt }| {
            let entry = OutboxEntry::new(writes.lock.next_position(), id, Trace::default());
            (source, OutboxEntry { refill: true, in_doubt, ..entry })
        };
        let entries = messages.into_iter().map(refill).collect();
        outbox::add(&mut writes.tx, &self.workspace, queued_at, entries);
        writes.commit().await
    }

    /// Moves ordinary entries behind the refills. Ahead of them, an edit or a late child would pass for a new album.
    ///
    /// The refills of an earlier resync, which are those before `began`, are dropped, since this one repeats them.
    pub(crate) async fn move_changes_behind_refills(&self, began: Position) -> Result<()> {
        let last_refill = self.mark_position().await?;
        for source in self.signals.sources.keys() {
            let (outbox, mut after) = (self.outbox(source), Position::MIN);
            loop {
                let mut writes = MessageWrites::begin(self).await?;
                let rows = outbox.rows(&mut writes.tx, after, last_refill).await?;
                let Some((last, ..)) = rows.last() else { break };
                after = *last;
                for (position, queued_at, Record(entries)) in rows {
                    if entries.iter().all(|entry| !entry.refill) {
                        let renumber =
                            |entry| (source.clone(), OutboxEntry { position: writes.lock.next_position(), ..entry });
                        let moved = entries.into_iter().map(renumber).collect();
                        outbox.delete_row(&mut writes.tx, position);
                        outbox::add(&mut writes.tx, &self.workspace, queued_at, moved);
                    } else if position < began {
                        outbox.delete_row(&mut writes.tx, position);
                    }
                }
                writes.commit().await?;
            }
        }
        Ok(())
    }
}
