//! Reads that cover every workspace at once, so that a workspace with nothing to do costs nothing.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use albumd_platform::{
    db::Result,
    identity::DecisionId,
    names::{ConsumerName, WorkspaceName},
    retention::Cutoff,
    time::Time,
};
use albumd_proto::v1 as pb;
use strum::VariantArray;

use super::consumers::unanswered_turns;
use crate::{
    rules::{
        albums::{SourceId, Watermark},
        feed::Cursor,
        jobs::{StaffActivity, Turn, TurnKey, TurnState},
        status::longest_wait,
    },
    store::{
        database::Database,
        tables::{
            albums, feed, pauses, reviews,
            turns::{self, ConsumerId, PolledConsumer},
            watermarks, workspaces,
        },
    },
};

/// A queue that is empty has no entry.
pub(crate) struct QueueLengths {
    pub open_reviews: HashMap<WorkspaceName, i64>,
    /// Each consumer's jobs in each state, apart from those that are completed or dismissed.
    pub jobs: HashMap<(WorkspaceName, ConsumerName, pb::JobState), i64>,
    /// How long the customer who has waited longest for each consumer has done so.
    pub longest_waits: HashMap<(WorkspaceName, ConsumerName), Duration>,
}

impl Database {
    /// Each source's own watermark, and the shared one.
    pub(crate) async fn watermarks(&self) -> Result<(HashMap<SourceId, Watermark>, Option<Watermark>)> {
        let conn = &mut self.db.snapshot().await?;
        Ok((watermarks::all(conn).await?, watermarks::shared(conn).await?))
    }

    /// The earliest deadline of each source that has a timer running.
    pub(crate) async fn earliest_deadlines(&self) -> Result<Vec<(SourceId, Time)>> {
        albums::earliest_deadlines(&mut self.db.read().await?).await
    }

    /// The workspaces in which a lease or a delay has ended.
    pub(crate) async fn workspaces_with_due_turns(&self) -> Result<Vec<WorkspaceName>> {
        Ok(turns::workspaces_with_due(&mut self.db.read().await?).await?.into_iter().map(|(name,)| name).collect())
    }

    pub(crate) async fn workspaces_with(&self, state: TurnState) -> Result<Vec<WorkspaceName>> {
        Ok(turns::workspaces_with(&mut self.db.read().await?, state).await?.into_iter().map(|(name,)| name).collect())
    }

    /// Tells a shared consumer's claims of every workspace in which it has a ready job.
    pub(crate) async fn signal_ready_jobs_of_pool(&self, consumer: &ConsumerName) -> Result<()> {
        let rows = turns::workspaces_ready_for(&mut self.db.read().await?, consumer).await?;
        self.pools.of(consumer).change(|rotation| rows.iter().for_each(|(workspace,)| rotation.add(workspace)));
        Ok(())
    }

    /// The turn, in any workspace, that a consumer's lease on this decision would be of.
    pub(crate) async fn turn_with_job(&self, consumer: &ConsumerName, decision: DecisionId) -> Result<Option<Turn>> {
        let conn = &mut self.db.read().await?;
        if let Some(turn) = turns::load(conn, [(decision, consumer.clone())].into()).await?.pop() {
            return Ok(Some(turn));
        }
        // A reopened turn gets another key if a message that was written earlier joins it.
        Ok(turns::with_jobs(conn, [decision]).await?.into_iter().find(|turn| turn.consumer == *consumer))
    }

    pub(crate) async fn poll_consumers(&self, consumers: &BTreeSet<ConsumerId>) -> Result<Vec<PolledConsumer>> {
        turns::poll(&mut self.db.read().await?, consumers).await
    }

    /// The head of every feed, or of none if they are as they were when this last set `checksum`.
    pub(crate) async fn feed_heads_if_changed(&self, checksum: &mut i64) -> Result<Vec<(WorkspaceName, Cursor)>> {
        let conn = &mut self.db.read().await?;
        let current = workspaces::checksum_of_feed_heads(conn).await?;
        let heads = if current == *checksum { Vec::new() } else { workspaces::feed_heads(conn).await? };
        *checksum = current;
        Ok(heads)
    }

    pub(crate) async fn workspaces_with_old_feed(&self, cutoff: Cutoff) -> Result<Vec<WorkspaceName>> {
        feed::workspaces_with_old_entries(&mut self.db.read().await?, cutoff.now, cutoff.before).await
    }

    /// The turns with these keys, in any workspace.
    pub(crate) async fn turns_with_staff_activity(
        &self,
        keys: BTreeSet<TurnKey>,
    ) -> Result<Vec<(Turn, StaffActivity)>> {
        let conn = &mut self.db.read().await?;
        let found = turns::load(conn, keys).await?;
        pauses::with_staff_activity(conn, found).await
    }

    pub(crate) async fn queue_lengths(&self, now: Time) -> Result<QueueLengths> {
        let conn = &mut self.db.read().await?;
        let open_reviews = reviews::count_open(conn).await?.into_iter().collect();
        let mut counts = HashMap::<(WorkspaceName, ConsumerName, _), _>::new();
        for &state in TurnState::VARIANTS.iter().filter(|state| !state.is_closed()) {
            for (workspace, consumer, count) in turns::count_jobs(conn, state).await? {
                *counts.entry((workspace, consumer, state.into())).or_default() += count;
            }
        }
        let mut longest_waits = HashMap::from_iter(
            counts.keys().map(|(workspace, consumer, _)| ((workspace.clone(), consumer.clone()), Duration::ZERO)),
        );
        for ((workspace, consumer), wait) in &mut longest_waits {
            *wait = longest_wait(&unanswered_turns(conn, workspace, consumer).await?, now);
        }
        Ok(QueueLengths { open_reviews, jobs: counts, longest_waits })
    }
}
