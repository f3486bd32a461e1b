//! Telling albums how far each source has been applied. Its timers run on these reports alone.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use albumd_platform::{db::Db, tasks::Worker};
use albumd_proto::relay::v1::{ReportProgressRequest, ReportRequest, Watermark};
use tokio::time::{Interval, MissedTickBehavior, interval};

use super::Albums;
use crate::{
    service::{Lane, Workspace},
    store::outbox::{self, Backlog, Backlogs},
};

const INTERVAL: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(2);

/// A longer wait keeps the sender from its next message too, so it counts as a gap and is made up for.
const LONGEST_LAG: Duration = Duration::from_secs(1);

pub(crate) struct Reporter {
    db: Db,
    lanes: HashMap<(String, String), (Arc<Workspace>, Arc<Lane>)>,
    albums: Arc<Albums>,
    ticks: Interval,
}

impl Reporter {
    pub(crate) fn new(db: Db, workspaces: &[Arc<Workspace>], albums: Arc<Albums>) -> Self {
        let lanes = workspaces.iter().flat_map(|workspace| {
            workspace
                .lanes
                .iter()
                .map(|(source, lane)| ((workspace.name.clone(), source.clone()), (workspace.clone(), lane.clone())))
        });
        let mut ticks = interval(INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { db, lanes: lanes.collect(), albums, ticks }
    }
}

impl Worker for Reporter {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.ticks.tick().await;
        // In this order, a delivery that commits meanwhile is seen in one place or the other.
        let waiting_since = |(names, (workspace, lane)): (_, &(Arc<Workspace>, Arc<Lane>))| {
            Some((names, lane.unfetched_since().into_iter().chain(workspace.arrivals.oldest()).min()?))
        };
        let waiting: HashMap<_, _> = self.lanes.iter().filter_map(waiting_since).collect();
        let Backlogs { now, positions, sources: backlogs } = outbox::backlogs(&self.db).await?;
        let (mut watermarks, mut interrupted) = (Vec::new(), Vec::new());
        for Backlog { workspace, source, since } in backlogs {
            let names = (workspace, source);
            let Some((_, lane)) = self.lanes.get(&names) else { continue };
            if since.is_some() {
                // Another process may have queued it: a replica that has died, or an operator's command.
                lane.to_relay.notify_one();
            }
            let lag = waiting.get(&names).map(Instant::elapsed).unwrap_or_default();
            if lag > LONGEST_LAG {
                lane.interrupt();
            } else if lane.is_receiving() {
                let was_interrupted = lane.interrupted.swap(false, Ordering::Relaxed);
                interrupted.extend(was_interrupted.then_some(lane));
                let stored_through = (now - lag).0;
                let applied_through = since.map_or(stored_through, |since| stored_through.min(since.0 - 1));
                watermarks.push(Watermark {
                    workspace: names.0,
                    source: names.1,
                    applied_through,
                    interrupted: was_interrupted,
                });
            }
        }
        let report = Some(ReportRequest { time: now.0, watermarks });
        let sent = self.albums.report(ReportProgressRequest { report, positions }, PATIENCE).await;
        sent.inspect_err(|_| interrupted.into_iter().for_each(|lane| lane.interrupt()))
    }
}
