//! One workspace's part of the database, and the signals that its commits give.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32},
    },
};

use albumd_platform::{
    db::{Db, Owner, Result, Rows},
    names::{SourceName, WorkspaceName},
    row, sql,
    time::{Throttle, Time},
};
use tokio::sync::{Mutex, Notify};

use super::{early_claims::EarlyClaims, refusal_tally::RefusalTally, tables::outbox::Outbox};
use crate::settings::WorkspaceSettings;

/// A commit holds the locks of this many workspaces, which other replicas may be serving.
const OPENED_AT_ONCE: usize = 64;

pub(crate) struct Store {
    pub workspace: WorkspaceName,
    pub settings: WorkspaceSettings,
    pub signals: Signals,
    pub(super) db: Db,
    /// It starts anywhere, so that restarts do not fill one folder.
    pub(super) objects_named: AtomicU32,
}

/// A commit that queues work wakes the task that does it. `queue_check` finds what another process has queued.
#[derive(Default)]
pub(crate) struct Signals {
    pub downloads: Notify,
    pub early_claims: EarlyClaims,
    pub orphan_files: Notify,
    /// It is held while a question of the albums service is answered.
    pub answering: Mutex<()>,
    /// It is held while an erasure that came through the API is carried out.
    pub erasing: Mutex<()>,
    /// Every source that the workspace has had, since one that has left the configuration may still have a backlog.
    pub sources: BTreeMap<SourceName, SourceSignals>,
}

#[derive(Default)]
pub(crate) struct SourceSignals {
    pub outbox: Notify,
    pub forwards: Notify,
    pub refused_webhooks: RefusalTally,
    pub(super) delivery_noted: Throttle,
    /// This process has held a delivery as unreadable since it last applied one.
    pub(super) has_held: AtomicBool,
    pub(super) run_ended: Throttle,
}

impl Store {
    pub(super) fn owner(&self) -> Owner<'_> {
        Owner { workspace: &self.workspace, last_deletion: self.settings.last_deletion }
    }

    /// Opens a workspace for the service, and makes sure that it and its sources have their rows.
    pub(crate) async fn open(db: &Db, workspace: &WorkspaceName, settings: &WorkspaceSettings) -> Result<Arc<Self>> {
        Self::add_rows(db, &[(workspace, settings)]).await?;
        Self::read(db, workspace, settings).await
    }

    /// As [`Self::open`], with one commit for many workspaces.
    pub(crate) async fn open_all(db: &Db, all: &[(&WorkspaceName, &WorkspaceSettings)]) -> Result<Vec<Arc<Self>>> {
        let mut stores = Vec::new();
        for some in all.chunks(OPENED_AT_ONCE) {
            Self::add_rows(db, some).await?;
            for (workspace, settings) in some {
                stores.push(Self::read(db, workspace, settings).await?);
            }
        }
        Ok(stores)
    }

    async fn add_rows(db: &Db, all: &[(&WorkspaceName, &WorkspaceSettings)]) -> Result<()> {
        let (now, mut tx) = (db.now().await?, db.write().await?);
        // A restored database has forgotten arrivals that the albums service knows. Unless reports reach past those,
        // their timers never fire.
        let upsert = "INSERT INTO workspaces AS w (workspace, latest_position) ? ON CONFLICT (workspace)
                      DO UPDATE SET latest_position = excluded.latest_position + w.position_lead
                      WHERE w.latest_position < excluded.latest_position + w.position_lead";
        tx.execute(sql!(upsert, Rows::from_iter(all.iter().map(|(workspace, _)| row![*workspace, now])))).await?;
        let sources =
            all.iter().flat_map(|(workspace, settings)| settings.sources.keys().map(move |it| row![*workspace, it, 0]));
        let insert = "INSERT INTO sources (workspace, source, relayed_through) ? ON CONFLICT DO NOTHING";
        tx.execute(sql!(insert, Rows::from_iter(sources))).await?;
        tx.commit().await
    }

    /// As [`Self::open`], but it writes only if a row is missing, so a command that reads waits for no other writer.
    pub(crate) async fn open_for_command(
        db: &Db,
        workspace: &WorkspaceName,
        settings: &WorkspaceSettings,
    ) -> Result<Arc<Self>> {
        let store = Self::read(db, workspace, settings).await?;
        let known = &store.signals.sources;
        match !known.is_empty() && settings.sources.keys().all(|source| known.contains_key(source)) {
            true => Ok(store),
            false => Self::open(db, workspace, settings).await,
        }
    }

    /// Opens a workspace that is in the database, and writes nothing.
    pub(crate) async fn read(db: &Db, workspace: &WorkspaceName, settings: &WorkspaceSettings) -> Result<Arc<Self>> {
        let known = db.read().await?.all(sql!("SELECT source FROM sources WHERE workspace = ?", workspace)).await?;
        let sources = known.into_iter().map(|(source,)| (source, SourceSignals::default())).collect();
        let signals = Signals { sources, ..Signals::default() };
        let store = Self {
            workspace: workspace.clone(),
            settings: settings.clone(),
            signals,
            db: db.clone(),
            objects_named: rand::random::<u32>().into(),
        };
        store.load_account_names().await?;
        Ok(Arc::new(store))
    }

    /// It is false once a purge of the workspace has begun.
    pub(crate) async fn exists(&self) -> Result<bool> {
        let query = sql!("SELECT latest_position FROM workspaces WHERE workspace = ?", &self.workspace);
        Ok(self.db.read().await?.optional::<(i64,)>(query).await?.is_some())
    }

    /// The database's clock, which every replica agrees on.
    pub(crate) async fn now(&self) -> Result<Time> {
        self.db.now().await
    }

    pub(super) fn outbox<'a>(&'a self, source: &'a SourceName) -> Outbox<'a> {
        Outbox { workspace: &self.workspace, source }
    }
}
