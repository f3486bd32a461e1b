//! Reading everything that has followed from one message.

use albumd_platform::{
    db::{Conn, Result},
    identity::MessageId,
};
use albumd_proto::v1 as pb;

use super::decisions::{album_of, decision_covering};
use crate::{
    rules::{
        albums::{Album, message_ids},
        jobs::{Job, why_no_job},
        messages::Message,
        no_job::NoJob,
    },
    store::{
        handle::Store,
        tables::{decisions, jobs, messages},
    },
};

pub(crate) struct MessageHistory {
    pub message: Message,
    pub album: Option<Album>,
    /// The decision that covers it.
    pub decision: Option<pb::Decision>,
    /// Each consumer's job for that decision.
    pub jobs: Vec<Job>,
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
        let decision_ids = decision.iter().filter_map(|decision| decision.id.parse().ok()).collect();
        let jobs = jobs::of_decisions(conn, workspace, decision_ids).await?;
        let why_no_job = match &decision {
            Some(decision) if jobs.is_empty() => Some(self.why_no_job(conn, decision).await?),
            _ => None,
        };
        Ok(Some(MessageHistory { message, album, decision, jobs, why_no_job }))
    }

    async fn why_no_job(&self, conn: &mut Conn, decision: &pb::Decision) -> Result<NoJob> {
        if let Ok(id) = decision.id.parse()
            && let Some(recorded) = decisions::why_no_job(conn, id).await?
        {
            return Ok(recorded);
        }
        // Format 1 recorded no reason. If the decision would make a job today, its consumer has been added since.
        let summaries = messages::summaries(conn, self.workspace(), message_ids(decision).collect()).await?;
        let (inbound, messages) = (decision.origin() == pb::Origin::Inbound, Vec::from_iter(summaries.values()));
        Ok(why_no_job(&self.rules.consumers, decision.kind(), inbound, &messages).unwrap_or(NoJob::NoConsumer))
    }
}
