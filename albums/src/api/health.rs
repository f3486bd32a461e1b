//! The gRPC health service, which says the same as `/readyz`.

use std::time::Duration;

use albumd_platform::{readiness::Readiness, server, tasks::Worker};
use albumd_proto::v1::{album_service_server, queue_service_server, status_service_server, work_service_server};
use tonic_health::{
    ServingStatus,
    pb::health_server::HealthServer,
    server::{HealthReporter, HealthService},
};

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// The empty name stands for the server as a whole.
const SERVICES: [&str; 6] = [
    "",
    albumd_proto::v1::admin_service_server::SERVICE_NAME,
    album_service_server::SERVICE_NAME,
    work_service_server::SERVICE_NAME,
    queue_service_server::SERVICE_NAME,
    status_service_server::SERVICE_NAME,
];

/// Reports every service as serving for as long as it can commit.
pub(crate) struct HealthUpdater {
    reporter: HealthReporter,
    readiness: Readiness,
    is_ready: bool,
}

impl HealthUpdater {
    /// It begins as serving, since the database has just been opened.
    pub(crate) async fn new(readiness: Readiness) -> Self {
        let updater = Self { reporter: HealthReporter::new(), readiness, is_ready: true };
        updater.publish().await;
        updater
    }

    /// `/healthz` and `/readyz`.
    pub(super) fn probes(&self) -> axum::Router {
        server::probes(self.readiness.clone())
    }

    pub(super) fn service(&self) -> HealthServer<HealthService> {
        HealthServer::new(HealthService::from_health_reporter(self.reporter.clone()))
    }

    async fn publish(&self) {
        let status = if self.is_ready { ServingStatus::Serving } else { ServingStatus::NotServing };
        for service in SERVICES {
            self.reporter.set_service_status(service, status).await;
        }
    }
}

impl Worker for HealthUpdater {
    async fn step(&mut self) -> anyhow::Result<()> {
        tokio::time::sleep(CHECK_INTERVAL).await;
        let is_ready = self.readiness.obstacle().await.is_none();
        if is_ready != self.is_ready {
            self.is_ready = is_ready;
            self.publish().await;
        }
        Ok(())
    }
}
