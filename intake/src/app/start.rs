//! Starting intake.

use std::{net::SocketAddr, sync::Arc};

use albumd_platform::{
    db::{Db, Scrubber, Start},
    media::MediaStore,
    readiness::Readiness,
    server::{self, Port},
    settings::StoredWorkspaces,
    tasks::Tasks,
    telemetry::metrics::Metrics,
};
use anyhow::Context;
use futures::future::BoxFuture;
use tokio::sync::Mutex;

use super::running::{RunningIntake, Service, StoredFollower, acceptor};
use crate::{
    albums_client::AlbumsClient,
    metrics,
    queue_check::QueueCheck,
    receive::{GapLister, Heartbeat, RefusalRecorder, RouteTable, file_router, webhook_router},
    relay::{Listener, Reporter, Witness},
    reply::UnneededFiles,
    settings::Settings,
    store::{self, Queue, SCHEMA},
    workspaces::{Purger, Sync},
};

/// An intake that has its ports and has checked its settings, but has not touched its database.
pub struct Intake {
    settings: Settings,
    start: Start,
    port: Port,
    metrics_port: Option<Port>,
    media: MediaStore,
    albums: AlbumsClient,
}

impl Intake {
    /// Does everything that can fail on a wrong setting.
    pub async fn prepare(settings: Settings) -> anyhow::Result<Self> {
        let service = &settings.service;
        let tls = acceptor(&settings)?;
        let albums = AlbumsClient::new(&settings, service.albums_url.clone())?;
        let start = Db::check(&service.database, SCHEMA).await.context("intake.database")?;
        Ok(Self {
            port: Port::bind(service.listen, tls).context("intake.listen")?.finishing_abandoned_requests(),
            metrics_port: service
                .metrics_listen
                .map(|address| Port::bind(address, None))
                .transpose()
                .context("intake.metrics_listen")?,
            media: MediaStore::open(&settings.media.store).await.context("media.store")?,
            albums,
            settings,
            start,
        })
    }

    /// Where it listens for webhooks.
    pub fn address(&self) -> SocketAddr {
        self.port.address
    }

    /// Migrates the database and begins to serve. The metrics port serves those of `guest` too.
    ///
    /// The future is boxed so that the service is compiled in this crate, beside the other, and not in the binary.
    pub fn start<'a>(
        self,
        tasks: &'a Tasks,
        guest: Option<&'static Metrics>,
    ) -> BoxFuture<'a, anyhow::Result<RunningIntake>> {
        Box::pin(self.run(tasks, guest))
    }

    async fn run(self, tasks: &Tasks, guest: Option<&'static Metrics>) -> anyhow::Result<RunningIntake> {
        let Self { settings, start, port, metrics_port, media, albums } = self;
        let open = async {
            let db = Db::serve(&settings.service.database, SCHEMA).await?;
            store::move_format_1_rows(&db).await.map(|()| db)
        };
        let db = port.while_starting("intake", start, open).await.context("intake.database")?;
        let stored = StoredWorkspaces::load(&db).await.context("intake.database")?;
        let (mut missing, snapshot) = (store::all_sources(&db).await.context("intake.database")?, stored.latest.get());
        missing.retain(|(name, source)| match settings.workspaces.get(name) {
            Some(workspace) => !workspace.sources.contains_key(source),
            None => !snapshot.workspaces.contains_key(name),
        });
        store::notice_own_restore(&db, |_| false).await.context("intake.database")?;
        let service = Service::without_workspaces(&settings, stored.clone(), db, media.clone(), albums, &port, tasks);
        service.routes.set(RouteTable::missing(missing, service.catalog.clone()));
        let running = RunningIntake(Arc::new(Mutex::new(service)));
        running.prepare_reload(settings).await?.apply();
        stored.start(tasks);
        tasks.run("applying the stored workspaces", StoredFollower(running.0.clone()));

        let service = running.0.lock().await;
        let Service { db, workspaces, albums, routes, reply_tools, reply_files, catalog, .. } = &*service;
        tasks.run("comparing the stored workspaces", Sync { catalog: catalog.clone(), albums: albums.clone() });
        tasks.run(
            "removing deleted workspaces",
            Purger { catalog: catalog.clone(), db: db.clone(), media: media.clone() },
        );
        tasks.run("writing the heartbeat", Heartbeat::start(db, workspaces).await.context("intake.database")?);
        tasks.run("listing the messages of gaps", GapLister::new(db, workspaces, tasks));
        for queue in [Queue::Downloads, Queue::Forwards, Queue::OrphanFiles] {
            tasks.run(format!("checking the queue {queue:?}"), QueueCheck::new(db, workspaces, queue));
        }
        if let Some(port) = metrics_port {
            let workspaces = workspaces.clone();
            port.serve(metrics::router(db, move |name| workspaces.get().contains_key(name), guest), tasks);
        }
        let reporter = Reporter::new(db.clone(), workspaces.clone(), albums.clone());
        tasks.run("listening to the albums service", Listener::new(workspaces, albums, reply_tools, catalog, tasks));
        tasks.run("removing the files of dropped replies", UnneededFiles { db: db.clone(), albums: albums.clone() });
        let witness = Witness { db: db.clone(), media, states: reporter.database_states() };
        tasks.run("following the albums service's database", witness);
        tasks.run("reporting to the albums service", reporter);
        RefusalRecorder(workspaces.clone()).start(tasks);
        if let Some(scrubber) = Scrubber::new(db) {
            tasks.run("clearing erased bytes", scrubber);
        }
        tracing::info!("intake listens on {}", port.address);
        port.serve(
            webhook_router(routes.clone())
                .merge(file_router(reply_files.clone()))
                .merge(server::probes(Readiness::of(db))),
            tasks,
        );
        drop(service);
        Ok(running)
    }
}
