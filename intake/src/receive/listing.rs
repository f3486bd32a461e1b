//! Fetching the messages of gaps from their providers.
//!
//! Each try lists its gap from the start, and the commit drops what is known. So nothing but the gap has to survive a kill.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use albumd_platform::{
    claim::while_held,
    current::Current,
    db::Db,
    tasks::{Tasks, Worker},
    time::retry_delay,
};
use anyhow::Context;
use futures::future::try_join_all;
use tokio::{task::JoinHandle, time::sleep};

use crate::{
    context::{SourceHandle, Workspaces, webhook_path},
    message::{Incoming, Obstacle, Outcome},
    providers::{ListError, Listed, Wanted},
    store::{self, ClaimedGap, SourceId},
};

const INTERVAL: Duration = Duration::from_secs(1);

/// A restart leaves a gap in every source, and webhooks should not have to wait while they all begin at once.
const BETWEEN_STARTS: Duration = Duration::from_millis(50);

/// A webhook says more than a list does, so one that is on its way or is being retried may come first.
const LEFT_TO_WEBHOOKS: Duration = Duration::from_secs(2);

const COMMITTED_AT_ONCE: usize = 100;

/// Gives each source that has a gap due a task of its own, so that no provider's API delays another's.
pub(crate) struct GapLister {
    db: Db,
    workspaces: Current<Workspaces>,
    tasks: Tasks,
    running: BTreeMap<SourceId, JoinHandle<()>>,
}

impl GapLister {
    pub(crate) fn new(db: &Db, workspaces: &Current<Workspaces>, tasks: &Tasks) -> Self {
        Self { db: db.clone(), workspaces: workspaces.clone(), tasks: tasks.clone(), running: BTreeMap::new() }
    }

    /// `None` if the source is not one that this replica can list.
    fn handle(&self, (workspace, name): &SourceId) -> Option<Arc<SourceHandle>> {
        let workspace = self.workspaces.get().get(workspace)?.clone();
        let source = workspace.store.settings.sources.get(name).filter(|source| source.provider.listing().is_some())?;
        Some(SourceHandle::new(&workspace, name, source))
    }
}

impl Worker for GapLister {
    async fn step(&mut self) -> anyhow::Result<()> {
        self.running.retain(|_, task| !task.is_finished());
        for id in store::sources_with_due_gaps(&self.db).await? {
            let Some(handle) = self.handle(&id).filter(|_| !self.running.contains_key(&id)) else { continue };
            let stopping = self.tasks.stopping();
            let task = self.tasks.spawn_for_client(async move {
                let listed = tokio::select! {
                    () = stopping => return,
                    listed = list_next_gap(&handle) => listed,
                };
                if let Err(error) = listed {
                    let (workspace, source) = (&**handle.workspace.name(), &*handle.name);
                    tracing::warn!(workspace, source, "listing a gap failed and will be retried: {error:#}");
                }
            });
            self.running.insert(id, task);
            sleep(BETWEEN_STARTS).await;
        }
        sleep(INTERVAL).await;
        Ok(())
    }
}

async fn list_next_gap(handle: &SourceHandle) -> anyhow::Result<()> {
    let store = &handle.workspace.store;
    let Some(gap) = store.claim_gap(&handle.name).await? else { return Ok(()) };
    let Some(failure) = while_held(list(handle, &gap), || store.renew_gap(&gap)).await.transpose()? else {
        return Ok(());
    };

    let (obstacle, asked_for) = failure.as_ref().map(|error| (error.obstacle, error.retry_after)).unzip();
    if let Some(error) = failure.filter(|_| gap.failures == 0) {
        let (workspace, source, period) = (&*store.workspace, &*handle.name, gap.period);
        tracing::warn!(
            workspace,
            source,
            "cannot list every message from {} to {}: {error}",
            period.since,
            period.until
        );
    }
    let delay = retry_delay(gap.failures + 1, 1.5).max(asked_for.flatten().unwrap_or_default());
    let due_at = gap.period.next_try(obstacle, gap.claimed_at, store.now().await?, delay);
    Ok(store.release_gap(&gap, obstacle, due_at).await?)
}

/// Stores what the provider lists of a gap, and returns why that may not be all.
async fn list(handle: &SourceHandle, gap: &ClaimedGap) -> anyhow::Result<Option<ListError>> {
    let SourceHandle { workspace, name, source, .. } = handle;
    if gap.period.is_too_old_to_list(gap.claimed_at) {
        return Ok(Some(Obstacle::TooOld.into()));
    }
    let wanted = Wanted {
        period: gap.period.to_list(gap.served_since),
        accounts: workspace.store.known_accounts(name).await?,
        route: webhook_path(workspace.name(), name),
        with_files: workspace.store.settings.download_media,
    };
    let (listing, mut listed) = (source.provider.listing().context("the source has no list")?, Listed::default());
    if let Err(error) = listing.list(&wanted, &mut listed).await {
        listed.fail(error);
    }
    let (bodies, failure) = listed.finish();
    if !bodies.is_empty() {
        sleep(LEFT_TO_WEBHOOKS).await;
        // What a restored database lacks may have been answered or erased since its backup.
        if workspace.store.history().await?.restored_at >= Some(wanted.period.since) {
            return Ok(Some(Obstacle::Restored.into()));
        }
        commit(handle, &bodies).await?;
    }
    Ok(failure)
}

async fn commit(handle: &SourceHandle, bodies: &[Vec<u8>]) -> anyhow::Result<()> {
    let (workspace, _timers_wait, mut count) = (handle.workspace.name(), handle.state.uncommitted.add(), 0);
    for some in bodies.chunks(COMMITTED_AT_ONCE) {
        // A new account's name takes a write, so the deliveries are made one by one and keep their order.
        let mut commits = Vec::new();
        for (body, parsed) in Vec::from_iter(some.iter().flat_map(|body| handle.source.read_whole(body))) {
            let incoming = handle.workspace.store.incoming(&handle.name, &handle.source, body, parsed).await?;
            commits.push(handle.commit(Incoming { is_listed: true, ..incoming }));
        }
        count += try_join_all(commits).await?.into_iter().filter(|it| *it == Outcome::Applied).count();
    }
    if count > 0 {
        tracing::info!(
            workspace = &**workspace,
            source = &*handle.name,
            count,
            "took missed messages from the provider's list"
        );
    }
    Ok(())
}
