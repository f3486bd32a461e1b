//! Noticing gaps by the heartbeat, and keeping each until its messages have been listed.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use albumd_platform::{
    claim::LEASE,
    db::{Db, Now, Result, Rows, Sql, insert_if_workspace_exists},
    names::{SourceName, WorkspaceName},
    row, sql,
    time::Time,
};

use super::handle::Store;
use crate::message::{GAP_KEPT_FOR, Gap, Obstacle, Period};

/// If no replica has written the heartbeat for this long, none could have stored a webhook either.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

pub(crate) type SourceId = (WorkspaceName, SourceName);

/// What a process knows beyond the heartbeat.
#[derive(Default)]
pub(crate) struct Beat {
    /// It has just started, or its last beat has failed. However short that was, a webhook may have been lost.
    pub was_away: bool,
    /// It has just started or reloaded, so it may have new sources or corrected credentials.
    pub has_new_settings: bool,
    /// When it has refused which sources' webhooks.
    pub refused: BTreeMap<SourceId, Period>,
}

/// Writes the heartbeat, and records the gaps that end with it in the sources of these workspaces.
pub(crate) async fn beat(db: &Db, beat: &Beat, stores: &[Arc<Store>]) -> Result<()> {
    let usual = sql!("UPDATE heartbeat SET beat_at = ? WHERE beat_at > ? - ?", Now, Now, LONGEST_SILENCE);
    if !beat.was_away && !beat.has_new_settings && beat.refused.is_empty() && db.execute(usual).await? > 0 {
        return Ok(());
    }
    let mut tx = db.write().await?;
    let (since,): (Time,) = tx.one(sql!("SELECT beat_at FROM heartbeat").for_update()).await?;
    let (now,): (Time,) = tx.one(sql!("SELECT ?", Now)).await?;
    let outage = Some(Period { since, until: now }).filter(|_| beat.was_away || now.since(since) >= LONGEST_SILENCE);
    let served = tx.all(sql!("SELECT workspace, source, served_since FROM served_sources")).await?;
    let served =
        BTreeMap::<SourceId, Time>::from_iter(served.into_iter().map(|(name, source, at)| ((name, source), at)));

    let (mut new_sources, mut gaps) = (Rows::default(), Rows::default());
    for Store { workspace, settings, .. } in stores.iter().map(Arc::as_ref) {
        for (name, source) in &settings.sources {
            let id = (workspace.clone(), name.clone());
            let Some(served_since) = served.get(&id) else {
                new_sources.push(row![workspace, name, now]);
                continue;
            };
            let refused = beat.refused.get(&id).filter(|run| outage.is_none_or(|outage| run.since < outage.since));
            let has_list = source.provider.listing().is_some();
            for period in outage.iter().chain(refused) {
                for Gap { period, obstacle, is_shown } in period.gaps(*served_since, source.retries_for, has_list) {
                    let due_at = obstacle.may_pass().then_some(now);
                    gaps.push(row![workspace, name, period.since, period.until, due_at, obstacle as i32, is_shown]);
                }
            }
        }
    }
    tx.execute(insert_if_workspace_exists("served_sources", "workspace, source, served_since", new_sources)).await?;
    let columns = "workspace, source, began_at, ended_at, due_at, obstacle, is_shown";
    // A run of refusals grows. Taking its claim away has it listed again.
    let on_conflict = "
        ON CONFLICT (workspace, source, began_at) DO UPDATE SET ended_at = excluded.ended_at, holder = NULL,
            due_at = excluded.due_at, is_shown = excluded.is_shown";
    tx.execute(Sql::join([insert_if_workspace_exists("gaps", columns, gaps), sql!(on_conflict)])).await?;
    if beat.has_new_settings {
        tx.execute(sql!("UPDATE gaps SET due_at = ? WHERE due_at > ? AND failures > 0 AND holder IS NULL", now, now))
            .await?;
    }
    tx.execute(sql!("UPDATE heartbeat SET beat_at = ?", now)).await?;
    tx.commit().await
}

