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
        messages::{self, Scan},
        outbox::{self, OutboxEntry},
        people,
    },
    writes::MessageWrites,
};
use crate::message::{KnownPerson, Message};

const PAGE_ENTRIES: usize = 256;

/// Which messages of a refill may or may not have been answered.
#[derive(Clone, Copy)]
pub(crate) struct Doubt {
    /// Those that came at or after this time and have been relayed. Earlier ones count as handled.
    pub since: Option<Time>,
    /// Those in the outbox that came before this time, since intake went on to relay them after its own backup.
    pub intake_restored_at: Option<Time>,
}

/// A message that a resync sends again.
struct Refill {
    source: SourceName,
    id: MessageId,
    in_doubt: bool,
}

impl Store {
    /// Queues every message and every erasure again, so that no customer is answered twice or forgotten.
    ///
    /// Returns how many messages that is. `progress` is told how many each page has.
    pub(crate) async fn refill(&self, doubt: Doubt, mut progress: impl FnMut(usize)) -> Result<usize> {
        let (now, began) = (self.now().await?, self.mark_position().await?);
        // Timers wait for whatever was queued before their deadline, so none fires on a half-refilled album.
        let queued_at = [self.oldest_unrelayed().await?, doubt.since].into_iter().flatten().fold(now, Time::min);
        let unrelayed = self.unrelayed_originals().await?;
        let was_relayed = |message: &Message| {
            let is_new = unrelayed.contains(&message.id()) && message.original_time() > doubt.intake_restored_at;
            message.is_visible() && !is_new && message.original_arrival() <= Some(began)
        };
        let is_in_doubt = |message: &Message| {
            let is_recent = doubt.since.is_some_and(|since| message.original_time() >= Some(since));
            is_recent || unrelayed.contains(&message.id())
        };

        self.refill_people(queued_at).await?;
        self.repeat_expiry(queued_at).await?;
        let mut count = 0;
        for mut scan in [Scan::Erased(Position::MIN..=began), Scan::Arrived(Position::MIN..=began)] {
            while let Some(mut rows) = self.scan(&mut scan).await? {
                rows.retain(|row| row.message().is_none_or(was_relayed));
                let messages = rows.iter().filter(|row| row.message().is_some()).count();
                let refills = rows.into_iter().map(|row| Refill {
                    in_doubt: row.message().is_some_and(is_in_doubt),
                    source: row.source,
                    id: row.id,
                });
                self.queue_refills(refills.collect(), queued_at).await?;
                count += messages;
                progress(messages);
            }
        }
        self.move_changes_behind_refills(began).await?;
        Ok(count)
    }

    /// A position above everything that is stored now and below everything later.
    pub(crate) async fn mark_position(&self) -> Result<Position> {
        let mut writes = MessageWrites::begin(self).await?;
        let position = writes.lock.next_position();
        writes.commit().await?;
        Ok(position)
    }

    /// The messages whose original is still in the outbox.
    async fn unrelayed_originals(&self) -> Result<HashSet<MessageId>> {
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

    /// Queues everyone who is known.
    async fn refill_people(&self, queued_at: Time) -> Result<()> {
        let mut after = None;
        loop {
            let rows = people::page(&mut self.db.read().await?, &self.workspace, after).await?;
            let Some(last) = rows.last() else { return Ok(()) };
            after = Some((last.last_arrival, last.id));
            let mut writes = MessageWrites::begin(self).await?;
            let refill = |KnownPerson { id, source, .. }| {
                (source, OutboxEntry { refill: true, ..OutboxEntry::of_person(writes.lock.next_position(), id) })
            };
            let entries = rows.into_iter().map(refill).collect();
            outbox::add(&mut writes.tx, &self.workspace, queued_at, entries);
            writes.commit().await?;
        }
    }

    /// Says how far messages have expired, since a backup can have some whose ids have been forgotten here.
    async fn repeat_expiry(&self, queued_at: Time) -> Result<()> {
        let mut writes = MessageWrites::begin(self).await?;
        let expired = self.retention_progress(&mut writes.tx).await?.expired;
        if let Some(source) = self.signals.sources.keys().next().filter(|_| expired > Position::default()) {
            let entry = OutboxEntry::of_expiry(writes.lock.next_position(), expired);
            outbox::add(&mut writes.tx, &self.workspace, queued_at, vec![(source.clone(), entry)]);
        }
        writes.commit().await
    }

    /// Queues messages again, as if that had been done at `queued_at`.
    async fn queue_refills(&self, messages: Vec<Refill>, queued_at: Time) -> Result<()> {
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
    async fn move_changes_behind_refills(&self, began: Position) -> Result<()> {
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
