//! The part of the albums service that follows its settings. A start is a reload from no workspaces.
//!
//! A workspace that stays keeps its store, its feed and its queue, so its streams and waiting claims go on.

use std::{collections::BTreeMap, net::SocketAddr, sync::Arc};

use albumd_platform::{
    address::AddressRule,
    current::Current,
    includes::{MissingSettings, SHARED},
    names::WorkspaceName,
    server::{Port, TlsAcceptor},
    settings::{Keys, Snapshot, StoredWorkspaces},
    tasks::{Tasks, Worker},
};
use anyhow::Context;
use futures::future::BoxFuture;
use tokio::sync::{Mutex, MutexGuard};

use crate::{
    api::{Access, ServedWorkspace},
    context::{Credentials, Workspace, Workspaces},
    feed::{FeedCheck, Follower},
    intake_client::IntakeClient,
    jobs::{JobCheck, LeaseExpiry, PushSettings, Pusher},
    retention::Retention,
    settings::{Settings, WorkspaceSettings},
    signing::Signer,
    store::{Database, SharedWriter},
    timers::Timers,
    workspaces::{Catalog, add_stored, read_stored},
};

/// An albums service that serves.
pub struct RunningAlbums(pub(super) Arc<Mutex<Service>>);

/// A reload and a change through the API take turns at it.
pub(super) struct Service {
    pub(super) catalog: Arc<Catalog>,
    /// The stored workspaces that it runs by.
    followed: Arc<Snapshot>,
    pub(super) access: Current<Access>,
    pub(super) workspaces: Current<Workspaces>,
    settings: Settings,
    signer: Current<Signer>,
    tls: Current<Option<TlsAcceptor>>,
    address: SocketAddr,
    database: Database,
    pub(super) shared_writer: SharedWriter,
    pub(super) intake: IntakeClient,
    running: BTreeMap<WorkspaceName, RunningWorkspace>,
    tasks: Tasks,
    /// Those that look after all workspaces together.
    checks: Tasks,
    /// It goes on through changes of single workspaces.
    retention: Tasks,
    missing: MissingSettings,
}

#[derive(Clone)]
struct RunningWorkspace {
    served: Arc<ServedWorkspace>,
    /// Those that last as long as the workspace is configured.
    tasks: Tasks,
    /// Those that last as long as its settings do.
    job_tasks: Tasks,
}

/// New settings that have passed every check. Nothing changes unless they are applied.
pub struct Reload<'a> {
    service: MutexGuard<'a, Service>,
    settings: Settings,
    keys: Keys,
    snapshot: Arc<Snapshot>,
    credentials: Credentials,
    missing: MissingSettings,
    /// The workspaces that are new or have other settings.
    changed: Vec<(RunningWorkspace, Vec<Pusher>)>,
}

impl RunningAlbums {
    /// Does all of a reload that can fail.
    pub fn prepare_reload(&self, mut settings: Settings) -> BoxFuture<'_, anyhow::Result<Reload<'_>>> {
        Box::pin(async move {
            let service = self.0.lock().await;
            service.settings.allow_reload_to(&settings)?;
            let snapshot = service.catalog.stored.catch_up().await?;
            let keys = add_stored(&mut settings, &snapshot)?;

            let (credentials, push) = (Credentials::load(&settings)?, service.push_settings(&settings));
            let affects_all = push != service.push_settings(&service.settings);
            let mut changed = Vec::new();
            for (name, workspace) in &settings.workspaces {
                if affects_all || service.settings.workspaces.get(name) != Some(workspace) {
                    let prepared = service.prepare_workspace(name, workspace, &push).await;
                    changed.push(prepared.with_context(|| format!("workspaces.{name}"))?);
                }
            }
            let missing = service.database.missing_settings(&settings.includes).await.context("albums.database")?;
            Ok(Reload { service, settings, keys, snapshot, credentials, missing, changed })
        })
    }
}

/// Has the service run by each change to the stored workspaces.
pub(super) struct StoredFollower(pub Arc<Mutex<Service>>);

