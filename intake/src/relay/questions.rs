//! Answering what the albums service wants of intake.

use std::{sync::Arc, time::Duration};

use albumd_platform::{current::Current, tasks::Tasks};
use albumd_proto::{
    relay::v1::{Answer, PartAnswer, Question, listen_request::Content, part_answer::Step, question::About},
    v1 as pb,
};
use tokio::{
    sync::{Semaphore, mpsc, oneshot},
    time::timeout,
};

use super::erasures::Erasures;
use crate::{
    albums_client::Connection,
    context::{Workspace, Workspaces},
    message::Reason,
    metrics::METRICS,
    providers::Source,
    reply::{self, Asker, Tools},
    workspaces::Catalog,
};

/// The albums service waits no longer.
const TIMEOUT: Duration = Duration::from_secs(4);

/// How many workspaces' questions are answered at once. That leaves a connection for reports and for the relay.
const AT_ONCE: usize = 3;

pub(super) struct Answerer {
    workspaces: Current<Workspaces>,
    tools: Current<Tools>,
    catalog: Arc<Catalog>,
    tasks: Tasks,
    slots: Semaphore,
    erasures: Erasures,
}

/// The stream that a question came on.
pub(super) struct Origin {
    pub connection: Connection,
    pub answers: mpsc::UnboundedSender<Content>,
    pub verdict: oneshot::Receiver<bool>,
}

impl Answerer {
    pub(super) fn new(
        workspaces: Current<Workspaces>,
        tools: Current<Tools>,
        catalog: Arc<Catalog>,
        tasks: Tasks,
    ) -> Self {
        Self { workspaces, tools, catalog, tasks, slots: Semaphore::new(AT_ONCE), erasures: Erasures::new() }
    }

    /// Answers a question, or declines it, and then does whatever follows from the answer.
    pub(super) async fn answer(&self, Question { id, workspace: name, about }: Question, origin: Origin) {
        let (Origin { connection, answers, verdict }, mut has_answered) = (origin, false);
        let mut send = |answer| {
            has_answered = true;
            let _may_have_ended = answers.send(Content::Answer(Answer { question_id: id, ..answer }));
        };
        let outcome = match (self.workspaces.get().get(&*name).cloned(), about) {
            (_, Some(About::Check(question))) => self.catalog.check(&name, &question).await.map(send),
            (_, Some(About::Adopt(record))) => self.catalog.adopt(record, &self.workspaces).await.map(send),
            (_, Some(About::IsPurged(deleted_at))) => self.catalog.is_purged(&name, deleted_at).await.map(send),
            (None, Some(About::Sources(_) | About::Erase(_))) => {
                if let Some(why) = self.catalog.settings.get().unserved.get(&*name) {
                    send(Answer { not_served: why.clone(), ..Answer::default() });
                }
                Ok(())
            }
            (None, _) | (_, None) => Ok(()),
            (Some(workspace), Some(About::Erase(request))) => {
                let media = self.tools.get().files.media.clone();
                let erasure = Box::pin(self.erasures.run(&workspace.store, &media, request));
                match self.tasks.unless_stopping(erasure).await {
                    Some(erased) => erased.map(|erased| send(Answer { erased: Some(erased), ..Answer::default() })),
                    // Declining has another replica take it up.
                    None => Ok(()),
                }
            }
            (Some(workspace), Some(About::Sources(_))) => {
                self.in_turn(&workspace, describe_sources(&workspace)).await.map(send)
            }
            (Some(workspace), Some(About::RetryMedia(id))) => {
                self.in_turn(&workspace, retry_media(&workspace, &id)).await.map(send)
            }
            (Some(workspace), Some(About::Typing(question))) => {
                reply::show_typing(&workspace, question, &self.tasks).await.map(|()| send(Answer::default()))
            }
            (Some(workspace), Some(About::Part(question))) => {
                // During a roll-out, another replica may have the source or the key that this one lacks.
                let answer = |part: PartAnswer| {
                    let is_declined = matches!(part.step, Some(Step::CannotReply(_)));
                    send(Answer { is_declined, part: Some(part), ..Answer::default() });
                };
                let asker = Asker { question_id: id, connection, answer, verdict };
                Box::pin(reply::answer_about_part(&self.tools.get(), &workspace, question, asker)).await
            }
        };
        if let Err(error) = outcome {
            tracing::warn!(workspace = name, "cannot do as the albums service asks: {error:#}");
        }
        if !has_answered {
            let answer = Answer { question_id: id, is_declined: true, ..Answer::default() };
            let _may_have_ended = answers.send(Content::Answer(answer));
        }
    }

    async fn in_turn(
        &self,
        workspace: &Workspace,
        answer: impl Future<Output = anyhow::Result<Answer>>,
    ) -> anyhow::Result<Answer> {
        let answer = timeout(TIMEOUT, async {
            // A workspace takes one slot at a time, so one whose answers are slow delays only its own.
            let _turn = workspace.store.signals.answering.lock().await;
            let _slot = self.slots.acquire().await?;
            answer.await
        });
        answer.await?
    }
}

async fn describe_sources(workspace: &Workspace) -> anyhow::Result<Answer> {
    let history = workspace.store.history().await?;
    let (witnessed_mark, restored_at) = (history.latest.0, history.restored_at.map(|time| time.0));
    let (has_reload_failed, is_stored) = (METRICS.has_reload_failed(), workspace.store.settings.is_stored);
    let mut answer = Answer { witnessed_mark, restored_at, has_reload_failed, is_stored, ..Default::default() };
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
        let missing_keys =
            workspace.store.settings.sources.get(&name).map(Source::missing_reply_keys).unwrap_or_default();
        let table = format!("workspaces.{}.sources.{name}", workspace.name());
        activity.missing_reply_keys = missing_keys.iter().map(|key| format!("{table}.{key}")).collect();
        answer.sources.insert(name.to_string(), activity);
    }
    workspace.store.add_failure_runs(&mut answer).await?;
    Ok(answer)
}

async fn retry_media(Workspace { store, .. }: &Workspace, message: &[u8]) -> anyhow::Result<Answer> {
    if !store.settings.download_media {
        let refusal = format!("workspaces.{}.download_media is false", store.workspace);
        return Ok(Answer { refusal, ..Default::default() });
    }
    store.retry_downloads(vec![message.try_into()?], |reason| reason != Reason::Disabled).await?;
    Ok(Answer::default())
}
