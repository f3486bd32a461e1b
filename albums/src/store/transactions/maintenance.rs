//! What the service does to its own data at the start and in the background.

use albumd_platform::{
    db::Result,
    names::{ConsumerName, WorkspaceName},
    position::Position,
    retention::Cutoff,
    time::Time,
};

use super::locked::LockedTx;
use crate::{
    rules::{
        feed::Epoch,
        jobs::{TurnState, upkeep},
    },
    store::{
        database::Database,
        handle::Store,
        tables::{feed, last_claims, pauses, reply_counts, tombstones, turns, workspaces},
    },
};

/// This keeps each transaction short, so that it does not hold up deliveries.
const ROWS_PER_TRANSACTION: usize = 1000;

impl Store {
    pub(crate) async fn create_workspace_if_missing(&self) -> Result<()> {
        workspaces::create_if_missing(&self.db, self.workspace(), Epoch(rand::random())).await
    }

    /// Offers some of the turns that were blocked while their consumer was `ordered`, and returns whether there were any.
    pub(crate) async fn unblock_unordered_turns(&self) -> Result<bool> {
        let mut tx = LockedTx::begin(self).await?;
        let mut found_any = false;
        for (consumer, policy) in &tx.rules.clone().of(self.workspace()).consumers {
            if policy.ordered {
                continue;
            }
            let state = TurnState::Blocked;
            let blocked =
                turns::in_state(&mut tx.conn, self.workspace(), consumer, state, Position::MIN, ROWS_PER_TRANSACTION)
                    .await?;
            found_any |= !blocked.is_empty();
            blocked.into_iter().for_each(|turn| upkeep::offer_again(turn, tx.now, &mut tx.writes));
        }
        tx.commit().await?;
        Ok(found_any)
    }
}

impl Database {
    /// Records that a worker of a shared consumer has just been heard from.
    pub(crate) async fn note_claim_of_pool(&self, consumer: &ConsumerName) -> Result<()> {
        let (now, mut tx) = (self.now().await?, self.db.write().await?);
        last_claims::save(&mut tx, [(last_claims::EVERY_WORKSPACE.into(), consumer.clone())].iter(), now);
        tx.commit().await
    }

    /// Deletes some of a workspace's old feed entries, and returns whether there were any.
    pub(crate) async fn prune_feed(&self, workspace: &WorkspaceName, cutoff: Cutoff) -> Result<bool> {
        let oldest = feed::oldest(&mut self.db.read().await?, workspace, cutoff.now, ROWS_PER_TRANSACTION).await?;
        let Some(last) = cutoff.last_expired(oldest) else { return Ok(false) };
        let mut tx = self.db.write().await?;
        workspaces::mark_pruned(&mut tx, workspace, last).await?;
        feed::delete_through(&mut tx, workspace, last).await?;
        tx.commit().await?;
        Ok(true)
    }

    /// Forgets some of the pauses and the counts of replies that are over, and returns whether there were any.
    pub(crate) async fn forget_ended_pauses(&self, now: Time) -> Result<bool> {
        let mut tx = self.db.write().await?;
        let found_any = pauses::delete_ended(&mut tx, now, ROWS_PER_TRANSACTION).await?
            || reply_counts::delete_ended(&mut tx, now, ROWS_PER_TRANSACTION).await?;
        tx.commit().await.map(|()| found_any)
    }

    /// Forgets some of the messages and albums that expired before `cutoff`, and returns whether there were any.
    pub(crate) async fn forget_expired(&self, cutoff: Time) -> Result<bool> {
        let mut tx = self.db.write().await?;
        let ids = tombstones::forget(&mut tx, cutoff, ROWS_PER_TRANSACTION).await?;
        turns::delete_emptied(&mut tx, ids.iter().map(|id| id.decision()));
        tx.commit().await.map(|()| !ids.is_empty())
    }
}
