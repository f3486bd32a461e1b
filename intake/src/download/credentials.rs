//! Finding out when refused credentials work again, and then fetching the files that were given up for them.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use albumd_platform::{
    current::Current,
    db::Db,
    names::{SourceName, WorkspaceName},
    tasks::Worker,
    time::Time,
};
use futures::future::join_all;
use tokio::time::{sleep, timeout};

use super::attempt::Downloader;
use crate::{
    context::{Workspace, Workspaces, webhook_path},
    message::Reason,
    providers::{FileError, Warning},
    store::{self, RefusedCredentials},
};

const INTERVAL: Duration = Duration::from_secs(1);

/// How often the provider is asked for one refused file, since it may accept the same credentials again.
const PROBE_INTERVAL: Duration = Duration::from_secs(30);
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

/// It looks after all workspaces. A reload starts it afresh, and it then tries each source at once.
pub(crate) struct CredentialCheck {
    db: Db,
    workspaces: Current<Workspaces>,
    downloader: Arc<Downloader>,
    /// `None` until its first round.
    seen: Option<HashMap<(WorkspaceName, SourceName), Seen>>,
}

/// What this process knows of a source's latest refusal.
#[derive(Clone, Copy)]
struct Seen {
    refused_at: Time,
    first_at: Instant,
    probe_at: Instant,
}

/// What the provider says when it is asked for a refused file.
#[derive(Clone, Copy)]
enum Probe {
    Accepted,
    Refused,
    NoAnswer,
    NoFile,
}

impl Worker for CredentialCheck {
    async fn step(&mut self) -> anyhow::Result<()> {
        let all = store::refused_credentials(&self.db).await?;
        let first_at = Instant::now();
        let probe_at = if self.seen.is_none() { first_at } else { first_at + PROBE_INTERVAL };
        let (earlier, mut seen) = (self.seen.take().unwrap_or_default(), HashMap::new());
        let (workspaces, mut checks) = (self.workspaces.get(), Vec::new());
        for refused in &all {
            let Some(workspace) = workspaces.get(&refused.workspace) else { continue };
            let id = (refused.workspace.clone(), refused.source.clone());
            let known = earlier.get(&id).filter(|known| known.refused_at == refused.refused_at);
            let mut known = known.copied().unwrap_or(Seen { refused_at: refused.refused_at, first_at, probe_at });
            let have_worked =
                workspace.sources.get(&refused.source).is_some_and(|it| it.was_authorized(known.first_at));
            if have_worked || known.probe_at <= first_at {
                known.probe_at = first_at + PROBE_INTERVAL;
                checks.push(self.check(workspace, refused, have_worked));
            }
            seen.insert(id, known);
        }
        let outcomes = join_all(checks).await;
        self.seen = Some(seen);
        sleep(INTERVAL).await;
        outcomes.into_iter().collect()
    }
}

impl CredentialCheck {
    pub(crate) fn new(db: &Db, workspaces: Current<Workspaces>, downloader: &Arc<Downloader>) -> Self {
        Self { db: db.clone(), workspaces, downloader: downloader.clone(), seen: None }
    }

    /// `have_worked` says that a download or a poll has succeeded with the credentials since the refusal.
    async fn check(
        &self,
        workspace: &Workspace,
        refused: &RefusedCredentials,
        have_worked: bool,
    ) -> anyhow::Result<()> {
        let (store, source) = (&workspace.store, &refused.source);
        let Some(key) = store.credential_key(source) else { return Ok(()) };
        let is_polled = workspace.sources[source].is_polled;
        match (self.probe(workspace, refused).await?, have_worked) {
            (Probe::Refused | Probe::NoAnswer, false) => return Ok(()),
            (Probe::NoFile, false) if is_polled || !takes_credentials(workspace, source).await => return Ok(()),
            // It is only that file which the provider withholds.
            (Probe::Refused, true) => {}
            // With no file to probe, the other refused files show whether the credentials work.
            (Probe::Accepted | Probe::NoAnswer | Probe::NoFile, _) if store.settings.download_media => {
                let files = store.retry_refused_files(source).await?;
                tracing::info!(files, "the files that were refused for {key} are queued again");
            }
            (Probe::Accepted | Probe::NoAnswer | Probe::NoFile, _) => {}
        }
        Ok(store.forget_refused_credentials(refused).await?)
    }

    async fn probe(&self, Workspace { store, .. }: &Workspace, refused: &RefusedCredentials) -> anyhow::Result<Probe> {
        let files = store.settings.sources[&refused.source].provider.files().filter(|_| store.settings.download_media);
        let Some((files, name)) = files.zip(store.refused_file(refused).await?) else { return Ok(Probe::NoFile) };
        Ok(match timeout(PROBE_TIMEOUT, files.open(&name, &*self.downloader)).await {
            Ok(Err(error)) if error.reason() == Reason::Unauthorized => Probe::Refused,
            Ok(Err(FileError::Temporary(..))) | Err(_) => Probe::NoAnswer,
            Ok(_) => Probe::Accepted,
        })
    }
}

/// Asks the provider as `albumd check` does.
async fn takes_credentials(workspace: &Workspace, source: &SourceName) -> bool {
    let route = webhook_path(workspace.name(), source);
    let warnings = timeout(PROBE_TIMEOUT, workspace.store.settings.sources[source].provider.warnings(&route)).await;
    warnings.is_ok_and(|warnings| Warning::are_credentials_taken(&warnings) == Some(true))
}
