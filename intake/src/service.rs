//! The parts of a running intake, and how they are wired.

use std::{
    collections::{BTreeMap, HashMap},
    net::SocketAddr,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use albumd_platform::{
    db::{self, Db, Group, GroupError, Scrubber},
    media::MediaStore,
    server::{self, Port},
    tasks::Tasks,
};
use anyhow::Context;
use futures::future::BoxFuture;
use tokio::sync::{Notify, Semaphore};
use url::Url;

use crate::{
    Settings, Source, WorkspaceSettings, body,
    commit::{Work, Writer},
    delivery::{Incoming, Outcome},
    download::{Fetcher, Scheduler, Sweeper},
    metrics,
    relay::{Albums, Arrivals, Relay, Reporter},
    retention::Retention,
    source::telegram::{forward::Forwarder, poll::Poller},
    store::{self, SCHEMA},
    webhook,
};

/// A process has 16 connections to PostgreSQL. Commits have their own, so that no background work can delay a webhook.
const COMMIT_CONNECTIONS: u32 = 6;
const OTHER_CONNECTIONS: u32 = 10;

/// A relay holds a connection while it waits for albums, so some must be left for reports, downloads and probes.
const PARALLEL_RELAYS: usize = 7;

/// What the tasks of one workspace share. No two workspaces share a queue or a lock.
pub(crate) struct Workspace {
    pub name: String,
    pub db: Db,
    pub download_media: bool,
    pub sources: BTreeMap<String, Source>,
    pub lanes: HashMap<String, Arc<Lane>>,
    pub to_download: Notify,
    pub to_sweep: Notify,
    pub bodies: body::Budget,
    pub arrivals: Arrivals,
}

impl Workspace {
    pub(crate) async fn open(db: &Db, name: &str, settings: &WorkspaceSettings) -> db::Result<Arc<Self>> {
        store::register(db, name, settings.sources.keys().collect()).await?;
        let lanes = store::sources(db, name).await?.into_iter().map(|source| {
            let receiving = settings.sources.get(&source).is_none_or(Source::has_route).into();
            let (to_relay, to_forward) = (Notify::new(), Notify::new());
            (
                source.clone(),
                Arc::new(Lane {
                    source,
                    to_relay,
                    to_forward,
                    unfetched_since: Mutex::default(),
                    receiving,
                    interrupted: true.into(),
                }),
            )
        });
        Ok(Arc::new(Self {
            name: name.into(),
            db: db.clone(),
            download_media: settings.download_media,
            sources: settings.sources.clone(),
            lanes: lanes.collect(),
            to_download: Notify::new(),
            to_sweep: Notify::new(),
            bodies: body::Budget::default(),
            arrivals: Arrivals::default(),
        }))
    }
}

/// One source's way through this process.
pub(crate) struct Lane {
    pub source: String,
    pub to_relay: Notify,
    pub to_forward: Notify,
    unfetched_since: Mutex<Option<Instant>>,
    receiving: AtomicBool,
    /// Since the last report, this process started or turned one of the source's senders away.
    pub interrupted: AtomicBool,
}

impl Lane {
    /// Whether messages can come in through this process. They cannot while a polled source's polls fail.
    pub(crate) fn is_receiving(&self) -> bool {
        self.receiving.load(Ordering::Relaxed)
    }

    pub(crate) fn set_receiving(&self, receiving: bool) {
        if !self.receiving.swap(receiving, Ordering::Relaxed) {
            self.interrupt();
        }
    }

    /// Since when a polled source's messages may have been waiting at the provider. `None` while a poll waits for them.
    pub(crate) fn unfetched_since(&self) -> Option<Instant> {
        *self.unfetched()
    }

    pub(crate) fn set_unfetched_since(&self, since: Option<Instant>) {
        *self.unfetched() = since;
    }

    fn unfetched(&self) -> MutexGuard<'_, Option<Instant>> {
        self.unfetched_since.lock().expect("nothing panics under this lock")
    }

    pub(crate) fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }
}

/// Where a configured source's deliveries go in.
pub(crate) struct Inlet {
    pub workspace: Arc<Workspace>,
    pub lane: Arc<Lane>,
    pub source: Source,
    pub metrics: metrics::Deliveries,
    writer: Arc<Group<Writer>>,
}

