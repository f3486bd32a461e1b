//! Checking, backing up, restoring and scrubbing.

use std::{path::Path, time::Duration};

use albumd_platform::{current::Current, db::OpenError, names::WorkspaceName};
use anyhow::Context;

use crate::{
    context::{Credentials, Workspace},
    settings::Settings,
    signing::Signer,
    store::{Backup, Database},
};

/// Tries each thing that the albums service depends on, and changes nothing.
pub async fn check(settings: &Settings) -> Vec<(&'static str, anyhow::Result<()>)> {
    let database = Database::check(&settings.service.database).await.map(drop).map_err(Into::into);
    vec![("albums' secrets and certificates", Credentials::load(settings).map(drop)), ("albums.database", database)]
}

/// Writes a consistent copy of the albums service's SQLite database to a new file.
pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    Database::operate(&settings.service.database).await.context("albums.database")?.copy_to(file).await
}

/// Clears erased bytes out of the database's files, and returns whether that worked in time.
///
/// Returns `None` if the database cannot be opened from this machine. The service then does it.
pub async fn scrub(settings: &Settings, time_limit: Duration) -> anyhow::Result<Option<bool>> {
    match Database::operate(&settings.service.database).await {
        Ok(database) => Ok(Some(database.scrub(time_limit).await?)),
        Err(_) => Ok(None),
    }
}

/// Makes a restored database safe to serve these workspaces from, and says what it has of each.
///
/// Every cursor expires. Whatever was unfinished in the backup may have been answered since, so a person decides.
pub async fn accept_restore(settings: &Settings, names: &[&WorkspaceName]) -> anyhow::Result<Vec<Backup>> {
    let opened = match Database::operate(&settings.service.database).await {
        Err(OpenError::Missing) => return Ok(names.iter().map(|_| Backup::default()).collect()),
        // The service must not run before this command, so an old backup has to be migrated here.
        Err(OpenError::Older) => Database::serve(&settings.service.database).await,
        other => other.map_err(Into::into),
    };
    let database = opened.context("albums.database")?;
    let signer = Current::new(Signer::new(&settings.service.signing_secrets)?);
    let mut backups = Vec::new();
    for name in names {
        let keys = settings.workspaces.get(*name).with_context(|| format!("no workspace is called {name:?}"))?;
        backups.push(Workspace::open(&database, &signer, name, keys).await?.store.accept_restore().await?);
    }
    Ok(backups)
}
