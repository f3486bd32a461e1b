//! Reading everything that has followed from a message or an album.

use albumd_platform::{
    db::{Conn, Result},
    identity::{DecisionId, MessageId},
    people::ScopeFilter,
};
use albumd_proto::v1 as pb;

use super::{
    decisions::{album_of, decision_covering, decisions_on},
    page::{Page, PageRequest},
};
use crate::{
    error::Error,
    rules::{
        albums::{Album, message_ids},
        jobs::{JobSubject, why_no_job},
        messages::Message,
        no_job::NoJob,
        size::{self, SizeBudget},
    },
    store::{
        handle::Store,
        tables::{decisions, messages, turns},
    },
};

pub(crate) struct MessageHistory {
    pub message: Message,
    pub album: Option<Album>,
    /// The decision that covers it.
    pub decision: Option<pb::Decision>,
    /// Each consumer's job for that decision.
    pub jobs: Vec<pb::JobStatus>,
    /// It is set if there is a decision and no job.
    pub why_no_job: Option<NoJob>,
}

impl Store {
    pub(crate) async fn message_history(&self, id: MessageId) -> Result<Option<MessageHistory>> {
        let workspace = self.workspace();
        let conn = &mut self.db.snapshot().await?;
        let Some(message) = messages::get(conn, workspace, id).await? else { return Ok(None) };
        let album = album_of(conn, workspace, &message).await?;
        let decision = decision_covering(conn, id, album.as_ref()).await?;
        let jobs = match decision.as_ref().and_then(|decision| decision.id.parse().ok()) {
            Some(id) => self.jobs_for(conn, id).await?,
            None => Vec::new(),
        };
        let why_no_job = match &decision {
            Some(decision) if jobs.is_empty() => Some(self.why_no_job(conn, decision).await?),
            _ => None,
        };
        Ok(Some(MessageHistory { message, album, decision, jobs, why_no_job }))
    }

    pub(crate) async fn decision(&self, id: DecisionId) -> Result<Option<pb::Decision>> {
        decisions::load_one(&mut self.db.read().await?, id).await
    }

    /// A page of the decisions on an album or a message, with their jobs. Its key is how many have come before it.
    pub(crate) async fn decision_statuses(
        &self,
        visible: &ScopeFilter,
        subject: JobSubject,
        request: PageRequest<usize>,
    ) -> Result<Page<pb::DecisionStatus, usize>, Error> {
        let (workspace, conn) = (self.workspace(), &mut self.db.snapshot().await?);
        let skipped = request.after.unwrap_or_default();
        let ids = decisions_on(conn, workspace, visible, subject).await?;
        let (mut budget, mut rows) = (SizeBudget::response(), Vec::new());
        for (count, id) in (1..).zip(ids).skip(skipped).take(request.rows_to_read()) {
            let Some(decision) = decisions::load_one(conn, id).await? else { continue };
            let jobs = self.jobs_for(conn, id).await?;
            let why_no_job = match jobs.is_empty() {
                true => self.why_no_job(conn, &decision).await?.into(),
                false => pb::NoJobReason::Unspecified,
            };
            let status = pb::DecisionStatus { decision: Some(decision), jobs, why_no_job: why_no_job.into() };
            if !budget.admits(size::of_list_item(&status)) {
                break;
            }
            rows.push((status, count));
        }
        Ok(request.cut(rows, &budget, |(_, count)| *count).filter_map(|(status, _)| Some(status)))
    }

    /// Each consumer's job for a decision, without the decision.
    async fn jobs_for(&self, conn: &mut Conn, id: DecisionId) -> Result<Vec<pb::JobStatus>> {
        let (turns, rules) = (turns::with_job(conn, self.workspace(), id).await?, self.rules());
        Ok(turns.iter().filter_map(|turn| Some(turn.status_of(turn.job(id)?, None, &rules.consumers))).collect())
    }

    async fn why_no_job(&self, conn: &mut Conn, decision: &pb::Decision) -> Result<NoJob> {
        if let Ok(id) = decision.id.parse()
            && let Some(recorded) = decisions::why_no_job(conn, id).await?
        {
            return Ok(recorded);
        }
        // Format 1 recorded no reason. If the decision would make a job today, its consumer has been added since.
        let summaries = messages::summaries(conn, message_ids(decision).collect()).await?;
        let (inbound, messages) = (decision.origin() == pb::Origin::Inbound, Vec::from_iter(summaries.values()));
        Ok(why_no_job(&self.rules().consumers, decision.kind(), inbound, &messages).unwrap_or(NoJob::NoConsumer))
    }
}
