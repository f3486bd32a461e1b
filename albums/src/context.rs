//! The handles that the parts of the albums service share.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::{
    current::Current,
    db,
    names::{SourceName, WorkspaceName},
    server::TlsAcceptor,
};
use anyhow::{Context, ensure};
use tokio::sync::{Semaphore, watch};

use crate::{
    intake_client::IntakeClient,
    rules::albums::Progress,
    settings::{ServiceSettings, Settings, WorkspaceSettings},
    signing::Signer,
    store::{Database, SharedWriter, Store, Writer},
    view::View,
};

pub(crate) type Workspaces = BTreeMap<WorkspaceName, Arc<Workspace>>;

/// The sources of a workspace that have a timer due, and how far each has been applied.
pub(crate) type DueSources = BTreeMap<SourceName, Progress>;

/// What the tasks of one workspace share.
pub(crate) struct Workspace {
    pub database: Database,
    pub store: Arc<Store>,
    /// As in its settings. The name's next owner is opened afresh.
    pub deleted_at: i64,
    pub writer: Writer,
    pub view: View,
    pub intake: IntakeClient,
    /// One for each stored reply that intake is being asked about, so that a backlog does not all reach it at once.
    pub reply_slots: Semaphore,
    /// One for each `Erase` that intake is carrying out or has yet to.
    pub erasure_slots: Semaphore,
    /// `ingest` sends on this after a report from intake, and `timers` listens.
    pub due_sources: watch::Sender<DueSources>,
    /// The `include` pattern whose missing folder had some of its settings. Meanwhile it takes nothing from intake.
    pub missing_include: Current<Option<String>>,
    /// As in its settings.
    pub unfilled_sources: Current<BTreeMap<SourceName, Vec<String>>>,
}

impl Workspace {
    /// Opens a workspace, and creates it in the database if it is new.
    pub(crate) async fn open(
        database: &Database,
        shared_writer: &SharedWriter,
        signer: &Current<Signer>,
        intake: &IntakeClient,
        name: &WorkspaceName,
        settings: &WorkspaceSettings,
    ) -> db::Result<Arc<Self>> {
        let store = Arc::new(Store::new(database, settings.rules(name)).owned_since(settings.last_deletion));
        store.create_workspace_if_missing().await?;
        Ok(Arc::new(Self {
            database: database.clone(),
            deleted_at: settings.deleted_at.0,
            writer: Writer::start(store.clone(), shared_writer),
            store,
            view: View::new(name.clone(), signer.clone()),
            intake: intake.clone(),
            reply_slots: Semaphore::new(256),
            erasure_slots: Semaphore::new(16),
            due_sources: watch::Sender::default(),
            missing_include: Current::default(),
            unfilled_sources: Current::default(),
        }))
    }

    pub(crate) fn name(&self) -> &WorkspaceName {
        self.store.workspace()
    }
}

/// The service's own keys.
pub(crate) struct Credentials {
    pub signer: Signer,
    pub tls: Option<TlsAcceptor>,
}

impl Credentials {
    /// Checks the secrets in the settings, and loads the certificates.
    pub(crate) fn load(settings: &Settings) -> anyhow::Result<Self> {
        let ServiceSettings { tls, relay_client_ca, signing_secrets, cors_origins, .. } = &settings.service;
        ensure!(!settings.relay_tokens.is_empty(), "relay_tokens: at least one is needed, or intake cannot relay");
        ensure!(tls.is_some() || relay_client_ca.is_none(), "albums.relay_client_ca: it needs albums.tls");
        let are_origins = cors_origins.iter().all(|url| url.origin().is_tuple());
        ensure!(are_origins, "albums.cors_origins: expected origins such as https://app.example.com");
        let tls = tls.as_ref().map(|tls| tls.acceptor(relay_client_ca.as_deref())).transpose().context("albums.tls")?;
        Ok(Self { signer: Signer::new(signing_secrets)?, tls })
    }
}
