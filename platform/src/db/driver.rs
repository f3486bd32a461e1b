//! Sending a statement through sqlx.
//!
//! The body of an `async fn` is compiled again in every crate that awaits it. So sqlx stays behind a trait object and
//! boxed futures, and is compiled here alone. That also keeps the futures of the services' tasks small.

use futures::{FutureExt, TryStreamExt, future::BoxFuture};
use sqlx::{
    AssertSqlSafe, Database, Either, Executor, Postgres, Sqlite, Transaction, pool::PoolConnection, postgres::PgRow,
    sqlite::SqliteRow,
};

use super::sql::Sql;

pub(super) enum AnyRow {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// Takes each row, and says whether it wants another.
pub(super) type Sink<'a> = &'a mut (dyn FnMut(AnyRow) -> sqlx::Result<bool> + Send);

/// A connection to either database.
pub(super) trait Driver: Send + Sync {
    fn is_sqlite(&self) -> bool;

    /// Runs a statement, and counts the rows that it changed.
    fn send<'a>(&'a mut self, sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, sqlx::Result<u64>>;

    fn commit(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>>;
}

pub(super) enum Handle<DB: Database> {
    Plain(PoolConnection<DB>),
    Transaction(Transaction<'static, DB>),
}

impl<DB: Database> Handle<DB> {
    fn connection(&mut self) -> &mut DB::Connection {
        match self {
            Self::Plain(connection) => connection,
            Self::Transaction(transaction) => transaction,
        }
    }

    async fn finish(self) -> sqlx::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Transaction(transaction) => transaction.commit().await,
        }
    }
}

/// Runs a query, adds to `$changed`, and returns from the caller if the sink wants no more rows.
macro_rules! run {
    ($dialect:ident, $handle:ident, $text:ident, $arguments:ident, $sink:ident, $changed:ident) => {
        let mut results = $handle.connection().fetch_many(sqlx::query_with(AssertSqlSafe($text), $arguments));
        while let Some(result) = results.try_next().await? {
            match result {
                Either::Left(done) => $changed += done.rows_affected(),
                Either::Right(row) => {
                    if !$sink(AnyRow::$dialect(row))? {
                        return Ok($changed);
                    }
                }
            }
        }
    };
}

impl Driver for Handle<Postgres> {
    fn is_sqlite(&self) -> bool {
        false
    }

    fn send<'a>(&'a mut self, sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, sqlx::Result<u64>> {
        Box::pin(async move {
            let mut changed = 0;
            if let Some((text, arguments)) = sql.for_postgres().map_err(sqlx::Error::Encode)? {
                run!(Postgres, self, text, arguments, sink, changed);
            }
            Ok(changed)
        })
    }

    fn commit(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        self.finish().boxed()
    }
}

impl Driver for Handle<Sqlite> {
    fn is_sqlite(&self) -> bool {
        true
    }

    fn send<'a>(&'a mut self, mut sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, sqlx::Result<u64>> {
        Box::pin(async move {
            let mut changed = 0;
            while let Some((text, arguments, more)) = sql.next_for_sqlite().map_err(sqlx::Error::Encode)? {
                run!(Sqlite, self, text, arguments, sink, changed);
                if !more {
                    break;
                }
            }
            Ok(changed)
        })
    }

    fn commit(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        self.finish().boxed()
    }
}
