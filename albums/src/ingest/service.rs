//! `RelayService`.

use std::sync::Arc;

use albumd_platform::{current::Current, db, span_in, telemetry::Trace};
use albumd_proto::relay::v1::{
    AnswerRequest, AnswerResponse, ApplyRequest, ApplyResponse, Refusal, ReportProgressRequest, ReportProgressResponse,
    ReportRequest, ReportResponse, relay_service_server::RelayService,
};
use tonic::{Request, Response, Status};
use tracing::Instrument;

use super::{entry, source_reports::ReportReceiver};
use crate::{
    context::{Workspace, Workspaces},
    error::Error,
    store::Database,
};

pub(crate) struct Relay {
    database: Database,
    workspaces: Current<Workspaces>,
    reports: ReportReceiver,
}

impl Relay {
    pub(crate) fn new(database: Database, workspaces: Current<Workspaces>) -> Self {
        Self { reports: ReportReceiver::new(database.clone(), workspaces.clone()), database, workspaces }
    }
}

#[tonic::async_trait]
impl RelayService for Relay {
    async fn apply(&self, request: Request<ApplyRequest>) -> Result<Response<ApplyResponse>, Status> {
        let request = request.into_inner();
        // This is an error that intake retries, because during a roll-out it may well learn of a workspace first.
        let unknown =
            || Status::failed_precondition(format!("the albums service has no workspace {:?} yet", request.workspace));
        let workspace = self.workspaces.get().get(&*request.workspace).ok_or_else(unknown)?.clone();
        let span = span_in!(Trace::default(), "apply", otel.kind = "server", workspace = request.workspace);
        // The batch gets a task of its own, so that a caller who hangs up cannot cancel it between commit and wake-ups.
        let applied = tokio::spawn(apply(workspace, request).instrument(span)).await;
        let refusals = applied.map_err(|_| Status::internal("the batch could not be applied"))?.map_err(Error::from)?;
        Ok(Response::new(ApplyResponse { refusals }))
    }

    async fn report_progress(
        &self,
        request: Request<ReportProgressRequest>,
    ) -> Result<Response<ReportProgressResponse>, Status> {
        Ok(Response::new(self.reports.receive(request.into_inner()).await.map_err(Error::from)?))
    }

    async fn report(&self, request: Request<ReportRequest>) -> Result<Response<ReportResponse>, Status> {
        self.reports.receive_full_list(request.into_inner()).await.map_err(Error::from)?;
        Ok(Response::new(ReportResponse {}))
    }

    async fn answer(&self, request: Request<AnswerRequest>) -> Result<Response<AnswerResponse>, Status> {
        self.database.store_answer(request.get_ref()).await.map_err(Error::from)?;
        Ok(Response::new(AnswerResponse {}))
    }
}

/// Commits every entry that can be, and returns the refusals of the others.
async fn apply(workspace: Arc<Workspace>, request: ApplyRequest) -> db::Result<Vec<Refusal>> {
    let mut changes = Vec::with_capacity(request.entries.len());
    let mut refusals = Vec::new();
    for entry in request.entries {
        match entry::validate(workspace.name(), entry) {
            Ok(change) => changes.push(change),
            Err(refusal) => refusals.push(refusal),
        }
    }
    for (id, error) in workspace.store.apply_relayed(&request.source.into(), &changes).await? {
        refusals.push(Refusal { message_id: id.0.into(), cause: error.to_string() });
    }
    Ok(refusals)
}
