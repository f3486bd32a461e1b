//! Giving more callers the chance to join a transaction.

use std::time::Duration;

use tokio::sync::mpsc;

/// Waits until `waiting` has an item for each of `callers`, but for no longer than `limit`.
pub(super) async fn wait_for_callers<T>(
    queue: &mut mpsc::Receiver<T>,
    waiting: &mut Vec<T>,
    callers: usize,
    limit: Duration,
) {
    let expected = if limit.is_zero() { 0 } else { callers };
    let all_came = async { while waiting.len() < expected && queue.recv_many(waiting, 1).await > 0 {} };
    let _all_or_not = tokio::time::timeout(limit, all_came).await;
}

/// Lets tasks that can run right now add their items first. It never waits for any that cannot.
pub(super) async fn gather<T>(queue: &mpsc::Receiver<T>) {
    for _ in 0..16 {
        let before = queue.len();
        tokio::task::yield_now().await;
        if queue.len() == before {
            break;
        }
    }
}
