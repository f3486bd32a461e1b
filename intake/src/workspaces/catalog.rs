//! Checking and adopting a workspace's settings for the albums service.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use albumd_platform::{
    current::Current,
    names::{SourceName, WorkspaceName},
    settings::{Keys, Part, Snapshot, StoredWorkspaces},
};
use albumd_proto::relay::v1::{Answer, CheckQuestion, CheckedSettings, StoredWorkspace};
use anyhow::{anyhow, bail, ensure};
use serde_json::{Map, Value};
use tokio::time::timeout;

use super::connect::connect;
use crate::{
    context::Workspaces,
    providers::Source,
    settings::{Settings, WorkspaceSettings},
};

pub(crate) struct Catalog {
    pub stored: StoredWorkspaces,
    /// What intake runs by, with the stored workspaces among its others.
    pub settings: Current<Settings>,
    /// Since the start, it has once had all that the albums service has.
    pub(super) has_synced: AtomicBool,
}

/// Adds the stored workspaces to the settings of the files, and gives their keys. It fails if the two cannot go together.
pub(crate) fn add_stored(settings: &mut Settings, snapshot: &Snapshot) -> anyhow::Result<Keys> {
    let keys = Keys::new(&settings.settings_keys)?;
    let (served, unserved) =
        snapshot.read_beside(&keys, settings.workspaces.keys(), |record| read_stored(&keys, record, settings))?;
    settings.workspaces.extend(served);
    settings.unserved = unserved;
    Ok(keys)
}

/// Decrypts a workspace, and reads it by the same rules as one in a file.
pub(crate) fn read_stored(
    keys: &Keys,
    record: &StoredWorkspace,
    settings: &Settings,
) -> anyhow::Result<WorkspaceSettings> {
    let part = Part::open(keys, &record.name, &record.for_intake)?;
    let own = settings.read_workspace(&format!("workspaces.{}", record.name), part.table()?, true)?;
    Ok(WorkspaceSettings { deleted_at: record.deleted_at, last_deletion: Some(record.last_deletion), ..own })
}

impl Catalog {
    pub(crate) fn new(stored: StoredWorkspaces, settings: Settings) -> Self {
        Self { stored, settings: Current::new(settings), has_synced: AtomicBool::new(false) }
    }

    pub(super) fn is_in_a_file(&self, name: &str) -> bool {
        self.settings.get().workspaces.get(name).is_some_and(|workspace| !workspace.is_stored)
    }

    /// Whether a source that has no route may yet get one without anyone's help, so that its provider should try again.
    pub(crate) async fn may_come(&self, workspace: &WorkspaceName, source: &SourceName) -> bool {
        if self.stored.keys.get().is_empty() || self.is_in_a_file(workspace) {
            return false;
        }
        let Ok(Ok(snapshot)) = timeout(Duration::from_secs(4), self.stored.apply()).await else { return true };
        match (snapshot.workspaces.get(workspace), self.settings.get().workspaces.get(workspace)) {
            (_, Some(served)) => served.sources.get(source).is_some_and(Source::has_route),
            (Some(stored), None) => stored.has_settings(),
            // The database may be a backup from before the workspace was made.
            (None, None) => !self.has_synced.load(Ordering::Relaxed),
        }
    }

    /// Changes nothing.
    pub(crate) async fn check(&self, name: &str, question: &CheckQuestion) -> anyhow::Result<Answer> {
        // Another replica may just have given one of its credentials to another workspace.
        self.stored.apply().await?;
        Ok(match self.checked(name, question) {
            Ok(checked) => Answer { checked: Some(checked), ..Answer::default() },
            Err(error) => Answer { refusal: error.to_string(), ..Answer::default() },
        })
    }

