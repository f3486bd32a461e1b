//! What a connection to either database can do.
//!
//! The body of an `async fn` is compiled again in every crate that awaits it. So sqlx stays behind a trait object and
//! boxed futures, and is compiled here alone. That also keeps the futures of the services' tasks small.

use std::{io, time::Duration};

use futures::{Stream, TryStreamExt, future::BoxFuture};
use sqlx::{Either, postgres::PgRow, sqlite::SqliteRow};

use super::{error::Result, sql::Sql};

pub(super) enum AnyRow {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// Takes each row, and says whether it wants another.
pub(super) type Sink<'a> = &'a mut (dyn FnMut(AnyRow) -> sqlx::Result<bool> + Send);

pub(super) trait Driver: Send + Sync {
    fn is_sqlite(&self) -> bool;

    /// Runs a statement, and counts the rows that it changed.
    fn send<'a>(&'a mut self, sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, Result<u64>>;

    fn commit(self: Box<Self>) -> BoxFuture<'static, Result<()>>;
}

/// What a connection is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Read,
    Snapshot,
    SingleWrites,
    Transaction,
    /// A transaction whose statements take as long as a table is large.
    LongTransaction,
}

/// The time limit of such statements.
pub(super) const LONG: Duration = Duration::from_hours(6);

/// Hands a statement's rows to `sink`, and adds to `changed`. Returns whether it read them all.
///
/// It fails if the database is silent for `silence`, however long the rows take in all.
pub(super) async fn read_rows(
    mut results: impl Stream<Item = sqlx::Result<Either<u64, AnyRow>>> + Unpin,
    sink: Sink<'_>,
    changed: &mut u64,
    silence: Duration,
) -> Result<bool> {
    while let Some(result) = within(silence, results.try_next()).await? {
        match result {
            Either::Left(count) => *changed += count,
            Either::Right(row) => {
                if !sink(row)? {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

pub(super) async fn within<T>(time_limit: Duration, work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let result = tokio::time::timeout(time_limit, work).await;
    Ok(result.unwrap_or_else(|_| Err(io::Error::from(io::ErrorKind::TimedOut).into()))?)
}
