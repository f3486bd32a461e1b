//! Removing old deliveries and messages, in transactions short enough that webhooks do not notice.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    db,
    position::Position,
    tasks::Worker,
    time::{Time, pruning_interval},
};
use tokio::time::sleep;

use crate::{
    settings::Settings,
    store::{Scan, Store},
};

pub(crate) struct Retention {
    store: Arc<Store>,
    deliveries: Option<Duration>,
    messages: Option<Duration>,
}

impl Retention {
    pub(crate) fn new(store: &Arc<Store>, settings: &Settings) -> Self {
        Self { store: store.clone(), deliveries: settings.keep_deliveries, messages: settings.keep_messages }
    }

    /// Removes one page of each kind, and returns whether there was any.
    async fn prune(&self, now: Time) -> db::Result<bool> {
        let mut found_any = false;
        if let Some(age) = self.deliveries {
            found_any = self.store.delete_old_deliveries(Position::at(now - age)).await?;
        }
        if let Some(age) = self.messages
            && let Some(rows) = self.store.scan(&mut Scan::Arrived(Position::MIN..=Position::at(now - age))).await?
        {
            self.store.erase_messages(rows.iter().map(|row| row.id).collect(), false).await?;
            found_any = true;
        }
        Ok(found_any)
    }
}

impl Worker for Retention {
    async fn step(&mut self) -> anyhow::Result<()> {
        let is_busy = self.prune(self.store.now().await?).await?;
        let idle = pruning_interval(self.deliveries.into_iter().chain(self.messages).min());
        sleep(if is_busy { Duration::from_millis(10) } else { idle }).await;
        Ok(())
    }
}
