//! Removing old deliveries and messages, in transactions short enough that webhooks do not notice.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current,
    db::{self, Db},
    names::WorkspaceName,
    retention::Cutoff,
    tasks::Worker,
    time::pruning_interval,
};
use anyhow::Context;
use tokio::time::sleep;

use crate::{
    context::Workspaces,
    settings::{Settings, WorkspaceSettings},
    store::{self, Cutoffs, Store},
};

/// The pause between two pages of a backlog, which lets other writers in.
const PAUSE: Duration = Duration::from_millis(10);

/// Looks after every workspace in the database, configured or not.
pub(crate) struct Retention {
    db: Db,
    workspaces: Current<Workspaces>,
    of_unconfigured: WorkspaceSettings,
    deliveries: Option<Duration>,
    messages: Option<Duration>,
    held: Option<Duration>,
    expired_ids: Option<Duration>,
}

/// Something that one workspace needs, which is done a page at a time.
#[derive(Clone, Copy)]
enum Chore {
    Prune(Cutoffs),
    ExpireHeld(Cutoff),
    Upgrade,
}

impl Retention {
    pub(crate) fn new(db: &Db, workspaces: &Current<Workspaces>, settings: &Settings) -> Self {
        Self {
            db: db.clone(),
            workspaces: workspaces.clone(),
            of_unconfigured: settings.of_unconfigured_workspace(),
            deliveries: settings.keep_deliveries,
            messages: settings.keep_messages,
            held: settings.keep_held,
            expired_ids: settings.keep_expired_ids,
        }
    }

    fn ages(&self) -> [Option<Duration>; 4] {
        [self.deliveries, self.held, self.messages, self.expired_ids]
    }

    async fn chores(&self) -> db::Result<Vec<(Arc<Store>, Chore)>> {
        let (db, now) = (&self.db, self.db.now().await?);
        let [deliveries, held, messages, expired_ids] = self.ages().map(|age| Cutoff::new(now, age));
        let cutoffs = Cutoffs { deliveries, held, messages, expired_ids };
        let [with_old_data, with_old_holds] = store::workspaces_with_old_data(db, cutoffs).await?;
        let mut chores = Vec::new();
        for (names, chore) in [
            (store::workspaces_to_upgrade(db).await?, Chore::Upgrade),
            (with_old_data, Chore::Prune(cutoffs)),
            (with_old_holds, Chore::ExpireHeld(held)),
        ] {
            for name in names {
                chores.push((self.store_of(&name).await?, chore));
            }
        }
        Ok(chores)
    }

    async fn store_of(&self, name: &WorkspaceName) -> db::Result<Arc<Store>> {
        match self.workspaces.get().get(name) {
            Some(workspace) => Ok(workspace.store.clone()),
            None => Store::read(&self.db, name, &self.of_unconfigured).await,
        }
    }
}

impl Worker for Retention {
    async fn step(&mut self) -> anyhow::Result<()> {
        // The workspaces take turns, so that neither a backlog nor a damaged row in one holds up the others.
        let (mut busy, mut outcome) = (self.chores().await?, Ok(()));
        while !busy.is_empty() {
            for (store, chore) in std::mem::take(&mut busy) {
                match chore.do_a_page(&store).await {
                    Ok(found_any) => busy.extend(found_any.then_some((store, chore))),
                    Err(_) if !store.exists().await? => {}
                    Err(error) => outcome = Err(error).with_context(|| format!("in {}", store.workspace)),
                }
            }
            sleep(PAUSE).await;
        }
        if let Some((messages, ids)) = self.messages.zip(self.expired_ids) {
            while store::forget_old_files(&self.db, messages.saturating_add(ids)).await? {
                sleep(PAUSE).await;
            }
        }
        store::forget_old_outbound(&self.db).await?;
        store::forget_old_failed_replies(&self.db).await?;
        store::forget_old_gaps(&self.db).await?;
        outcome?;
        sleep(pruning_interval(self.ages().into_iter().flatten().min())).await;
        Ok(())
    }
}

impl Chore {
    /// Returns whether there was anything to do.
    async fn do_a_page(self, store: &Store) -> db::Result<bool> {
        match self {
            Self::Upgrade => store.upgrade_messages().await,
            Self::Prune(Cutoffs { deliveries, messages, expired_ids, .. }) => {
                let had_deliveries = store.delete_old_deliveries(deliveries).await?;
                let had_ids = store.forget_expired_ids(expired_ids).await?;
                // People go after their messages, since an erasure finds those by their addresses.
                let had_more = store.expire_old_messages(messages).await? || store.forget_old_people(messages).await?;
                Ok(had_deliveries || had_ids || had_more)
            }
            Self::ExpireHeld(cutoff) => {
                let expired = store.delete_old_held(cutoff).await?;
                for (id, source) in &expired {
                    let (workspace, source) = (&*store.workspace, &**source);
                    tracing::error!(
                        workspace,
                        source,
                        "the held delivery {id} was removed unused, after retention.held"
                    );
                }
                Ok(!expired.is_empty())
            }
        }
    }
}
