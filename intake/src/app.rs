//! The parts of a running intake, and how they are wired.

use std::{net::SocketAddr, sync::Arc};

use albumd_platform::{
    db::{Db, Scrubber, Start},
    media::MediaStore,
    server::{self, Port},
    tasks::Tasks,
};
use anyhow::Context;
use futures::future::BoxFuture;
use tokio::sync::Semaphore;
use url::Url;

use crate::{
    albums_client::AlbumsClient,
    context::{SourceHandle, Workspace, Workspaces},
    download::{Downloader, OrphanRemover, Scheduler},
    forward::Forwarder,
    metrics,
    queue_check::QueueCheck,
    receive::{InlineStore, Poller, webhook_router},
    relay::{Answerer, Relay, Reporter},
    retention::Retention,
    settings::Settings,
    store::{self, Queue, SCHEMA, Store},
};

/// A process has 16 connections to PostgreSQL. Commits have their own, so that no background work can delay a webhook.
const COMMIT_CONNECTIONS: u32 = 6;
const OTHER_CONNECTIONS: u32 = 10;

/// A relay holds a connection while it waits for the albums service. Reports, downloads and probes get the rest.
const PARALLEL_RELAYS: usize = 7;

/// An intake that has its ports and has checked its settings, but has not touched its database.
pub struct Intake {
    settings: Settings,
    start: Start,
    port: Port,
    metrics_port: Option<Port>,
    media: MediaStore,
    albums: Arc<AlbumsClient>,
}

impl Intake {
    /// Does everything that can fail on a wrong setting. `albums_url` replaces the configured addresses.
    pub async fn prepare(settings: Settings, albums_url: Option<Url>) -> anyhow::Result<Self> {
        let service = &settings.service;
        let tls = service.tls.as_ref().map(|tls| tls.acceptor(None)).transpose().context("intake.tls")?;
        let albums = AlbumsClient::new(&settings, albums_url.map_or(service.albums_url.clone(), |url| vec![url]))?;
        let start = Db::check(&service.database, SCHEMA).await.context("intake.database")?;
        Ok(Self {
            port: Port::bind(service.listen, tls).context("intake.listen")?.finishing_abandoned_requests(),
            metrics_port: service
                .metrics_listen
                .map(|address| Port::bind(address, None))
                .transpose()
                .context("intake.metrics_listen")?,
            media: MediaStore::open(&settings.media.store).await.context("media.store")?,
            albums: Arc::new(albums),
            settings,
            start,
        })
    }

    /// Where it listens for webhooks.
    pub fn address(&self) -> SocketAddr {
        self.port.address
    }

    /// Migrates the database and begins to serve.
    ///
    /// The future is boxed so that the service is compiled in this crate. The binary's own code is not optimised.
    pub fn start(self, tasks: &Tasks) -> BoxFuture<'_, anyhow::Result<()>> {
        Box::pin(self.run(tasks))
    }

    async fn run(self, tasks: &Tasks) -> anyhow::Result<()> {
        let Self { settings, start, port, metrics_port, media, albums } = self;
        let open = async {
            let db = Db::serve(&settings.service.database, SCHEMA).await?;
            store::move_format_1_rows(&db).await.map(|()| db)
        };
        let db = port.while_starting("intake", start, open).await.context("intake.database")?;
        let [commit_db, db] = db.divide([COMMIT_CONNECTIONS, OTHER_CONNECTIONS]);
        let relay_permits = Arc::new(Semaphore::new(PARALLEL_RELAYS));
        let downloader = Arc::new(Downloader::new(&settings.media, media.clone()));

        let (mut workspaces, mut webhook_sources) = (Workspaces::new(), Vec::new());
        for (name, workspace_settings) in &settings.workspaces {
            let store = Store::open(&db, name, workspace_settings).await?;
            let workspace = Workspace::start(store.clone(), &commit_db);
            for source in workspace.sources.keys() {
                tasks.run(format!("relaying {name}/{source}"), Relay::new(&store, source, &albums, &relay_permits));
            }
            for (source_name, source) in &workspace_settings.sources {
                let handle = SourceHandle::new(&workspace, source_name, source);
                if source.provider.forwarding().is_some() {
                    tasks.run(format!("forwarding {name}/{source_name}"), Forwarder::new(&handle, tasks));
                }
                match source.has_route() {
                    true => webhook_sources.push(handle),
                    false => tasks.run(format!("polling {name}/{source_name}"), Poller::new(handle)),
                }
            }
            tasks.run(format!("starting downloads of {name}"), Scheduler::new(&workspace, &downloader, tasks));
            tasks.run(format!("removing files of {name}"), OrphanRemover::new(&store, &media));
            workspaces.insert(name.clone(), workspace);
        }
        let workspaces = Arc::new(workspaces);
        for queue in [Queue::Downloads, Queue::Forwards, Queue::OrphanFiles] {
            tasks.run(format!("checking the queue {queue:?}"), QueueCheck::new(&db, &workspaces, queue));
        }
        tasks.run("removing old data", Retention::new(&db, &workspaces, &settings));
        if let Some(port) = metrics_port {
            port.serve(metrics::router(&db, workspaces.keys().cloned().collect()), tasks);
        }
        let reporter = Reporter::new(db.clone(), workspaces.clone(), albums.clone());
        tasks.run("answering the albums service", Answerer { workspaces, albums, questions: reporter.questions() });
        tasks.run("reporting to the albums service", reporter);
        if let Some(scrubber) = Scrubber::new(&db) {
            tasks.run("clearing erased bytes", scrubber);
        }
        tracing::info!("intake listens on {}", port.address);
        let inline_store = InlineStore { media, largest: settings.media.max_file_size.as_u64() };
        let webhooks = webhook_router(webhook_sources, &inline_store, settings.service.public_url.as_ref(), tasks);
        port.serve(webhooks.merge(server::probes(db)), tasks);
        Ok(())
    }
}
