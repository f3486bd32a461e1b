//! `RelayService`.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current, db, identity::MessageId, names::WorkspaceName, position::Position, span_in, telemetry::Trace,
    time::Time,
};
use albumd_proto::relay::v1::{
    ApplyRequest, ApplyResponse, Batch, BatchResult, Entry, FindRepliesRequest, FindRepliesResponse, ListenRequest,
    ListenResponse, ReadReplyFileRequest, ReadReplyFileResponse, Refusal, Replica, ReportProgressRequest,
    ReportProgressResponse, SyncWorkspacesRequest, SyncWorkspacesResponse, listen_response::Content,
    relay_service_server::RelayService,
};
use futures::{
    StreamExt,
    future::{BoxFuture, Shared, join_all},
    stream::{self, BoxStream},
};
use tokio::time::timeout;
use tonic::{Request, Response, Status, Streaming};
use tracing::Instrument;

use super::{entry, replies, source_reports::ReportReceiver};
use crate::{
    context::Workspaces,
    error::Error,
    intake_client::IntakeClient,
    rules::projection::RelayedChange,
    store::{Database, SharedWriter, Writer},
    workspaces::Catalog,
};

/// How long the batches of one request wait for the slowest of them.
const PATIENCE: Duration = Duration::from_millis(500);

const FILE_CHUNK: usize = 256 << 10;

