//! One transaction for the small batches of many workspaces.
//!
//! It waits for no workspace. A batch that it leaves alone, or that may be at fault, goes back to its own queue's task.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use super::{
    committer::{Committer, GroupError, catch_panic},
    waiting::gather,
};
use crate::db::Locking;

const MOST_BATCHES: usize = 128;

/// While several workspaces have work at once, transactions begin no closer together than this.
const PACE: Duration = Duration::from_millis(5);

/// `None` if the batch has yet to be tried.
type Outcomes<C> = Option<Result<Vec<<C as Committer>::Outcome>, GroupError>>;
type Returned<C> = (Vec<<C as Committer>::Item>, Outcomes<C>);

struct Offered<C: Committer> {
    committer: Arc<C>,
    items: Vec<C::Item>,
    reply: oneshot::Sender<Returned<C>>,
}

/// The queue of batches. Each workspace has at most one in it, so none can crowd out another. Clones share it.
pub struct SharedCommits<C: Committer>(mpsc::Sender<Offered<C>>);

impl<C: Committer> Clone for SharedCommits<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<C: Committer> SharedCommits<C> {
    /// Starts the task that commits. It ends when the last clone is dropped.
    pub fn start() -> Self {
        let (sender, mut queue) = mpsc::channel::<Offered<C>>(MOST_BATCHES);
        tokio::spawn(async move {
            while let Some(first) = queue.recv().await {
                let began = Instant::now();
                let begun = catch_panic(first.committer.begin()).await;
                gather(&queue).await;
                let others = std::iter::from_fn(|| queue.try_recv().ok()).take(MOST_BATCHES - 1);
                let offered = Vec::from_iter(std::iter::once(first).chain(others));
                let results = commit(begun, &offered).await;
                let is_shared = offered.len() > 1 || !queue.is_empty();
                for (Offered { items, reply, .. }, result) in offered.into_iter().zip(results) {
                    let _runtime_may_be_ending = reply.send((items, result));
                }
                if is_shared && queue.len() < MOST_BATCHES && began.elapsed() < PACE {
                    sleep_until(began + PACE).await;
                }
            }
        });
        Self(sender)
    }

    pub(super) async fn commit(&self, committer: &Arc<C>, items: Vec<C::Item>) -> Returned<C> {
        let (reply, returned) = oneshot::channel();
        let _runtime_may_be_ending = self.0.send(Offered { committer: committer.clone(), items, reply }).await;
        returned.await.unwrap_or((Vec::new(), Some(Err(GroupError::Stopped))))
    }
}

async fn commit<C: Committer>(begun: Result<C::Transaction, GroupError>, offered: &[Offered<C>]) -> Vec<Outcomes<C>> {
    let batches = Vec::from_iter(offered.iter().map(|batch| (&*batch.committer, &batch.items[..])));
    match async { catch_panic(C::commit(begun?, &batches, Locking::Skip)).await }.await {
        Ok(outcomes) => Vec::from_iter(outcomes.into_iter().map(|outcomes| outcomes.map(Ok))),
        Err(error) => batches.iter().map(|_| (!error.may_be_about_a_workspace()).then(|| Err(error.clone()))).collect(),
    }
}
