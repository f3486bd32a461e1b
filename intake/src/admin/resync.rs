//! Refilling a restored or empty albums database, so that no customer is answered twice or forgotten.

use std::collections::HashSet;

use albumd_platform::{media::MediaStore, position::Position, time::Time};

use super::open::Admin;
use crate::{
    message::Message,
    store::{Refill, Scan},
};

/// Which databases have lost their recent past.
#[derive(Clone, Copy, PartialEq)]
pub enum Restored {
    /// What waits in the outbox has never reached a bot.
    Albums,
    /// The outbox is that of the backup, and was relayed after it.
    Both,
}

impl Admin {
    /// Queues every message and every erasure for the albums service again.
    ///
    /// A message that came at or after `doubt_since` may not have been answered, and any other counts as handled.
    /// Returns how many messages were queued. `progress` is told the count so far.
    pub async fn resync(
        &self,
        restored: Restored,
        doubt_since: Option<Time>,
        mut progress: impl FnMut(usize),
    ) -> anyhow::Result<usize> {
        let store = &*self.store;
        let (now, began) = (store.now().await?, store.mark_position().await?);
        // Timers wait for whatever was queued before their deadline, so none fires on a half-refilled album.
        let queued_at = [store.oldest_unrelayed().await?, doubt_since].into_iter().flatten().fold(now, Time::min);
        let unrelayed = store.unrelayed_originals().await?;
        let unanswered = if restored == Restored::Albums { &unrelayed } else { &HashSet::new() };
        let was_relayed = |message: &Message| {
            message.is_visible() && !unanswered.contains(&message.id()) && message.original_arrival() <= Some(began)
        };
        let is_in_doubt = |message: &Message| {
            let is_recent = doubt_since.is_some_and(|since| message.original_time() >= Some(since));
            is_recent || unrelayed.contains(&message.id())
        };

        let mut count = 0;
        for mut scan in [Scan::Erased(Position::MIN..=began), Scan::Arrived(Position::MIN..=began)] {
            while let Some(mut rows) = store.scan(&mut scan).await? {
                rows.retain(|row| row.message().is_none_or(was_relayed));
                count += rows.iter().filter(|row| row.message().is_some()).count();
                let refills = rows.into_iter().map(|row| Refill {
                    in_doubt: row.message().is_some_and(is_in_doubt),
                    source: row.source,
                    id: row.id,
                });
                store.queue_refills(refills.collect(), queued_at).await?;
                progress(count);
            }
        }
        store.move_changes_behind_refills(began).await?;
        Ok(count)
    }

    /// Removes the files that had been removed before and that a backup has brought back. Returns how many.
    pub async fn remove_restored_files(&self) -> anyhow::Result<usize> {
        self.store.remove_restored_files(&MediaStore::open(&self.media_location).await?).await
    }
}
