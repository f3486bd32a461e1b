//! Removing old deliveries and messages, in transactions short enough that webhooks do not notice.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    db,
    identity::MessageId,
    tasks::Worker,
    time::{Time, pruning_interval},
};
use tokio::time::sleep;

use crate::{
    Settings,
    service::Workspace,
    store::{Change, children::Walk, deliveries},
};

pub(crate) struct Retention {
    workspace: Arc<Workspace>,
    deliveries: Option<Duration>,
    messages: Option<Duration>,
}

impl Retention {
    pub(crate) fn new(workspace: Arc<Workspace>, settings: &Settings) -> Self {
        Self { workspace, deliveries: settings.keep_deliveries, messages: settings.keep_messages }
    }

    /// Removes one page of each kind, and returns whether there was any.
    pub(crate) async fn prune(&self, now: Time) -> db::Result<bool> {
        let Workspace { db, name, .. } = &*self.workspace;
        let mut any = false;
        if let Some(age) = self.deliveries {
            let expired = deliveries::expired(&mut db.read().await?, name, (now - age).0).await?;
            if !expired.is_empty() {
                let mut change = Change::begin(&self.workspace).await?;
                deliveries::delete(&mut change, &expired).await?;
                change.commit().await?;
                any = true;
            }
        }
        if let Some(age) = self.messages {
            let expired = Walk::Arrived(0..=(now - age).0).next(&mut db.read().await?, name).await?;
            if let Some(rows) = expired {
                erase(&self.workspace, rows.iter().map(|row| row.id).collect(), false).await?;
                any = true;
            }
        }
        Ok(any)
    }
}

impl Worker for Retention {
    async fn step(&mut self) -> anyhow::Result<()> {
        let busy = self.prune(self.workspace.db.now().await?).await?;
        let idle = pruning_interval(self.deliveries.into_iter().chain(self.messages).min());
        sleep(if busy { Duration::from_millis(10) } else { idle }).await;
        Ok(())
    }
}

/// Erases children with their files and the raw bodies that mention them. Held bodies go only if `even_held`.
pub(crate) async fn erase(workspace: &Workspace, ids: Vec<MessageId>, even_held: bool) -> db::Result<()> {
    let mut change = Change::begin(workspace).await?;
    let mut bodies = deliveries::mentioning(&mut change.tx, ids.clone()).await?;
    bodies.retain(|row| even_held || row.record.0.hold.is_none());
    deliveries::delete(&mut change, &bodies).await?;
    change.expect(ids.clone()).await?;
    for id in ids {
        change.erase(id).await?;
    }
    change.tx.request_scrub().await?;
    change.commit().await
}
