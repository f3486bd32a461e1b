//! Refilling a restored or empty albums database, so that no bot answers an old message again.

use std::collections::HashSet;

use albumd_platform::position::Position;

use super::open::Admin;
use crate::{message::Message, store::Scan};

/// Which databases have lost their recent past.
#[derive(Clone, Copy, PartialEq)]
pub enum Restored {
    /// What waits in the outbox has never reached a bot.
    Albums,
    /// The outbox is that of the backup, and was relayed after it.
    Both,
}

impl Admin {
    /// Queues every message and every erasure for the albums service again, as already handled.
    ///
    /// Returns how many messages that is. `progress` is told the count so far.
    pub async fn resync(&self, restored: Restored, mut progress: impl FnMut(usize)) -> anyhow::Result<usize> {
        let store = &*self.store;
        let (now, began) = (store.now().await?, store.mark_position().await?);
        // Timers wait for whatever was queued before their deadline, so none fires on a half-refilled album.
        let queued_at = store.oldest_unrelayed().await?.map_or(now, |oldest| oldest.min(now));
        let unrelayed = match restored {
            Restored::Albums => store.unrelayed_originals().await?,
            Restored::Both => HashSet::new(),
        };
        let was_relayed = |message: &Message| {
            message.is_visible() && !unrelayed.contains(&message.id()) && message.original_arrival() <= Some(began)
        };

        let mut count = 0;
        for mut scan in [Scan::Erased(Position::MIN..=began), Scan::Arrived(Position::MIN..=began)] {
            while let Some(mut rows) = store.scan(&mut scan).await? {
                rows.retain(|row| row.message().is_none_or(was_relayed));
                count += rows.iter().filter(|row| row.message().is_some()).count();
                store.queue_refills(rows.into_iter().map(|row| (row.source, row.id)).collect(), queued_at).await?;
                progress(count);
            }
        }
        store.move_changes_behind_refills().await?;
        Ok(count)
    }
}
