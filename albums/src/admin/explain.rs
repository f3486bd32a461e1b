//! Saying what became of a message in the albums service.

use albumd_platform::{identity::MessageId, names::WorkspaceName, time::Time};
use albumd_proto::v1 as pb;
use anyhow::Context;

use crate::{
    rules::{
        albums::{Album, Policy},
        no_job::NoJob,
    },
    settings::Settings,
    store::{Database, Store},
};

/// What the albums service knows of one message.
#[derive(Default)]
pub struct Story {
    /// The revision that it has, if it has the message at all.
    pub version: Option<i64>,
    /// Its album, without the children.
    pub album: Option<AlbumSummary>,
    /// The decision that covers it.
    pub decision: Option<pb::Decision>,
    /// Each consumer's job for that decision.
    pub jobs: Vec<pb::JobStatus>,
    /// It is set if there is a decision and no job.
    pub why_no_job: Option<NoJob>,
}

/// Where an album stands.
pub struct AlbumSummary {
    /// How many children it has.
    pub messages: i64,
    /// How many they agree that it should have.
    pub expected_total: Option<i64>,
    /// When its undecided children are due, at the earliest, and for what reason.
    pub waiting: Option<(Time, pb::DecisionReason)>,
}

impl AlbumSummary {
    fn of(album: &Album, policy: &Policy) -> Self {
        Self {
            messages: album.tally.messages,
            expected_total: album.tally.agreed_total(),
            waiting: album.wait(policy).and_then(|wait| Some((wait.deadline?, wait.reason))),
        }
    }
}

/// The messages that the decision with this id covers, if there is one.
pub async fn messages_of_decision(settings: &Settings, name: &WorkspaceName, id: &str) -> anyhow::Result<Vec<String>> {
    let Ok(id) = id.trim().parse() else { return Ok(Vec::new()) };
    Ok(open(settings, name).await?.decision(id).await?.unwrap_or_default().message_ids)
}

/// The story of each of `ids`, in the same order.
pub async fn explain(settings: &Settings, name: &WorkspaceName, ids: &[MessageId]) -> anyhow::Result<Vec<Story>> {
    let store = open(settings, name).await?;
    let mut stories = Vec::new();
    for id in ids {
        let story = store.message_history(*id).await?.map(|history| Story {
            version: Some(history.message.content.version),
            album: history.album.map(|album| AlbumSummary::of(&album, &store.rules().policy)),
            decision: history.decision,
            jobs: history.jobs,
            why_no_job: history.why_no_job,
        });
        stories.push(story.unwrap_or_default());
    }
    Ok(stories)
}

async fn open(settings: &Settings, name: &WorkspaceName) -> anyhow::Result<Store> {
    let database = Database::operate(&settings.service.database).await.context("albums.database")?;
    Ok(Store::new(&database, settings.workspaces.get(name).cloned().unwrap_or_default().rules(name)))
}
