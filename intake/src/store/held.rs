//! What waits for an operator.

use std::time::Duration;

use albumd_platform::{
    db::Result,
    identity::{DeliveryId, MessageId},
    telemetry::Trace,
    time::Time,
};

use super::{
    handle::Store,
    tables::{
        deliveries,
        forwards::{self, WaitingForward},
        outbox::{self, OutboxEntry},
        refusals::{self, Refusal},
    },
    writes::MessageWrites,
};

/// How long a workspace's held deliveries are kept.
#[derive(Clone, Copy)]
pub(crate) struct HeldLifetime {
    length: Option<Duration>,
    upgraded_at: Option<Time>,
}

impl HeldLifetime {
    /// When retention removes a delivery that came at this time, if it ever does.
    pub(crate) fn end_for(self, received_at: Time) -> Option<Time> {
        Some(self.upgraded_at.map_or(received_at, |upgraded_at| upgraded_at.max(received_at)) + self.length?)
    }
}

impl Store {
    pub(crate) async fn held_lifetime(&self) -> Result<HeldLifetime> {
        Ok(HeldLifetime { length: self.settings.keep_held, upgraded_at: self.upgraded_at().await? })
    }

    /// The messages that the albums service refused.
    pub(crate) async fn refusals(&self) -> Result<Vec<Refusal>> {
        refusals::all(&mut self.db.read().await?, &self.workspace).await
    }

    /// The deliveries that have failed to be forwarded at least so often, and are still being tried.
    pub(crate) async fn failing_forwards(&self, failures: i64) -> Result<Vec<WaitingForward>> {
        forwards::failing(&mut self.db.read().await?, &self.workspace, failures).await
    }

    /// Puts a refused message in its outbox again.
    pub(crate) async fn relay_again(&self, message_id: MessageId) -> Result<()> {
        let mut writes = MessageWrites::begin(self).await?;
        writes.expect(vec![message_id]).await?;
        refusals::remove(&mut writes.tx, &self.workspace, message_id).await?;
        if let Some(source) = writes.get(message_id).await?.map(|message| message.source.clone()) {
            let entry = OutboxEntry::new(writes.lock.next_position(), message_id, Trace::default());
            outbox::add(&mut writes.tx, &self.workspace, writes.lock.now, vec![(source, entry)]);
        }
        writes.commit().await
    }

    pub(crate) async fn forget_refusal(&self, message: MessageId) -> Result<()> {
        let mut tx = self.db.write().await?;
        refusals::remove(&mut tx, &self.workspace, message).await?;
        tx.commit().await
    }

    /// Deletes a delivery, which is then not forwarded either.
    pub(crate) async fn discard_delivery(&self, id: DeliveryId) -> Result<()> {
        let mut writes = MessageWrites::begin(self).await?;
        let rows = deliveries::load_separate(&mut writes.tx, [id].into()).await?;
        writes.delete_deliveries(rows.iter().collect()).await?;
        writes.commit().await
    }
}
