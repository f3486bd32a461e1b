//! Removing old deliveries and messages, in transactions short enough that webhooks do not notice.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    current::Current,
    db::{self, Db},
    names::WorkspaceName,
    position::Position,
    tasks::Worker,
    time::pruning_interval,
};
use anyhow::Context;
use tokio::time::sleep;

use crate::{
    context::Workspaces,
    settings::{Settings, WorkspaceSettings},
    store::{self, Scan, Store},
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
}

/// Something that one workspace needs, which is done a page at a time.
#[derive(Clone, Copy)]
enum Chore {
    Prune { deliveries_before: Position, messages_before: Position },
    ExpireHeld { before: Position },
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
        }
    }

    async fn chores(&self) -> db::Result<Vec<(Arc<Store>, Chore)>> {
        let (db, now) = (&self.db, self.db.now().await?);
        let [deliveries_before, messages_before, before] = [self.deliveries, self.messages, self.held]
            .map(|age| age.map_or(Position::MIN, |age| Position::at(now - age)));
        let with_old_data = store::workspaces_with_old_data(db, deliveries_before, messages_before).await?;
        let mut chores = Vec::new();
        for (names, chore) in [
            (store::workspaces_to_upgrade(db).await?, Chore::Upgrade),
            (with_old_data, Chore::Prune { deliveries_before, messages_before }),
            (store::workspaces_with_old_holds(db, before).await?, Chore::ExpireHeld { before }),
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
                    Err(error) => outcome = Err(error).with_context(|| format!("in {}", store.workspace)),
                }
            }
            sleep(PAUSE).await;
        }
        outcome?;
        store::forget_old_outbound(&self.db).await?;
        store::forget_old_gaps(&self.db).await?;
        sleep(pruning_interval([self.deliveries, self.messages, self.held].into_iter().flatten().min())).await;
        Ok(())
    }
}

impl Chore {
    /// Returns whether there was anything to do.
    async fn do_a_page(self, store: &Store) -> db::Result<bool> {
        match self {
            Self::Upgrade => store.upgrade_messages().await,
            Self::Prune { deliveries_before, messages_before } => {
                let had_deliveries = store.delete_old_deliveries(deliveries_before).await?;
                let Some(rows) = store.scan(&mut Scan::Arrived(Position::MIN..=messages_before)).await? else {
                    return Ok(store.forget_old_people(messages_before).await? || had_deliveries);
                };
                store.expire_messages(rows.iter().map(|row| row.id).collect()).await?;
                Ok(true)
            }
            Self::ExpireHeld { before } => {
                let expired = store.delete_old_held(before).await?;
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
