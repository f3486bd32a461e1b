//! Applying what workers do with their leases.

use std::collections::BTreeMap;

use albumd_platform::{
    db::Result,
    names::WorkspaceName,
    time::{Time, retry_delay},
};

use super::locked::LockedTx;
use crate::{
    rules::jobs::{ConsumerPolicy, Rejection, ReportedTurns, WorkerReport},
    store::tables::{reviews, turns},
};

/// Gives for each report when its lease or its delay now ends, or why it is refused.
pub(super) async fn apply(
    tx: &mut LockedTx<'_>,
    reports: &[(&WorkspaceName, &WorkerReport)],
) -> Result<Vec<Result<Option<Time>, Rejection>>> {
    let named = reports.iter().map(|(_, report)| report.turn()).collect();
    let mut turns = ReportedTurns::new(turns::load(&mut tx.conn, named).await?);
    let (mut results, mut reviews_to_close) = (Vec::new(), BTreeMap::new());
    for &(workspace, report) in reports {
        let policy = tx.rules.of(workspace).consumers.get(&report.consumer).ok_or(Rejection::NotFound("consumer"));
        let back_off = |attempts: u16| retry_delay(attempts.into(), ConsumerPolicy::BACK_OFF_FACTOR);
        let accepted =
            policy.and_then(|policy| turns.apply((workspace, report), policy, back_off, tx.now, &mut tx.writes));
        results.push(accepted.map(|accepted| {
            reviews_to_close.extend(accepted.review_to_close.map(|(id, resolution)| (id, (workspace, resolution))));
            accepted.due_at
        }));
    }
    // A review that this transaction has opened must be found too.
    tx.save_turns();
    for mut review in reviews::load(&mut tx.conn, reviews_to_close.keys().copied().collect()).await? {
        if let Some((workspace, resolution)) =
            reviews_to_close.remove(&review.id).filter(|_| review.resolution.is_none())
        {
            review.resolution = Some(resolution);
            tx.writes.put_reviews(workspace, [review]);
        }
    }
    Ok(results)
}