impl Inlet {
    /// Returns once the delivery is durable, however long the database is away. Timers wait for it meanwhile.
    pub(crate) async fn receive(&self, incoming: Incoming) -> Result<Outcome, GroupError> {
        let (id, _arrival) = (incoming.id, self.workspace.arrivals.enter());
        let outcome = self.writer.submit(Work::Delivery(incoming)).await?;
        self.metrics.count(outcome.into());
        if outcome == Outcome::Held {
            let (workspace, source) = (&self.workspace.name, &self.lane.source);
            tracing::warn!(workspace, source, "a delivery is held: see `albumd held show {id}`");
        }
        Ok(outcome)
    }
}

/// An intake that has its ports and has checked its settings, but has not touched its database.
pub struct Intake {
    settings: Settings,
    port: Port,
    metrics_port: Option<Port>,
    store: MediaStore,
    albums: Arc<Albums>,
}

impl Intake {
    /// Does everything that can fail on a wrong setting. `albums_url` replaces the configured addresses.
    pub async fn prepare(settings: Settings, albums_url: Option<Url>) -> anyhow::Result<Self> {
        let service = &settings.service;
        let tls = service.tls.as_ref().map(|tls| tls.acceptor(None)).transpose().context("intake.tls")?;
        let albums = Albums::new(&settings, albums_url.map_or(service.albums_url.clone(), |url| vec![url]))?;
        Db::check(&service.database, SCHEMA).await.context("intake.database")?;
        Ok(Self {
            port: Port::bind(service.listen, tls).context("intake.listen")?.finishing_abandoned_requests(),
            metrics_port: service
                .metrics_listen
                .map(|it| Port::bind(it, None))
                .transpose()
                .context("intake.metrics_listen")?,
            store: MediaStore::open(&settings.media.store).await.context("media.store")?,
            albums: Arc::new(albums),
            settings,
        })
    }

    /// Where it listens for webhooks.
    pub fn address(&self) -> SocketAddr {
        self.port.address
    }

    /// Migrates the database and begins to serve.
    ///
    /// The future is boxed so that the service is compiled in this crate. The binary's own code is optimised less.
    pub fn start(self, tasks: &Tasks) -> BoxFuture<'_, anyhow::Result<()>> {
        Box::pin(self.run(tasks))
    }

    async fn run(self, tasks: &Tasks) -> anyhow::Result<()> {
        let Self { settings, port, metrics_port, store, albums } = self;
        let db = Db::serve(&settings.service.database, SCHEMA).await.context("intake.database")?;
        let [commits, db] = db.divide([COMMIT_CONNECTIONS, OTHER_CONNECTIONS]);
        let relays = Arc::new(Semaphore::new(PARALLEL_RELAYS));
        let fetcher = Arc::new(Fetcher::new(&settings.media, store.clone()));
        let (mut workspaces, mut routes) = (Vec::new(), Vec::new());
        for (name, keys) in &settings.workspaces {
            let workspace = Workspace::open(&db, name, keys).await?;
            let writer = Arc::new(Group::start(Writer { workspace: workspace.clone(), db: commits.clone() }));
            for lane in workspace.lanes.values() {
                let of = |what| format!("{what} {name}/{}", lane.source);
                tasks.run(of("relaying"), Relay::new(workspace.clone(), lane.clone(), albums.clone(), relays.clone()));
                let Some(source) = workspace.sources.get(&lane.source) else { continue };
                let inlet = Arc::new(Inlet {
                    workspace: workspace.clone(),
                    lane: lane.clone(),
                    source: source.clone(),
                    metrics: metrics::Deliveries::new(name, &lane.source),
                    writer: writer.clone(),
                });
                if source.0.telegram().is_some_and(|bot| bot.forwards()) {
                    tasks.run(of("forwarding"), Forwarder::new(inlet.clone(), tasks.clone())?);
                }
                match source.has_route() {
                    true => routes.push(inlet),
                    false => tasks.run(of("polling"), Poller::new(inlet)),
                }
            }
            let scheduler = Scheduler::new(workspace.clone(), writer, fetcher.clone(), tasks.clone());
            tasks.run(format!("starting downloads of {name}"), scheduler);
            tasks.run(
                format!("removing files of {name}"),
                Sweeper { workspace: workspace.clone(), store: store.clone() },
            );
            tasks.run(format!("retention in {name}"), Retention::new(workspace.clone(), &settings));
            workspaces.push(workspace);
        }
        tasks.run("reporting to albums", Reporter::new(db.clone(), &workspaces, albums));
        if let Some(scrubber) = Scrubber::new(&db) {
            tasks.run("clearing erased bytes", scrubber);
        }
        if let Some(port) = metrics_port {
            port.serve(metrics::router(workspaces), tasks);
        }
        tracing::info!("intake listens on {}", port.address);
        port.serve(webhook::router(routes, tasks).merge(server::probes(db)), tasks);
        Ok(())
    }
}
