//! The part of intake that follows its settings. A start is a reload from no workspaces.
//!
//! A workspace whose settings change is opened afresh. Its requests, downloads and forwards that are under way finish by
//! the earlier settings, just as they would on another replica.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::{
    current::Current,
    db::{Db, SharedCommits},
    includes::{MissingSettings, SHARED},
    media::MediaStore,
    names::WorkspaceName,
    server::{Port, TlsAcceptor},
    settings::{Keys, Snapshot, StoredWorkspaces},
    tasks::{Tasks, Worker},
    time::Time,
};
use anyhow::Context;
use futures::future::BoxFuture;
use tokio::sync::{Mutex, MutexGuard};

use crate::{
    albums_client::AlbumsClient,
    context::{SourceHandle, Workspace, Workspaces},
    download::{CredentialCheck, Downloader, OrphanRemover, Scheduler},
    forward::Forwarder,
    providers::FileAccess,
    receive::{InlineStore, Poller, RouteTable},
    relay::{Relay, SharedRelay},
    reply::Tools,
    retention::{Retention, UnconfiguredRemovals},
    settings::{Settings, WorkspaceSettings},
    store::{Store, Writer},
    workspaces::{Catalog, add_stored, read_stored},
};

/// An intake that serves.
pub struct RunningIntake(pub(super) Arc<Mutex<Service>>);

/// A reload and a change through the API take turns at it.
pub(super) struct Service {
    pub(super) catalog: Arc<Catalog>,
    /// The stored workspaces that it runs by.
    followed: Arc<Snapshot>,
    missing: MissingSettings,
    pub(super) db: Db,
    pub(super) workspaces: Current<Workspaces>,
    pub(super) albums: Current<AlbumsClient>,
    pub(super) routes: Current<RouteTable>,
    pub(super) reply_tools: Current<Tools>,
    pub(super) reply_files: Current<FileAccess>,
    settings: Settings,
    tls: Current<Option<TlsAcceptor>>,
    commit_db: Db,
    shared_commits: SharedCommits<Writer>,
    shared_relay: SharedRelay,
    media: MediaStore,
    downloader: Arc<Downloader>,
    running: BTreeMap<WorkspaceName, RunningWorkspace>,
    tasks: Tasks,
    /// Those that look after all workspaces together.
    checks: Tasks,
}

struct RunningWorkspace {
    workspace: Arc<Workspace>,
    webhook_sources: Vec<Arc<SourceHandle>>,
    tasks: Tasks,
}

/// New settings that have passed every check. Nothing changes unless they are applied.
pub struct Reload<'a> {
    service: MutexGuard<'a, Service>,
    settings: Settings,
    keys: Keys,
    snapshot: Arc<Snapshot>,
    tls: Option<TlsAcceptor>,
    albums: AlbumsClient,
    missing: MissingSettings,
    /// Of the workspaces that are new or have other settings.
    changed: Vec<Arc<Store>>,
}

pub(super) fn acceptor(settings: &Settings) -> anyhow::Result<Option<TlsAcceptor>> {
    settings.service.tls.as_ref().map(|tls| tls.acceptor(None)).transpose().context("intake.tls")
}

fn file_access(settings: &Settings, media: &MediaStore) -> FileAccess {
    let (public_url, secrets) = (settings.service.public_url.clone(), settings.relay_tokens.clone());
    FileAccess { media: media.clone(), public_url, secrets, signed_at: Time::default() }
}

