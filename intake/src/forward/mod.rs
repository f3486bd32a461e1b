//! Passing deliveries on to a bot's own webhook: at least once, and in order within each of the provider's queues.

use std::{sync::Arc, time::Duration};

use albumd_platform::{
    claim,
    db::Compressed,
    tasks::{Tasks, Worker},
    time::retry_delay,
};
use anyhow::Context;
use tokio::sync::{Notify, Semaphore};

use crate::{context::SourceHandle, metrics, store::ClaimedForward};

/// A bot that was written for Telegram's webhooks expects these, which are Telegram's defaults.
const PARALLEL_FORWARDS: usize = 40;
const LONGEST_DELAY: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct Forwarder {
    handle: Arc<SourceHandle>,
    slots: Arc<Semaphore>,
    tasks: Tasks,
}

impl Worker for Forwarder {
    async fn step(&mut self) -> anyhow::Result<()> {
        let SourceHandle { workspace, name, .. } = &*self.handle;
        for forward in workspace.store.claim_forwards(name, self.slots.available_permits()).await? {
            let (forwarder, slot) = (self.clone(), Arc::clone(&self.slots).acquire_owned().await?);
            self.tasks.spawn(async move {
                if let Err(error) = forwarder.attempt(&forward).await {
                    tracing::warn!(delivery = %forward.delivery_id, "an update will be forwarded again: {error:#}");
                }
                drop(slot);
                forwarder.signal().notify_one();
            });
        }
        self.signal().notified().await;
        Ok(())
    }
}

impl Forwarder {
    pub(crate) fn new(handle: &Arc<SourceHandle>, tasks: &Tasks) -> Self {
        Self { handle: handle.clone(), slots: Arc::new(Semaphore::new(PARALLEL_FORWARDS)), tasks: tasks.clone() }
    }

    fn signal(&self) -> &Notify {
        &self.handle.workspace.store.signals.sources[&self.handle.name].forwards
    }

    async fn attempt(&self, forward: &ClaimedForward) -> anyhow::Result<()> {
        let SourceHandle { workspace, name, source, .. } = &*self.handle;
        let (store, id) = (&workspace.store, forward.delivery_id);
        let forwarding = source.provider.forwarding().context("the source does not forward")?;
        let Some(Compressed(body)) = &forward.body else { return Ok(store.finish_forward(id, None).await?) };

        let renew = || store.reschedule_forward(id, claim::LEASE);
        let sent = claim::while_held(forwarding.forward(body.clone()), renew).await.context("its claim was lost")?;
        metrics::forwarded(workspace.name(), name, sent.is_ok());
        let Err(error) = sent else { return Ok(store.finish_forward(id, None).await?) };

        let (cause, life) = (format!("{error:#}"), source.forward_queue(body).map(|queue| queue.life));
        let time_left = (forward.received_at + life.unwrap_or_default()).since(store.now().await?);
        if time_left.is_zero() {
            tracing::error!(delivery = %id, "an update is held, since its provider would have dropped it by now: {cause}");
            return Ok(store.finish_forward(id, Some(cause)).await?);
        }
        let delay = retry_delay(forward.failures + 1, 2.0).min(LONGEST_DELAY).min(time_left);
        store.retry_forward(id, delay, &cause).await?;
        Err(error)
    }
}
