//! Making a database that has been restored from a backup safe to serve from.
//!
//! A restore is first recorded for the whole database, and then each workspace accepts it. Any replica can do either
//! step, and can take over from one that was killed.

use std::{collections::BTreeMap, time::Duration};

use albumd_platform::{
    db::{History, Result},
    names::WorkspaceName,
    position::Position,
    time::Time,
};
use strum::VariantArray;

use super::locked::LockedTx;
use crate::{
    rules::{
        feed::Epoch,
        jobs::{TurnState, upkeep},
    },
    settings::WorkspaceSettings,
    store::{
        database::Database,
        handle::Store,
        tables::{
            albums, people,
            restores::{self, Restore},
            turns, workspaces,
        },
    },
};

/// For each workspace, how many of its albums were waiting and how many of its jobs were unfinished, together.
pub type Unfinished = BTreeMap<WorkspaceName, usize>;

impl Database {
    /// Records that the database has gone back in time, and returns false if another task has just done so.
    pub(in crate::store) async fn record_restore(&self, history: &History, witnessed: Option<Time>) -> Result<bool> {
        // Intake has refilled the database once its mark has reached this one, so it must be above any that intake has.
        let noticed_at = self.db.next_mark(self.now().await?.max(Time(witnessed.unwrap_or_default().0 + 1)));
        let restore = self.restore_at(noticed_at).await?;
        let mut tx = self.db.write().await?;
        restores::replace(&mut tx, restore);
        tx.forget_marks_through(noticed_at);
        self.db.record_restore(tx, history, noticed_at).await
    }

    async fn restore_at(&self, noticed_at: Time) -> Result<Restore> {
        let (own, shared) = self.watermarks().await?;
        let applied = own.into_values().map(|own| own.with_shared(shared)).chain(shared);
        // Too early a time does no harm, because a message that the backup has is never decided again. The margin
        // covers the longest step back of a clock that a watermark ignores.
        let complete_until = applied.map(|watermark| watermark.applied_through - Duration::from_mins(1)).min();
        Ok(Restore { noticed_at, complete_until })
    }

    /// Has every workspace accept the recorded restore, configured here or not, unless that has been done.
    pub(in crate::store) async fn accept_restore(&self) -> Result<(Restore, Unfinished)> {
        let (restore, is_accepted) = restores::get(&mut self.db.read().await?).await?;
        if is_accepted {
            return Ok((restore, Unfinished::new()));
        }
        let unfinished = self.accept_in(None, restore).await?;
        let mut tx = self.db.write().await?;
        restores::mark_accepted(&mut tx, restore);
        tx.commit().await.map(|()| (restore, unfinished))
    }

    /// Treats the database as restored on an operator's word. With `only`, other workspaces are left as they are.
    pub(crate) async fn announce_restore(
        &self,
        only: Option<&WorkspaceName>,
        witnessed: Time,
    ) -> Result<(Restore, Unfinished)> {
        if only.is_some() {
            let restore = self.restore_at(self.now().await?).await?;
            return Ok((restore, self.accept_in(only, restore).await?));
        }
        self.record_restore(&self.db.history(None).await?, Some(witnessed)).await?;
        self.accept_restore().await
    }

    async fn accept_in(&self, only: Option<&WorkspaceName>, restore: Restore) -> Result<Unfinished> {
        let (heads, mut unfinished) = (workspaces::feed_heads(&mut self.db.read().await?).await?, Unfinished::new());
        for (name, _) in heads.into_iter().filter(|(name, _)| only.is_none_or(|only| only == name)) {
            // No job is left to offer, so the workspace's own settings make no difference.
            let store = Store::new(self, WorkspaceSettings::default().rules(&name));
            unfinished.insert(name, store.accept_restore(Epoch(restore.noticed_at.0)).await?);
        }
        Ok(unfinished)
    }
}

impl Store {
    /// Makes every cursor expire, has a person look at all that was unfinished in the backup, and counts that.
    ///
    /// It does nothing if the feed has this epoch already, since later jobs are in no doubt.
    async fn accept_restore(&self, epoch: Epoch) -> Result<usize> {
        let workspace = self.workspace();
        let mut tx = LockedTx::begin(self).await?;
        if workspaces::feed_head(&mut tx.conn, workspace).await?.epoch == epoch {
            return Ok(0);
        }
        workspaces::set_epoch(&mut tx.conn, workspace, epoch).await?;
        // Some may have been forgotten since, and the refill brings all the others.
        people::delete_all(&mut tx.conn, workspace).await?;

        let mut waiting_albums = albums::all_waiting(&mut tx.conn, workspace).await?;
        waiting_albums.iter_mut().for_each(|waiting| waiting.album.restored = true);
        albums::save(&mut tx.conn, workspace, &waiting_albums);

        let mut unfinished = Vec::new();
        for state in TurnState::VARIANTS.iter().filter(|state| state.is_unfinished() || **state == TurnState::InReview)
        {
            for consumer in turns::consumers_with(&mut tx.conn, workspace, *state).await? {
                unfinished.extend(
                    turns::in_state(&mut tx.conn, workspace, &consumer, *state, Position::MIN, usize::MAX).await?,
                );
            }
        }
        unfinished.retain(|turn| turn.state.is_unfinished() || turn.reply.is_some());
        unfinished.into_iter().for_each(|turn| upkeep::hold_after_restore(turn, tx.now, &mut tx.writes));
        let unfinished = waiting_albums.len() + tx.writes.job_count();
        tx.commit().await.map(|()| unfinished)
    }
}
