//! Removing old deliveries and messages, in transactions short enough that webhooks do not notice.

use std::time::Duration;

use albumd_platform::{
    current::Current,
    db::{self, Db},
    position::Position,
    tasks::Worker,
    time::pruning_interval,
};
use anyhow::Context;
use tokio::time::sleep;

use crate::{
    context::Workspaces,
    settings::Settings,
    store::{self, Scan, Store},
};

/// The pause between two pages of a backlog, which lets other writers in.
const PAUSE: Duration = Duration::from_millis(10);

/// Looks after every workspace.
pub(crate) struct Retention {
    db: Db,
    workspaces: Current<Workspaces>,
    deliveries: Option<Duration>,
    messages: Option<Duration>,
}

impl Retention {
    pub(crate) fn new(db: &Db, workspaces: &Current<Workspaces>, settings: &Settings) -> Self {
        let (deliveries, messages) = (settings.keep_deliveries, settings.keep_messages);
        Self { db: db.clone(), workspaces: workspaces.clone(), deliveries, messages }
    }
}

impl Worker for Retention {
    async fn step(&mut self) -> anyhow::Result<()> {
        let now = self.db.now().await?;
        let [deliveries_before, messages_before] =
            [self.deliveries, self.messages].map(|age| age.map_or(Position::MIN, |age| Position::at(now - age)));
        let names = store::workspaces_with_old_data(&self.db, deliveries_before, messages_before).await?;

        let workspaces = self.workspaces.get();
        // The workspaces take turns, so that neither a backlog nor a damaged row in one holds up the others.
        let (mut busy, mut outcome) = (Vec::from_iter(names.iter().filter_map(|name| workspaces.get(name))), Ok(()));
        while !busy.is_empty() {
            for workspace in std::mem::take(&mut busy) {
                match prune(&workspace.store, deliveries_before, messages_before).await {
                    Ok(found_any) => busy.extend(found_any.then_some(workspace)),
                    Err(error) => outcome = Err(error).with_context(|| format!("in {}", workspace.name())),
                }
            }
            sleep(PAUSE).await;
        }
        outcome?;
        sleep(pruning_interval(self.deliveries.into_iter().chain(self.messages).min())).await;
        Ok(())
    }
}

/// Removes one page of each kind, and returns whether there was any.
async fn prune(store: &Store, deliveries_before: Position, messages_before: Position) -> db::Result<bool> {
    let had_deliveries = store.delete_old_deliveries(deliveries_before).await?;
    let Some(rows) = store.scan(&mut Scan::Arrived(Position::MIN..=messages_before)).await? else {
        return Ok(had_deliveries);
    };
    store.erase_messages(rows.iter().map(|row| row.id).collect(), false).await?;
    Ok(true)
}
