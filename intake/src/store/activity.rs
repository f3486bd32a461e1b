//! What each source has been doing, for the status.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{
    db::{Conn, Result},
    from_row,
    names::SourceName,
    position::Position,
    sql,
    time::Time,
};
use albumd_proto::v1 as pb;

use super::handle::Store;

/// A busy source's last delivery is recorded this often, and not with every commit.
const RECORDING_INTERVAL: Duration = Duration::from_secs(1);
const FAILED_FILES_COUNT_FOR: Duration = Duration::from_hours(24);
/// An update that the bot has refused this often needs an operator, though it is still being tried.
pub(crate) const MANY_FAILURES: i64 = 3;

struct ActivityRow {
    source: SourceName,
    last_delivery_at: Option<Time>,
    held: i64,
    oldest_held: Option<Position>,
    failed_files: i64,
    failing_forwards: i64,
    waiting_changes: i64,
    waiting_downloads: i64,
    waiting_forwards: i64,
}

from_row!(ActivityRow {
    source,
    last_delivery_at,
    held,
    oldest_held,
    failed_files,
    failing_forwards,
    waiting_changes,
    waiting_downloads,
    waiting_forwards
});

/// A download's id begins with the 16 bytes of its message's.
const ACTIVITY: &str = "
    SELECT source,
        (SELECT received_at FROM last_deliveries WHERE workspace = s.workspace AND source = s.source) AS last_delivery_at,
        (SELECT count(*) FROM deliveries WHERE workspace = s.workspace AND held = 1 AND source = s.source)
          + (SELECT count(*) FROM refusals r WHERE workspace = s.workspace
               AND (SELECT source FROM messages WHERE id = r.message_id) = s.source) AS held,
        (SELECT min(arrival) FROM deliveries WHERE workspace = s.workspace AND held = 1 AND source = s.source)
          AS oldest_held,
        (SELECT coalesce(sum(failed_files), 0) FROM messages
         WHERE source = s.source AND workspace = s.workspace AND arrival >= ? AND failed_files > 0) AS failed_files,
        (SELECT count(*) FROM forwards WHERE workspace = s.workspace AND source = s.source AND failures >= ?)
          AS failing_forwards,
        (SELECT coalesce(sum(length), 0) FROM outbox WHERE workspace = s.workspace AND source = s.source)
          AS waiting_changes,
        (SELECT count(*) FROM downloads d WHERE workspace = s.workspace
           AND (SELECT source FROM messages WHERE id = substr(d.id, 1, 16)) = s.source) AS waiting_downloads,
        (SELECT count(*) FROM forwards WHERE workspace = s.workspace AND source = s.source) AS waiting_forwards
    FROM sources s WHERE workspace = ?";

impl Store {
    /// Of every source that the workspace has had.
    pub(crate) async fn source_activity(&self) -> Result<BTreeMap<SourceName, pb::SourceActivity>> {
        let failed_since = Position::at(self.now().await? - FAILED_FILES_COUNT_FOR);
        let query = sql!(ACTIVITY, failed_since, MANY_FAILURES, &self.workspace);
        let lifetime = self.held_lifetime().await?;
        let shown = |row: ActivityRow| {
            let activity = pb::SourceActivity {
                last_delivery_at: row.last_delivery_at.map(Into::into),
                held: row.held,
                held_until: row.oldest_held.and_then(|arrival| lifetime.end_for(arrival.time())).map(Into::into),
                failed_files: row.failed_files,
                failing_forwards: row.failing_forwards,
                waiting_changes: row.waiting_changes,
                waiting_downloads: row.waiting_downloads,
                waiting_forwards: row.waiting_forwards,
                ..Default::default()
            };
            (row.source, activity)
        };
        Ok(self.db.read().await?.all(query).await?.into_iter().map(shown).collect())
    }

    /// Records that a transaction stores a delivery of this source.
    pub(super) fn note_delivery(&self, tx: &mut Conn, source: &SourceName, now: Time) {
        if self.signals.sources.get(source).is_some_and(|known| known.delivery_noted.allows(now, RECORDING_INTERVAL)) {
            let upsert = "
                INSERT INTO last_deliveries (workspace, source, received_at) VALUES (?, ?, ?)
                ON CONFLICT (workspace, source) DO UPDATE SET received_at = excluded.received_at";
            tx.defer(sql!(upsert, &self.workspace, source, now));
        }
    }
}
