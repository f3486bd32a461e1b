//! Telling the albums service how far each source has been applied. Its timers run on these reports alone.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use albumd_platform::{
    db::Db,
    names::{SourceName, WorkspaceName},
    tasks::Worker,
};
use albumd_proto::relay::v1::{ReportProgressRequest, ReportRequest, Watermark};
use tokio::time::{Interval, MissedTickBehavior, interval};

use crate::{
    albums_client::AlbumsClient,
    context::{SourceState, Workspace},
    store::{self, Backlogs},
};

const INTERVAL: Duration = Duration::from_millis(200);
const TIMEOUT: Duration = Duration::from_secs(2);

/// A sender that waits longer holds back its next message too, so a longer wait counts as an interruption.
const LONGEST_LAG: Duration = Duration::from_secs(1);

pub(crate) struct Reporter {
    db: Db,
    workspaces: HashMap<WorkspaceName, Arc<Workspace>>,
    albums: Arc<AlbumsClient>,
    ticks: Interval,
}

impl Reporter {
    pub(crate) fn new(db: Db, workspaces: Vec<Arc<Workspace>>, albums: Arc<AlbumsClient>) -> Self {
        let workspaces = workspaces.into_iter().map(|workspace| (workspace.name().clone(), workspace)).collect();
        let mut ticks = interval(INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { db, workspaces, albums, ticks }
    }

    /// For each source with deliveries that are not stored yet, since when the oldest has waited.
    fn waiting_since(&self) -> HashMap<(&WorkspaceName, &SourceName), Instant> {
        let mut waiting = HashMap::new();
        for (name, workspace) in &self.workspaces {
            for (source, state) in &workspace.sources {
                let since = state.unfetched_since().into_iter().chain(workspace.uncommitted.oldest()).min();
                waiting.extend(since.map(|since| ((name, source), since)));
            }
        }
        waiting
    }

    /// The workspaces in which a delivery has waited for the database since before the last report, and for how long.
    fn stalled_workspaces(&self) -> Vec<(&WorkspaceName, Duration)> {
        let lags = self
            .workspaces
            .iter()
            .filter_map(|(name, workspace)| Some((name, workspace.uncommitted.oldest()?.elapsed())));
        lags.filter(|(_, lag)| *lag > INTERVAL).collect()
    }
}

impl Worker for Reporter {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.ticks.tick().await;
        // Memory is read before the database, so a delivery that commits meanwhile is seen in one or the other.
        let (waiting, stalled) = (self.waiting_since(), self.stalled_workspaces());
        let Backlogs { now, positions, sources } = store::backlogs(&self.db).await?;

        let (mut watermarks, mut interrupted) = (Vec::new(), Vec::<&SourceState>::new());
        for (name, source, backlog_since) in &sources {
            let Some(workspace) = self.workspaces.get(name) else { continue };
            let Some(state) = workspace.sources.get(source) else { continue };
            if backlog_since.is_some() {
                // Another process may have queued it: a replica that has died, or an operator's command.
                workspace.store.signals.sources[source].outbox.notify_one();
            }
            let lag = waiting.get(&(name, source)).map(Instant::elapsed).unwrap_or_default();
            if lag > LONGEST_LAG {
                state.interrupt();
            } else if state.is_receiving() {
                let was_interrupted = state.take_interruption();
                interrupted.extend(was_interrupted.then_some(&**state));
                let stored_through = (now - lag).0;
                watermarks.push(Watermark {
                    workspace: name.to_string(),
                    source: source.to_string(),
                    applied_through: backlog_since.map_or(stored_through, |since| stored_through.min(since.0 - 1)),
                    interrupted: was_interrupted,
                });
            }
        }
        let request = ReportProgressRequest {
            report: Some(ReportRequest { time: now.0, watermarks }),
            positions: positions.into_iter().map(|(name, position)| (name.to_string(), position.0)).collect(),
            stalled_since: stalled.into_iter().map(|(name, lag)| (name.to_string(), (now - lag).0)).collect(),
        };
        // An interruption that was not reported is kept for the next report.
        self.albums
            .report(request, TIMEOUT)
            .await
            .inspect_err(|_| interrupted.into_iter().for_each(SourceState::interrupt))
    }
}
