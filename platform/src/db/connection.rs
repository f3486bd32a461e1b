//! Running statements on a connection of either database.

use futures::future::BoxFuture;
use sqlx::{FromRow, postgres::PgRow, sqlite::SqliteRow};

use super::{
    Result, Sql,
    deferred::{Deferred, SharedWrites},
    driver::{AnyRow, Driver, Sink},
    outcomes::Outcomes,
};
use crate::sql;

/// A tuple or struct that a row of either database can be read into.
pub trait Row: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send {}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send> Row for T {}

/// A connection, inside a transaction or not.
pub struct Conn {
    driver: Box<dyn Driver>,
    deferred: Deferred,
    outcomes: Outcomes,
}

impl Conn {
    pub(super) fn new(driver: impl Driver + 'static, outcomes: &Outcomes) -> Self {
        Self { driver: Box::new(driver), deferred: Deferred::default(), outcomes: outcomes.clone() }
    }

    /// Runs a statement and counts the rows that it changed.
    pub async fn execute(&mut self, sql: Sql) -> Result<u64> {
        self.run(sql, &mut |_| Ok(true)).await
    }

    /// Runs a write before the next other statement or the commit, whose error it then becomes.
    ///
    /// It may touch and read no table but `table`.
    pub fn defer(&mut self, table: &'static str, write: Sql) {
        debug_assert!(write.names(table), "it is no write to {table}");
        if !write.is_idle() {
            self.deferred.push(table, write);
        }
    }

    /// Takes over what has been deferred so far. Queries do not see that until [`Self::defer_shared`].
    pub fn begin_sharing(&mut self) -> SharedWrites {
        SharedWrites::after(std::mem::take(&mut self.deferred))
    }

    /// Hands over what one workspace has deferred.
    pub fn share_deferred(&mut self, shared: &mut SharedWrites) {
        shared.add(std::mem::take(&mut self.deferred));
    }

    /// Takes back all that has been handed over.
    pub fn defer_shared(&mut self, mut shared: SharedWrites) {
        self.share_deferred(&mut shared);
        self.deferred = shared.into_deferred();
    }

    /// The query for the `columns` of a few rows of `table` for each row `w` of the table `wanted`.
    ///
    /// `wanted` is `WITH wanted (…) AS (?)`, and `choice` is the `WHERE`, `ORDER BY` and `LIMIT` for one of its rows.
    pub fn for_each_wanted(&self, wanted: Sql, columns: &'static str, table: &'static str, choice: Sql) -> Sql {
        let (columns, table) = (sql!(columns), || sql!(table));
        // SQLite has no lateral join.
        let query = match self.is_sqlite() {
            true => {
                let join = sql!("found WHERE found.rowid IN (SELECT rowid FROM");
                [sql!("SELECT"), columns, sql!("FROM wanted w CROSS JOIN"), table(), join, table(), choice, sql!(")")]
                    .into()
            }
            false => {
                let join = sql!("SELECT found.* FROM wanted w, LATERAL (SELECT");
                vec![join, columns, sql!("FROM"), table(), choice, sql!(") found")]
            }
        };
        Sql::join([wanted].into_iter().chain::<Vec<_>>(query))
    }

    /// Defers the deletion of the rows that [`Self::for_each_wanted`] would select.
    pub fn delete_for_each_wanted(&mut self, wanted: Sql, table: &'static str, choice: Sql) {
        let (address, is_among, end) = if self.is_sqlite() {
            ("found.rowid", "WHERE rowid IN (", ")")
        } else {
            ("ctid", "WHERE ctid = ANY (ARRAY(", "))")
        };
        let chosen = self.for_each_wanted(wanted, address, table, choice);
        self.defer(table, Sql::join([sql!("DELETE FROM"), sql!(table), sql!(is_among), chosen, sql!(end)]));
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
        self.run(sql, &mut sink).await.map(drop)
    }

    /// Whether the service has a table whose name matches a `LIKE` pattern.
    pub(super) async fn has_table(&mut self, pattern: &str) -> Result<bool> {
        let query = match self.is_sqlite() {
            true => "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name LIKE ?",
            false => "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE ?",
        };
        Ok(self.one::<(i64,)>(sql!(query, pattern)).await? != (0,))
    }

    pub(super) fn is_sqlite(&self) -> bool {
        self.driver.is_sqlite()
    }

    /// Makes the transaction's writes durable.
    pub fn commit(mut self) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            self.flush().await?;
            self.outcomes.note_commit(self.driver.commit().await)
        })
    }

    async fn flush(&mut self) -> Result<()> {
        while let Some(mut round) = self.deferred.next_round() {
            // With a round trip for each table, PostgreSQL takes 14% fewer deliveries a second.
            if !self.is_sqlite() && round.len() > 1 {
                round = vec![Sql::together(round)];
            }
            for write in round {
                self.outcomes.note(self.driver.send(write, &mut |_| Ok(true)).await)?;
            }
        }
        Ok(())
    }

    fn run<'a>(&'a mut self, sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, Result<u64>> {
        Box::pin(async move {
            if sql.is_idle() {
                return Ok(0);
            }
            self.flush().await?;
            self.outcomes.note(self.driver.send(sql, sink).await)
        })
    }
}
