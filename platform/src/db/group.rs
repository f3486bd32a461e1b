//! Group commit: whatever queues up during one transaction shares the next.

use tokio::sync::{mpsc, oneshot};

use super::{Error, Result};

const QUEUE_ITEMS: usize = 4096;
const BATCH_ITEMS: usize = 512;
const BATCH_BYTES: usize = 4 << 20;

/// Commits a batch of items in one transaction.
pub trait Committer: Send + Sync + 'static {
    /// One caller's work.
    type Item: Send + Sync;
    /// What that caller learns after the commit.
    type Outcome: Send;
    /// A transaction that has begun.
    type Transaction: Send;

    /// Roughly how many bytes the item adds to a batch.
    fn weight(item: &Self::Item) -> usize;

    /// Runs before the batch is chosen, so items that come meanwhile need not wait for the next.
    fn begin(&self) -> impl Future<Output = Result<Self::Transaction>> + Send;

    /// Gives one outcome for each item, in order.
    fn commit(
        &self,
        tx: Self::Transaction,
        items: &[Self::Item],
    ) -> impl Future<Output = Result<Vec<Self::Outcome>>> + Send;
}

/// Why an item was not committed.
#[derive(Debug, thiserror::Error)]
pub enum GroupError {
    /// Too much is waiting already.
    #[error("the write queue is full")]
    Full,
    /// The process is ending.
    #[error("the writer has stopped")]
    Stopped,
    /// The transaction failed, or its result is unknown.
    #[error(transparent)]
    Database(#[from] Error),
}

type Reply<C> = oneshot::Sender<Result<<C as Committer>::Outcome>>;

/// The bounded queue in front of a [`Committer`].
pub struct Group<C: Committer>(mpsc::Sender<(C::Item, Reply<C>)>);

impl<C: Committer> Group<C> {
    /// Starts the task that commits. It ends when the group is dropped, so it outlives every request.
    pub fn start(committer: C) -> Self {
        let (sender, mut queue) = mpsc::channel::<(C::Item, Reply<C>)>(QUEUE_ITEMS);
        tokio::spawn(async move {
            while let Some(first) = queue.recv().await {
                let begun = committer.begin().await;
                gather(&queue).await;
                let (mut items, mut replies, mut bytes) = (Vec::new(), Vec::new(), 0);
                let waiting = std::iter::once(first).chain(std::iter::from_fn(|| queue.try_recv().ok()));
                for (item, reply) in waiting.filter(|(_, reply)| !reply.is_closed()) {
                    bytes += C::weight(&item);
                    items.push(item);
                    replies.push(reply);
                    if items.len() == BATCH_ITEMS || bytes >= BATCH_BYTES {
                        break;
                    }
                }
                for (reply, result) in replies.into_iter().zip(commit(&committer, begun, &items).await) {
                    let _caller_may_have_left = reply.send(result);
                }
            }
        });
        Self(sender)
    }

    /// Waits until the item is committed. If the caller leaves before its batch begins, it is not.
    pub async fn submit(&self, item: C::Item) -> Result<C::Outcome, GroupError> {
        let (reply, outcome) = oneshot::channel();
        self.0.try_send((item, reply)).map_err(|error| match error {
            mpsc::error::TrySendError::Full(_) => GroupError::Full,
            mpsc::error::TrySendError::Closed(_) => GroupError::Stopped,
        })?;
        Ok(outcome.await.map_err(|_| GroupError::Stopped)??)
    }
}

/// Lets tasks that can run right now add their items first. It never waits for any that cannot.
async fn gather<T>(queue: &mpsc::Receiver<T>) {
    for _ in 0..16 {
        let before = queue.len();
        tokio::task::yield_now().await;
        if queue.len() == before {
            break;
        }
    }
}

/// Commits the items together or, if one of them is at fault, each on its own.
async fn commit<C: Committer>(
    committer: &C,
    begun: Result<C::Transaction>,
    items: &[C::Item],
) -> Vec<Result<C::Outcome>> {
    if items.is_empty() {
        return Vec::new();
    }
    match async { committer.commit(begun?, items).await }.await {
        Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
        Err(error) if error.is_about_the_data() && items.len() > 1 => {
            let mut results = Vec::new();
            for item in items.chunks(1) {
                let alone = async { committer.commit(committer.begin().await?, item).await };
                results.push(alone.await.map(|mut outcome| outcome.remove(0)));
            }
            results
        }
        Err(error) => items.iter().map(|_| Err(error.clone())).collect(),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::future::join_all;

    use super::*;

    const BEGINNING: Duration = Duration::from_secs(1);

    /// Answers each item with the size of its batch, and fails any batch that holds a `false`.
    struct Counter;

    impl Committer for Counter {
        type Item = bool;
        type Outcome = usize;
        type Transaction = ();

        fn weight(_: &bool) -> usize {
            1
        }

        async fn begin(&self) -> Result<()> {
            tokio::time::sleep(BEGINNING).await;
            Ok(())
        }

        async fn commit(&self, (): (), items: &[bool]) -> Result<Vec<usize>> {
            match items.contains(&false) {
                true => Err(sqlx::Error::Decode("a damaged row".into()).into()),
                false => Ok(vec![items.len(); items.len()]),
            }
        }
    }

    async fn submit(items: Vec<bool>) -> Vec<Option<usize>> {
        let group = Group::start(Counter);
        join_all(items.into_iter().map(|item| group.submit(item))).await.into_iter().map(Result::ok).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn items_that_wait_together_commit_together() {
        assert_eq!(submit(vec![true; 3]).await, [Some(3); 3]);
    }

    #[tokio::test(start_paused = true)]
    async fn an_item_that_comes_while_the_transaction_begins_joins_it() {
        let group = Group::start(Counter);
        let later = async {
            tokio::time::sleep(BEGINNING / 2).await;
            group.submit(true).await
        };
        let (first, second) = tokio::join!(group.submit(true), later);
        assert_eq!((first.unwrap(), second.unwrap()), (2, 2));
    }

    #[tokio::test(start_paused = true)]
    async fn a_bad_item_spoils_no_neighbour() {
        assert_eq!(submit(vec![true, false, true]).await, [Some(1), None, Some(1)]);
    }
}
