//! The service that intake calls.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::{db, secret::Secrets, server::CertifiedPeer, span_in, telemetry::Trace};
use albumd_proto::relay::v1::{
    ApplyRequest, ApplyResponse, Refusal, ReportProgressRequest, ReportProgressResponse, ReportRequest, ReportResponse,
    relay_service_server::RelayService,
};
use tonic::{Request, Response, Status};
use tracing::Instrument;

use crate::{
    api::{Error, bearer},
    project::{self, Arrival},
    service::{Workspace, Workspaces},
    timers::Reports,
};

/// Admits only a relay token and, if `relay_client_ca` is set, only over a connection with a client certificate.
#[derive(Clone)]
pub(crate) struct Gate {
    pub tokens: Secrets,
    pub needs_certificate: bool,
}

impl tonic::service::Interceptor for Gate {
    fn call(&mut self, request: Request<()>) -> Result<Request<()>, Status> {
        let token = bearer(&request)?;
        if !self.tokens.iter().any(|it| it.matches(token.as_bytes())) {
            return Err(Status::unauthenticated("the token is not one of relay_tokens"));
        }
        if self.needs_certificate && request.extensions().get::<CertifiedPeer>().is_none() {
            return Err(Status::unauthenticated("the relay needs a client certificate from relay_client_ca"));
        }
        Ok(request)
    }
}

pub(crate) struct Relay {
    pub workspaces: Workspaces,
    pub reports: Reports,
}

#[tonic::async_trait]
impl RelayService for Relay {
    async fn apply(&self, request: Request<ApplyRequest>) -> Result<Response<ApplyResponse>, Status> {
        let request = request.into_inner();
        // Not a refusal for good: during a roll-out, intake may well learn of a workspace first.
        let unknown = || Status::failed_precondition(format!("albums has no workspace {:?} yet", request.workspace));
        let workspace = Arc::clone(self.workspaces.get(&request.workspace).ok_or_else(unknown)?);
        let span = span_in!(Trace::default(), "apply", otel.kind = "server", workspace = workspace.name);
        // A task of its own, so that a caller who hangs up cannot come between the commit and the wake-ups.
        let applied = tokio::spawn(async move { apply(&workspace, &request).await }.instrument(span)).await;
        let refusals = applied.map_err(|_| Status::internal("the batch could not be applied"))?.map_err(Error::from)?;
        Ok(Response::new(ApplyResponse { refusals }))
    }

    async fn report_progress(
        &self,
        request: Request<ReportProgressRequest>,
    ) -> Result<Response<ReportProgressResponse>, Status> {
        let ReportProgressRequest { report, positions } = request.into_inner();
        self.reports.take(report.unwrap_or_default(), &positions).await.map_err(Error::from)?;
        Ok(Response::new(ReportProgressResponse {}))
    }

    async fn report(&self, request: Request<ReportRequest>) -> Result<Response<ReportResponse>, Status> {
        self.reports.take(request.into_inner(), &BTreeMap::new()).await.map_err(Error::from)?;
        Ok(Response::new(ReportResponse {}))
    }
}

pub(crate) async fn apply(workspace: &Workspace, request: &ApplyRequest) -> db::Result<Vec<Refusal>> {
    let (mut arrivals, mut refusals) = (Vec::new(), Vec::new());
    for entry in &request.entries {
        match Arrival::new(&workspace.name, entry) {
            Ok(arrival) => arrivals.push(arrival),
            Err(cause) => refusals.push(Refusal { message_id: entry.message_id.clone(), cause: cause.into() }),
        }
    }
    match project::apply(workspace, &request.source, &arrivals).await {
        Err(error) if error.is_about_the_data() => {}
        other => return other.map(|()| refusals),
    }
    // One of them is at fault, and must not spoil the others.
    for arrival in arrivals.chunks(1) {
        match project::apply(workspace, &request.source, arrival).await {
            Err(error) if error.is_about_the_data() => {
                refusals.push(Refusal { message_id: arrival[0].id.0.into(), cause: error.to_string() });
            }
            other => other?,
        }
    }
    Ok(refusals)
}
