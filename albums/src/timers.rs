//! Timers. They are rows, and intake's reports are the only clock that they run on.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
    time::Duration,
};

use albumd_platform::{
    db::{self, Db},
    tasks::Worker,
    time::Time,
};
use albumd_proto::relay::v1::ReportRequest;
use tokio::sync::watch;

use crate::{
    project,
    rules::{Progress, Report, Watermark},
    service::{Workspace, Workspaces},
    store::{albums, watermarks},
};

/// A report this soon after a stored one cannot end a gap, so it need not be stored.
const FRESH: Duration = Duration::from_millis(350);

/// For each source of a workspace with a timer due, how far it has been applied.
pub(crate) type Due = BTreeMap<String, Progress>;

/// Takes intake's reports in.
pub(crate) struct Reports {
    db: Db,
    workspaces: Workspaces,
    stored_at: Mutex<HashMap<watermarks::Names, Time>>,
}

impl Reports {
    pub(crate) fn new(db: Db, workspaces: Workspaces) -> Self {
        Self { db, workspaces, stored_at: Mutex::default() }
    }

    /// Stores any gap, and only then lets timers fire.
    pub(crate) async fn take(&self, request: ReportRequest, positions: &BTreeMap<String, i64>) -> db::Result<()> {
        let time = Time(request.time);
        let known = request.watermarks.into_iter().filter(|it| self.workspaces.contains_key(&it.workspace));
        let reports = BTreeMap::from_iter(known.map(|it| {
            (
                (it.workspace, it.source),
                Report { time, applied_through: Time(it.applied_through), interrupted: it.interrupted },
            )
        }));
        self.store(&reports).await?;

        let sources = reports.keys().map(|(workspace, source)| (workspace.as_str(), source.as_str())).collect();
        let mut due: BTreeMap<String, Due> = BTreeMap::new();
        for (workspace, source, deadline) in albums::next_deadlines(&mut self.db.read().await?, sources).await? {
            let names = (workspace, source);
            let watermark = reports[&names].applied_through;
            if deadline.is_some_and(|deadline| deadline <= watermark) {
                let position = positions.get(&names.0).copied().unwrap_or(i64::MAX);
                due.entry(names.0).or_default().insert(names.1, Progress { time: watermark, position });
            }
        }
        for (workspace, due) in due {
            self.workspaces[&workspace].timers.send_replace(due);
        }
        Ok(())
    }

    async fn store(&self, reports: &BTreeMap<watermarks::Names, Report>) -> db::Result<()> {
        let stored_at = || self.stored_at.lock().expect("nothing panics under this lock");
        let is_routine = |(names, report): (_, &Report)| {
            !report.interrupted && stored_at().get(names).is_some_and(|at| (*at..*at + FRESH).contains(&report.time))
        };
        if reports.iter().all(is_routine) {
            return Ok(());
        }
        let mut tx = self.db.write().await?;
        let previous = watermarks::all(&mut tx, true).await?;
        let next = reports.iter().map(|(names, report)| {
            let quiet_period = self.workspaces[&names.0].policy.quiet_period;
            (names, Watermark::after(previous.get(names).copied(), *report, quiet_period))
        });
        watermarks::save(&mut tx, next.collect()).await?;
        tx.commit().await?;
        stored_at().extend(reports.iter().map(|(names, report)| (names.clone(), report.time)));
        Ok(())
    }
}

/// Fires one workspace's timers.
pub(crate) struct Timers {
    workspace: Arc<Workspace>,
    due: watch::Receiver<Due>,
}

impl Timers {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self { due: workspace.timers.subscribe(), workspace }
    }
}

impl Worker for Timers {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.due.changed().await?;
        let due = self.due.borrow_and_update().clone();
        // Sources take turns, a transaction at a time.
        for (source, progress) in due {
            if project::fire_timers(&self.workspace, &source, progress).await? {
                self.due.mark_changed();
            }
        }
        Ok(())
    }
}
