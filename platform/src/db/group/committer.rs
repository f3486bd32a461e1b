//! What a service gives to a group commit, and what it gets back.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures::FutureExt;

use crate::db::{Error, Locking, Result};

/// One workspace's items for one transaction.
pub type Batch<'a, C> = (&'a C, &'a [<C as Committer>::Item]);

/// Commits the items of one workspace, alone or together with those of others.
pub trait Committer: Send + Sync + Sized + 'static {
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

    /// Runs before the batches are chosen, so those that come meanwhile need not wait for the next.
    fn begin(&self) -> impl Future<Output = Result<Self::Transaction>> + Send;

    /// Gives one outcome for each item of each batch, in order.
    ///
    /// With [`Locking::Skip`] it may leave a batch alone that would hold up the others, and gives `None` for that.
    fn commit(
        tx: Self::Transaction,
        batches: &[Batch<'_, Self>],
        locking: Locking,
    ) -> impl Future<Output = Result<Vec<Option<Vec<Self::Outcome>>>>> + Send;

    /// Waits until a batch that met this failure of the database is worth another try. By default it never is.
    fn wait_for_recovery(&self, _: &Error) -> impl Future<Output = bool> + Send {
        async { false }
    }

    /// Commits the items in a transaction that is theirs alone.
    fn commit_alone(
        &self,
        tx: Self::Transaction,
        items: &[Self::Item],
    ) -> impl Future<Output = Result<Vec<Self::Outcome>>> + Send {
        async move {
            let outcomes = Self::commit(tx, &[(self, items)], Locking::Wait).await?.pop().flatten();
            Ok(outcomes.ok_or(sqlx::Error::RowNotFound)?)
        }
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
    pub(super) fn is_about_an_item(&self) -> bool {
        match self {
            Self::Full | Self::Stopped => false,
            Self::Panicked => true,
            Self::Database(error) => error.is_about_the_data(),
        }
    }

    /// Whether one workspace's rows may be the cause, as they can be of a statement that takes too long.
    pub(super) fn may_be_about_a_workspace(&self) -> bool {
        self.is_about_an_item() || matches!(self, Self::Database(error) if error.is_the_databases_answer())
    }
}

/// A panic drops the transaction, which rolls it back, so the next batch starts clean.
pub(super) async fn catch_panic<T>(work: impl Future<Output = Result<T>>) -> Result<T, GroupError> {
    Ok(AssertUnwindSafe(work).catch_unwind().await.map_err(|_| GroupError::Panicked)??)
}
