//! Sending each source's outbox to albums, in order, until albums has committed it.

mod albums;
mod report;

use std::{collections::HashSet, sync::Arc, time::Duration};

use albumd_platform::{
    db::{self, Record},
    identity::MessageId,
    span_in,
    tasks::Worker,
    telemetry::Trace,
};
use albumd_proto::relay::v1::{ApplyRequest, Entry};
pub(crate) use albums::Albums;
use prost::Message;
pub(crate) use report::Reporter;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::Instrument;

use crate::{
    service::{Lane, Workspace},
    store::outbox,
};

const BATCH_ROWS: usize = 1024;
const BATCH_BYTES: usize = 2 << 20;

/// The least time from one batch to the next. It costs a busy source this much latency, and saves most of the work.
const PACE: Duration = Duration::from_millis(5);

/// Shorter than PostgreSQL lets the turn's transaction idle.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct Relay {
    workspace: Arc<Workspace>,
    lane: Arc<Lane>,
    albums: Arc<Albums>,
    /// How many rows to ask for. It shrinks while children are so large that few fit.
    limit: usize,
}

enum Turn {
    Drained,
    MoreWaits,
    AnotherReplicas,
}

impl Worker for Relay {
    async fn step(&mut self) -> anyhow::Result<()> {
        let began = Instant::now();
        match self.take_turn().await? {
            Turn::MoreWaits => {}
            Turn::AnotherReplicas => sleep(4 * PACE).await,
            Turn::Drained => {
                self.lane.to_relay.notified().await;
                if began.elapsed() < PACE {
                    sleep_until(began + PACE).await;
                }
            }
        }
        Ok(())
    }
}

impl Relay {
    pub(crate) fn new(workspace: Arc<Workspace>, lane: Arc<Lane>, albums: Arc<Albums>) -> Self {
        Self { workspace, lane, albums, limit: BATCH_ROWS }
    }

    async fn take_turn(&mut self) -> anyhow::Result<Turn> {
        let (db, workspace, source) = (&self.workspace.db, &self.workspace.name, &self.lane.source);
        let mut turn = db::Turn::begin(db).await?;
        let Some(after) = outbox::take(&mut turn.conn, workspace, source).await? else {
            return Ok(Turn::AnotherReplicas);
        };

        let mut batch = Batch::default();
        turn.conn.for_each(outbox::head(workspace, source, after, self.limit), |row| batch.add(row)).await?;
        let Some(through) = batch.through else { return Ok(Turn::Drained) };
        let more = batch.is_full || batch.rows == self.limit;
        self.limit = if batch.is_full { 2 * batch.rows } else { 2 * self.limit }.min(BATCH_ROWS);

        let span = span_in!(Trace::default(), "relay", otel.kind = "client", workspace, source, entries = batch.rows);
        batch.entries.iter().for_each(|entry| Trace(entry.traceparent.clone()).link_from(&span));
        let request = ApplyRequest { workspace: workspace.clone(), source: source.clone(), entries: batch.entries };
        let turn = turn.pause();
        let response = self.albums.apply(request, PATIENCE).instrument(span).await?;

        let mut tx = turn.resume().await?;
        for refusal in response.refusals {
            let child = MessageId::try_from(&refusal.message_id[..])?;
            tracing::error!(
                workspace,
                cause = refusal.cause,
                "albums refused a message: see `albumd held show {child}`"
            );
            outbox::park(&mut tx, workspace, child, &refusal.cause).await?;
        }
        outbox::remove(&mut tx, workspace, source, after, through).await?;
        tx.commit().await?;
        Ok(if more { Turn::MoreWaits } else { Turn::Drained })
    }
}

#[derive(Default)]
struct Batch {
    entries: Vec<Entry>,
    sent: HashSet<MessageId>,
    rows: usize,
    bytes: usize,
    through: Option<i64>,
    is_full: bool,
}

impl Batch {
    /// Returns whether the row was taken. A child goes whole, so a second row for it adds nothing.
    fn add(&mut self, row: outbox::Row) -> bool {
        if self.sent.insert(row.child_id) {
            let child = row.record.and_then(|Record(child)| child.view());
            // An original that came after the resync has not been handled by anyone.
            let came_since = child.as_ref().and_then(|it| it.live).is_some_and(|live| live.arrival > row.position);
            let refill = row.refill != 0 && !came_since;
            let entry = Entry { message_id: row.child_id.0.into(), child, refill, traceparent: row.trace.0 };
            self.bytes += entry.encoded_len();
            self.is_full = self.bytes > BATCH_BYTES && self.rows > 0;
            if self.is_full {
                return false;
            }
            self.entries.push(entry);
        }
        self.rows += 1;
        self.through = Some(row.position);
        true
    }
}
