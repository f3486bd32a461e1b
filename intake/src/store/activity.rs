//! What each source has been doing, for the status.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{
    db::{Conn, Result, Rows},
    from_row,
    names::SourceName,
    row, sql,
    time::Time,
};
use albumd_proto::v1 as pb;

use super::{handle::Store, tables::failed_replies};
use crate::message::{Obstacle, Period};

/// A busy source's last delivery is recorded this often, and not with every commit.
const RECORDING_INTERVAL: Duration = Duration::from_secs(1);
const FAILED_FILES_COUNT_FOR: Duration = Duration::from_hours(24);
/// An update that the bot has refused this often needs an operator, though it is still being tried.
pub(crate) const MANY_FAILURES: i64 = 3;

struct ActivityRow {
    source: SourceName,
    last_delivery_at: Option<Time>,
    held: i64,
    oldest_held: Option<Time>,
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
        (SELECT min(coalesce(received_at, arrival)) FROM deliveries
         WHERE workspace = s.workspace AND held = 1 AND source = s.source) AS oldest_held,
        (SELECT coalesce(sum(failed_files), 0) FROM messages
         WHERE source = s.source AND workspace = s.workspace AND failed_files > 0 AND arrival > coalesce((
            SELECT arrival FROM messages WHERE source = s.source AND workspace = s.workspace AND failed_files > 0
            AND coalesce(received_at, arrival) < ? ORDER BY arrival DESC LIMIT 1), 0)) AS failed_files,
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
        let failed_since = self.now().await? - FAILED_FILES_COUNT_FOR;
        let query = sql!(ACTIVITY, failed_since, MANY_FAILURES, &self.workspace);
        let lifetime = self.held_lifetime().await?;
        let shown = |row: ActivityRow| {
            let activity = pb::SourceActivity {
                last_delivery_at: row.last_delivery_at.map(Into::into),
                held: row.held,
                held_until: row.oldest_held.and_then(|since| lifetime.end_for(since)).map(Into::into),
                failed_files: row.failed_files,
                failing_forwards: row.failing_forwards,
                waiting_changes: row.waiting_changes,
                waiting_downloads: row.waiting_downloads,
                waiting_forwards: row.waiting_forwards,
                ..Default::default()
            };
            (row.source, activity)
        };
        let mut activities = self.db.read().await?.all(query).await?.into_iter().map(shown).collect();
        self.add_refused_webhooks(&mut activities).await?;
        self.add_gaps(&mut activities).await?;
        for (source, count, latest) in failed_replies::count(&mut self.db.read().await?, &self.workspace).await? {
            let Some(activity) = activities.get_mut(&source) else { continue };
            (activity.failed_replies, activity.last_failed_reply) = (count, latest.to_string());
        }
        Ok(activities)
    }

    async fn add_gaps(&self, activities: &mut BTreeMap<SourceName, pb::SourceActivity>) -> Result<()> {
        for (name, Period { since, until }, obstacle) in self.shown_gaps().await? {
            let Some((activity, source)) = activities.get_mut(&name).zip(self.settings.sources.get(&name)) else {
                continue;
            };
            let remedy = source.provider.retries().remedy;
            let advice = match obstacle {
                Obstacle::Untried => "That ends by itself. If it lasts, read intake's log.".into(),
                Obstacle::Unauthorized => {
                    let key = self.credential_key(&name).unwrap_or_default();
                    let apply = if self.settings.is_stored { "put the workspace again" } else { "reload intake" };
                    format!("Correct `{key}` and {apply}. Intake tries for a day after the gap. {remedy}")
                }
                _ if obstacle.may_pass() => {
                    format!("Check the API at `api_url`. Intake tries it for a day after the gap. {remedy}")
                }
                _ if activity.last_delivery_at.is_none() => {
                    format!("{remedy} It has never had a webhook, so if you have not connected it, nothing is missing.")
                }
                _ => remedy.into(),
            };
            let (since, until) = (Some(since.into()), Some(until.into()));
            activity.gaps.push(pb::Gap { since, until, cause: obstacle.to_string(), advice });
        }
        Ok(())
    }

    /// Adds the latest refusal of each configured source, be it in the database or only in this process so far.
    async fn add_refused_webhooks(&self, activities: &mut BTreeMap<SourceName, pb::SourceActivity>) -> Result<()> {
        // Memory is read before the database, so what is recorded meanwhile is seen in one or the other.
        let tallies = self.signals.sources.iter();
        let unrecorded =
            Vec::from_iter(tallies.filter_map(|(source, it)| Some((source, it.refused_webhooks.unrecorded()?))));
        let now = self.now().await?;
        let query = "SELECT source, refused_at, in_a_row, cause FROM refused_webhooks WHERE workspace = ?";
        let mut runs: Vec<(SourceName, Time, i64, String)> =
            self.db.read().await?.all(sql!(query, &self.workspace)).await?;
        runs.extend(unrecorded.into_iter().map(|(source, run)| (source.clone(), now - run.age, run.count, run.cause)));
        for (source, at, count, cause) in
            runs.into_iter().filter(|(source, ..)| self.settings.sources.contains_key(source))
        {
            let Some(activity) = activities.get_mut(&source) else { continue };
            if Some(at) > activity.last_refusal_at.map(Time::from) {
                (activity.last_refusal_at, activity.last_refusal) = (Some(at.into()), cause);
            }
            if Some(at) > activity.last_delivery_at.map(Time::from) {
                activity.refusals_in_a_row = activity.refusals_in_a_row.max(count);
            }
        }
        Ok(())
    }

    /// Records the refusals that are due. They continue the recorded run unless a delivery has ended that.
    pub(crate) async fn record_refused_webhooks(&self) -> Result<()> {
        let upsert = "
            INSERT INTO refused_webhooks AS r (workspace, source, refused_at, in_a_row, cause)
            SELECT workspace, ?, ?, ?, ? FROM workspaces WHERE workspace = ?
            ON CONFLICT (workspace, source) DO UPDATE SET refused_at = excluded.refused_at, cause = excluded.cause,
                in_a_row = excluded.in_a_row + CASE WHEN r.refused_at <=
                    (SELECT received_at FROM last_deliveries WHERE workspace = r.workspace AND source = r.source)
                THEN 0 ELSE r.in_a_row END";
        for (source, signals) in &self.signals.sources {
            let Some(run) = signals.refused_webhooks.unrecorded().filter(|run| run.is_due) else { continue };
            let at = self.now().await? - run.age;
            self.db.execute(sql!(upsert, source, at, run.count, run.cause, &self.workspace)).await?;
            signals.refused_webhooks.note_recorded(run.count);
        }
        Ok(())
    }

    /// Records that a transaction stores a delivery of this source.
    pub(super) fn note_delivery(&self, tx: &mut Conn, source: &SourceName, now: Time) {
        let Some(known) = self.signals.sources.get(source) else { return };
        let ends_refusals = known.refused_webhooks.clear();
        if known.delivery_noted.allows(now, RECORDING_INTERVAL) || ends_refusals {
            let upsert = "
                INSERT INTO last_deliveries (workspace, source, received_at) ?
                ON CONFLICT (workspace, source) DO UPDATE SET received_at = excluded.received_at";
            tx.defer("last_deliveries", sql!(upsert, Rows::from_iter([row![&self.workspace, source, now]])));
        }
    }
}
