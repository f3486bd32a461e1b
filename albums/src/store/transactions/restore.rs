//! Accepting a database that has been restored from a backup.

use albumd_platform::{db, position::Position};
use strum::VariantArray;

use super::locked::LockedTx;
use crate::{
    rules::{
        feed::Epoch,
        jobs::{JobState, upkeep},
    },
    store::{
        handle::Store,
        tables::{albums, jobs, workspaces},
    },
};

impl Store {
    /// Makes every cursor expire, and has a person look at all that was unfinished in the backup.
    ///
    /// Returns how many waiting albums and unfinished jobs that is.
    pub(crate) async fn accept_restore(&self) -> db::Result<usize> {
        let workspace = self.workspace();
        let mut tx = LockedTx::begin(self).await?;
        workspaces::set_epoch(&mut tx.conn, workspace, Epoch(rand::random())).await?;

        let mut waiting_albums = albums::all_waiting(&mut tx.conn, workspace).await?;
        waiting_albums.iter_mut().for_each(|waiting| waiting.album.restored = true);
        let main_account = tx.main_account(None).await?;
        albums::save(&mut tx.conn, workspace, main_account, &waiting_albums);

        let unfinished_states: Vec<_> = JobState::VARIANTS.iter().filter(|state| state.is_unfinished()).collect();
        for consumer in self.rules.consumers.keys() {
            let mut unfinished = Vec::new();
            for state in &unfinished_states {
                unfinished.extend(
                    jobs::in_state(&mut tx.conn, workspace, consumer, **state, Position::MIN, usize::MAX).await?,
                );
            }
            upkeep::hold_after_restore(unfinished, tx.now, &mut tx.writes);
        }
        let in_doubt = waiting_albums.len() + tx.writes.jobs.values().filter(|job| !job.erased).count();
        tx.commit().await?;
        Ok(in_doubt)
    }
}
