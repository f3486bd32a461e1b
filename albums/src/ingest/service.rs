//! `RelayService`.

use std::sync::Arc;

use albumd_platform::{
    current::Current, db, identity::MessageId, names::WorkspaceName, span_in, telemetry::Trace, time::Time,
};
use albumd_proto::relay::v1::{
    AnswerRequest, AnswerResponse, ApplyRequest, ApplyResponse, Entry, Refusal, ReportProgressRequest,
    ReportProgressResponse, relay_service_server::RelayService,
};
use tonic::{Request, Response, Status};
use tracing::Instrument;

use super::{entry, source_reports::ReportReceiver};
use crate::{
    context::{Workspace, Workspaces},
    error::Error,
    rules::projection::RelayedChange,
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

    /// Intake sends these again if it gets no answer, and watchers find a commit without being woken.
    async fn apply_removals(&self, request: ApplyRequest) -> db::Result<ApplyResponse> {
        let name = request.workspace.into();
        let store = match self.workspaces.get().get(&name) {
            Some(workspace) => Some(workspace.store.clone()),
            None => self.database.store_for_removals(&name).await?.map(Arc::new),
        };
        let (changes, mut refusals) = validate(&name, request.entries);
        if let Some(store) = store {
            store.apply_people(&entry::people(request.people)).await?;
            refusals.extend(store.apply_removals(&request.source.into(), changes).await?.into_iter().map(refusal));
        }
        Ok(ApplyResponse { refusals, mark: 0 })
    }
}

#[tonic::async_trait]
impl RelayService for Relay {
    async fn apply(&self, request: Request<ApplyRequest>) -> Result<Response<ApplyResponse>, Status> {
        let request = request.into_inner();
        if request.is_sent_ahead {
            return Ok(Response::new(self.apply_removals(request).await.map_err(Error::from)?));
        }
        let witnessed = Time(request.witnessed_mark);
        let (history, restore) = self.database.check_history(Some(witnessed)).await.map_err(Error::from)?;
        if restore.is_some() {
            return Err(Status::unavailable("its database was restored, so every message must first be queued again"));
        }
        // This is an error that intake retries, because during a roll-out it may well learn of a workspace first.
        let unknown =
            || Status::failed_precondition(format!("the albums service has no workspace {:?} yet", request.workspace));
        let workspace = self.workspaces.get().get(&*request.workspace).ok_or_else(unknown)?.clone();
        let span = span_in!(Trace::default(), "apply", otel.kind = "server", workspace = request.workspace);
        // The batch gets a task of its own, so that a caller who hangs up cannot cancel it between commit and wake-ups.
        let applied = tokio::spawn(apply(workspace, request).instrument(span)).await;
        let refusals = applied.map_err(|_| Status::internal("the batch could not be applied"))?.map_err(Error::from)?;
        // A later mark would hide from intake that its own database has been restored.
        let mark = if witnessed >= history.forgotten_through { self.database.own_mark().0 } else { 0 };
        Ok(Response::new(ApplyResponse { refusals, mark }))
    }

    async fn report_progress(
        &self,
        request: Request<ReportProgressRequest>,
    ) -> Result<Response<ReportProgressResponse>, Status> {
        Ok(Response::new(self.reports.receive(request.into_inner()).await.map_err(Error::from)?))
    }

    async fn answer(&self, request: Request<AnswerRequest>) -> Result<Response<AnswerResponse>, Status> {
        self.database.store_answer(request.get_ref()).await.map_err(Error::from)?;
        Ok(Response::new(AnswerResponse {}))
    }
}

/// Commits every entry that can be, and returns the refusals of the others.
async fn apply(workspace: Arc<Workspace>, request: ApplyRequest) -> db::Result<Vec<Refusal>> {
    let (changes, mut refusals) = validate(workspace.name(), request.entries);
    workspace.store.apply_people(&entry::people(request.people)).await?;
    refusals.extend(workspace.store.apply_relayed(&request.source.into(), &changes).await?.into_iter().map(refusal));
    Ok(refusals)
}

fn validate(workspace: &WorkspaceName, entries: Vec<Entry>) -> (Vec<RelayedChange>, Vec<Refusal>) {
    let (mut changes, mut refusals) = (Vec::with_capacity(entries.len()), Vec::new());
    for entry in entries {
        match entry::validate(workspace, entry) {
            Ok(change) => changes.push(change),
            Err(refusal) => refusals.push(refusal),
        }
    }
    (changes, refusals)
}

fn refusal((id, error): (MessageId, db::Error)) -> Refusal {
    Refusal { message_id: id.0.into(), cause: error.to_string() }
}
