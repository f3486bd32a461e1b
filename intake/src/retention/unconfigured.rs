//! Taking the removals of unconfigured workspaces to the albums service and to the media store.
//!
//! Such a workspace has left the configuration, or is new on other replicas. Nothing here needs to know which.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current,
    db::Db,
    media::MediaStore,
    names::{SourceName, WorkspaceName},
    tasks::Worker,
};
use albumd_proto::relay::v1::{ApplyRequest, Batch};
use anyhow::Context;
use tokio::time::{Instant, sleep};

use crate::{
    albums_client::AlbumsClient,
    context::Workspaces,
    settings::Settings,
    store::{self, Queue, Store},
};

const INTERVAL: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(8);

/// A reload starts this worker afresh, so the list changes only when another replica adds a workspace.
const LIST_INTERVAL: Duration = Duration::from_mins(1);

pub(crate) struct UnconfiguredRemovals {
    pub db: Db,
    pub workspaces: Current<Workspaces>,
    pub settings: Settings,
    pub albums: Current<AlbumsClient>,
    pub media: MediaStore,
}

impl Worker for UnconfiguredRemovals {
    async fn step(&mut self) -> anyhow::Result<()> {
        let (mut names, until) = (store::all_workspaces(&self.db).await?, Instant::now() + LIST_INTERVAL);
        names.retain(|name| !self.workspaces.get().contains_key(name));
        while Instant::now() < until {
            if names.is_empty() || !self.look_after(&names).await? {
                sleep(if names.is_empty() { LIST_INTERVAL } else { INTERVAL }).await;
            }
        }
        Ok(())
    }
}

impl UnconfiguredRemovals {
    /// Returns whether there may be more to send. A failure in one workspace holds up no other.
    async fn look_after(&self, names: &[WorkspaceName]) -> anyhow::Result<bool> {
        let (sources, mut outcome) = (store::sources_with_removals(&self.db, names).await?, Ok(()));
        for (name, source) in &sources {
            outcome = self.send(name, source).await.with_context(|| format!("in {name}")).and(outcome);
        }
        for name in store::workspaces_with(&self.db, Queue::OrphanFiles).await? {
            if names.contains(&name) {
                outcome = self.store(&name).await?.remove_orphan_files(&self.media).await.and(outcome);
            }
        }
        outcome.map(|()| !sources.is_empty())
    }

    async fn send(&self, name: &WorkspaceName, source: &SourceName) -> anyhow::Result<()> {
        let store = self.store(name).await?;
        let removals = store.next_removals(source).await?;
        if !removals.entries.is_empty() || !removals.people.is_empty() || removals.expired_through.is_some() {
            let (workspace, source) = (name.to_string(), source.to_string());
            let expired_through = removals.expired_through.map(|position| position.0);
            let request = ApplyRequest {
                batches: vec![Batch {
                    workspace,
                    source,
                    entries: removals.entries,
                    people: removals.people,
                    expired_through,
                    ..Batch::default()
                }],
                witnessed_mark: 0,
                is_sent_ahead: true,
            };
            for refusal in self.albums.get().apply(request, TIMEOUT).await?.results.remove(0).refusals {
                tracing::error!(workspace = &**name, cause = refusal.cause, "the albums service refused a removal");
            }
        }
        Ok(store.mark_removals_sent(source, removals.through).await?)
    }

    async fn store(&self, name: &WorkspaceName) -> anyhow::Result<Arc<Store>> {
        Ok(Store::read(&self.db, name, &self.settings.of_unconfigured_workspace()).await?)
    }
}
