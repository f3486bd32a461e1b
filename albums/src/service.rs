//! The parts of a running albums service, and how they are wired.

use std::{collections::BTreeMap, net::SocketAddr, sync::Arc, time::Duration};

use albumd_platform::{
    db::{self, Db, Scrubber},
    media::MediaStore,
    server::{self, Port},
    tasks::Tasks,
};
use albumd_proto::{
    relay::v1::relay_service_server::RelayServiceServer,
    v1::{
        album_service_server::{self, AlbumServiceServer},
        queue_service_server::{self, QueueServiceServer},
        work_service_server::{self, WorkServiceServer},
    },
};
use anyhow::{Context, ensure};
use axum::{
    Router,
    http::{HeaderMap, HeaderName, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::future::BoxFuture;
use tokio::sync::{Notify, Semaphore, watch};
use tonic::service::{InterceptorLayer, Routes};
use tonic_health::{ServingStatus, server::HealthReporter};
use tower::Layer;
use tower_http::cors::{AllowHeaders, CorsLayer};
use url::Url;

use crate::{
    Consumer, Policy, ServiceSettings, Settings, WorkspaceSettings,
    api::{Api, Authenticator},
    console,
    feed::{Hub, Pruner, Tail, WatchQuota},
    jobs::{Clerk, Desk, push::Pusher},
    media, metrics,
    relay::{Gate, Relay},
    signing::Signer,
    store::{self, SCHEMA},
    timers::{Due, Reports, Timers},
};

/// For each workspace, on each replica.
const MOST_CLAIMS: usize = 2000;

/// Of a request that needs no token.
const LARGEST_ANONYMOUS: usize = 4 << 10;

pub(crate) type Workspaces = Arc<BTreeMap<String, Arc<Workspace>>>;

/// What the tasks of one workspace share. No two workspaces share a queue or a lock.
pub(crate) struct Workspace {
    pub name: String,
    pub db: Db,
    pub signer: Signer,
    pub policy: Policy,
    pub consumers: BTreeMap<String, Subscriber>,
    pub hub: Hub,
    pub timers: watch::Sender<Due>,
    pub watches: WatchQuota,
    pub claims: Semaphore,
}

/// A consumer, and the signal that it may have a ready job.
pub(crate) struct Subscriber {
    pub settings: Consumer,
    pub ready: Notify,
}

impl Workspace {
    pub(crate) async fn open(
        db: &Db,
        signer: &Signer,
        name: &str,
        settings: &WorkspaceSettings,
    ) -> db::Result<Arc<Self>> {
        store::register(db, name).await?;
        let subscriber = |(name, it): (&String, &Consumer)| {
            (name.clone(), Subscriber { settings: it.clone(), ready: Notify::new() })
        };
        Ok(Arc::new(Self {
            name: name.into(),
            db: db.clone(),
            signer: signer.clone(),
            policy: settings.policy,
            consumers: settings.consumers.iter().map(subscriber).collect(),
            hub: Hub::default(),
            timers: watch::Sender::default(),
            watches: WatchQuota::default(),
            claims: Semaphore::new(MOST_CLAIMS),
        }))
    }
}

/// An albums service that has its ports and has checked its settings, but has not touched its database.
pub struct Albums {
    settings: Settings,
    signer: Signer,
    port: Port,
    metrics_port: Option<Port>,
    store: Arc<MediaStore>,
}

/// Checks the settings that need no server, and loads the certificates.
pub(crate) fn credentials(settings: &Settings) -> anyhow::Result<(Signer, Option<server::TlsAcceptor>)> {
    let ServiceSettings { tls, relay_client_ca, signing_secrets, .. } = &settings.service;
    ensure!(!settings.relay_tokens.is_empty(), "relay_tokens: at least one is needed, or intake cannot relay");
    ensure!(tls.is_some() || relay_client_ca.is_none(), "albums.relay_client_ca: it needs albums.tls");
    let tls = tls.as_ref().map(|tls| tls.acceptor(relay_client_ca.as_deref())).transpose().context("albums.tls")?;
    Ok((Signer::new(signing_secrets)?, tls))
}

impl Albums {
    /// Does everything that can fail on a wrong setting.
    pub async fn prepare(settings: Settings) -> anyhow::Result<Self> {
        let (service, (signer, tls)) = (&settings.service, credentials(&settings)?);
        Db::check(&service.database, SCHEMA).await.context("albums.database")?;
        Ok(Self {
            port: Port::bind(service.listen, tls).context("albums.listen")?,
            metrics_port: service
                .metrics_listen
                .map(|it| Port::bind(it, None))
                .transpose()
                .context("albums.metrics_listen")?,
            store: Arc::new(MediaStore::open(&settings.media_store).await.context("media.store")?),
            signer,
            settings,
        })
    }

    /// Where it listens for clients and for intake.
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
        let Self { settings, signer, port, metrics_port, store } = self;
        let service = &settings.service;
        let db = Db::serve(&service.database, SCHEMA).await.context("albums.database")?;
        let public_url = service.public_url.clone().unwrap_or_else(|| service.local_url(port.address));

        let mut desks = Vec::new();
        for (name, keys) in &settings.workspaces {
            let workspace = Workspace::open(&db, &signer, name, keys).await?;
            desks.push(start_workspace(workspace, &settings, &public_url, tasks)?);
        }
        let workspaces =
            Arc::new(BTreeMap::from_iter(desks.iter().map(|it| (it.workspace.name.clone(), it.workspace.clone()))));

        let api = Api { store: store.clone(), tasks: tasks.clone() };
        let callers = InterceptorLayer::new(Authenticator::new(signer, desks.iter().zip(settings.workspaces.values())));
        let relay = Relay { workspaces: workspaces.clone(), reports: Reports::new(db.clone(), workspaces.clone()) };
        let gate = InterceptorLayer::new(Gate {
            tokens: settings.relay_tokens.clone(),
            needs_certificate: service.relay_client_ca.is_some(),
        });
        let (reporter, health) = tonic_health::server::health_reporter();
        let reflection = || {
            let builder = tonic_reflection::server::Builder::configure();
            let builder = builder.register_encoded_file_descriptor_set(albumd_proto::DESCRIPTORS);
            builder.register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let grpc = Routes::from(Router::new())
            .add_service(callers.layer(AlbumServiceServer::new(api.clone())))
            .add_service(callers.layer(WorkServiceServer::new(api.clone())))
            .add_service(callers.layer(QueueServiceServer::new(api)))
            .add_service(gate.layer(RelayServiceServer::new(relay)))
            .add_service(health.max_decoding_message_size(LARGEST_ANONYMOUS))
            .add_service(reflection().build_v1()?.max_decoding_message_size(LARGEST_ANONYMOUS))
            .add_service(reflection().build_v1alpha()?.max_decoding_message_size(LARGEST_ANONYMOUS));
        let router = grpc
            .into_axum_router()
            .route_layer(tonic_web::GrpcWebLayer::new())
            .merge(media::router(workspaces.clone(), store))
            .merge(console::router())
            .merge(server::probes(db.clone()))
            .fallback(not_found)
            .layer(cors(&service.cors_origins)?);

        if let Some(scrubber) = Scrubber::new(&db) {
            tasks.run("clearing erased bytes", scrubber);
        }
        set_health(&reporter, ServingStatus::Serving).await;
        tasks.spawn(report_health(reporter, db.clone()));
        if let Some(port) = metrics_port {
            port.serve(metrics::router(db, workspaces), tasks);
        }
        tracing::info!("albums listens on {}", port.address);
        port.serve(router, tasks);
        Ok(())
    }
}

fn start_workspace(
    workspace: Arc<Workspace>,
    settings: &Settings,
    public_url: &Url,
    tasks: &Tasks,
) -> anyhow::Result<Arc<Desk>> {
    let (name, desk) = (&workspace.name, Arc::new(Desk::new(workspace.clone())));
    tasks.run(format!("firing timers of {name}"), Timers::new(workspace.clone()));
    tasks.run(format!("following the feed of {name}"), Tail(workspace.clone()));
    if let Some(keep) = settings.keep_feed {
        tasks.run(format!("pruning the feed of {name}"), Pruner { workspace: workspace.clone(), keep });
    }
    if !workspace.consumers.is_empty() {
        tasks.run(format!("looking after the jobs of {name}"), Clerk::new(desk.clone()));
    }
    for (consumer, Subscriber { settings, .. }) in &workspace.consumers {
        if let Some(pusher) = Pusher::new(&desk, consumer, settings, public_url, tasks)? {
            tasks.run(format!("pushing to {name}/{consumer}"), pusher);
        }
    }
    Ok(desk)
}

fn cors(origins: &[Url]) -> anyhow::Result<CorsLayer> {
    let origins = origins.iter().map(|url| {
        ensure!(url.origin().is_tuple(), "albums.cors_origins: expected origins such as https://app.example.com");
        Ok(url.origin().ascii_serialization().parse()?)
    });
    let exposed =
        ["grpc-status", "grpc-message", "grpc-status-details-bin", "content-range", "content-disposition", "etag"];
    Ok(CorsLayer::new()
        .allow_origin(origins.collect::<anyhow::Result<Vec<_>>>()?)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(exposed.map(HeaderName::from_static))
        .max_age(Duration::from_hours(1)))
}

async fn not_found(headers: HeaderMap) -> Response {
    match headers.get(header::CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"application/grpc")) {
        true => tonic::Status::unimplemented("no such service").into_http(),
        false => (StatusCode::NOT_FOUND, "not found; webhooks go to intake's port\n").into_response(),
    }
}

async fn set_health(reporter: &HealthReporter, status: ServingStatus) {
    for service in
        ["", album_service_server::SERVICE_NAME, work_service_server::SERVICE_NAME, queue_service_server::SERVICE_NAME]
    {
        reporter.set_service_status(service, status).await;
    }
}

/// Keeps gRPC health in step with `/readyz`.
async fn report_health(reporter: HealthReporter, db: Db) {
    let mut was_ready = true;
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let is_ready = server::is_ready(&db).await;
        if is_ready != std::mem::replace(&mut was_ready, is_ready) {
            set_health(&reporter, if is_ready { ServingStatus::Serving } else { ServingStatus::NotServing }).await;
        }
    }
}
