//! Group commit: whatever queues up during one transaction shares the next.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::{Error, Result};

const QUEUE_ITEMS: usize = 8192;
const BATCH_ITEMS: usize = 512;
const BATCH_BYTES: usize = 8 << 20;

/// A batch that fails this often on a database that has recovered is at fault itself, and must not block the queue.
const RECOVERIES: usize = 5;

/// Commits a batch of items in one transaction.
pub trait Committer: Send + Sync + 'static {
    /// One caller's work.
    type Item: Send + Sync;
    /// What that caller learns after the commit.
    type Outcome: Send;
    /// A transaction that has begun.
    type Transaction: Send;

    /// How long a transaction may wait for as many items as there were callers at the last one.
    ///
    /// Callers that come straight back would otherwise split into several small groups, each with its own commit.
    const LINGER: Duration = Duration::ZERO;

    /// Roughly how many bytes of memory the item adds to a batch.
    fn weight(item: &Self::Item) -> usize;

    /// Whether the item is of no use once its caller has left, so that it is better not committed.
    fn needs_its_caller(_: &Self::Item) -> bool {
        false
    }

    /// Runs before the batch is chosen, so items that come meanwhile need not wait for the next.
    fn begin(&self) -> impl Future<Output = Result<Self::Transaction>> + Send;

    /// Gives one outcome for each item, in order.
    fn commit(
        &self,
        tx: Self::Transaction,
        items: &[Self::Item],
    ) -> impl Future<Output = Result<Vec<Self::Outcome>>> + Send;

    /// Waits until a batch that met this failure of the database is worth another try. By default it never is.
    fn wait_for_recovery(&self, _: &Error) -> impl Future<Output = bool> + Send {
        async { false }
    }

    /// Commits the items in a transaction of their own, without a [`Group`].
    fn commit_now(&self, items: &[Self::Item]) -> impl Future<Output = Result<Vec<Self::Outcome>>> + Send {
        async { self.commit(self.begin().await?, items).await }
    }
}

/// Why an item was not committed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GroupError {
    /// Too much is waiting already.
    #[error("the write queue is full")]
    Full,
    /// The process is ending.
    #[error("the writer has stopped")]
    Stopped,
    /// The item met a bug.
    #[error("the commit panicked")]
    Panicked,
    /// The transaction failed, or its result is unknown.
    #[error(transparent)]
    Database(#[from] Error),
}

impl GroupError {
    /// Whether the cause lies in one item, so that it would fail again while others may succeed.
    fn is_about_an_item(&self) -> bool {
        match self {
            Self::Full | Self::Stopped => false,
            Self::Panicked => true,
            Self::Database(error) => error.is_about_the_data(),
        }
    }
}

struct Waiting<C: Committer> {
    item: C::Item,
    weight: usize,
    needs_its_caller: bool,
    reply: oneshot::Sender<Reply<C>>,
}

/// The item goes back too, so that freeing it takes its caller's time and does not hold up the next commit.
type Reply<C> = (Result<<C as Committer>::Outcome, GroupError>, <C as Committer>::Item);

/// The bounded queue in front of a [`Committer`].
pub struct Group<C: Committer>(mpsc::Sender<Waiting<C>>);

impl<C: Committer> Group<C> {
    /// Starts the task that commits. It ends only when the group is dropped, so it outlives every request and panic.
    pub fn start(committer: C) -> Self {
        let (sender, mut queue) = mpsc::channel::<Waiting<C>>(QUEUE_ITEMS);
        tokio::spawn(async move {
            let (mut waiting, mut callers) = (Vec::new(), 0);
            while !waiting.is_empty() || queue.recv_many(&mut waiting, 1).await > 0 {
                wait_for_callers(&mut queue, &mut waiting, callers, C::LINGER).await;
                let begun = catch_panic(committer.begin()).await;
                gather(&queue).await;
                let (mut items, mut replies, mut bytes) = (Vec::new(), Vec::new(), 0);
                while items.len() < BATCH_ITEMS && bytes < BATCH_BYTES {
                    let next = if waiting.is_empty() { queue.try_recv().ok() } else { Some(waiting.remove(0)) };
                    let Some(next) = next else { break };
                    if !(next.needs_its_caller && next.reply.is_closed()) {
                        bytes += next.weight;
                        items.push(next.item);
                        replies.push(next.reply);
                    }
                }
                let results = commit(&committer, begun, &items).await;
                callers = items.len() + queue.len();
                for ((reply, result), item) in replies.into_iter().zip(results).zip(items) {
                    let _caller_may_have_left = reply.send((result, item));
                }
            }
        });
        Self(sender)
    }

    /// Waits until the item is committed.
    pub async fn submit(&self, item: C::Item) -> Result<C::Outcome, GroupError> {
        let (reply, outcome) = oneshot::channel();
        let waiting = Waiting { weight: C::weight(&item), needs_its_caller: C::needs_its_caller(&item), item, reply };
        self.0.try_send(waiting).map_err(|error| match error {
            mpsc::error::TrySendError::Full(_) => GroupError::Full,
            mpsc::error::TrySendError::Closed(_) => GroupError::Stopped,
        })?;
        outcome.await.map_err(|_| GroupError::Stopped)?.0
    }
}