    fn checked(
        &self,
        name: &str,
        CheckQuestion { settings: given, earlier }: &CheckQuestion,
    ) -> anyhow::Result<CheckedSettings> {
        ensure!(!self.is_in_a_file(name), "a configuration file of intake has the workspace {name}");
        let (keys, key) = (self.stored.keys.get(), format!("workspaces.{name}"));
        let given: Map<String, Value> = serde_json::from_str(given)?;
        for (source, table) in given.get("sources").and_then(Value::as_object).into_iter().flatten() {
            if table.get("local_files").is_some() {
                bail!("{key}.sources.{source}.local_files: only a configuration file may name a folder");
            }
        }
        let mut part = Part::open(&keys, name, earlier)?;
        let before = part.settings.clone();
        part.replace(given.clone(), WorkspaceSettings::is_secret, |_, secret| Ok(secret.into()))
            .and_then(|()| check_kept_secrets_stay(&given, &before, &part.settings))
            .map_err(|error| anyhow!("{key}.{error}"))?;
        let settings = self.settings.get();
        let own = settings.read_workspace(&key, part.table()?, true)?;
        check_credentials_are_free(name, &own, &settings)?;
        let shown = Value::from(part.shown(WorkspaceSettings::is_secret)).to_string();
        let version = self.stored.latest.get().workspaces.get(name).map_or(0, |stored| stored.record.version);
        Ok(CheckedSettings { for_intake: part.seal(&keys, name)?, shown, routes: own.routes(), version })
    }

    /// Stores a workspace and runs by it. Then it has each provider that can be told deliver here, and asks each for warnings.
    pub(crate) async fn adopt(&self, record: StoredWorkspace, running: &Current<Workspaces>) -> anyhow::Result<Answer> {
        let name = WorkspaceName::from(record.name.clone());
        self.stored.save(&[record], None).await?;
        let has_settings = self.stored.apply().await?.workspaces.get(&name).is_some_and(|stored| stored.has_settings());
        let (settings, workspace) = (self.settings.get(), running.get().get(&name).cloned());
        let Some(workspace) = workspace.filter(|workspace| workspace.store.settings.is_stored) else {
            ensure!(!has_settings, "it does not serve the workspace");
            return Ok(Answer::default());
        };
        let warnings = connect(&workspace.store, settings.service.public_url.as_ref()).await?;
        Ok(Answer { warnings, ..Answer::default() })
    }

    pub(crate) async fn is_purged(&self, name: &str, deleted_at: i64) -> anyhow::Result<Answer> {
        let is_purged =
            self.stored.catch_up().await?.workspaces.get(name).is_some_and(|stored| stored.purged >= deleted_at);
        Ok(Answer { is_purged, ..Answer::default() })
    }
}

/// Whoever may edit a source without seeing its secrets could otherwise have them sent to a server of their own.
fn check_kept_secrets_stay(
    given: &Map<String, Value>,
    before: &Map<String, Value>,
    after: &Map<String, Value>,
) -> anyhow::Result<()> {
    for (name, table) in given.get("sources").and_then(Value::as_object).into_iter().flatten() {
        let has_changed = |key: &&str| {
            let [before, after] = [before, after].map(|all| all.get("sources")?.get(name)?.get(key));
            after.is_some() && after != before
        };
        let moved = ["kind", "api_url", "proxy", "forward_url"].into_iter().find(has_changed);
        // What is stored differs from what was given only where a placeholder stood.
        let kept = table.as_object().into_iter().flatten().find(|(key, value)| after["sources"][name][key] != **value);
        if let Some((moved, (kept, _))) = moved.zip(kept) {
            bail!("sources.{name}.{kept}: give the secret itself, since the source has a new {moved}");
        }
    }
    Ok(())
}

/// The error does not say who has the credential, since the caller may pass it on to a customer.
fn check_credentials_are_free(name: &str, own: &WorkspaceSettings, settings: &Settings) -> anyhow::Result<()> {
    for (position, (source_name, source)) in own.sources.iter().enumerate() {
        let Some(credential @ (key, _)) = source.provider.exclusive_credential() else { continue };
        let others = settings.workspaces.iter().filter(|(other, _)| other[..] != *name);
        let mut rivals = own.sources.values().take(position).chain(others.flat_map(|(_, it)| it.sources.values()));
        ensure!(
            rivals.all(|rival| rival.provider.exclusive_credential() != Some(credential)),
            "workspaces.{name}.sources.{source_name}.{key}: it is in use already, and can serve only one source"
        );
    }
    Ok(())
}
