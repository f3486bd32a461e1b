//! What an operator's commands do to albums' database, beside a running service or without one.

use std::{path::Path, time::Duration};

use albumd_platform::{
    db::{Db, OpenError, Proto, Record, Sequencer},
    identity::{MessageId, Scope},
    time::Time,
};
use albumd_proto::v1 as pb;
use anyhow::Context;

use crate::{
    Settings,
    api::Grant,
    jobs::{Ledger, State},
    review::Cause,
    service::{Workspace, credentials},
    signing::Signer,
    store::{SCHEMA, albums, decisions, feed, jobs, messages},
};

/// Tries each thing that albums depends on, and changes nothing.
pub async fn check(settings: &Settings) -> Vec<(&'static str, anyhow::Result<()>)> {
    let database = Db::check(&settings.service.database, SCHEMA).await.map_err(Into::into);
    vec![("albums' secrets and certificates", credentials(settings).map(drop)), ("albums.database", database)]
}

/// Writes a consistent copy of albums' SQLite database to a new file.
pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    Db::operate(&settings.service.database, SCHEMA).await.context("albums.database")?.copy_to(file).await
}

/// Tries once to clear erased bytes out of the database's files, and returns whether that worked.
///
/// `None` if the database is not on this machine, in which case the service does it.
pub async fn scrub(settings: &Settings) -> anyhow::Result<Option<bool>> {
    match Db::operate(&settings.service.database, SCHEMA).await {
        Ok(db) => Ok(Some(db.scrub().await?)),
        Err(_) => Ok(None),
    }
}

/// A browser token that reads a whole workspace and works its queues.
pub fn console_token(settings: &Settings, workspace: &str, lifetime: Duration) -> anyhow::Result<String> {
    let grant = Grant {
        workspace: workspace.into(),
        limit: Scope::default(),
        work_queues: true,
        expires_at: Time::now() + lifetime,
    };
    Ok(grant.token(&Signer::new(&settings.service.signing_secrets)?))
}

/// Makes a restored database safe to serve from, and returns how many jobs and albums go to review for that.
///
/// Every cursor expires. Whatever was unfinished in the backup may have been answered since, so a person decides.
pub async fn accept_restore(settings: &Settings, name: &str) -> anyhow::Result<usize> {
    let db = match Db::operate(&settings.service.database, SCHEMA).await {
        Err(OpenError::Missing) => return Ok(0),
        // The service must not run before this, so this is what migrates an old backup.
        Err(OpenError::Older) => Db::serve(&settings.service.database, SCHEMA).await,
        other => other,
    };
    let (db, signer) = (db.context("albums.database")?, Signer::new(&settings.service.signing_secrets)?);
    let keys = settings.workspaces.get(name).with_context(|| format!("no workspace is called {name:?}"))?;
    let workspace = Workspace::open(&db, &signer, name, keys).await?;

    let mut tx = db.write().await?;
    let mut ledger = Ledger::new(&workspace, Sequencer::lock(&mut tx, name).await?.now);
    feed::begin_epoch(&mut tx, name).await?;
    let mut waiting = albums::waiting(&mut tx, name).await?;
    waiting.iter_mut().for_each(|(Record(album), _)| album.restored = true);
    albums::save(&mut tx, name, waiting.iter().map(|(Record(album), deadline)| (album, Some(*deadline))).collect());

    let mut doubtful = waiting.len();
    for consumer in keys.consumers.keys() {
        for state in [State::Blocked, State::Delayed, State::Ready, State::Leased] {
            for mut job in jobs::in_state(&mut tx, name, consumer, state, i64::MIN, usize::MAX).await? {
                let review = job.hold_for_review(Cause::Restored, ledger.now);
                if !job.erased {
                    ledger.reviews.push(review);
                    doubtful += 1;
                }
                ledger.put(job);
            }
        }
    }
    ledger.save(&mut tx).await?;
    tx.commit().await?;
    Ok(doubtful)
}

/// What albums knows of one message.
#[derive(Default)]
pub struct Story {
    /// The revision that it has, if it has the message at all.
    pub version: Option<i64>,
    /// Its album, without the children.
    pub album: Option<AlbumSummary>,
    /// The decision that took it.
    pub decision: Option<pb::Decision>,
    /// Each consumer's job for that decision.
    pub jobs: Vec<pb::JobStatus>,
}

/// Where an album stands.
pub struct AlbumSummary {
    /// How many children it has.
    pub messages: i64,
    /// How many they agree on.
    pub expected_total: Option<i64>,
    /// When its undecided children are due, at the earliest, and for what reason.
    pub waiting: Option<(Time, pb::DecisionReason)>,
}

/// Albums' half of the story of each of `ids`.
pub async fn explain(settings: &Settings, name: &str, ids: &[MessageId]) -> anyhow::Result<Vec<Story>> {
    let db = Db::operate(&settings.service.database, SCHEMA).await.context("albums.database")?;
    let policy = settings.workspaces.get(name).map(|keys| keys.policy).unwrap_or_default();
    let mut stories = Vec::new();
    for id in ids {
        let (conn, mut story) = (&mut db.snapshot().await?, Story::default());
        if let Some(message) = messages::get(conn, name, *id).await?.and_then(|child| child.message) {
            story.version = Some(message.version);
            story.decision = decisions::load(conn, [id.decision()].into()).await?.into_values().next();
            if let Ok(album) = message.album_id.parse()
                && let Some(album) = albums::get(conn, name, album).await?
            {
                let of_album = conn.all::<(Proto<pb::Decision>,)>(decisions::of_album(album.id, 0)).await?;
                let taken = of_album.into_iter().map(|(Proto(it),)| it).find(|it| it.message_ids.contains(&message.id));
                story.decision = story.decision.or(taken);
                let waiting = album.wait(&policy).and_then(|wait| Some((wait.deadline?, wait.reason)));
                story.album = Some(AlbumSummary {
                    messages: album.tally.messages,
                    expected_total: album.tally.agreed_total(),
                    waiting,
                });
            }
        }
        let decision = story.decision.iter().filter_map(|it| it.id.parse().ok()).collect();
        story.jobs = jobs::of_decisions(conn, name, decision).await?.into_iter().map(|job| job.status(None)).collect();
        stories.push(story);
    }
    Ok(stories)
}
