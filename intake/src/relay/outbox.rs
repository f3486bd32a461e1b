//! Sending one source's outbox, in order, until the albums service has committed it.

use std::{sync::Arc, time::Duration};

use albumd_platform::{names::SourceName, tasks::Worker};
use tokio::time::{Instant, sleep, sleep_until};

use super::{
    call::Left,
    shared::{ENTRIES_OF_A_BUSY_SOURCE, SharedRelay},
};
use crate::store::Store;

/// A commit writes a page for each conversation in it, so a backlog clears much sooner in large batches.
const MOST_ENTRIES: usize = 4096;

/// The time from one batch to the next. It grows with the last batch, so that a source with more than 2,500 messages a
/// second trades some latency for far less work.
const PACE_PER_ENTRY: Duration = Duration::from_micros(400);
const FASTEST_PACE: Duration = Duration::from_millis(4);
const SLOWEST_PACE: Duration = Duration::from_millis(100);

pub(crate) struct Relay {
    store: Arc<Store>,
    source: SourceName,
    shared: SharedRelay,
    /// It has much to send, or has failed. Either would hold up the sources that it shared a call with.
    calls_alone: bool,
    /// How many entries to read for a call of its own. It shrinks while messages are so large that few fit in one.
    limit: usize,
}

impl Worker for Relay {
    async fn step(&mut self) -> anyhow::Result<()> {
        let began = Instant::now();
        let left = match std::mem::replace(&mut self.calls_alone, true) {
            true => self.send_alone().await?,
            false => self.shared.send(&self.store, &self.source).await,
        };
        match left {
            Left::WithMore { .. } | Left::AsItWas => {}
            Left::ToAnotherReplica => {
                self.calls_alone = false;
                sleep(5 * FASTEST_PACE).await;
            }
            Left::Empty { entries_sent } => {
                self.calls_alone = entries_sent >= ENTRIES_OF_A_BUSY_SOURCE;
                let next = began + (PACE_PER_ENTRY * entries_sent as u32).clamp(FASTEST_PACE, SLOWEST_PACE);
                self.store.signals.sources[&self.source].outbox.notified().await;
                if Instant::now() < next {
                    sleep_until(next).await;
                }
            }
        }
        Ok(())
    }
}

impl Relay {
    pub(crate) fn new(store: &Arc<Store>, source: &SourceName, shared: &SharedRelay) -> Self {
        let (store, source, shared) = (store.clone(), source.clone(), shared.clone());
        Self { store, source, shared, calls_alone: false, limit: MOST_ENTRIES }
    }

    async fn send_alone(&mut self) -> anyhow::Result<Left> {
        let left = self.shared.caller.send(&[(&self.store, &self.source)], self.limit).await?[0];
        self.limit = match left {
            Left::WithMore { entries_sent, is_full: true } => 2 * entries_sent,
            _ => 2 * self.limit,
        }
        .min(MOST_ENTRIES);
        Ok(left)
    }
}
