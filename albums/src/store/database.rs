//! Opening the database, and looking after it as a whole.

use std::{path::Path, sync::Arc, time::Duration};

use albumd_platform::{
    db::{self, Connections, Db, OpenError, Scrubber, Start},
    includes::{Includes, MissingSettings},
    names::WorkspaceName,
    readiness::Readiness,
    secret::Secret,
    settings::StoredWorkspaces,
    time::Time,
};

use super::{due_replies::DueReplies, old_formats, pools::Pools, schema::SCHEMA, tables::workspaces, trust::Trust};

/// The albums service's database. Clones share its connections.
#[derive(Clone)]
pub(crate) struct Database {
    pub(super) db: Db,
    pub(super) trust: Arc<Trust>,
    pub due_replies: DueReplies,
    pub pools: Pools,
}

impl Database {
    pub(super) fn new(db: Db) -> Self {
        Self { db, trust: Arc::default(), due_replies: DueReplies::default(), pools: Pools::default() }
    }

    /// Checks that the service could use the database, and changes nothing.
    pub(crate) async fn check(url: &Secret) -> Result<Start, OpenError> {
        Db::check(url, SCHEMA).await
    }

    /// Opens the database for the service, creating and migrating it as needed.
    pub(crate) async fn serve(url: &Secret) -> anyhow::Result<Self> {
        let db = Db::serve(url, SCHEMA).await?;
        old_formats::move_rows(&db).await?;
        Ok(Self::new(db))
    }

    /// Opens the database for an operator's command, beside any running service.
    pub(crate) async fn operate(url: &Secret) -> Result<Self, OpenError> {
        Db::operate(url, SCHEMA).await.map(Self::new)
    }

    /// Whether other replicas may commit to it. Their commits fire no signal here.
    pub(crate) fn is_shared(&self) -> bool {
        self.db.is_shared()
    }

    pub(crate) async fn now(&self) -> db::Result<Time> {
        self.db.now().await
    }

    /// See [`MissingSettings::find`].
    pub(crate) async fn missing_settings(&self, includes: &Includes) -> db::Result<MissingSettings> {
        MissingSettings::find(&self.db, includes).await
    }

    pub(crate) async fn stored_workspaces(&self) -> db::Result<StoredWorkspaces> {
        StoredWorkspaces::load(&self.db).await
    }

    /// Whether it has data of a workspace, or has served it.
    pub(crate) async fn has_workspace(&self, name: &WorkspaceName) -> db::Result<bool> {
        workspaces::exists(&mut self.db.read().await?, name).await
    }

    /// All for which [`Self::has_workspace`] is true.
    pub(crate) async fn workspace_names(&self) -> db::Result<Vec<WorkspaceName>> {
        Ok(workspaces::feed_heads(&mut self.db.read().await?).await?.into_iter().map(|(name, _)| name).collect())
    }

    pub(crate) fn readiness(&self) -> Readiness {
        Readiness::of(&self.db)
    }

    /// The same database, through at most this many connections.
    pub(crate) fn limited_to(self, Connections(count): Connections) -> Self {
        let [db] = self.db.divide([count]);
        Self { db, ..self }
    }

    /// Writes a consistent copy of a SQLite database to a new file.
    pub(crate) async fn copy_to(&self, file: &Path) -> anyhow::Result<()> {
        self.db.copy_to(file).await
    }

    /// Clears erased bytes out of the database's files, and returns whether that worked in time.
    pub(crate) async fn scrub(&self, time_limit: Duration) -> db::Result<bool> {
        self.db.scrub(time_limit).await
    }

    /// The worker that scrubs after each erasure, if this kind of database needs one.
    pub(crate) fn scrubber(&self) -> Option<Scrubber> {
        Scrubber::new(&self.db)
    }
}