/// Resolves once a reload refuses the caller's token, or its lack of a certificate. Every admitted request carries one.
#[derive(Clone)]
pub(crate) struct AccessWithdrawn(pub Shared<BoxFuture<'static, ()>>);

pub(crate) struct Relay {
    database: Database,
    shared_writer: SharedWriter,
    workspaces: Current<Workspaces>,
    reports: ReportReceiver,
    intake: IntakeClient,
    catalog: Arc<Catalog>,
    replica: Replica,
}

impl Relay {
    pub(crate) fn new(
        database: Database,
        shared_writer: SharedWriter,
        workspaces: Current<Workspaces>,
        intake: IntakeClient,
        catalog: Arc<Catalog>,
    ) -> Self {
        let reports = ReportReceiver::new(database.clone(), workspaces.clone());
        let replica = Replica { id: rand::random(), is_alone: !database.is_shared() };
        Self { database, shared_writer, workspaces, reports, intake, catalog, replica }
    }

    /// Commits every entry that can be, and returns the refusals of the others.
    async fn apply_batch(&self, batch: Batch, is_sent_ahead: bool) -> Result<Vec<Refusal>, Error> {
        let (name, source) = (WorkspaceName::from(batch.workspace), batch.source.into());
        let configured = self.workspaces.get().get(&name).cloned();
        let configured = configured.filter(|workspace| is_sent_ahead || workspace.deleted_at == batch.deleted_at);
        let for_removals;
        let writer = match &configured {
            Some(workspace) => &workspace.writer,
            None if is_sent_ahead => match self.database.store_for_removals(&name).await? {
                Some(store) => {
                    for_removals = Writer::start(Arc::new(store), &self.shared_writer);
                    &for_removals
                }
                None => return Ok(Vec::new()),
            },
            // Intake retries this, because during a roll-out it may well learn of a workspace first.
            None => return Err(Error::NoWorkspaceYet(name)),
        };
        let span = span_in!(Trace::default(), "apply", otel.kind = "server", workspace = &*name);
        let (changes, mut refusals) = validate(&name, batch.entries);
        writer.store.apply_people(&entry::people(batch.people)).await?;
        if let Some(last) = batch.expired_through {
            writer.expire_through(&source, Position(last)).await?;
        }
        let refused = match is_sent_ahead {
            true => writer.apply_removals(&source, changes).await?,
            false => {
                // A sent message is committed before its job ends, so that the thread's next turn has it in its history.
                let refused = writer.apply_relayed(&source, changes).instrument(span).await?;
                replies::apply(writer, batch.parts).await?;
                refused
            }
        };
        refusals.extend(refused.into_iter().map(refusal));
        Ok(refusals)
    }

    async fn apply_batches(&self, batches: Vec<Batch>, is_sent_ahead: bool) -> Vec<BatchResult> {
        let patience = if batches.len() > 1 { PATIENCE } else { Duration::MAX };
        let failed = |cause: &str| BatchResult { failure: Some(cause.into()), refusals: Vec::new() };
        let apply = async |batch| match timeout(patience, self.apply_batch(batch, is_sent_ahead)).await {
            Ok(Ok(refusals)) => BatchResult { failure: None, refusals },
            Ok(Err(error)) => failed(Status::from(error).message()),
            Err(_) => failed("its workspace is slow to commit"),
        };
        join_all(batches.into_iter().map(apply)).await
    }
}

#[tonic::async_trait]
impl RelayService for Relay {
    async fn apply(&self, request: Request<ApplyRequest>) -> Result<Response<ApplyResponse>, Status> {
        let ApplyRequest { witnessed_mark, batches, is_sent_ahead } = request.into_inner();
        // Its sender would take success to mean that its changes are committed.
        if batches.is_empty() {
            return Err(Status::invalid_argument("the request has no batch, so intake is of another version"));
        }
        if is_sent_ahead {
            return Ok(Response::new(ApplyResponse {
                mark: 0,
                results: self.apply_batches(batches, is_sent_ahead).await,
            }));
        }
        let witnessed = Time(witnessed_mark);
        let (history, restore) = self.database.check_history(Some(witnessed)).await.map_err(Error::from)?;
        if restore.is_some() {
            return Err(Status::unavailable("its database was restored, so every message must first be queued again"));
        }
        let results = self.apply_batches(batches, is_sent_ahead).await;
        // A later mark would hide from intake that its own database has been restored.
        let mark = if witnessed >= history.forgotten_through { self.database.own_mark().0 } else { 0 };
        Ok(Response::new(ApplyResponse { mark, results }))
    }

    async fn report_progress(
        &self,
        request: Request<ReportProgressRequest>,
    ) -> Result<Response<ReportProgressResponse>, Status> {
        Ok(Response::new(self.reports.receive(request.into_inner()).await.map_err(Error::from)?))
    }

    type ReadReplyFileStream = BoxStream<'static, Result<ReadReplyFileResponse, Status>>;

    async fn read_reply_file(
        &self,
        request: Request<ReadReplyFileRequest>,
    ) -> Result<Response<Self::ReadReplyFileStream>, Status> {
        let ReadReplyFileRequest { question_id, index } = request.into_inner();
        let mut data =
            self.intake.file(question_id, index as usize).ok_or(Error::NotFound("file of an open question"))?;
        let chunks = std::iter::from_fn(move || (!data.is_empty()).then(|| data.split_to(data.len().min(FILE_CHUNK))));
        Ok(Response::new(stream::iter(chunks).map(|chunk| Ok(ReadReplyFileResponse { chunk })).boxed()))
    }

    async fn find_replies(
        &self,
        request: Request<FindRepliesRequest>,
    ) -> Result<Response<FindRepliesResponse>, Status> {
        Ok(Response::new(replies::find(&self.database, request.into_inner()).await?))
    }

    async fn sync_workspaces(
        &self,
        request: Request<SyncWorkspacesRequest>,
    ) -> Result<Response<SyncWorkspacesResponse>, Status> {
        Ok(Response::new(self.catalog.sync(request.into_inner()).await?))
    }

    type ListenStream = BoxStream<'static, Result<ListenResponse, Status>>;

    async fn listen(&self, request: Request<Streaming<ListenRequest>>) -> Result<Response<Self::ListenStream>, Status> {
        let AccessWithdrawn(end) = request.extensions().get().cloned().expect("the authenticator has admitted it");
        let contents = stream::iter([Content::Replica(self.replica)]).chain(self.intake.serve(request.into_inner()));
        Ok(Response::new(contents.map(|content| Ok(ListenResponse { content: Some(content) })).take_until(end).boxed()))
    }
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
