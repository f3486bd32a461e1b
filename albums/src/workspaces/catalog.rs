//! Every workspace that this service knows of, from a file, from the API or from its data.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use albumd_platform::{
    current::Current,
    names::WorkspaceName,
    settings::{Part, Snapshot, StoredWorkspaces},
};
use albumd_proto::{
    relay::v1::{Answer, StoredWorkspace, question::About},
    v1::{self as pb, WorkspaceState},
};
use tokio::{
    sync::Mutex,
    time::{sleep, timeout},
};

use super::stored_settings::shown_of;
use crate::{
    error::Error,
    intake_client::{self, IntakeClient},
    rules::jobs::Conflict,
    settings::Settings,
    store::Database,
};

pub(crate) struct Catalog {
    pub stored: StoredWorkspaces,
    /// What the service runs by, with the stored workspaces among its others.
    pub settings: Current<Settings>,
    pub(super) database: Database,
    pub(super) intake: IntakeClient,
    /// This replica's changes take turns, so that only another replica's can make one start again.
    pub(super) committing: Mutex<()>,
}

impl Catalog {
    pub(crate) fn new(stored: StoredWorkspaces, settings: Settings, database: Database, intake: IntakeClient) -> Self {
        Self { stored, settings: Current::new(settings), database, intake, committing: Mutex::default() }
    }

    pub(crate) fn is_in_a_file(&self, name: &str) -> bool {
        self.settings.get().workspaces.get(name).is_some_and(|workspace| !workspace.is_stored)
    }

    pub(crate) async fn get(&self, name: &WorkspaceName) -> Result<pb::Workspace, Error> {
        let (snapshot, has_data) = (self.stored.apply().await?, self.database.has_workspace(name).await?);
        self.show(&snapshot, name, has_data).ok_or(Error::NotFound("workspace"))
    }

    /// The first `count` workspaces whose names come after this one.
    pub(crate) async fn list(&self, after: Option<&WorkspaceName>, count: usize) -> Result<Vec<pb::Workspace>, Error> {
        let (snapshot, settings) = (self.stored.apply().await?, self.settings.get());
        let with_data = BTreeSet::from_iter(self.database.workspace_names().await?);
        let names =
            BTreeSet::from_iter(with_data.iter().chain(snapshot.workspaces.keys()).chain(settings.workspaces.keys()));
        let later = names.into_iter().filter(|name| Some(*name) > after);
        Ok(later.filter_map(|name| self.show(&snapshot, name, with_data.contains(name))).take(count).collect())
    }

    fn show(&self, snapshot: &Snapshot, name: &WorkspaceName, has_data: bool) -> Option<pb::Workspace> {
        let (settings, stored) = (self.settings.get(), snapshot.workspaces.get(name));
        let state = match stored {
            _ if self.is_in_a_file(name) => WorkspaceState::FromFile,
            Some(stored) if stored.has_settings() => WorkspaceState::FromApi,
            Some(stored) if stored.needs_purge() => WorkspaceState::Deleting,
            _ if has_data => WorkspaceState::Removed,
            _ => return None,
        };
        // Settings that no longer fit the shared consumers are not served, and are shown so that they can be mended.
        let unserved = || Some(shown_of(&Part::open(&self.stored.keys.get(), name, &stored?.record.for_albums).ok()?));
        let served = settings.workspaces.get(name).map(|own| (own.shown.clone(), own.routes.clone()));
        let (shown, routes) = served.or_else(unserved).unwrap_or_default();
        let base = settings.intake_url.as_ref().map_or("", |url| url.as_str().trim_end_matches('/'));
        Some(pb::Workspace {
            name: name.to_string(),
            state: state.into(),
            settings: shown
                .parse()
                .ok()
                .and_then(|json| albumd_proto::settings_from_json(json).ok())
                .filter(|_| matches!(state, WorkspaceState::FromFile | WorkspaceState::FromApi)),
            webhook_urls: routes
                .into_iter()
                .map(|source| (source.clone(), format!("{base}/webhooks/{name}/{source}")))
                .collect(),
        })
    }

    /// Takes its settings away, so that each service stops serving it and then removes its data.
    pub(crate) async fn delete(&self, name: &WorkspaceName) -> Result<(), Error> {
        let has_data = self.database.has_workspace(name).await?;
        let committed = self.commit(name, |snapshot, version| {
            let stored = snapshot.workspaces.get(name);
            let is_needed =
                stored.is_some_and(|it| it.has_settings()) || (has_data && !stored.is_some_and(|it| it.needs_purge()));
            Ok(is_needed.then(|| StoredWorkspace {
                name: name.to_string(),
                version,
                deleted_at: version,
                last_deletion: version,
                ..Default::default()
            }))
        });
        if let Some(record) = committed.await? {
            let _sync_makes_up_for_silence = self.ask_intake(name, About::Adopt(record), intake_client::TIMEOUT).await;
        }
        Ok(())
    }

    /// Stores the record that `make` gives for the latest snapshot and a new version, and waits until it is applied here.
    pub(super) async fn commit(
        &self,
        name: &WorkspaceName,
        make: impl Fn(&Snapshot, i64) -> Result<Option<StoredWorkspace>, Error>,
    ) -> Result<Option<StoredWorkspace>, Error> {
        let _turn = self.committing.lock().await;
        loop {
            let snapshot = self.open_to_change(name).await?;
            let earlier = snapshot.workspaces.get(name).map_or(0, |stored| stored.record.version);
            let Some(record) = make(&snapshot, self.database.now().await?.0.max(earlier + 1))? else { return Ok(None) };
            // Any other change may have taken one of its tokens, so that has it checked again.
            if self.stored.save(std::slice::from_ref(&record), Some(snapshot.head)).await? {
                self.stored.apply().await?;
                return Ok(Some(record));
            }
        }
    }

    /// The latest snapshot, unless the API cannot change this name.
    pub(super) async fn open_to_change(&self, name: &WorkspaceName) -> Result<Arc<Snapshot>, Error> {
        if self.stored.keys.get().is_empty() {
            return Err(Error::Conflict(Conflict::NoSettingsKey, "settings_keys: the configuration needs one".into()));
        }
        if self.is_in_a_file(name) {
            return Err(Error::Conflict(Conflict::InAFile, format!("a configuration file has the workspace {name}")));
        }
        Ok(self.stored.apply().await?)
    }

    /// Each of these questions is safe to repeat, so it is asked again if its stream ends, as when intake restarts.
    pub(super) async fn ask_intake(&self, name: &WorkspaceName, about: About, time: Duration) -> Result<Answer, Error> {
        let ask = async {
            loop {
                match self.intake.open(name, about.clone(), Vec::new()).ask_one(name, time).await {
                    Some(answer) if !answer.is_declined => return answer,
                    _ => sleep(Duration::from_millis(200)).await,
                }
            }
        };
        timeout(time, ask).await.map_err(|_| Error::IntakeSilent)
    }
}
