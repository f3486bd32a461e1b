//! One workspace's queue of items, and the task that sees them committed.

use std::sync::Arc;

use futures::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::{
    committer::{Committer, GroupError, catch_panic},
    shared::SharedCommits,
    waiting::{gather, wait_for_callers},
};

const QUEUE_ITEMS: usize = 8192;
const BATCH_ITEMS: usize = 512;
const BATCH_BYTES: usize = 8 << 20;

/// A workspace with this many callers, or this many bytes in a batch, gets a transaction of its own.
const CALLERS_WHEN_BUSY: usize = 32;
const LARGEST_SHARED_BATCH: usize = 128 << 10;

/// A batch that fails this often on a database that has recovered is at fault itself, and must not block the queue.
const RECOVERIES: usize = 5;

struct Waiting<C: Committer> {
    item: C::Item,
    reply: oneshot::Sender<Reply<C>>,
}

/// The item goes back too, so that freeing it takes its caller's time and does not hold up the next commit.
type Reply<C> = (Result<<C as Committer>::Outcome, GroupError>, <C as Committer>::Item);

type Outcomes<C> = Result<Vec<<C as Committer>::Outcome>, GroupError>;

/// The bounded queue in front of one workspace's [`Committer`].
pub struct Group<C: Committer>(mpsc::Sender<Waiting<C>>);

impl<C: Committer> Group<C> {
    /// Starts the task that commits. It ends only when the group is dropped, so it outlives every request and panic.
    pub fn start(committer: C, shared: &SharedCommits<C>) -> Self {
        let (sender, queue) = mpsc::channel(QUEUE_ITEMS);
        tokio::spawn(commit_all(Arc::new(committer), shared.clone(), queue));
        Self(sender)
    }

    /// Waits until the item is committed.
    pub async fn submit(&self, item: C::Item) -> Result<C::Outcome, GroupError> {
        let (reply, outcome) = oneshot::channel();
        self.0.try_send(Waiting { item, reply }).map_err(|error| match error {
            mpsc::error::TrySendError::Full(_) => GroupError::Full,
            mpsc::error::TrySendError::Closed(_) => GroupError::Stopped,
        })?;
        outcome.await.map_err(|_| GroupError::Stopped)?.0
    }
}

async fn commit_all<C: Committer>(committer: Arc<C>, shared: SharedCommits<C>, mut queue: mpsc::Receiver<Waiting<C>>) {
    let (mut waiting, mut callers, mut has_failed) = (Vec::new(), 0, false);
    while !waiting.is_empty() || queue.recv_many(&mut waiting, 1).await > 0 {
        wait_for_callers(&mut queue, &mut waiting, BATCH_ITEMS.min(callers), C::LINGER).await;
        let begun = if callers >= CALLERS_WHEN_BUSY { Some(catch_panic(committer.begin()).await) } else { None };
        gather(&queue).await;
        let (mut items, mut replies, mut bytes) = (Vec::new(), Vec::new(), 0);
        while items.len() < BATCH_ITEMS && bytes < BATCH_BYTES {
            let next = if waiting.is_empty() { queue.try_recv().ok() } else { Some(waiting.remove(0)) };
            let Some(Waiting { item, reply }) = next else { break };
            bytes += C::weight(&item);
            items.push(item);
            replies.push(reply);
        }

        let mut first_try = None;
        if let Some(begun) = begun {
            first_try = Some(async { catch_panic(committer.commit_alone(begun?, &items)).await }.await);
        } else if bytes <= LARGEST_SHARED_BATCH && !has_failed {
            (items, first_try) = shared.commit(&committer, items).await;
        }
        let results = settle(&*committer, first_try, &items).await;
        // What has failed is usually tried again, and would undo a shared transaction each time.
        has_failed = results.iter().any(Result::is_err);
        callers = items.len() + queue.len();
        for ((reply, result), item) in replies.into_iter().zip(results).zip(items) {
            let _caller_may_have_left = reply.send((result, item));
        }
    }
}

/// Commits the items together, unless `first_try` has, or each on its own if one of them is at fault.
async fn settle<C: Committer>(
    committer: &C,
    first_try: Option<Outcomes<C>>,
    items: &[C::Item],
) -> Vec<Result<C::Outcome, GroupError>> {
    match through_outages(committer, first_try, items).await {
        Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
        Err(error) if error.is_about_an_item() && items.len() > 1 => {
            let mut results = Vec::new();
            for item in items.chunks(1) {
                let alone = through_outages(committer, None, item).await;
                results.push(alone.and_then(|mut outcomes| outcomes.pop().ok_or(GroupError::Panicked)));
            }
            results
        }
        Err(error) => items.iter().map(|_| Err(error.clone())).collect(),
    }
}

/// Commits one batch. Later items stay queued while it waits out an outage, so they keep their order.
async fn through_outages<C: Committer>(
    committer: &C,
    first_try: Option<Outcomes<C>>,
    items: &[C::Item],
) -> Outcomes<C> {
    let commit = || catch_panic(async { committer.commit_alone(committer.begin().await?, items).await });
    let mut result = match first_try {
        Some(result) => result,
        None => commit().await,
    };
    for _ in 0..RECOVERIES {
        let Err(GroupError::Database(error)) = result else { break };
        if error.is_about_the_data() || !catch_panic(committer.wait_for_recovery(&error).map(Ok)).await? {
            return Err(error.into());
        }
        result = commit().await;
    }
    result
}
