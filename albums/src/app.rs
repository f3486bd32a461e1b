//! How the parts of a running albums service are wired together.

use std::{collections::BTreeMap, net::SocketAddr, sync::Arc};

use albumd_platform::{db::Start, media::MediaStore, server::Port, tasks::Tasks};
use anyhow::Context;
use futures::future::BoxFuture;
use url::Url;

use crate::{
    api::{self, Api, HealthUpdater, ServedWorkspace},
    context::{Credentials, Workspace, Workspaces},
    feed::{FeedCheck, Follower, Pruner},
    ingest::Relay,
    jobs::{JobCheck, LeaseExpiry, Pusher},
    settings::{Settings, WorkspaceSettings},
    signing::Signer,
    store::Database,
    timers::Timers,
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
        let port = Port::bind(service.listen, tls).context("albums.listen")?;
        let metrics_port = service.metrics_listen.map(|address| Port::bind(address, None));
        let metrics_port = metrics_port.transpose().context("albums.metrics_listen")?;
        let media = MediaStore::open(&settings.media_store).await.context("media.store")?;
        Ok(Self { settings, signer, start, port, metrics_port, media })
    }

    /// Where it listens for clients and for intake.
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
        let Self { settings, signer, start, port, metrics_port, media } = self;
        let service = &settings.service;
        let database = port.while_starting("albums", start, Database::serve(&service.database)).await;
        let database = database.context("albums.database")?;
        let public_url = service.public_url.clone().unwrap_or_else(|| service.local_url(port.address));

        let mut workspaces = Workspaces::new();
        let mut served_workspaces = BTreeMap::new();
        for (name, workspace_settings) in &settings.workspaces {
            let workspace = Workspace::open(&database, &signer, name, workspace_settings).await?;
            let served = ServedWorkspace::new(workspace.clone());
            start_workers(&served, workspace_settings, &public_url, tasks)?;
            workspaces.insert(name.clone(), workspace);
            served_workspaces.insert(name.clone(), Arc::new(served));
        }

        let workspaces = Arc::new(workspaces);
        let feeds = served_workspaces.values().map(|served| &served.feed);
        tasks.run("checking the feeds", FeedCheck::new(database.clone(), feeds));
        let queues = served_workspaces.iter().map(|(name, served)| (name.clone(), served.jobs.clone())).collect();
        tasks.run("checking the jobs", JobCheck { database: database.clone(), queues });
        if let Some(keep_for) = settings.keep_feed {
            tasks.run(
                "pruning the feeds",
                Pruner { database: database.clone(), workspaces: workspaces.clone(), keep_for },
            );
        }

        let api = Api {
            workspaces: Arc::new(served_workspaces),
            signer: Arc::new(signer),
            media: Arc::new(media),
            thumbnails: Arc::default(),
            tasks: tasks.clone(),
        };
        let relay = Relay::new(database.clone(), workspaces);
        let health = HealthUpdater::new(database.clone()).await;
        let router = api::router(api.clone(), relay, &health, &database, &settings)?;

        if let Some(scrubber) = database.scrubber() {
            tasks.run("clearing erased bytes", scrubber);
        }
        tasks.run("reporting health", health);
        if let Some(port) = metrics_port {
            port.serve(api::metrics::router(api, database), tasks);
        }
        tracing::info!("albums listens on {}", port.address);
        port.serve(router, tasks);
        Ok(())
    }
}

/// Starts one workspace's background work.
fn start_workers(
    ServedWorkspace { workspace, feed, jobs, .. }: &ServedWorkspace,
    settings: &WorkspaceSettings,
    public_url: &Url,
    tasks: &Tasks,
) -> anyhow::Result<()> {
    let name = workspace.name();
    tasks.run(format!("firing timers of {name}"), Timers::new(workspace.clone()));
    tasks.run(format!("following the feed of {name}"), Follower::new(feed));
    if !settings.consumers.is_empty() {
        tasks.run(format!("looking after the jobs of {name}"), LeaseExpiry::new(jobs.clone()));
    }
    for (consumer_name, consumer) in &settings.consumers {
        if let Some(pusher) = Pusher::new(jobs, consumer_name, consumer, public_url, tasks)? {
            tasks.run(format!("pushing to {name}/{consumer_name}"), pusher);
        }
    }
    Ok(())
}
