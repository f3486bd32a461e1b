//! Taking in intake's reports on its sources, which are the only clock that albums' timers run on.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use albumd_platform::{db, names::WorkspaceName, position::Position, time::Time};
use albumd_proto::relay::v1::{ReportProgressRequest, ReportRequest};

use crate::{
    context::{DueSources, Workspaces},
    rules::albums::{Progress, SourceId, SourceReport},
    store::Database,
};

/// A report that comes this soon after a stored one cannot end a gap, so it need not be stored.
const STORE_INTERVAL: Duration = Duration::from_millis(350);

type Reports = BTreeMap<SourceId, SourceReport>;

pub(super) struct ReportReceiver {
    database: Database,
    workspaces: Arc<Workspaces>,
    /// The time of each source's latest report that this replica has stored.
    last_stored: Mutex<HashMap<SourceId, Time>>,
}

impl ReportReceiver {
    pub(super) fn new(database: Database, workspaces: Arc<Workspaces>) -> Self {
        Self { database, workspaces, last_stored: Mutex::default() }
    }

    /// Stores the reports before it lets timers fire, so that no timer misses the grace that a gap has earned it.
    pub(super) async fn receive(&self, request: ReportProgressRequest) -> db::Result<()> {
        let ReportProgressRequest { report, positions, stalled_since } = request;
        let report = report.unwrap_or_default();
        if !stalled_since.is_empty() {
            let stalled_since = stalled_since.into_iter().map(|(name, since)| (name.into(), Time(since))).collect();
            self.database.store_stalls(Time(report.time), &stalled_since).await?;
        }
        let reports = self.of_known_workspaces(report);
        if self.need_storing(&reports) {
            let quiet_period_of = |name: &WorkspaceName| self.workspaces[name].store.rules().policy.quiet_period;
            self.database.store_reports(&reports, quiet_period_of).await?;
            self.last_stored().extend(reports.iter().map(|(id, report)| (id.clone(), report.time)));
        }
        let latest_arrivals = positions.into_iter().map(|(name, position)| (name.into(), Position(position))).collect();
        self.wake_timers(&reports, &latest_arrivals).await
    }

    fn of_known_workspaces(&self, request: ReportRequest) -> Reports {
        let time = Time(request.time);
        let known = request.watermarks.into_iter().filter(|wire| self.workspaces.contains_key(&*wire.workspace));
        let reports = known.map(|wire| {
            let id = SourceId { workspace: wire.workspace.into(), source: wire.source.into() };
            (id, SourceReport { time, applied_through: Time(wire.applied_through), interrupted: wire.interrupted })
        });
        reports.collect()
    }

    fn need_storing(&self, reports: &Reports) -> bool {
        let last_stored = self.last_stored();
        reports.iter().any(|(id, report)| {
            let is_soon_after = |stored: &Time| (*stored..*stored + STORE_INTERVAL).contains(&report.time);
            report.interrupted || !last_stored.get(id).is_some_and(is_soon_after)
        })
    }

    /// Tells each workspace which of its sources have a timer that is now due.
    ///
    /// `latest_arrivals` has each workspace's latest arrival when the reports were made. An older intake sends none.
    async fn wake_timers(
        &self,
        reports: &Reports,
        latest_arrivals: &BTreeMap<WorkspaceName, Position>,
    ) -> db::Result<()> {
        let sources: Vec<_> = reports.keys().collect();
        let mut due: BTreeMap<WorkspaceName, DueSources> = BTreeMap::new();
        for (id, deadline) in self.database.earliest_deadlines(&sources).await? {
            let applied_through = reports[&id].applied_through;
            if deadline <= applied_through {
                let latest_arrival = latest_arrivals.get(&id.workspace).copied().unwrap_or(Position::MAX);
                due.entry(id.workspace).or_default().insert(id.source, Progress { applied_through, latest_arrival });
            }
        }
        for (workspace, sources) in due {
            self.workspaces[&workspace].due_sources.send_replace(sources);
        }
        Ok(())
    }

    fn last_stored(&self) -> MutexGuard<'_, HashMap<SourceId, Time>> {
        self.last_stored.lock().expect("nothing panics under this lock")
    }
}
