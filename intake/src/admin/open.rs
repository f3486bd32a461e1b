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
        let keys =
            settings.workspaces.get(workspace).with_context(|| format!("no workspace is called {workspace:?}"))?;
        let store = Store::open_for_command(&open_database(settings).await?, workspace, keys).await?;
        Ok(Self { store, media_location: settings.media.store.clone() })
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
