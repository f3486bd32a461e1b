//! Checking, backing up, restoring and scrubbing.

use std::{path::Path, time::Duration};

use albumd_platform::{db::OpenError, names::WorkspaceName, settings::Unserved, time::Time};
use anyhow::Context;

use crate::{
    context::Credentials,
    settings::Settings,
    store::{Database, Restore, Unfinished},
    workspaces::add_stored,
};

/// Tries each thing that the albums service depends on, and changes nothing.
pub async fn check(settings: &Settings) -> Vec<(&'static str, anyhow::Result<()>)> {
    let database = Database::check(&settings.service.database).await.map(drop).map_err(Into::into);
    vec![("albums' secrets and certificates", Credentials::load(settings).map(drop)), ("albums.database", database)]
}

/// Fails as a start would on the stored workspaces, and gives those that it would not serve.
pub async fn check_stored(settings: &Settings) -> anyhow::Result<Unserved> {
    // A database that is new or of an earlier format has none, and `check` reports one that cannot be opened.
    let Ok(database) = Database::operate(&settings.service.database).await else { return Ok(Unserved::new()) };
    let mut settings = settings.clone();
    add_stored(&mut settings, &database.stored_workspaces().await?.latest.get())?;
    Ok(settings.unserved)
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

/// Treats the database as restored, in one workspace or in all, and says what it has.
///
/// Every cursor expires. Whatever was unfinished in the backup may have been answered since, so a person decides.
/// `witnessed` is the latest mark that intake has seen.
pub async fn announce_restore(
    settings: &Settings,
    only: Option<&WorkspaceName>,
    witnessed: Time,
) -> anyhow::Result<(Restore, Unfinished)> {
    let opened = match Database::operate(&settings.service.database).await {
        // The service has yet to start on this database, so it is created or migrated here.
        Err(OpenError::Missing | OpenError::Older) => Database::serve(&settings.service.database).await,
        other => other.map_err(Into::into),
    };
    Ok(opened.context("albums.database")?.announce_restore(only, witnessed).await?)
}