impl Worker for StoredFollower {
    async fn step(&mut self) -> anyhow::Result<()> {
        let (catalog, followed, keys) = {
            let mut service = self.0.lock().await;
            service.follow_stored().await?;
            (service.catalog.clone(), service.followed.clone(), service.catalog.stored.keys.get())
        };
        catalog.forget_deletions_of_files().await?;
        tokio::select! {
            () = catalog.stored.latest.until(|latest| !std::ptr::eq(latest, &*followed)) => {}
            () = catalog.stored.keys.until(|latest| !std::ptr::eq(latest, &*keys)) => {}
        }
        Ok(())
    }
}

impl Service {
    pub(super) fn without_workspaces(
        settings: &Settings,
        stored: StoredWorkspaces,
        signer: Signer,
        database: &Database,
        port: &Port,
        tasks: &Tasks,
    ) -> Self {
        let settings = Settings { workspaces: BTreeMap::new(), ..settings.clone() };
        let intake = IntakeClient::new(tasks.clone());
        Self {
            catalog: Arc::new(Catalog::new(stored, settings.clone(), database.clone(), intake.clone())),
            followed: Arc::default(),
            retention: tasks.part(),
            missing: MissingSettings::default(),
            access: Current::new(Access::new(&settings, signer.clone(), BTreeMap::new())),
            workspaces: Current::default(),
            settings,
            signer: Current::new(signer),
            tls: port.tls.clone(),
            address: port.address,
            database: database.clone(),
            shared_writer: SharedWriter::start(),
            intake,
            running: BTreeMap::new(),
            tasks: tasks.clone(),
            checks: tasks.part(),
        }
    }

    async fn follow_stored(&mut self) -> anyhow::Result<()> {
        let (snapshot, keys) = (self.catalog.stored.latest.get(), self.catalog.stored.keys.get());
        let (push, mut changed) = (self.push_settings(&self.settings), Vec::new());
        let mut unserved = self.settings.unserved.clone();
        let read = |record: &_| read_stored(&keys, record, &self.settings.shared_consumers);
        for (name, after) in snapshot.read_changes(&self.followed, &mut unserved, read) {
            let before = self.settings.workspaces.get(&name);
            if before != after.as_ref() && before.is_none_or(|before| before.is_stored) {
                let prepared = match after {
                    Some(settings) => Some((self.prepare_workspace(&name, &settings, &push).await?, settings)),
                    None => None,
                };
                changed.push((name, prepared));
            }
        }
        let has_changed = !changed.is_empty() || unserved != self.settings.unserved;
        self.settings.unserved = unserved;
        for (name, prepared) in changed {
            if let Some(((running, pushers), settings)) = prepared {
                self.settings.workspaces.insert(name, settings);
                self.start_workspace(running, pushers);
            } else {
                self.settings.workspaces.remove(&name);
            }
        }
        if has_changed {
            self.publish();
        }
        self.catalog.stored.applied.set(snapshot.head);
        self.followed = snapshot;
        Ok(())
    }

    fn push_settings(&self, Settings { service, allow_networks, .. }: &Settings) -> PushSettings {
        let public_url = service.public_url.clone().unwrap_or_else(|| service.local_url(self.address));
        PushSettings { public_url, address_rule: AddressRule::new(allow_networks) }
    }

    async fn prepare_workspace(
        &self,
        name: &WorkspaceName,
        settings: &WorkspaceSettings,
        push: &PushSettings,
    ) -> anyhow::Result<(RunningWorkspace, Vec<Pusher>)> {
        // A replica that has been stalled may see a name's next owner without having seen the deletion.
        let is_same =
            self.settings.workspaces.get(name).is_some_and(|known| known.last_deletion == settings.last_deletion);
        let (served, tasks) = match self.running.get(name).filter(|_| is_same) {
            Some(known) => (known.served.clone(), known.tasks.clone()),
            None => {
                let workspace =
                    Workspace::open(&self.database, &self.shared_writer, &self.signer, &self.intake, name, settings)
                        .await?;
                (Arc::new(ServedWorkspace::new(workspace)), self.tasks.part())
            }
        };
        let (job_tasks, mut pushers) = (tasks.part(), Vec::new());
        for (name, consumer) in &settings.consumers {
            pushers.extend(Pusher::new(
                &served.jobs,
                name,
                consumer,
                settings.is_stored,
                push,
                &job_tasks,
                &self.tasks,
            ));
        }
        Ok((RunningWorkspace { served, tasks, job_tasks }, pushers))
    }

