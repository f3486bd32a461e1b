//! Accepting a database that has been restored from a backup.

use std::time::Duration;

use albumd_platform::{db, position::Position, time::Time};
use strum::VariantArray;

use super::locked::LockedTx;
use crate::{
    rules::{
        feed::Epoch,
        jobs::{JobState, upkeep},
    },
    store::{
        handle::Store,
        tables::{albums, jobs, watermarks, workspaces},
    },
};

/// What a restored database holds of one workspace.
#[derive(Default)]
pub struct Backup {
    /// It has every message that intake received before this time. `None` if it is empty.
    pub complete_until: Option<Time>,
    /// How many of its albums were waiting and how many of its jobs were unfinished, together.
    pub unfinished: usize,
}

impl Store {
    /// Makes every cursor expire, and has a person look at all that was unfinished in the backup.
    pub(crate) async fn accept_restore(&self) -> db::Result<Backup> {
        let workspace = self.workspace();
        let mut tx = LockedTx::begin(self).await?;
        workspaces::set_epoch(&mut tx.conn, workspace, Epoch(rand::random())).await?;

        let mut waiting_albums = albums::all_waiting(&mut tx.conn, workspace).await?;
        waiting_albums.iter_mut().for_each(|waiting| waiting.album.restored = true);
        let main_account = tx.main_account(None).await?;
        albums::save(&mut tx.conn, workspace, main_account, &waiting_albums);

        let mut unfinished = Vec::new();
        for state in JobState::VARIANTS.iter().filter(|state| state.is_unfinished()) {
            for consumer in jobs::consumers_with(&mut tx.conn, workspace, *state).await? {
                unfinished.extend(
                    jobs::in_state(&mut tx.conn, workspace, &consumer, *state, Position::MIN, usize::MAX).await?,
                );
            }
        }
        upkeep::hold_after_restore(unfinished, tx.now, &mut tx.writes);
        let unfinished = waiting_albums.len() + tx.writes.jobs.values().filter(|job| !job.erased).count();

        let shared = watermarks::shared(&mut tx.conn).await?;
        let own = watermarks::of_workspaces(&mut tx.conn, [workspace].into()).await?.into_values();
        let applied = own.map(|own| own.with_shared(shared)).chain(shared);
        // Too early a time does no harm, because a message that the backup has is never decided again. The margin
        // covers the longest step back of a clock that a watermark ignores.
        let complete_until = applied.map(|watermark| watermark.applied_through - Duration::from_mins(1)).min();
        tx.commit().await?;
        Ok(Backup { complete_until, unfinished })
    }
}
