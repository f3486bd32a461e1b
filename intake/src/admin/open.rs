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
}

impl Admin {
    /// Opens a workspace that the settings name.
    pub async fn open(settings: &Settings, workspace: &WorkspaceName) -> anyhow::Result<Self> {
        Ok(Self::open_each(settings, &[workspace]).await?.remove(0))
    }

    /// Opens several, which share the database's connections.
    pub async fn open_each(settings: &Settings, workspaces: &[&WorkspaceName]) -> anyhow::Result<Vec<Self>> {
        let (db, mut opened) = (open_database(settings).await?, Vec::new());
        for workspace in workspaces {
            let keys =
                settings.workspaces.get(*workspace).with_context(|| format!("no workspace is called {workspace:?}"))?;
            let store = Store::open_for_command(&db, workspace, keys).await?;
            opened.push(Self { store, media_location: settings.media.store.clone() });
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
