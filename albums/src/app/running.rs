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
    tasks::Tasks,
};
use anyhow::Context;
use futures::future::BoxFuture;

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
};

/// An albums service that serves.
pub struct RunningAlbums {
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
    service: &'a mut RunningAlbums,
    settings: Settings,
    credentials: Credentials,
    missing: MissingSettings,
    /// The workspaces that are new or have other settings.
    changed: Vec<(RunningWorkspace, Vec<Pusher>)>,
}

impl RunningAlbums {
    pub(super) fn without_workspaces(
        settings: &Settings,
        signer: Signer,
        database: &Database,
        port: &Port,
        tasks: &Tasks,
    ) -> Self {
        let settings = Settings { workspaces: BTreeMap::new(), ..settings.clone() };
        Self {
            access: Current::new(Access::new(&settings, signer.clone(), BTreeMap::new())),
            workspaces: Current::default(),
            settings,
            signer: Current::new(signer),
            tls: port.tls.clone(),
            address: port.address,
            database: database.clone(),
            shared_writer: SharedWriter::start(),
            intake: IntakeClient::default(),
            running: BTreeMap::new(),
            tasks: tasks.clone(),
            checks: tasks.part(),
        }
    }

    /// Does all of a reload that can fail.
    pub fn prepare_reload(&mut self, settings: Settings) -> BoxFuture<'_, anyhow::Result<Reload<'_>>> {
        Box::pin(async move {
            self.settings.allow_reload_to(&settings)?;
            let (credentials, push) = (Credentials::load(&settings)?, self.push_settings(&settings));
            let changes_all = push != self.push_settings(&self.settings);
            let mut changed = Vec::new();
            for (name, workspace) in &settings.workspaces {
                if changes_all || self.settings.workspaces.get(name) != Some(workspace) {
                    let prepared = self.prepare_workspace(name, workspace, &push).await;
                    changed.push(prepared.with_context(|| format!("workspaces.{name}"))?);
                }
            }
            let missing = self.database.missing_settings(&settings.includes).await.context("albums.database")?;
            Ok(Reload { service: self, settings, credentials, missing, changed })
        })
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
        let (served, tasks) = match self.running.get(name) {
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
        match self.running.insert(name.clone(), running.clone()) {
            Some(earlier) => earlier.job_tasks.stop(),
            None => {
                tasks.run(format!("firing timers of {name}"), Timers::new(workspace.clone()));
                tasks.run(format!("following the feed of {name}"), Follower::new(&served.feed));
            }
        }
        if !settings.consumers.is_empty() {
            job_tasks.run(format!("looking after the jobs of {name}"), LeaseExpiry::new(served.jobs.clone()));
        }
        pushers.into_iter().for_each(Pusher::start);
    }

    fn restart_checks(&mut self, missing: &MissingSettings) {
        std::mem::replace(&mut self.checks, self.tasks.part()).stop();
        let Self { checks, database, running, .. } = &*self;
        checks
            .run("checking the feeds", FeedCheck::new(database.clone(), running.values().map(|one| &one.served.feed)));
        let queues = running.iter().map(|(name, one)| (name.clone(), one.served.jobs.clone())).collect();
        checks.run("checking the jobs", JobCheck::new(database.clone(), queues));
        if missing.pattern_for(SHARED).is_none() {
            let Settings { keep_feed, keep_expired_ids, .. } = self.settings;
            checks.run("removing old data", Retention { database: database.clone(), keep_feed, keep_expired_ids });
        }
    }
}

impl Reload<'_> {
    /// Makes the service run by the new settings.
    pub fn apply(self) {
        let Self { service, settings, credentials: Credentials { signer, tls }, missing, changed } = self;
        for (_, removed) in service.running.extract_if(.., |name, _| !settings.workspaces.contains_key(name)) {
            removed.tasks.stop();
        }
        service.settings = settings;
        changed.into_iter().for_each(|(running, pushers)| service.start_workspace(running, pushers));

        let served = BTreeMap::from_iter(service.running.iter().map(|(name, one)| (name.clone(), one.served.clone())));
        // What is decided without a workspace's consumers or waits cannot be put right later, so its messages stay with
        // intake. The relay does that for a workspace that it does not know.
        let mut relayed = Workspaces::new();
        for (name, served) in &served {
            let pattern = missing.pattern_for(name);
            served.workspace.missing_include.set(pattern.cloned());
            match pattern {
                Some(pattern) => tracing::error!("the messages of {name} wait until the folder of {pattern:?} is back"),
                None => drop(relayed.insert(name.clone(), served.workspace.clone())),
            }
        }
        service.access.set(Access::new(&service.settings, signer.clone(), served));
        service.workspaces.set(relayed);
        service.signer.set(signer);
        service.tls.set(tls);
        service.restart_checks(&missing);
    }
}
