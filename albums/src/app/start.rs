//! Starting the albums service.

use std::{net::SocketAddr, sync::Arc};

use albumd_platform::{db::Start, media::MediaStore, server::Port, tasks::Tasks, telemetry::metrics::Metrics};
use anyhow::Context;
use futures::future::BoxFuture;
use tokio::sync::Mutex;

use super::running::{RunningAlbums, Service, StoredFollower};
use crate::{
    api::{self, Api, HealthUpdater, ServedPools},
    context::Credentials,
    ingest::{HistoryCheck, Relay},
    jobs::{PoolQueue, ReplySender, StalenessCheck},
    settings::Settings,
    signing::Signer,
    store::Database,
    workspaces::Purger,
};

/// An albums service that has its ports and has checked its settings, but has not changed its database.
pub struct Albums {
    settings: Settings,
    signer: Signer,
    start: Start,
    port: Port,
    metrics_port: Option<Port>,
    media: MediaStore,
}

impl Albums {
    /// Does everything that can fail on a wrong setting.
    pub async fn prepare(settings: Settings) -> anyhow::Result<Self> {
        let service = &settings.service;
        let Credentials { signer, tls } = Credentials::load(&settings)?;
        let start = Database::check(&service.database).await.context("albums.database")?;
        let port = Port::bind(service.listen, tls).context("albums.listen")?.with_room_for(api::UNREAD_REPLY_BYTES);
        let metrics_port = service.metrics_listen.map(|address| Port::bind(address, None));
        let metrics_port = metrics_port.transpose().context("albums.metrics_listen")?;
        let media = MediaStore::open(&settings.media_store).await.context("media.store")?;
        Ok(Self { settings, signer, start, port, metrics_port, media })
    }

    /// Where it listens for clients and for intake.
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
    ) -> BoxFuture<'a, anyhow::Result<RunningAlbums>> {
        Box::pin(self.run(tasks, guest))
    }

    async fn run(self, tasks: &Tasks, guest: Option<&'static Metrics>) -> anyhow::Result<RunningAlbums> {
        let Self { settings, signer, start, port, metrics_port, media } = self;
        let database = port.while_starting("albums", start, Database::serve(&settings.service.database)).await;
        let database = database.context("albums.database")?.limited_to(settings.service.database_connections);

        database.check_history(None).await.context("albums.database")?;
        let stored = database.stored_workspaces().await.context("albums.database")?;
        let service = Service::without_workspaces(&settings, stored.clone(), signer, &database, &port, tasks);
        let service = RunningAlbums(Arc::new(Mutex::new(service)));
        service.prepare_reload(settings).await?.apply();
        stored.start(tasks);
        tasks.run("applying the stored workspaces", StoredFollower(service.0.clone()));

        let running = service.0.lock().await;
        tasks.run("removing deleted workspaces", Purger(running.catalog.clone()));
        let api = Api {
            access: running.access.clone(),
            catalog: running.catalog.clone(),
            media: Arc::new(media),
            thumbnails: Arc::default(),
            reply_bodies: Arc::default(),
            pools: Arc::new(ServedPools::new(PoolQueue::new(database.clone(), tasks.clone()))),
            database: database.clone(),
            staleness: StalenessCheck::start(database.clone(), tasks),
            tasks: tasks.clone(),
        };
        let (writer, workspaces) = (running.shared_writer.clone(), running.workspaces.clone());
        let relay =
            Relay::new(database.clone(), writer, workspaces.clone(), running.intake.clone(), running.catalog.clone());
        tasks.run("sending replies", ReplySender { database: database.clone(), workspaces, tasks: tasks.clone() });
        let health = HealthUpdater::new(database.readiness()).await;
        let router = api::router(api.clone(), relay, &health)?;

        if let Some(scrubber) = database.scrubber() {
            tasks.run("clearing erased bytes", scrubber);
        }
        tasks.run("checking that the database was not restored", HistoryCheck::new(database.clone()));
        tasks.run("reporting health", health);
        if let Some(port) = metrics_port {
            port.serve(api::metrics::router(api, database, guest), tasks);
        }
        tracing::info!("albums listens on {}", port.address);
        port.serve(router, tasks);
        drop(running);
        Ok(service)
    }
}
