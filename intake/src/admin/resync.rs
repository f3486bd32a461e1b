//! Refilling the albums service's database on an operator's word.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::{db::Db, media::MediaStore, names::WorkspaceName, time::Time};

use super::open::open_database;
use crate::{
    settings::Settings,
    store::{self, Doubt, Store},
};

/// The workspaces that are to be refilled.
pub struct Resync {
    db: Db,
    only: Option<WorkspaceName>,
    stores: Vec<Arc<Store>>,
    media: MediaStore,
}

/// What was done in one workspace.
#[derive(Default)]
pub struct Refilled {
    /// How many were queued for the albums service.
    pub messages: usize,
    /// How many erased files a backup had brought back.
    pub removed_files: usize,
}

impl Resync {
    /// Opens one workspace, or all that the database has.
    pub async fn open(settings: &Settings, only: Option<&WorkspaceName>) -> anyhow::Result<Self> {
        let db = open_database(settings).await?;
        let mut stores = store::all_stores(&db).await?;
        stores.retain(|store| only.is_none_or(|only| *only == store.workspace));
        Ok(Self { db, only: only.cloned(), stores, media: MediaStore::open(&settings.media.store).await? })
    }

    /// The latest mark of the albums service that intake has seen.
    pub async fn witnessed_mark(&self) -> anyhow::Result<Time> {
        Ok(store::witnessed_mark(&self.db).await?)
    }

    /// Queues every message and every erasure again. `progress` is told of each further count of messages.
    ///
    /// `mark` is that of a restore which the albums service's database has recorded. A message that came at or after
    /// `doubt_since` may not have been answered, and any other counts as handled.
    pub async fn run(
        self,
        mark: Option<Time>,
        doubt_since: Option<Time>,
        is_intake_restored: bool,
        mut progress: impl FnMut(usize) + Send,
    ) -> anyhow::Result<BTreeMap<WorkspaceName, Refilled>> {
        let intake_restored_at = store::notice_own_restore(&self.db, |_| is_intake_restored).await?;
        let mut refilled = BTreeMap::new();
        let refill = async {
            for store in &self.stores {
                let messages = store.refill(Doubt { since: doubt_since, intake_restored_at }, &mut progress).await?;
                let removed_files = store.remove_restored_files(&self.media).await?;
                refilled.insert(store.workspace.clone(), Refilled { messages, removed_files });
            }
            for (name, files) in store::remove_files_of_deleted(&self.db, &self.media, self.only.as_ref()).await? {
                refilled.entry(name).or_default().removed_files += files;
            }
            Ok(())
        };
        match mark {
            Some(mark) => store::refill_once(&self.db, mark, refill).await?,
            None => refill.await?,
        }
        Ok(refilled)
    }
}
