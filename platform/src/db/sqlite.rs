//! Connections to a SQLite file: one that writes, and a few that read.

use std::{
    fs::{self, File, TryLockError},
    os::unix::fs::DirBuilderExt,
    path::Path,
    sync::Arc,
    time::Duration,
};

use futures::{TryStreamExt, future::BoxFuture};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Executor, Sqlite, SqliteConnection, SqlitePool, Transaction,
    pool::PoolConnection,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{
    driver::{AnyRow, Driver, LONG, Sink, Use, read_rows, within},
    error::Result,
    open_error::OpenError,
    sql::Sql,
    zeroing_vfs,
};

/// A statement that gives nothing for this long is given up, as on a disk that hangs.
const SILENCE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub(super) struct Pools {
    pub writer: SqlitePool,
    readers: SqlitePool,
    _lock: Option<Arc<File>>,
}

impl Pools {
    /// Only a process that `serves` creates the file, and locks it.
    pub(super) async fn open(options: SqliteConnectOptions, serves: bool) -> Result<Self, OpenError> {
        let lock = match serves {
            true => Some(Arc::new(lock(options.get_filename())?)),
            false if options.get_filename().exists() => None,
            false => return Err(OpenError::Missing),
        };
        let options = options
            .create_if_missing(serves)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("secure_delete", "on")
            .vfs(zeroing_vfs::registered())
            .pragma("max_page_count", zeroing_vfs::MOST_PAGES.to_string())
            .pragma("temp_store", "memory")
            .statement_cache_capacity(200)
            .disable_statement_logging();
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false).max_lifetime(None);
        let writer = options.clone().pragma("cache_size", "-16384").pragma("wal_autocheckpoint", "8000");
        // A log that has grown behind a long read would otherwise keep its size for ever.
        let writer = writer.pragma("journal_size_limit", (40 << 20).to_string());
        Ok(Self {
            writer: pool(1).idle_timeout(None).connect_with(writer).await?,
            readers: pool(4).connect_lazy_with(options),
            _lock: lock,
        })
    }

    pub(super) async fn connect_for(&self, purpose: Use) -> Result<impl Driver + use<>> {
        let held = match purpose {
            Use::Read => Held::Plain(self.readers.acquire().await?),
            Use::Snapshot => Held::Transaction(self.readers.begin().await?),
            Use::SingleWrites => Held::Plain(self.writer.acquire().await?),
            Use::Transaction | Use::LongTransaction => {
                Held::Transaction(self.writer.begin_with("BEGIN IMMEDIATE").await?)
            }
        };
        Ok(Handle { held, silence: if purpose == Use::LongTransaction { LONG } else { SILENCE } })
    }

    pub(super) async fn copy_to(&self, file: &Path) -> Result<()> {
        Ok(sqlx::query("VACUUM INTO ?").bind(&*file.to_string_lossy()).execute(&self.readers).await.map(drop)?)
    }
}

/// Takes the lock that keeps a second service off a SQLite file. The system releases it when the process ends.
fn lock(database: &Path) -> Result<File, OpenError> {
    let path = database.with_added_extension("lock");
    let folder = path.parent().unwrap_or(Path::new(""));
    let file = fs::DirBuilder::new().recursive(true).mode(0o700).create(folder).and_then(|()| File::create(&path));
    let file = file.map_err(|error| OpenError::File(database.into(), error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(database.into())),
        Err(TryLockError::Error(error)) => Err(OpenError::File(path, error)),
    }
}

struct Handle {
    held: Held,
    silence: Duration,
}

enum Held {
    Plain(PoolConnection<Sqlite>),
    Transaction(Transaction<'static, Sqlite>),
}

impl Driver for Handle {
    fn is_sqlite(&self) -> bool {
        true
    }

    fn send<'a>(&'a mut self, mut sql: Sql, sink: Sink<'a>) -> BoxFuture<'a, Result<u64>> {
        let connection: &mut SqliteConnection = match &mut self.held {
            Held::Plain(connection) => connection,
            Held::Transaction(transaction) => transaction,
        };
        let silence = self.silence;
        Box::pin(async move {
            let mut changed = 0;
            while let Some((text, arguments, more)) = sql.next_for_sqlite().map_err(sqlx::Error::Encode)? {
                let results = connection.fetch_many(sqlx::query_with(AssertSqlSafe(text), arguments));
                let results = results.map_ok(|result| result.map_either(|done| done.rows_affected(), AnyRow::Sqlite));
                if !read_rows(results, sink, &mut changed, silence).await? || !more {
                    break;
                }
            }
            Ok(changed)
        })
    }

    fn commit(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            match self.held {
                Held::Plain(_) => Ok(()),
                Held::Transaction(transaction) => within(self.silence, transaction.commit()).await,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_linked_sqlite_has_the_fix_for_corruption_at_a_log_reset() {
        const { assert!(libsqlite3_sys::SQLITE_VERSION_NUMBER >= 3_051_003) };
    }
}
