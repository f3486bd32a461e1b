//! Refilling a restored or empty albums database, so that no bot answers an old message again.

use std::collections::HashSet;

use albumd_platform::{db::Record, identity::MessageId, telemetry::Trace};

use super::Operator;
use crate::{
    child::Child,
    store::{Change, children::Walk, outbox},
};

/// Which databases have lost their recent past.
#[derive(Clone, Copy, PartialEq)]
pub enum Restored {
    /// What waits in the outbox has never reached a bot.
    Albums,
    /// The outbox is that of the backup, and was relayed after it.
    Both,
}

const PAGE: usize = 256;

impl Operator {
    /// Queues every message and every erasure for albums again, as already handled. Returns how many messages.
    pub async fn resync(&self, restored: Restored, mut progress: impl FnMut(usize)) -> anyhow::Result<usize> {
        let mut change = Change::begin(&self.workspace).await?;
        let began = change.clock.advance();
        // Timers wait for whatever was queued before their deadline, so none fires on a half-refilled album.
        let queued_at = outbox::oldest(&mut change.tx, &self.workspace.name).await?.unwrap_or(change.clock.now);
        change.commit().await?;
        let unheard = if restored == Restored::Albums { self.unheard().await? } else { HashSet::new() };
        let is_old = |child: &Child| !unheard.contains(&child.id()) && original(child).is_none_or(|at| at <= began);

        let (mut messages, trace) = (0, Trace::default());
        for mut walk in [Walk::Erased(0..=began), Walk::Arrived(0..=began)] {
            while let Some(rows) = self.next(&mut walk).await? {
                let mut change = Change::begin(&self.workspace).await?;
                let known = rows.iter().filter(|row| row.child().is_none_or(|it| it.is_visible() && is_old(it)));
                let entries = Vec::from_iter(known.map(|row| {
                    messages += usize::from(row.child().is_some());
                    let position = change.clock.advance();
                    outbox::New { source: &row.source, position, child_id: row.id, refill: true, trace: &trace }
                }));
                outbox::add(&mut change.tx, &self.workspace.name, queued_at, &entries);
                change.commit().await?;
                progress(messages);
            }
        }
        self.put_news_last().await?;
        Ok(messages)
    }

    /// The messages whose original is still in the outbox.
    async fn unheard(&self) -> anyhow::Result<HashSet<MessageId>> {
        let (mut unheard, name) = (HashSet::new(), &self.workspace.name);
        for source in self.workspace.lanes.keys() {
            let mut conn = self.workspace.db.snapshot().await?;
            let relayed = outbox::relayed_through(&mut conn, name, source).await?;
            let mut after = relayed;
            while let page @ [.., last] = &outbox::head(&mut conn, name, source, after, PAGE).await?[..] {
                after = last.position;
                let note = |entry: outbox::Entry, child: Option<Child>| {
                    let is_unheard = !entry.refill && child.as_ref().and_then(original).is_some_and(|at| at > relayed);
                    unheard.extend(is_unheard.then_some(entry.child_id));
                    true
                };
                outbox::with_children(&mut conn, page.to_vec(), note).await?;
            }
        }
        Ok(unheard)
    }

    /// Moves ordinary rows behind the refills. Ahead of them, an edit or a late sibling would pass for a new album.
    async fn put_news_last(&self) -> anyhow::Result<()> {
        let name = &self.workspace.name;
        let mut change = Change::begin(&self.workspace).await?;
        let last_refill = change.clock.advance();
        change.commit().await?;
        for source in self.workspace.lanes.keys() {
            let mut after = 0;
            loop {
                let mut change = Change::begin(&self.workspace).await?;
                let rows = outbox::rows(&mut change.tx, name, source, after, last_refill).await?;
                let Some((last, ..)) = rows.last() else { break };
                after = *last;
                for (row, queued_at, Record(entries)) in &rows {
                    if entries.iter().all(|entry| !entry.refill) {
                        let moved =
                            Vec::from_iter(entries.iter().map(|outbox::Entry { child_id, trace, .. }| outbox::New {
                                source,
                                position: change.clock.advance(),
                                child_id: *child_id,
                                refill: false,
                                trace,
                            }));
                        outbox::withdraw(&mut change.tx, name, source, *row);
                        outbox::add(&mut change.tx, name, *queued_at, &moved);
                    }
                }
                change.commit().await?;
            }
        }
        Ok(())
    }
}

/// The arrival of its live original.
fn original(child: &Child) -> Option<i64> {
    Some(child.view()?.live?.arrival)
}
