//! Trying a configuration or a body without storing anything.

use std::time::Duration;

use albumd_platform::{
    db::Db,
    media::MediaStore,
    settings::{StoredWorkspaces, Unserved},
};
use albumd_proto::relay::v1::ReportProgressRequest;
use futures::{StreamExt, stream};

use crate::{
    albums_client::AlbumsClient, context::webhook_path, message::Skip, providers::Source, settings::Settings,
    store::SCHEMA, workspaces::add_stored,
};

/// Tries each thing that intake depends on, and changes nothing in the database.
pub async fn check(settings: &Settings) -> Vec<(&'static str, anyhow::Result<()>)> {
    let service = &settings.service;
    let try_relay = async |url| {
        let albums = AlbumsClient::new(settings, vec![url])?;
        albums.report(ReportProgressRequest::default(), Duration::from_secs(5)).await
    };
    let try_media_store = async {
        let media = MediaStore::open(&settings.media.store).await?;
        let name = format!("check-{:x}", rand::random::<u64>());
        media.upload(&name).finish().await?;
        anyhow::Ok(media.remove(&name, None).await?)
    };
    let mut results = Vec::from_iter(service.tls.iter().map(|tls| ("intake.tls", tls.acceptor(None).map(drop))));
    results.push(("intake.database", Db::check(&service.database, SCHEMA).await.map(drop).map_err(Into::into)));
    results.push(("media.store", try_media_store.await));
    for url in &service.albums_url {
        results.push(("intake.albums_url", try_relay(url.clone()).await.map(drop)));
    }
    results
}

/// Fails as a start would on the stored workspaces, and gives those that it would not serve.
pub async fn check_stored(settings: &Settings) -> anyhow::Result<Unserved> {
    // A database that is new or of an earlier format has none, and `check` reports one that cannot be opened.
    let Ok(db) = Db::operate(&settings.service.database, SCHEMA).await else { return Ok(Unserved::new()) };
    let mut settings = settings.clone();
    add_stored(&mut settings, &StoredWorkspaces::load(&db).await?.latest.get())?;
    Ok(settings.unserved)
}

/// Asks each source's provider whether all is well there. Each warning comes with its source's key.
pub async fn warnings(settings: &Settings) -> Vec<(String, String)> {
    let mut questions = Vec::new();
    for (workspace, keys) in &settings.workspaces {
        questions.extend(keys.sources.iter().map(|(name, source)| async move {
            let key = format!("workspaces.{workspace}.sources.{name}");
            let warnings = source.provider.warnings(&webhook_path(workspace, name)).await;
            Vec::from_iter(warnings.into_iter().map(|warning| (key.clone(), warning.to_string())))
        }));
    }
    stream::iter(questions).buffered(32).concat().await
}

/// Why a source can make nothing of a body, if it cannot.
pub fn objection(source: &Source, body: &[u8]) -> Option<String> {
    let causes = source.read_whole(body).flat_map(|(_, parsed)| parsed.items).map(|item| match item.fact {
        Err(Skip::Unreadable(cause)) => Some(cause),
        _ => None,
    });
    causes.collect::<Option<Vec<_>>>()?.into_iter().next()
}
