//! Taking in intake's reports on its sources, which are the only clock that albums' timers run on.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use albumd_platform::{current::Current, db, names::WorkspaceName, position::Position, time::Time};
use albumd_proto::relay::v1::{
    DatabaseState, DueSource, ReportProgressRequest, ReportProgressResponse, Restore, SourceProgress,
};

use crate::{
    context::{DueSources, Workspaces},
    rules::albums::{Progress, SourceId, SourceReport},
    store::Database,
};

/// A report that comes this soon after a stored one cannot end a gap, so it need not be stored.
const STORE_INTERVAL: Duration = Duration::from_millis(350);

/// One report, without the workspaces that this replica does not know.
#[derive(Default)]
struct Report {
    /// Those that it knew when the report came.
    workspaces: Arc<Workspaces>,
    /// What it says of the sources that it does not list, if anything.
    shared: Option<SourceReport>,
    listed: BTreeMap<SourceId, SourceReport>,
    /// The listed sources whose timers it can fire.
    progress: BTreeMap<SourceId, Progress>,
}

impl Report {
    /// Each part of it, with `None` for the shared one.
    fn parts(&self) -> impl Iterator<Item = (Option<SourceId>, SourceReport)> {
        let listed = self.listed.iter().map(|(id, report)| (Some(id.clone()), *report));
        self.shared.map(|report| (None, report)).into_iter().chain(listed)
    }
}

pub(super) struct ReportReceiver {
    database: Database,
    workspaces: Current<Workspaces>,
    /// For each of [`Report::parts`], the time of the latest that this replica has stored.
    last_stored: Mutex<HashMap<Option<SourceId>, Time>>,
}

impl ReportReceiver {
    pub(super) fn new(database: Database, workspaces: Current<Workspaces>) -> Self {
        Self { database, workspaces, last_stored: Mutex::default() }
    }

    pub(super) async fn receive(&self, request: ReportProgressRequest) -> db::Result<ReportProgressResponse> {
        let ReportProgressRequest { time, sources, applied_through, witnessed_mark } = request;
        // `albumd check` sends an empty report to try the connection, and that says nothing of any source.
        if time == 0 {
            return Ok(ReportProgressResponse::default());
        }
        let (history, restore) = self.database.check_history(Some(Time(witnessed_mark))).await?;
        if let Some(restore) = restore {
            // Until the refill is queued, intake's watermarks pass over messages that this database has lost.
            let complete_until = restore.complete_until.map(|time| time.0);
            let restore = Some(Restore { mark: restore.noticed_at.0, complete_until });
            let database = Some(DatabaseState { restore, ..Default::default() });
            return Ok(ReportProgressResponse { due: Vec::new(), database });
        }
        let database =
            DatabaseState { latest_mark: history.latest.0, presented_mark: history.forgotten_through.0, restore: None };

        let time = Time(time);
        let report =
            Report { shared: Some(SourceReport::shared(time, Time(applied_through))), ..self.read(time, sources) };
        let due = self.take_in(&report).await?.into_iter().filter(|(_, deadline)| *deadline <= time);
        let due = due.map(|(id, _)| DueSource { workspace: id.workspace.to_string(), source: id.source.to_string() });
        Ok(ReportProgressResponse { due: due.collect(), database: Some(database) })
    }

    fn read(&self, time: Time, sources: Vec<SourceProgress>) -> Report {
        let mut report = Report { workspaces: self.workspaces.get(), ..Report::default() };
        for SourceProgress { watermark, is_covered, latest_arrival, waiting_since } in sources {
            let Some(wire) = watermark.filter(|wire| report.workspaces.contains_key(&*wire.workspace)) else {
                continue;
            };
            let id = SourceId { workspace: wire.workspace.into(), source: wire.source.into() };
            let applied_through = Time(wire.applied_through);
            if let Some(latest_arrival) = latest_arrival.map(Position) {
                report.progress.insert(id.clone(), Progress { applied_through, latest_arrival });
            }
            let (interrupted, waiting_since) = (wire.interrupted, waiting_since.map(Time));
            report.listed.insert(id, SourceReport { time, applied_through, interrupted, waiting_since, is_covered });
        }
        report
    }

    /// Stores the report before it lets timers fire, so that no timer misses the grace that a gap has earned it.
    ///
    /// Returns the earliest deadline of each source that has a timer running.
    async fn take_in(&self, report: &Report) -> db::Result<Vec<(SourceId, Time)>> {
        if self.needs_storing(report) {
            self.database.store_reports(report.shared, &report.listed).await?;
            self.last_stored().extend(report.parts().map(|(id, part)| (id, part.time)));
        }
        let deadlines = self.database.earliest_deadlines().await?;
        let mut due: BTreeMap<&WorkspaceName, DueSources> = BTreeMap::new();
        for (id, deadline) in &deadlines {
            if let Some(progress) = report.progress.get(id).filter(|progress| *deadline <= progress.applied_through) {
                due.entry(&id.workspace).or_default().insert(id.source.clone(), *progress);
            }
        }
        for (workspace, sources) in due {
            report.workspaces[workspace].due_sources.send_replace(sources);
        }
        Ok(deadlines)
    }

    fn needs_storing(&self, report: &Report) -> bool {
        let last_stored = self.last_stored();
        report.parts().any(|(id, part)| {
            let is_soon_after = |stored: &Time| (*stored..*stored + STORE_INTERVAL).contains(&part.time);
            part.interrupted || part.waiting_since.is_some() || !last_stored.get(&id).is_some_and(is_soon_after)
        })
    }

    fn last_stored(&self) -> MutexGuard<'_, HashMap<Option<SourceId>, Time>> {
        self.last_stored.lock().expect("nothing panics under this lock")
    }
}
