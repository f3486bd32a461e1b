//! Sending each source's outbox to albums, in order, until albums has committed it.

mod albums;
mod arrivals;
mod report;

use std::{collections::HashSet, sync::Arc, time::Duration};

use albumd_platform::{db, identity::MessageId, span_in, tasks::Worker, telemetry::Trace};
use albumd_proto::relay::v1::{ApplyRequest, Entry};
pub(crate) use albums::Albums;
pub(crate) use arrivals::Arrivals;
use prost::Message;
pub(crate) use report::Reporter;
use tokio::{
    sync::Semaphore,
    time::{Instant, sleep, sleep_until},
};
use tracing::Instrument;

use crate::{
    child::Child,
    service::{Lane, Workspace},
    store::outbox,
};

const BATCH_ROWS: usize = 1024;
const BATCH_BYTES: usize = 2 << 20;

/// The time from one batch to the next. It grows with the last batch's rows, so that a source with more than 2,500
/// messages a second trades some latency for far less work.
const PACE_PER_ROW: Duration = Duration::from_micros(400);
const FASTEST_PACE: Duration = Duration::from_millis(7);
const SLOWEST_PACE: Duration = Duration::from_millis(50);

/// Shorter than PostgreSQL lets the turn's transaction idle.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct Relay {
    workspace: Arc<Workspace>,
    lane: Arc<Lane>,
    albums: Arc<Albums>,
    /// Every relay of the process shares these.
    permits: Arc<Semaphore>,
    /// How many rows to ask for. It shrinks while children are so large that few fit.
    limit: usize,
}

enum Turn {
    Drained { rows: usize },
    MoreWaits,
    AnotherReplicas,
}

impl Worker for Relay {
    async fn step(&mut self) -> anyhow::Result<()> {
        let began = Instant::now();
        match self.take_turn().await? {
            Turn::MoreWaits => {}
            Turn::AnotherReplicas => sleep(3 * FASTEST_PACE).await,
            Turn::Drained { rows } => {
                let next = began + (PACE_PER_ROW * rows as u32).clamp(FASTEST_PACE, SLOWEST_PACE);
                self.lane.to_relay.notified().await;
                if Instant::now() < next {
                    sleep_until(next).await;
                }
            }
        }
        Ok(())
    }
}

impl Relay {
    pub(crate) fn new(
        workspace: Arc<Workspace>,
        lane: Arc<Lane>,
        albums: Arc<Albums>,
        permits: Arc<Semaphore>,
    ) -> Self {
        Self { workspace, lane, albums, permits, limit: BATCH_ROWS }
    }

    async fn take_turn(&mut self) -> anyhow::Result<Turn> {
        let (db, workspace, source) = (&self.workspace.db, &self.workspace.name, &self.lane.source);
        let _permit = self.permits.acquire().await?;
        let mut turn = db::Turn::begin(db).await?;
        let Some(after) = outbox::take(&mut turn.conn, workspace, source).await? else {
            return Ok(Turn::AnotherReplicas);
        };

        let mut batch = Batch::default();
        let waiting = outbox::head(&mut turn.conn, workspace, source, after, self.limit).await?;
        outbox::with_children(&mut turn.conn, waiting, |row, child| batch.add(row, child)).await?;
        let Some(through) = batch.through else { return Ok(Turn::Drained { rows: 0 }) };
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
        outbox::remove(&mut tx, workspace, source, after, through);
        tx.commit().await?;
        Ok(if more { Turn::MoreWaits } else { Turn::Drained { rows: batch.rows } })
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
    fn add(&mut self, row: outbox::Entry, child: Option<Child>) -> bool {
        if self.sent.insert(row.child_id) {
            let child = child.and_then(|child| child.view());
            // An original that came after the resync has not been handled by anyone.
            let came_since = child.as_ref().and_then(|it| it.live).is_some_and(|live| live.arrival > row.position);
            let refill = row.refill && !came_since;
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