impl RunningIntake {
    /// Does all of a reload that can fail.
    pub fn prepare_reload(&self, mut settings: Settings) -> BoxFuture<'_, anyhow::Result<Reload<'_>>> {
        Box::pin(async move {
            let service = self.0.lock().await;
            service.settings.allow_reload_to(&settings)?;
            let (tls, albums) =
                (acceptor(&settings)?, AlbumsClient::new(&settings, settings.service.albums_url.clone())?);
            let snapshot = service.catalog.stored.catch_up().await?;
            let keys = add_stored(&mut settings, &snapshot)?;

            let earlier = &service.settings;
            let has_changed = |(name, workspace): &(&WorkspaceName, &WorkspaceSettings)| {
                settings.media != earlier.media || earlier.workspaces.get(*name) != Some(workspace)
            };
            let changed = Vec::from_iter(settings.workspaces.iter().filter(has_changed));
            let changed = Store::open_all(&service.db, &changed).await.context("intake.database")?;
            let missing = MissingSettings::find(&service.db, &settings.includes).await.context("intake.database")?;
            Ok(Reload { service, settings, keys, snapshot, tls, albums, missing, changed })
        })
    }
}

/// Has intake run by each change to the stored workspaces.
pub(super) struct StoredFollower(pub Arc<Mutex<Service>>);

impl Worker for StoredFollower {
    async fn step(&mut self) -> anyhow::Result<()> {
        let (catalog, followed) = {
            let mut service = self.0.lock().await;
            service.follow_stored().await?;
            (service.catalog.clone(), service.followed.clone())
        };
        catalog.stored.latest.until(|latest| !std::ptr::eq(latest, &*followed)).await;
        Ok(())
    }
}

impl Service {
    pub(super) fn without_workspaces(
        settings: &Settings,
        stored: StoredWorkspaces,
        db: Db,
        media: MediaStore,
        albums: AlbumsClient,
        port: &Port,
        tasks: &Tasks,
    ) -> Self {
        // Commits have connections of their own, so that no background work can delay a webhook. A relay holds one of the
        // others while it waits for the albums service, and must leave some for reports, downloads and probes.
        let connections = settings.service.database_connections.0;
        let (for_commits, for_relays) = (connections * 3 / 8, connections * 7 / 16);
        let [commit_db, db] = db.divide([for_commits, connections - for_commits]);
        let albums = Current::new(albums);
        let downloader = Arc::new(Downloader::new(&settings.media, media.clone()));
        let files = file_access(settings, &media);
        Self {
            catalog: Arc::new(Catalog::new(stored, settings.clone())),
            followed: Arc::default(),
            missing: MissingSettings::default(),
            reply_files: Current::new(files.clone()),
            reply_tools: Current::new(Tools { files, downloader: downloader.clone() }),
            shared_commits: SharedCommits::start(),
            shared_relay: SharedRelay::start(&albums, for_relays, tasks),
            db,
            workspaces: Current::default(),
            albums,
            routes: Current::default(),
            settings: Settings { workspaces: BTreeMap::new(), ..settings.clone() },
            tls: port.tls.clone(),
            commit_db,
            downloader,
            media,
            running: BTreeMap::new(),
            tasks: tasks.clone(),
            checks: tasks.part(),
        }
    }

    async fn follow_stored(&mut self) -> anyhow::Result<()> {
        let (snapshot, keys) = (self.catalog.stored.latest.get(), self.catalog.stored.keys.get());
        let mut unserved = self.settings.unserved.clone();
        let read = |record: &_| read_stored(&keys, record, &self.settings);
        let mut changed = snapshot.read_changes(&self.followed, &mut unserved, read);
        changed.retain(|(name, after)| {
            let before = self.settings.workspaces.get(name);
            before != after.as_ref() && before.is_none_or(|before| before.is_stored)
        });
        if !changed.is_empty() || unserved != self.settings.unserved {
            let to_open = Vec::from_iter(changed.iter().filter_map(|(name, after)| Some((name, after.as_ref()?))));
            Store::open_all(&self.db, &to_open).await?.into_iter().for_each(|store| self.start_workspace(store));
            for (name, after) in changed {
                self.settings.workspaces.remove(&name);
                self.settings.workspaces.extend(after.map(|after| (name, after)));
            }
            self.settings.unserved = unserved;
            self.publish();
        }
        self.catalog.stored.applied.set(snapshot.head);
        self.followed = snapshot;
        Ok(())
    }

