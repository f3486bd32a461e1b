//! Answering what clients of the albums service want of intake.

use std::time::Duration;

use albumd_platform::{current::Current, identity::MessageId};
use albumd_proto::{
    relay::v1::{Answer, Question, question::About},
    v1 as pb,
};
use tokio::{sync::Semaphore, time::timeout};

use crate::{
    context::{Workspace, Workspaces},
    message::Reason,
    metrics::METRICS,
};

/// The albums service waits no longer.
const TIMEOUT: Duration = Duration::from_secs(4);

/// How many workspaces' questions are answered at once. That leaves a connection for reports and for the relay.
const AT_ONCE: usize = 3;

pub(super) struct Answerer {
    workspaces: Current<Workspaces>,
    slots: Semaphore,
}

impl Answerer {
    pub(super) fn new(workspaces: Current<Workspaces>) -> Self {
        Self { workspaces, slots: Semaphore::new(AT_ONCE) }
    }

    /// `None` if it cannot answer, though another replica may.
    pub(super) async fn answer(&self, Question { id, workspace: name, about }: Question) -> Option<Answer> {
        let (workspace, about) = (self.workspaces.get().get(&*name)?.clone(), about?);
        let answer = timeout(TIMEOUT, async {
            // A workspace takes one slot at a time, so one whose answers are slow delays only its own.
            let _turn = workspace.store.signals.answering.lock().await;
            let _slot = self.slots.acquire().await?;
            match about {
                About::Sources(_) => describe_sources(&workspace).await,
                About::Part(_) | About::Typing(_) => anyhow::bail!("not yet"),
                About::RetryMedia(message) => retry_media(&workspace, message[..].try_into()?).await,
            }
        });
        let answer = answer.await.map_err(Into::into).flatten();
        let answer =
            answer.inspect_err(|error| tracing::warn!(workspace = name, "cannot answer the albums service: {error:#}"));
        Some(Answer { question_id: id, ..answer.ok()? })
    }
}

async fn describe_sources(workspace: &Workspace) -> anyhow::Result<Answer> {
    let history = workspace.store.history().await?;
    let (witnessed_mark, restored_at) = (history.latest.0, history.restored_at.map(|time| time.0));
    let has_reload_failed = METRICS.has_reload_failed();
    let mut answer = Answer { witnessed_mark, restored_at, has_reload_failed, ..Default::default() };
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

async fn retry_media(Workspace { store, .. }: &Workspace, message: MessageId) -> anyhow::Result<Answer> {
    if !store.settings.download_media {
        let refusal = format!("workspaces.{}.download_media is false", store.workspace);
        return Ok(Answer { refusal, ..Default::default() });
    }
    store.retry_downloads(vec![message], |reason| reason != Reason::Disabled).await?;
    Ok(Answer::default())
}
