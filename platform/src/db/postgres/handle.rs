//! One use of a pooled connection, which leaves it either clean or closed.

use std::time::Duration;

use futures::{TryStreamExt, future::BoxFuture};
use sqlx::{AssertSqlSafe, Executor, PgConnection};

use crate::db::{
    driver::{AnyRow, Driver, LONG, Sink, Use, read_rows, within},
    error::Result,
    sql::Sql,
};

/// A server that says nothing for this long counts as dead. That leaves time to reach its successor within 15 seconds.
const SILENCE: Duration = Duration::from_secs(7);
const ROLLBACK_TIMEOUT: Duration = Duration::from_secs(2);

/// A connection that a pool has lent.
pub(super) trait Pooled: Send + Sync + 'static {
    fn connection(&mut self) -> &mut PgConnection;

    /// Gives it back for another use.
    fn release(self);

    /// Closes it without a word, since the server may not be listening.
    fn discard(self, is_servers_fault: bool);
}

pub(super) struct Handle<P: Pooled> {
    /// `None` once it has been discarded.
    pooled: Option<P>,
    is_in_transaction: bool,
    /// A statement has been sent, and not all of its answer has been read.
    is_busy: bool,
    silence: Duration,
}

impl<P: Pooled> Handle<P> {
    pub(super) async fn begin(pooled: P, purpose: Use) -> Result<Self> {
        let begin = match purpose {
            Use::Read | Use::SingleWrites => None,
            Use::Snapshot => Some("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"),
            Use::Transaction => Some("BEGIN"),
            Use::LongTransaction => Some("BEGIN; SET LOCAL statement_timeout = 0"),
        };
        let mut handle =
            Self { pooled: Some(pooled), is_in_transaction: begin.is_some(), is_busy: false, silence: SILENCE };
        if let Some(begin) = begin {
            handle.command(begin).await?;
        }
        if purpose == Use::LongTransaction {
            handle.silence = LONG;
        }
        Ok(handle)
    }

    async fn command(&mut self, text: &'static str) -> Result<()> {
        let result = within(self.silence, sqlx::raw_sql(text).execute(self.start_statement()?)).await;
        self.end_statement(result.map(|_| true))
    }

    fn start_statement(&mut self) -> Result<&mut PgConnection> {
        self.is_busy = true;
        Ok(self.pooled.as_mut().ok_or(sqlx::Error::PoolClosed)?.connection())
    }

    /// `result` says whether all of the answer was read.
    fn end_statement(&mut self, result: Result<bool>) -> Result<()> {
        self.is_busy = !matches!(result, Ok(true));
        // A server that has become read-only may have been replaced, and a new connection looks its name up again.
        let is_useless = result.as_ref().is_err_and(|error| error.is_about_the_link() || error.is_read_only());
        if let Some(pooled) = self.pooled.take_if(|_| is_useless) {
            pooled.discard(true);
        }
        result.map(drop)
    }
}

impl<P: Pooled> Driver for Handle<P> {
    fn is_sqlite(&self) -> bool {
        false
    }

    fn send<'a>(&'a mut self, sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, Result<u64>> {
        Box::pin(async move {
            let Some((text, arguments)) = sql.for_postgres().map_err(sqlx::Error::Encode)? else { return Ok(0) };
            let (mut changed, silence) = (0, self.silence);
            let results = self.start_statement()?.fetch_many(sqlx::query_with(AssertSqlSafe(text), arguments));
            let results = results.map_ok(|result| result.map_either(|done| done.rows_affected(), AnyRow::Postgres));
            let result = read_rows(results, sink, &mut changed, silence).await;
            self.end_statement(result).map(|()| changed)
        })
    }

    fn commit(mut self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            if self.is_in_transaction {
                self.command("COMMIT").await?;
                self.is_in_transaction = false;
            }
            Ok(())
        })
    }
}

impl<P: Pooled> Drop for Handle<P> {
    fn drop(&mut self) {
        let Some(mut pooled) = self.pooled.take() else { return };
        match tokio::runtime::Handle::try_current() {
            _ if !self.is_in_transaction && !self.is_busy => pooled.release(),
            Ok(runtime) => drop(runtime.spawn(async move {
                // A statement that was abandoned may still be running, so a slow rollback says nothing of the server.
                match within(ROLLBACK_TIMEOUT, sqlx::raw_sql("ROLLBACK").execute(pooled.connection())).await {
                    Ok(_) => pooled.release(),
                    Err(_) => pooled.discard(false),
                }
            })),
            Err(_) => pooled.discard(false),
        }
    }
}