    fn start_workspace(&mut self, running: RunningWorkspace, pushers: Vec<Pusher>) {
        let RunningWorkspace { served, tasks, job_tasks } = &running;
        let (workspace, name) = (&served.workspace, served.workspace.name());
        let settings = &self.settings.workspaces[name];
        workspace.store.set_rules(settings.rules(name));
        workspace.unfilled_sources.set(settings.unfilled_sources.clone());
        match self.running.insert(name.clone(), running.clone()) {
            Some(earlier) if Arc::ptr_eq(&earlier.served, served) => earlier.job_tasks.stop(),
            deleted => {
                deleted.inspect(|deleted| deleted.tasks.stop());
                tasks.run(format!("firing timers of {name}"), Timers::new(workspace.clone()));
                tasks.run(format!("following the feed of {name}"), Follower::new(&served.feed));
            }
        }
        if !settings.consumers.is_empty() {
            job_tasks.run(format!("looking after the jobs of {name}"), LeaseExpiry::new(served.jobs.clone()));
        }
        pushers.into_iter().for_each(Pusher::start);
    }

    fn restart_checks(&mut self) {
        std::mem::replace(&mut self.checks, self.tasks.part()).stop();
        let Self { checks, database, running, .. } = &*self;
        checks
            .run("checking the feeds", FeedCheck::new(database.clone(), running.values().map(|one| &one.served.feed)));
        let queues = running.iter().map(|(name, one)| (name.clone(), one.served.jobs.clone())).collect();
        checks.run("checking the jobs", JobCheck::new(database.clone(), queues));
    }

    /// Stops the workspaces that the settings no longer have, and lets requests see those that now run.
    fn publish(&mut self) {
        for (_, removed) in self.running.extract_if(.., |name, _| !self.settings.workspaces.contains_key(name)) {
            removed.tasks.stop();
        }
        let served = BTreeMap::from_iter(self.running.iter().map(|(name, one)| (name.clone(), one.served.clone())));
        // What is decided without a workspace's consumers or waits cannot be put right later, so its messages stay with
        // intake. The relay does that for a workspace that it does not know.
        let mut relayed = Workspaces::new();
        for (name, served) in &served {
            let pattern = self.missing.pattern_for(name);
            served.workspace.missing_include.set(pattern.cloned());
            match pattern {
                Some(pattern) => tracing::error!("the messages of {name} wait until the folder of {pattern:?} is back"),
                None => drop(relayed.insert(name.clone(), served.workspace.clone())),
            }
        }
        self.access.set(Access::new(&self.settings, Signer::clone(&self.signer.get()), served));
        self.workspaces.set(relayed);
        self.catalog.settings.set(self.settings.clone());
        self.restart_checks();
    }

    fn restart_retention(&mut self) {
        std::mem::replace(&mut self.retention, self.tasks.part()).stop();
        if self.missing.pattern_for(SHARED).is_none() {
            let (Settings { keep_feed, keep_expired_ids, .. }, database) = (&self.settings, self.database.clone());
            let retention = Retention { database, keep_feed: *keep_feed, keep_expired_ids: *keep_expired_ids };
            self.retention.run("removing old data", retention);
        }
    }
}

impl Reload<'_> {
    /// Makes the service run by the new settings.
    pub fn apply(self) {
        let Self { mut service, settings, keys, snapshot, credentials: Credentials { signer, tls }, missing, changed } =
            self;
        (service.settings, service.missing) = (settings, missing);
        changed.into_iter().for_each(|(running, pushers)| service.start_workspace(running, pushers));
        service.signer.set(signer);
        service.tls.set(tls);
        service.publish();
        service.restart_retention();
        service.catalog.stored.keys.set(keys);
        service.catalog.stored.applied.set(snapshot.head);
        service.followed = snapshot;
    }
}
