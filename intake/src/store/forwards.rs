//! Claiming deliveries to forward, and recording how that went.

use std::time::Duration;

use albumd_platform::{
    claim::LEASE,
    db::{Now, Result, WorkspaceLock, one_of},
    identity::DeliveryId,
    names::SourceName,
    sql,
};

use super::{
    handle::Store,
    tables::{
        deliveries,
        forwards::{self, ClaimedForward},
    },
};
use crate::message::Hold;

impl Store {
    pub(crate) async fn claim_forwards(&self, source: &SourceName, limit: usize) -> Result<Vec<ClaimedForward>> {
        let due = |limit| forwards::due(&self.workspace, source, limit);
        // Most of the time nothing is due, and to see that needs no transaction.
        if self.db.read().await?.optional::<ClaimedForward>(due(limit.min(1))).await?.is_none() {
            return Ok(Vec::new());
        }
        let mut tx = self.db.write().await?;
        let claimed: Vec<ClaimedForward> = tx.all(due(limit).skip_locked()).await?;
        let ids = one_of("delivery_id", claimed.iter().map(|forward| forward.delivery_id));
        tx.execute(sql!("UPDATE forwards SET due_at = ? + ? WHERE ?", Now, LEASE, ids)).await?;
        tx.commit().await?;
        Ok(claimed)
    }

    /// Makes a queue's first delivery due after `delay`, and returns whether it still waits.
    pub(crate) async fn reschedule_forward(&self, id: DeliveryId, delay: Duration) -> Result<bool> {
        let update = "UPDATE forwards SET due_at = ? + ? WHERE delivery_id = ? AND due_at IS NOT NULL";
        Ok(self.db.execute(sql!(update, Now, delay, id)).await? > 0)
    }

    /// Records a failure, after which the delivery is due again in `delay`.
    pub(crate) async fn retry_forward(&self, id: DeliveryId, delay: Duration, cause: &str) -> Result<()> {
        let update =
            "UPDATE forwards SET due_at = ? + ?, failures = failures + 1, last_error = ? WHERE delivery_id = ?";
        self.db.execute(sql!(update, Now, delay, cause, id)).await.map(drop)
    }

    /// Lets the queue's next delivery go. With a `failure`, this one is held, unless its message has been deleted.
    pub(crate) async fn finish_forward(&self, id: DeliveryId, failure: Option<String>) -> Result<()> {
        let mut tx = self.db.write().await?;
        let lock = WorkspaceLock::take(&mut tx, self.owner()).await?;
        let is_deleted = deliveries::empty_if_marked(&mut tx, id).await?;
        forwards::remove(&mut tx, lock.now, vec![id]).await?;
        if is_deleted {
            tx.request_scrub();
        } else if let Some(cause) = failure {
            deliveries::hold_separate(&mut tx, id, Hold::NotForwarded(cause)).await?;
        } else if let Some((delivery, body)) = deliveries::with_body(&mut tx, &self.workspace, id).await?
            && let Some(source) = self.settings.sources.get(&delivery.source)
            && let Some(without_untraceable_copies) = source.redact(&body, &mut |_| None)
        {
            deliveries::replace_separate_body(&mut tx, id, &without_untraceable_copies).await?;
            tx.request_scrub();
        }
        tx.commit().await
    }
}
