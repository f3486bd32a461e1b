//! What an operator's commands do to intake's database, beside a running service or without one.

mod erase;
mod explain;
mod held;
mod resync;
mod telegram;

use std::{path::Path, sync::Arc, time::Duration};

use albumd_platform::{
    db::{Db, OpenError},
    identity::{AlbumId, ConversationKey},
    media::MediaStore,
    telemetry::Trace,
};
use albumd_proto::relay::v1::ReportProgressRequest;
use anyhow::{Context, anyhow};
pub use erase::{Erased, Subject};
pub use explain::{DeliveryStory, Event, FileStory, Story};
use futures::{StreamExt, stream};
pub use held::{Held, HeldDetail, NotHeld, Replayed};
pub use resync::Restored;
use strum::VariantNames;
pub use telegram::Bot;

pub use crate::source::telegram::WebhookStatus;
use crate::{
    Settings, Source,
    child::{Child, Reason},
    relay::Albums,
    service::Workspace,
    source::Skip,
    store::{Change, SCHEMA, children::Walk},
    webhook,
};

/// Tries each thing that intake depends on, and changes nothing in the database.
pub async fn check(settings: &Settings) -> Vec<(&'static str, anyhow::Result<()>)> {
    let service = &settings.service;
    let relay = async |url| {
        let albums = Albums::new(settings, vec![url])?;
        albums.report(ReportProgressRequest::default(), Duration::from_secs(5)).await
    };
    let store = async {
        let (store, name) =
            (MediaStore::open(&settings.media.store).await?, format!("check-{:x}", rand::random::<u64>()));
        store.upload(&name).finish().await?;
        anyhow::Ok(store.remove(&name, None).await?)
    };
    let mut results = Vec::from_iter(service.tls.iter().map(|tls| ("intake.tls", tls.acceptor(None).map(drop))));
    results.push(("intake.database", Db::check(&service.database, SCHEMA).await.map_err(Into::into)));
    results.push(("media.store", store.await));
    for url in &service.albums_url {
        results.push(("intake.albums_url", relay(url.clone()).await));
    }
    results
}

/// Asks each source's provider whether all is well there. Each warning comes with its source's key.
pub async fn warnings(settings: &Settings) -> Vec<(String, String)> {
    let sources =
        settings.workspaces.iter().flat_map(|(workspace, keys)| keys.sources.iter().map(move |it| (workspace, it)));
    let ask = async |(workspace, (name, source)): (&String, (&String, &Source))| {
        let warnings = source.0.warnings(&webhook::route(workspace, name)).await;
        Vec::from_iter(warnings.into_iter().map(|warning| (format!("workspaces.{workspace}.sources.{name}"), warning)))
    };
    stream::iter(sources).map(ask).buffered(32).concat().await
}

/// Why a source can make nothing of a body, if it cannot.
pub fn objection(source: &Source, body: &[u8]) -> Option<String> {
    let causes = source.read(body).items.into_iter().map(|item| match item.fact {
        Err(Skip::Unreadable(cause)) => Some(cause),
        _ => None,
    });
    causes.collect::<Option<Vec<_>>>()?.into_iter().next()
}

/// Writes a consistent copy of intake's SQLite database to a new file.
pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    open(settings).await.context("intake.database")?.copy_to(file).await
}

async fn open(settings: &Settings) -> Result<Db, OpenError> {
    Db::operate(&settings.service.database, SCHEMA).await
}

/// One workspace of intake's database.
pub struct Operator {
    workspace: Arc<Workspace>,
    store: String,
}

/// Which given-up files to try again. Every condition that is set must hold.
#[derive(Default)]
pub struct RetryFilter {
    /// Only files of this album.
    pub album: Option<AlbumId>,
    /// Only files that were given up for this reason. Without it, every reason but `disabled`.
    pub reason: Option<String>,
    /// Only files of messages that came within this time.
    pub since: Option<Duration>,
}

impl Operator {
    /// Opens a workspace that the settings name.
    pub async fn open(settings: &Settings, workspace: &str) -> anyhow::Result<Self> {
        let keys =
            settings.workspaces.get(workspace).with_context(|| format!("no workspace is called {workspace:?}"))?;
        let db = open(settings).await.context("intake.database")?;
        Ok(Self { workspace: Workspace::open(&db, workspace, keys).await?, store: settings.media.store.clone() })
    }

    /// Queues given-up files again, and returns how many.
    pub async fn retry_media(&self, filter: &RetryFilter) -> anyhow::Result<usize> {
        let Workspace { db, name, download_media, .. } = &*self.workspace;
        anyhow::ensure!(*download_media, "workspaces.{name}.download_media is false");
        let unknown = |_| anyhow!("no such reason; the reasons are {}", Reason::VARIANTS.join(", "));
        let reason: Option<Reason> =
            filter.reason.as_ref().map(|it| it.trim().to_lowercase().parse()).transpose().map_err(unknown)?;
        let wanted = |given| reason.map_or(given != Reason::Disabled, |reason| reason == given);
        let since = match filter.since {
            Some(age) => (db.now().await? - age).0,
            None => 0,
        };
        let mut walk = filter.album.map_or(Walk::Arrived(since..=i64::MAX), around);
        let mut revived = 0;
        while let Some(rows) = self.next(&mut walk).await? {
            let matches = |child: &Child| {
                filter.album.is_none_or(|album| child.album_id() == Some(album)) && child.clone().revive(wanted) > 0
            };
            let chosen = rows.iter().filter(|row| row.arrival >= since && row.child().is_some_and(matches));
            let ids: Vec<_> = chosen.map(|row| row.id).collect();
            if !ids.is_empty() {
                let mut change = Change::begin(&self.workspace).await?;
                change.expect(ids.clone()).await?;
                for id in ids {
                    revived += change.edit(id, &Trace::default()).await?.map_or(0, |child| child.revive(wanted));
                }
                change.commit().await?;
            }
        }
        Ok(revived)
    }

    async fn next(&self, walk: &mut Walk) -> anyhow::Result<Option<Vec<crate::store::children::Row>>> {
        Ok(walk.next(&mut self.workspace.db.read().await?, &self.workspace.name).await?)
    }
}

/// A walk over the conversation that an album is in.
fn around(album: AlbumId) -> Walk {
    Walk::ids(ConversationKey(album.0).messages())
}