    fn start_workspace(&mut self, store: Arc<Store>) {
        let (name, tasks) = (&store.workspace, self.tasks.part());
        let earlier = self.running.remove(name).inspect(|earlier| earlier.tasks.stop());
        let workspace = Workspace::start(
            store.clone(),
            &self.commit_db,
            &self.shared_commits,
            earlier.as_ref().map(|earlier| &*earlier.workspace),
        );
        for source in workspace.sources.keys() {
            tasks.run(format!("relaying {name}/{source}"), Relay::new(&store, source, &self.shared_relay));
        }
        let mut webhook_sources = Vec::new();
        for (source_name, source) in &store.settings.sources {
            let handle = SourceHandle::new(&workspace, source_name, source);
            if source.provider.forwarding().is_some() {
                tasks.run(format!("forwarding {name}/{source_name}"), Forwarder::new(&handle, &self.tasks));
            }
            match source.has_route() {
                true => webhook_sources.push(handle),
                false => tasks.run(format!("polling {name}/{source_name}"), Poller::new(handle)),
            }
        }
        tasks.run(format!("starting downloads of {name}"), Scheduler::new(&workspace, &self.downloader, &self.tasks));
        tasks.run(format!("removing files of {name}"), OrphanRemover::new(&store, &self.media));
        self.running.insert(name.clone(), RunningWorkspace { workspace, webhook_sources, tasks });
    }

    /// Stops the workspaces that the settings no longer have, and lets requests and the workers for all see those that now run.
    fn publish(&mut self) {
        for (_, removed) in self.running.extract_if(.., |name, _| !self.settings.workspaces.contains_key(name)) {
            removed.tasks.stop();
        }
        let Self { running, settings, routes, tasks, .. } = &*self;
        self.workspaces.set(running.iter().map(|(name, one)| (name.clone(), one.workspace.clone())).collect());
        let sources = running.values().flat_map(|one| one.webhook_sources.iter().cloned());
        let inline_store = InlineStore { media: self.media.clone(), largest: settings.media.max_file_size.as_u64() };
        routes.set(routes.get().replaced_by(sources, &inline_store, settings.service.public_url.as_ref(), tasks));
        let files = file_access(settings, &self.media);
        self.reply_files.set(files.clone());
        self.reply_tools.set(Tools { files, downloader: self.downloader.clone() });

        self.catalog.settings.set(settings.clone());
    }

    /// They go on through changes of single workspaces, which may follow each other without a break.
    fn restart_checks(&mut self) {
        std::mem::replace(&mut self.checks, self.tasks.part()).stop();
        let credentials = CredentialCheck::new(&self.db, self.workspaces.clone(), &self.downloader);
        self.checks.run("checking refused credentials", credentials);
        match self.missing.pattern_for(SHARED) {
            Some(pattern) => tracing::error!("no old data is removed until the folder of {pattern:?} is back"),
            None => self.checks.run("removing old data", Retention::new(&self.db, &self.workspaces, &self.settings)),
        }
        let (db, workspaces, settings) = (self.db.clone(), self.workspaces.clone(), self.settings.clone());
        let removals =
            UnconfiguredRemovals { db, workspaces, settings, albums: self.albums.clone(), media: self.media.clone() };
        self.checks.run("passing on the removals of unconfigured workspaces", removals);
    }
}

impl Reload<'_> {
    /// Makes the service run by the new settings.
    pub fn apply(self) {
        let Self { mut service, settings, keys, snapshot, tls, albums, missing, changed } = self;
        if settings.media != service.settings.media {
            service.downloader = Arc::new(service.downloader.with(&settings.media));
        }
        (service.settings, service.missing) = (settings, missing);
        service.tls.set(tls);
        service.albums.set(albums);
        changed.into_iter().for_each(|store| service.start_workspace(store));
        service.publish();
        service.restart_checks();
        service.catalog.stored.keys.set(keys);
        service.catalog.stored.applied.set(snapshot.head);
        service.followed = snapshot;
    }
}
