//! Telling the albums service that intake is receiving, and how far. Its timers run on these reports alone.
//!
//! One report stands for every webhook source. It lists a source only if there is something particular to say of it, or
//! if the albums service has answered that the source has a timer due.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use albumd_platform::{current::Current, db::Db, tasks::Worker};
use albumd_proto::relay::v1::{DatabaseState, ReportProgressRequest, SourceProgress, Watermark};
use tokio::{
    sync::watch,
    time::{Interval, MissedTickBehavior, interval},
};

use crate::{
    albums_client::AlbumsClient,
    context::{SourceState, Workspaces},
    store::{self, Backlogs, SourceId},
};

const INTERVAL: Duration = Duration::from_millis(200);
const TIMEOUT: Duration = Duration::from_secs(2);

/// A webhook source that is further behind than this is listed in every report. For a polled one, that is a gap.
const LONGEST_LAG: Duration = Duration::from_secs(1);

/// How often a report lists every source, so that the albums service has a gauge for each, even after a restore.
const FULL_LIST_INTERVAL: Duration = Duration::from_mins(1);

/// A source that is not configured here may be new on another replica, which alone knows whether it is receiving. Only
/// a timer that nobody has fired for this long shows that the source has been removed.
const TIMER_LEFT_TO_OTHERS: Duration = Duration::from_secs(10);

pub(crate) struct Reporter {
    db: Db,
    configured: Current<Workspaces>,
    /// Those that were configured when this report was begun.
    workspaces: Arc<Workspaces>,
    albums: Current<AlbumsClient>,
    ticks: Interval,
    /// The sources that had a timer due at the last report, and since when each has had one.
    due: BTreeMap<SourceId, Instant>,
    listed_all_at: Option<Instant>,
    database_states: watch::Sender<DatabaseState>,
}

impl Worker for Reporter {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.ticks.tick().await;
        let were_due = self.due.clone();
        self.report().await?;
        // A timer that has just come due should not have to wait for the next tick.
        if self.due.keys().any(|source| !were_due.contains_key(source)) {
            self.report().await?;
        }
        Ok(())
    }
}

