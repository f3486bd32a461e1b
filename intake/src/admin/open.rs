//! Opening intake's database for a command.

use std::{path::Path, sync::Arc};

use albumd_platform::{db::Db, names::WorkspaceName};
use anyhow::Context;

use crate::{
    settings::Settings,
    store::{self, SCHEMA, Store},
};

/// One workspace of intake's database.
pub struct Admin {
    pub(super) store: Arc<Store>,
    /// The `media.store` key. Few commands need the media store, so it is not opened here.
    pub(super) media_location: String,
    /// It is false for a workspace that has left the configuration.
    pub(super) is_configured: bool,
}

impl Admin {
    /// Opens a workspace that the settings name.
    pub async fn open(settings: &Settings, workspace: &WorkspaceName) -> anyhow::Result<Self> {
        Ok(Self::open_each(settings, &[workspace]).await?.remove(0))
    }

    /// Opens a workspace that is in the database and not in the settings, or returns `None` if there is none.
    pub async fn open_unconfigured(settings: &Settings, name: &str) -> anyhow::Result<Option<Self>> {
        let db = open_database(settings).await?;
        let Some(name) = store::all_workspaces(&db).await?.into_iter().find(|stored| **stored == *name) else {
            return Ok(None);
        };
        let store = Store::read(&db, &name, &settings.of_unconfigured_workspace()).await?;
        Ok(Some(Self { store, media_location: settings.media.store.clone(), is_configured: false }))
    }

    /// Opens several, which share the database's connections.
    pub async fn open_each(settings: &Settings, workspaces: &[&WorkspaceName]) -> anyhow::Result<Vec<Self>> {
        let (db, mut opened) = (open_database(settings).await?, Vec::new());
        for workspace in workspaces {
            let keys =
                settings.workspaces.get(*workspace).with_context(|| format!("no workspace is called {workspace:?}"))?;
            let store = Store::open_for_command(&db, workspace, keys).await?;
            opened.push(Self { store, media_location: settings.media.store.clone(), is_configured: true });
        }
        Ok(opened)
    }
}

/// The workspaces in intake's database, including those that have left the configuration.
pub async fn stored_workspaces(settings: &Settings) -> anyhow::Result<Vec<WorkspaceName>> {
    Ok(store::all_workspaces(&open_database(settings).await?).await?)
}

/// Writes a consistent copy of intake's SQLite database to a new file.
pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    open_database(settings).await?.copy_to(file).await
}

async fn open_database(settings: &Settings) -> anyhow::Result<Db> {
    Db::operate(&settings.service.database, SCHEMA).await.context("intake.database")
}
