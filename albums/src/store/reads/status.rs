//! Reading how far timers and queues have got.

use std::collections::{BTreeMap, HashMap};

use albumd_platform::{db::Result, names::ConsumerName, time::Time};
use albumd_proto::v1 as pb;
use strum::VariantArray;

use crate::{
    rules::{
        albums::{SourceId, Watermark},
        jobs::JobState,
    },
    store::{
        database::Database,
        handle::Store,
        tables::{albums, jobs, reviews, watermarks},
    },
};

impl Database {
    pub(crate) async fn watermarks(&self) -> Result<HashMap<SourceId, Watermark>> {
        watermarks::all(&mut self.db.read().await?).await
    }

    /// The earliest deadline of each of these sources that has a timer running.
    pub(crate) async fn earliest_deadlines(&self, sources: &[&SourceId]) -> Result<Vec<(SourceId, Time)>> {
        albums::earliest_deadlines(&mut self.db.read().await?, sources).await
    }
}

pub(crate) struct QueueLengths {
    pub open_reviews: i64,
    /// Each consumer's jobs in each state, apart from those that are completed or dismissed.
    pub jobs: BTreeMap<(ConsumerName, pb::JobState), i64>,
}

impl Store {
    pub(crate) async fn queue_lengths(&self) -> Result<QueueLengths> {
        let workspace = self.workspace();
        let conn = &mut self.db.read().await?;
        let open_reviews = reviews::count_open(conn, workspace).await?;
        let mut counts = BTreeMap::new();
        for consumer in self.rules.consumers.keys() {
            for &state in JobState::VARIANTS {
                if !state.is_closed() {
                    let count = jobs::count(conn, workspace, consumer, state).await?;
                    *counts.entry((consumer.clone(), state.into())).or_default() += count;
                }
            }
        }
        Ok(QueueLengths { open_reviews, jobs: counts })
    }
}