/// The sources that have a gap to be listed now.
pub(crate) async fn sources_with_due_gaps(db: &Db) -> Result<Vec<SourceId>> {
    db.read().await?.all(sql!("SELECT DISTINCT workspace, source FROM gaps WHERE due_at <= ?", Now)).await
}

pub(crate) async fn forget_old_gaps(db: &Db) -> Result<()> {
    let old =
        "SELECT workspace, source, began_at FROM gaps WHERE ended_at < ? - ? OR (due_at IS NULL AND is_shown = 0)";
    let delete = sql!("DELETE FROM gaps WHERE (workspace, source, began_at) IN (");
    db.execute(Sql::join([delete, sql!(old, Now, GAP_KEPT_FOR).skip_locked(), sql!(")")])).await.map(drop)
}

/// A gap that this process is listing.
pub(crate) struct ClaimedGap {
    pub period: Period,
    pub served_since: Time,
    pub failures: i64,
    pub claimed_at: Time,
    source: SourceName,
    holder: i64,
}

impl Store {
    /// Claims the oldest of a source's gaps that are due, unless another replica has just done so.
    pub(crate) async fn claim_gap(&self, source: &SourceName) -> Result<Option<ClaimedGap>> {
        let query = "
            SELECT began_at, ended_at, failures, ?,
                (SELECT served_since FROM served_sources WHERE workspace = g.workspace AND source = g.source)
            FROM gaps g WHERE workspace = ? AND source = ? AND due_at <= ? ORDER BY began_at LIMIT 1";
        let mut tx = self.db.write().await?;
        let due = tx.optional(sql!(query, Now, &self.workspace, source, Now).skip_locked()).await?;
        let Some((since, until, failures, claimed_at, served_since)) = due else { return Ok(None) };
        let (period, holder) = (Period { since, until }, rand::random());
        let update = "UPDATE gaps SET holder = ?, due_at = ? WHERE workspace = ? AND source = ? AND began_at = ?";
        tx.execute(sql!(update, holder, claimed_at + LEASE, &self.workspace, source, since)).await?;
        tx.commit().await?;
        Ok(Some(ClaimedGap { period, served_since, failures, claimed_at, source: source.clone(), holder }))
    }

    /// Returns whether the claim still holds.
    pub(crate) async fn renew_gap(&self, gap: &ClaimedGap) -> Result<bool> {
        self.update_gap(gap, sql!("due_at = ? + ?", Now, LEASE)).await
    }

    /// Records how a try has ended, and when the next is due.
    pub(crate) async fn release_gap(
        &self,
        gap: &ClaimedGap,
        obstacle: Option<Obstacle>,
        due_at: Option<Time>,
    ) -> Result<()> {
        let outcome = match obstacle {
            Some(obstacle) => sql!("failures = failures + 1, obstacle = ?", obstacle as i32),
            None => sql!("failures = 0, is_shown = 0"),
        };
        self.update_gap(gap, Sql::join([sql!("holder = NULL, due_at = ?,", due_at), outcome])).await.map(drop)
    }

    async fn update_gap(&self, ClaimedGap { source, holder, .. }: &ClaimedGap, changes: Sql) -> Result<bool> {
        let is_claimed = sql!("WHERE workspace = ? AND source = ? AND holder = ?", &self.workspace, source, *holder);
        Ok(self.db.execute(Sql::join([sql!("UPDATE gaps SET"), changes, is_claimed])).await? > 0)
    }

    /// The times whose messages may be missing. A source's gaps with one obstacle are shown as one.
    pub(crate) async fn shown_gaps(&self) -> Result<Vec<(SourceName, Period, Obstacle)>> {
        let query = "
            SELECT source, min(began_at), max(ended_at), obstacle FROM gaps
            WHERE workspace = ? AND is_shown = 1 AND ended_at >= ? - ? GROUP BY source, obstacle ORDER BY 2";
        let rows = self.db.read().await?.all(sql!(query, &self.workspace, Now, GAP_KEPT_FOR)).await?;
        let read =
            |(source, since, until, obstacle)| Some((source, Period { since, until }, Obstacle::from_repr(obstacle)?));
        Ok(rows.into_iter().filter_map(read).collect())
    }
}
