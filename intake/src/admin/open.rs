//! Opening intake's database for a command.

use std::{path::Path, sync::Arc};

use albumd_platform::{
    db::Db,
    names::WorkspaceName,
    settings::{Keys, StoredWorkspaces},
};
use albumd_proto::relay::v1::StoredWorkspace;
use anyhow::Context;

use crate::{
    settings::{Settings, WorkspaceSettings},
    store::{self, SCHEMA, Store},
    workspaces::read_stored,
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
    /// The one that it has opened.
    pub fn workspace(&self) -> &WorkspaceName {
        &self.store.workspace
    }

    /// Opens a workspace that the settings name.
    pub async fn open(settings: &Settings, workspace: &WorkspaceName) -> anyhow::Result<Self> {
        let keys =
            settings.workspaces.get(workspace).with_context(|| format!("no workspace is called {workspace:?}"))?;
        let store = Store::open_for_command(&open_database(settings).await?, workspace, keys).await?;
        Ok(Self { store, media_location: settings.media.store.clone(), is_configured: true })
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
}

/// The record and the settings of a workspace that came through the API.
pub async fn stored_workspace(
    settings: &Settings,
    name: &str,
) -> anyhow::Result<Option<(StoredWorkspace, WorkspaceSettings)>> {
    let snapshot = StoredWorkspaces::load(&open_database(settings).await?).await?.latest.get();
    let Some(stored) = snapshot.workspaces.get(name).filter(|stored| stored.is_to_be_served()) else { return Ok(None) };
    let own = read_stored(&Keys::new(&settings.settings_keys)?, &stored.record, settings)?;
    Ok(Some((stored.record.clone(), own)))
}

/// Writes a consistent copy of intake's SQLite database to a new file.
pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    open_database(settings).await?.copy_to(file).await
}

pub(super) async fn open_database(settings: &Settings) -> anyhow::Result<Db> {
    Db::operate(&settings.service.database, SCHEMA).await.context("intake.database")
}
