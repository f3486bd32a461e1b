//! Answering what clients of the albums service want of intake. The questions come with the responses to reports.

use std::time::Duration;

use albumd_platform::{current::Current, identity::MessageId, tasks::Worker};
use albumd_proto::{
    relay::v1::{AnswerRequest, Question, question::About},
    v1 as pb,
};
use tokio::sync::watch;

use crate::{
    albums_client::AlbumsClient,
    context::{Workspace, Workspaces},
    message::Reason,
    metrics::METRICS,
};

const TIMEOUT: Duration = Duration::from_secs(2);

/// It has a task of its own, so that a slow answer delays no report.
pub(crate) struct Answerer {
    pub workspaces: Current<Workspaces>,
    pub albums: Current<AlbumsClient>,
    pub questions: watch::Receiver<Vec<Question>>,
}

impl Worker for Answerer {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.questions.changed().await?;
        let questions = self.questions.borrow_and_update().clone();
        let workspaces = self.workspaces.get();
        for Question { id, workspace, about } in questions {
            // Another replica may know the workspace, or the kind of question.
            let (Some(workspace), Some(about)) = (workspaces.get(&*workspace), about) else { continue };
            let answer = match about {
                About::Sources(_) => describe_sources(workspace).await?,
                About::RetryMedia(message) => retry_media(workspace, message[..].try_into()?).await?,
            };
            self.albums.get().answer(AnswerRequest { question_id: id, ..answer }, TIMEOUT).await?;
        }
        Ok(())
    }
}

async fn describe_sources(workspace: &Workspace) -> anyhow::Result<AnswerRequest> {
    let history = workspace.store.history().await?;
    let (witnessed_mark, restored_at) = (history.latest.0, history.restored_at.map(|time| time.0));
    let has_reload_failed = METRICS.has_reload_failed();
    let mut answer = AnswerRequest { witnessed_mark, restored_at, has_reload_failed, ..Default::default() };
    let refused = workspace.store.sources_with_refused_credentials().await?;
    for (name, mut activity) in workspace.store.source_activity().await? {
        let has_nothing_left =
            activity == pb::SourceActivity { last_delivery_at: activity.last_delivery_at, ..Default::default() };
        if has_nothing_left && !workspace.store.settings.sources.contains_key(&name) {
            continue;
        }
        if refused.contains(&name) {
            activity.refused_key = workspace.store.credential_key(&name).unwrap_or_default();
        }
        answer.sources.insert(name.to_string(), activity);
    }
    Ok(answer)
}

async fn retry_media(Workspace { store, .. }: &Workspace, message: MessageId) -> anyhow::Result<AnswerRequest> {
    if !store.settings.download_media {
        let refusal = format!("workspaces.{}.download_media is false", store.workspace);
        return Ok(AnswerRequest { refusal, ..Default::default() });
    }
    store.retry_downloads(vec![message], |reason| reason != Reason::Disabled).await?;
    Ok(AnswerRequest::default())
}
