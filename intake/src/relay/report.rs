//! Telling albums how far each source has been applied. Its timers run on these reports alone.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use albumd_platform::{db::Db, tasks::Worker};
use albumd_proto::relay::v1::{ReportRequest, Watermark};
use tokio::time::{Interval, MissedTickBehavior, interval};

use super::Albums;
use crate::{
    service::{Lane, Workspace},
    store::outbox::{self, Backlog},
};

const INTERVAL: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Reporter {
    db: Db,
    lanes: HashMap<(String, String), Arc<Lane>>,
    albums: Arc<Albums>,
    ticks: Interval,
}

impl Reporter {
    pub(crate) fn new(db: Db, workspaces: &[Arc<Workspace>], albums: Arc<Albums>) -> Self {
        let lanes = workspaces.iter().flat_map(|workspace| {
            workspace.lanes.iter().map(|(source, lane)| ((workspace.name.clone(), source.clone()), lane.clone()))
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
        let oldest = |(names, lane): (_, &Arc<Lane>)| Some((names, lane.arrivals.oldest()?));
        let arriving: HashMap<_, _> = self.lanes.iter().filter_map(oldest).collect();
        let (now, backlogs) = outbox::backlogs(&self.db).await?;
        let (mut watermarks, mut interrupted) = (Vec::new(), Vec::new());
        for Backlog { workspace, source, since } in backlogs {
            let names = (workspace, source);
            let Some(lane) = self.lanes.get(&names) else { continue };
            if since.is_some() {
                // Another process may have queued it: a replica that has died, or an operator's command.
                lane.to_relay.notify_one();
            }
            if lane.is_receiving() {
                let was_interrupted = lane.interrupted.swap(false, Ordering::Relaxed);
                interrupted.extend(was_interrupted.then_some(lane));
                let stored_through = arriving.get(&names).map_or(now, |came| now - came.elapsed()).0;
                let applied_through = since.map_or(stored_through, |since| stored_through.min(since.0 - 1));
                watermarks.push(Watermark {
                    workspace: names.0,
                    source: names.1,
                    applied_through,
                    interrupted: was_interrupted,
                });
            }
        }
        let sent = self.albums.report(ReportRequest { time: now.0, watermarks }, PATIENCE).await;
        sent.inspect_err(|_| interrupted.into_iter().for_each(|lane| lane.interrupt()))
    }
}