/// Waits until `waiting` has an item for each of `callers`, but for no longer than `limit`.
async fn wait_for_callers<T>(queue: &mut mpsc::Receiver<T>, waiting: &mut Vec<T>, callers: usize, limit: Duration) {
    let expected = if limit.is_zero() { 0 } else { callers.min(BATCH_ITEMS) };
    let all_came = async { while waiting.len() < expected && queue.recv_many(waiting, 1).await > 0 {} };
    let _all_or_not = tokio::time::timeout(limit, all_came).await;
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

/// A panic drops the transaction, which rolls it back, so the next batch starts clean.
async fn catch_panic<T>(work: impl Future<Output = Result<T>>) -> Result<T, GroupError> {
    Ok(AssertUnwindSafe(work).catch_unwind().await.map_err(|_| GroupError::Panicked)??)
}

/// Commits the items together or, if one of them is at fault, each on its own.
async fn commit<C: Committer>(
    committer: &C,
    begun: Result<C::Transaction, GroupError>,
    items: &[C::Item],
) -> Vec<Result<C::Outcome, GroupError>> {
    if items.is_empty() {
        return Vec::new();
    }
    match attempt(committer, begun, items).await {
        Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
        Err(error) if error.is_about_an_item() && items.len() > 1 => {
            let mut results = Vec::new();
            for item in items.chunks(1) {
                let alone = attempt(committer, catch_panic(committer.begin()).await, item).await;
                results.push(alone.and_then(|mut outcomes| outcomes.pop().ok_or(GroupError::Panicked)));
            }
            results
        }
        Err(error) => items.iter().map(|_| Err(error.clone())).collect(),
    }
}

/// Commits one batch. Later items stay queued while it waits out an outage, so they keep their order.
async fn attempt<C: Committer>(
    committer: &C,
    begun: Result<C::Transaction, GroupError>,
    items: &[C::Item],
) -> Result<Vec<C::Outcome>, GroupError> {
    let mut result = async { catch_panic(committer.commit(begun?, items)).await }.await;
    for _ in 0..RECOVERIES {
        let Err(GroupError::Database(error)) = result else { break };
        if error.is_about_the_data() || !catch_panic(committer.wait_for_recovery(&error).map(Ok)).await? {
            return Err(error.into());
        }
        result = catch_panic(committer.commit_now(items)).await;
    }
    result
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;

    use super::*;

    const BEGINNING: Duration = Duration::from_secs(1);

    #[derive(Clone, Copy, PartialEq)]
    enum Item {
        Good,
        Damaged,
        Panics,
        /// It is of no use once its caller has left.
        Claim,
    }
    use Item::*;

    /// Answers each item with the size of its batch.
    struct Counter;

    impl Committer for Counter {
        type Item = Item;
        type Outcome = usize;
        type Transaction = ();

        const LINGER: Duration = Duration::from_secs(10);

        fn weight(_: &Item) -> usize {
            1
        }

        fn needs_its_caller(item: &Item) -> bool {
            *item == Claim
        }

        async fn begin(&self) -> Result<()> {
            tokio::time::sleep(BEGINNING).await;
            Ok(())
        }

        async fn commit(&self, (): (), items: &[Item]) -> Result<Vec<usize>> {
            assert!(!items.contains(&Panics), "a bug");
            match items.contains(&Damaged) {
                true => Err(sqlx::Error::Decode("a damaged row".into()).into()),
                false => Ok(vec![items.len(); items.len()]),
            }
        }
    }

    async fn submit(group: &Group<Counter>, items: &[Item]) -> Vec<Option<usize>> {
        join_all(items.iter().map(|item| group.submit(*item))).await.into_iter().map(Result::ok).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn items_that_wait_together_commit_together() {
        assert_eq!(submit(&Group::start(Counter), &[Good; 3]).await, [Some(3); 3]);
    }

    #[tokio::test(start_paused = true)]
    async fn an_item_that_comes_while_the_transaction_begins_joins_it() {
        let group = Group::start(Counter);
        let later = async {
            tokio::time::sleep(BEGINNING / 2).await;
            group.submit(Good).await
        };
        let (first, second) = tokio::join!(group.submit(Good), later);
        assert_eq!((first.unwrap(), second.unwrap()), (2, 2));
    }

    #[tokio::test(start_paused = true)]
    async fn a_transaction_lingers_for_the_callers_of_the_last_one_and_for_no_others() {
        let group = Group::start(Counter);
        submit(&group, &[Good; 2]).await;
        let after = async |seconds| {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
            group.submit(Good).await.unwrap()
        };
        assert_eq!(tokio::join!(after(0), after(5), after(8)), (2, 2, 1));
    }

    #[tokio::test(start_paused = true)]
    async fn an_item_that_fails_or_panics_spoils_no_neighbour_and_no_later_batch() {
        let group = Group::start(Counter);
        for bad in [Damaged, Panics] {
            assert_eq!(submit(&group, &[Good, bad, Good]).await, [Some(1), None, Some(1)]);
            assert_eq!(submit(&group, &[Good; 2]).await, [Some(2); 2]);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn an_item_whose_caller_has_left_is_committed_unless_it_needs_the_caller() {
        let group = Group::start(Counter);
        for (abandoned, batch) in [(Good, 2), (Claim, 1)] {
            assert!(group.submit(abandoned).now_or_never().is_none());
            assert_eq!(group.submit(Good).await.unwrap(), batch);
        }
    }
}
