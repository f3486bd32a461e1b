//! Removing the data and the files of deleted workspaces.

use std::sync::Arc;

use albumd_platform::{db::Db, media::MediaStore, names::WorkspaceName, tasks::Worker};

use super::catalog::Catalog;
use crate::store;

pub(crate) struct Purger {
    pub catalog: Arc<Catalog>,
    pub db: Db,
    pub media: MediaStore,
}

impl Worker for Purger {
    async fn step(&mut self) -> anyhow::Result<()> {
        let Self { catalog, db, media } = &*self;
        let purge = |name: WorkspaceName, _| async move {
            let has_next_owner = catalog.stored.latest.get().workspaces.get(&name).is_some_and(|it| it.has_settings());
            store::purge_workspace(db, media, &name, has_next_owner).await
        };
        catalog.stored.purge_next(|name| catalog.is_in_a_file(name), purge).await
    }
}
