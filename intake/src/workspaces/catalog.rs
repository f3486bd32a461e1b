//! Checking and adopting a workspace's settings for the albums service.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use albumd_platform::{
    current::Current,
    names::{SourceName, WorkspaceName},
    settings::{Keys, Part, StoredWorkspaces},
};
use albumd_proto::relay::v1::{Answer, CheckQuestion, CheckedSettings, StoredWorkspace};
use anyhow::{anyhow, bail, ensure};
use futures::future::join_all;
use serde_json::{Map, Value};
use tokio::time::timeout;
use url::Url;

use crate::{
    context::{public_url_of, webhook_path},
    providers::Source,
    settings::{Settings, WorkspaceSettings},
};

/// The albums service waits a little longer.
const TIME_FOR_PROVIDERS: Duration = Duration::from_secs(22);

pub(crate) struct Catalog {
    pub stored: StoredWorkspaces,
    /// What intake runs by, with the stored workspaces among its others.
    pub settings: Current<Settings>,
    /// Since the start, it has once had all that the albums service has.
    pub(super) has_synced: AtomicBool,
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
    pub(crate) fn check(&self, name: &str, question: &CheckQuestion) -> Answer {
        match self.checked(name, question) {
            Ok(checked) => Answer { checked: Some(checked), ..Answer::default() },
            Err(error) => Answer { refusal: error.to_string(), ..Answer::default() },
        }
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
        part.replace(given, WorkspaceSettings::is_secret, |_, secret| Ok(secret.into()))
            .map_err(|error| anyhow!("{key}.{error}"))?;
        let routes = self.settings.get().read_workspace(&key, part.table()?, true)?.routes();
        let shown = Value::from(part.shown(WorkspaceSettings::is_secret)).to_string();
        let version = self.stored.latest.get().workspaces.get(name).map_or(0, |stored| stored.record.version);
        Ok(CheckedSettings { for_intake: part.seal(&keys, name)?, shown, routes, version })
    }

    /// Stores a workspace and runs by it. Then it has each provider that can be told deliver here, and asks each for warnings.
    pub(crate) async fn adopt(&self, record: StoredWorkspace) -> anyhow::Result<Answer> {
        let name = WorkspaceName::from(record.name.clone());
        self.stored.save(&[record], None).await?;
        let has_settings = self.stored.apply().await?.workspaces.get(&name).is_some_and(|stored| stored.has_settings());
        let settings = self.settings.get();
        let Some(workspace) = settings.workspaces.get(&name).filter(|workspace| workspace.is_stored) else {
            ensure!(!has_settings, "it does not serve the workspace");
            return Ok(Answer::default());
        };
        let warnings = workspace.sources.iter().map(async |(source_name, source)| {
            let connect = connect(source, webhook_path(&name, source_name), settings.service.public_url.as_ref());
            let warnings =
                timeout(TIME_FOR_PROVIDERS, connect).await.unwrap_or(vec!["its provider did not answer".into()]);
            Vec::from_iter(warnings.iter().map(|warning| format!("workspaces.{name}.sources.{source_name}: {warning}")))
        });
        Ok(Answer { warnings: join_all(warnings).await.concat(), ..Answer::default() })
    }

    pub(crate) async fn is_purged(&self, name: &str, deleted_at: i64) -> anyhow::Result<Answer> {
        let is_purged =
            self.stored.catch_up().await?.workspaces.get(name).is_some_and(|stored| stored.purged >= deleted_at);
        Ok(Answer { is_purged, ..Answer::default() })
    }
}

/// Returns the warnings.
async fn connect(source: &Source, route: String, public_url: Option<&Url>) -> Vec<String> {
    let url = public_url.filter(|_| source.has_route()).and_then(|base| public_url_of(base, &route).parse().ok());
    if let Some((control, url)) = source.provider.webhook_control().zip(url)
        && let Err(error) = control.set(url, &route).await
    {
        return vec![format!("its webhook was not set: {error}")];
    }
    source.provider.warnings(&route).await
}
