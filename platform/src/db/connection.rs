//! Running statements on a connection of either database.

use std::{io, time::Duration};

use futures::TryStreamExt;
use sqlx::{
    AssertSqlSafe, Database, Either, Executor, FromRow, Postgres, Sqlite, Transaction, pool::PoolConnection,
    postgres::PgRow, sqlite::SqliteRow,
};

use super::{Result, Sql, Upsert};
use crate::sql;

/// A connection that has gone silent is given up after this long.
const STALL: Duration = Duration::from_secs(20);

/// A tuple or struct that a row of either database can be read into.
pub trait Row: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send {}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send> Row for T {}

/// A connection, inside a transaction or not.
pub struct Conn {
    dialect: Dialect,
    deferred: Vec<Sql>,
}

enum Dialect {
    Sqlite(Handle<Sqlite>),
    Postgres(Handle<Postgres>),
}

enum Handle<DB: Database> {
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

    async fn commit(self) -> sqlx::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Transaction(transaction) => transaction.commit().await,
        }
    }
}

macro_rules! conversions {
    ($($dialect:ident),*) => {$(
        impl From<PoolConnection<$dialect>> for Conn {
            fn from(connection: PoolConnection<$dialect>) -> Self {
                Self { dialect: Dialect::$dialect(Handle::Plain(connection)), deferred: Vec::new() }
            }
        }

        impl From<Transaction<'static, $dialect>> for Conn {
            fn from(transaction: Transaction<'static, $dialect>) -> Self {
                Self { dialect: Dialect::$dialect(Handle::Transaction(transaction)), deferred: Vec::new() }
            }
        }
    )*};
}
conversions!(Sqlite, Postgres);

enum AnyRow {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// Takes each row, and says whether it wants another.
type Sink<'a> = &'a mut (dyn FnMut(AnyRow) -> sqlx::Result<bool> + Send);

impl Conn {
    /// Runs a statement and counts the rows that it changed.
    pub async fn execute(&mut self, sql: Sql) -> Result<u64> {
        bounded(self.run(sql, &mut |_| Ok(true))).await
    }

    /// Runs a write before the next other statement or the commit, whose error it then becomes.
    ///
    /// PostgreSQL gets deferred writes in one round trip and in no order, so no two may touch the same row.
    pub fn defer(&mut self, sql: Sql) {
        self.deferred.extend(Some(sql).filter(|sql| !sql.is_idle()));
    }

    /// Defers `insert`, which takes the rows, adding the clause `on_conflict` for those that may exist.
    pub fn defer_upsert(&mut self, insert: &'static str, on_conflict: &'static str, rows: Upsert) {
        self.defer(sql!(insert, rows.new));
        let mut upsert = sql!(insert, rows.others);
        upsert.push(sql!(on_conflict));
        self.defer(upsert);
    }

    /// Every row of the result.
    pub async fn all<T: Row>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.take_while(sql, |_| true).await
    }

    /// The first row of the result, if there is one.
    pub async fn optional<T: Row>(&mut self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }

    /// The first row of a result that always has one.
    pub async fn one<T: Row>(&mut self, sql: Sql) -> Result<T> {
        Ok(self.optional(sql).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The rows before the first that `wanted` refuses. The others are never held in memory together.
    pub async fn take_while<T: Row>(&mut self, sql: Sql, mut wanted: impl FnMut(&T) -> bool + Send) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.for_each(sql, |row| wanted(&row).then(|| rows.push(row)).is_some()).await?;
        Ok(rows)
    }

    /// Hands each row to `take`, for as long as that returns true.
    pub async fn for_each<T: Row>(&mut self, sql: Sql, mut take: impl FnMut(T) -> bool + Send) -> Result<()> {
        let mut sink = |row| match row {
            AnyRow::Sqlite(row) => T::from_row(&row).map(&mut take),
            AnyRow::Postgres(row) => T::from_row(&row).map(&mut take),
        };
        bounded(self.run(sql, &mut sink)).await.map(drop)
    }

    pub(super) fn is_sqlite(&self) -> bool {
        matches!(self.dialect, Dialect::Sqlite(_))
    }

    /// Makes the transaction's writes durable.
    pub async fn commit(mut self) -> Result<()> {
        bounded(self.flush()).await?;
        match self.dialect {
            Dialect::Sqlite(handle) => bounded(handle.commit()).await,
            Dialect::Postgres(handle) => bounded(handle.commit()).await,
        }
    }

    async fn flush(&mut self) -> sqlx::Result<()> {
        let mut writes = std::mem::take(&mut self.deferred);
        if writes.len() > 1 && !self.is_sqlite() {
            writes = vec![Sql::together(writes)];
        }
        for write in writes {
            self.send(write, &mut |_| Ok(true)).await?;
        }
        Ok(())
    }

    async fn run(&mut self, sql: Sql, sink: Sink<'_>) -> sqlx::Result<u64> {
        if sql.is_idle() {
            return Ok(0);
        }
        self.flush().await?;
        self.send(sql, sink).await
    }

    async fn send(&mut self, mut sql: Sql, sink: Sink<'_>) -> sqlx::Result<u64> {
        let mut changed = 0;
        macro_rules! run {
            ($dialect:ident, $handle:expr, $text:expr, $arguments:expr) => {
                let query = sqlx::query_with(AssertSqlSafe($text), $arguments);
                let mut results = $handle.connection().fetch_many(query);
                while let Some(result) = results.try_next().await? {
                    match result {
                        Either::Left(done) => changed += done.rows_affected(),
                        Either::Right(row) => {
                            if !sink(AnyRow::$dialect(row))? {
                                return Ok(changed);
                            }
                        }
                    }
                }
            };
        }
        match &mut self.dialect {
            Dialect::Postgres(handle) => {
                if let Some((text, arguments)) = sql.for_postgres().map_err(sqlx::Error::Encode)? {
                    run!(Postgres, handle, text, arguments);
                }
            }
            Dialect::Sqlite(handle) => {
                while let Some((text, arguments, more)) = sql.next_for_sqlite().map_err(sqlx::Error::Encode)? {
                    run!(Sqlite, handle, text, arguments);
                    if !more {
                        break;
                    }
                }
            }
        }
        Ok(changed)
    }
}

pub(super) async fn bounded<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let result = tokio::time::timeout(STALL, work).await;
    Ok(result.unwrap_or_else(|_| Err(io::Error::from(io::ErrorKind::TimedOut).into()))?)
}