impl Reporter {
    pub(crate) fn new(db: Db, workspaces: Current<Workspaces>, albums: Current<AlbumsClient>) -> Self {
        let mut ticks = interval(INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self {
            db,
            workspaces: workspaces.get(),
            configured: workspaces,
            albums,
            ticks,
            due: BTreeMap::new(),
            listed_all_at: None,
            database_states: watch::Sender::default(),
        }
    }

    /// What the responses say of the albums service's database, whenever that changes.
    pub(crate) fn database_states(&self) -> watch::Receiver<DatabaseState> {
        self.database_states.subscribe()
    }

    async fn report(&mut self) -> anyhow::Result<()> {
        let latest = self.configured.get();
        if !Arc::ptr_eq(&latest, &self.workspaces) {
            (self.workspaces, self.listed_all_at) = (latest, None);
        }
        // Memory is read before the database, so a delivery that commits meanwhile is seen in one or the other.
        let waiting = self.waiting_since();
        // The mark is read first, so that a report which says that a refill is queued also has its backlog.
        let witnessed_mark = store::witnessed_mark(&self.db).await?.0;
        let due_workspaces = Vec::from_iter(self.due.keys().map(|(workspace, _)| workspace));
        let backlogs = store::backlogs(&self.db, due_workspaces.into_iter()).await?;
        self.wake_relays(&backlogs);

        // This leaves `None` behind if the report fails, so that the next one lists every source.
        let listed_all_at = self.listed_all_at.take().filter(|at| at.elapsed() < FULL_LIST_INTERVAL);
        let (request, interrupted) = self.list_sources(&backlogs, &waiting, listed_all_at.is_none());
        let request = ReportProgressRequest { witnessed_mark, ..request };
        // An interruption that was not reported is kept for the next report.
        let keep_interruptions = |_: &_| interrupted.into_iter().for_each(SourceState::interrupt);
        let response = self.albums.get().report(request, TIMEOUT).await.inspect_err(keep_interruptions)?;

        let database = response.database.unwrap_or_default();
        self.database_states.send_if_modified(|last| std::mem::replace(last, database) != database);
        // A restored database takes no report in until its refill has been queued.
        self.listed_all_at = listed_all_at.or_else(|| Some(Instant::now())).filter(|_| database.restore.is_none());
        let due = response.due.into_iter().map(|due| (due.workspace.into(), due.source.into()));
        self.due =
            due.map(|id: SourceId| (id.clone(), self.due.get(&id).copied().unwrap_or_else(Instant::now))).collect();
        Ok(())
    }

    /// For each source with deliveries that are not stored yet, since when the oldest has waited.
    fn waiting_since(&self) -> BTreeMap<SourceId, Instant> {
        let mut waiting = BTreeMap::new();
        for (name, workspace) in self.workspaces.iter() {
            for (source, state) in &workspace.sources {
                let since = state.unfetched_since().or_else(|| state.uncommitted.oldest());
                waiting.extend(since.map(|since| ((name.clone(), source.clone()), since)));
            }
        }
        waiting
    }

    /// Another process may have queued a backlog: a replica that has died, or an operator's command.
    fn wake_relays(&self, backlogs: &Backlogs) {
        for (workspace, source) in backlogs.since.keys() {
            let signals = self.workspaces.get(workspace).and_then(|known| known.store.signals.sources.get(source));
            signals.inspect(|signals| signals.outbox.notify_one());
        }
    }

    /// A report on the sources, and the states of those whose interruption it carries.
    fn list_sources(
        &self,
        Backlogs { now, positions, since }: &Backlogs,
        waiting: &BTreeMap<SourceId, Instant>,
        list_all: bool,
    ) -> (ReportProgressRequest, Vec<&SourceState>) {
        let mut report = ReportProgressRequest { time: now.0, applied_through: now.0, ..Default::default() };
        let mut interrupted = Vec::new();
        for (name, workspace) in self.workspaces.iter() {
            for (source, state) in &workspace.sources {
                let id = (name.clone(), source.clone());
                let lag = waiting.get(&id).map(Instant::elapsed).unwrap_or_default();
                // The albums service measures a polled source's gap by how long it is missing from the reports.
                if state.is_polled && (lag > LONGEST_LAG || !state.is_receiving()) {
                    state.interrupt();
                    continue;
                }
                // Other replicas do not know of a webhook that waits here, so the albums service is told of a slow one.
                let waiting_since = (!state.is_polled && lag > INTERVAL).then_some((*now - lag).0);
                let stored_through = if waiting_since.is_some() { *now } else { *now - lag };
                let applied_through =
                    since.get(&id).map_or(stored_through.0, |since| stored_through.0.min(since.0 - 1));
                let is_behind = waiting_since.is_some() || applied_through < (*now - LONGEST_LAG).0;
                let is_configured = workspace.store.settings.sources.contains_key(source);
                let is_due =
                    self.due.get(&id).is_some_and(|since| is_configured || since.elapsed() > TIMER_LEFT_TO_OTHERS);
                let was_interrupted = is_configured && state.take_interruption();
                interrupted.extend(was_interrupted.then_some(&**state));
                if list_all || state.is_polled || is_behind || is_due || was_interrupted {
                    let (workspace, source) = (name.to_string(), source.to_string());
                    report.sources.push(SourceProgress {
                        watermark: Some(Watermark { workspace, source, applied_through, interrupted: was_interrupted }),
                        is_covered: !state.is_polled,
                        waiting_since,
                        latest_arrival: positions
                            .get(name)
                            .filter(|_| is_configured || is_due)
                            .map(|position| position.0),
                    });
                } else {
                    report.applied_through = report.applied_through.min(applied_through);
                }
            }
        }
        (report, interrupted)
    }
}
