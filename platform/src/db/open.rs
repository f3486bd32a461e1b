//! Connecting to a database, checking its version and migrating it.

use std::{
    cmp::Ordering,
    fs::{self, File, TryLockError},
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bytesize::ByteSize;
use futures::future::BoxFuture;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Executor, SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
    postgres::{PgConnectOptions, PgPoolOptions},
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Db, connection::bounded, pool::Pools};
use crate::{secret::Secret, sql};

/// Settings of every PostgreSQL session.
///
/// Every query is written for an index. With the alternatives off, a plan that was made while a table was empty stays
/// right as it fills. The time-out frees the locks of a replica that has frozen.
const SESSION: &str = "
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET enable_sort = off; SET jit = off; SET plan_cache_mode = force_generic_plan;
    SET idle_in_transaction_session_timeout = '10s'; SET client_min_messages = warning";

/// One service's tables.
#[derive(Clone, Copy)]
pub struct Schema {
    /// The service, and its PostgreSQL schema: both services may share a database.
    pub name: &'static str,
    /// The name and the text of each migration, from version 1 on. They serve both databases.
    pub migrations: &'static [(&'static str, &'static str)],
    /// The tables that are read from the head of an index and then changed there.
    pub queues: &'static [&'static str],
}

impl Schema {
    fn migrator(&self) -> Migrator {
        let migration = |(version, (name, text)): (i64, &(&'static str, &'static str))| {
            Migration::new(version, (*name).into(), MigrationType::Simple, text.into_sql_str(), false)
        };
        Migrator::with_migrations((1..).zip(self.migrations).map(migration).collect())
    }
}

/// What a service's start will do to its database.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// It creates the database, or uses it as it is.
    Quick,
    /// It migrates stored data, which takes time.
    Migration,
}

/// Why a database cannot be used. No variant holds its URL.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The URL is of neither kind.
    #[error("expected sqlite://path or postgres://user@host/name")]
    Scheme,
    /// No service has created it yet.
    #[error("it does not exist yet: start the service first, and run this from the same folder")]
    Missing,
    /// An operator's command found migrations still to run.
    #[error("it was written by an older albumd: start the new service first, and let it finish migrating")]
    Older,
    /// It has migrations that this version does not know.
    #[error("it was written by a newer albumd: run that version, or restore a backup")]
    Newer,
    /// Its migrations are not this service's.
    #[error("it belongs to the other service, or to another program")]
    Foreign,
    /// Another process serves from the same SQLite file.
    #[error("another albumd is serving from {0:?}: stop it, or use PostgreSQL for replicas")]
    InUse(PathBuf),
    /// Its folder or lock file is unusable.
    #[error("cannot use {0:?}: {1}")]
    File(PathBuf, io::Error),
    /// Its disk has too little space for a migration.
    #[error(
        "its migration needs {needed} of free space beside {file:?}, and there is {free}: make room, and start again"
    )]
    NoSpace {
        /// The SQLite file.
        file: PathBuf,
        /// How much must be free.
        needed: ByteSize,
        /// How much is.
        free: ByteSize,
    },
    /// A migration failed.
    #[error("cannot migrate it: {0}")]
    Migrate(MigrateError),
    /// It cannot be reached, or refused a query.
    #[error("{}", .0.0)]
    Database(super::Error),
}

impl<E: Into<super::Error>> From<E> for OpenError {
    fn from(error: E) -> Self {
        Self::Database(error.into())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Serve,
    Operate,
}

impl Db {
    /// Opens the database for a service, and runs the SQL migrations that it lacks.
    pub async fn serve(url: &Secret, schema: Schema) -> Result<Self, OpenError> {
        let db = Self::connect(url, schema, Purpose::Serve).await?;
        db.migrate(schema).await?;
        Ok(db)
    }

    fn migrate(&self, schema: Schema) -> BoxFuture<'_, Result<(), OpenError>> {
        Box::pin(async move {
            let mut migrator = schema.migrator();
            let migrated = match &self.0 {
                Pools::Sqlite { writer, .. } => migrator.run(writer).await,
                Pools::Postgres(pool) => {
                    migrator.create_schema(schema.name);
                    migrator.run(pool).await
                }
            };
            match migrated {
                Ok(()) => vacuum_often(self, schema.queues).await,
                Err(MigrateError::VersionMissing(_)) => Err(OpenError::Newer),
                Err(MigrateError::VersionMismatch(_)) => Err(OpenError::Foreign),
                Err(error) => Err(OpenError::Migrate(error)),
            }
        })
    }

    /// Opens the database for an operator's command, beside any running service. It creates and migrates nothing.
    pub async fn operate(url: &Secret, schema: Schema) -> Result<Self, OpenError> {
        let db = Self::connect(url, schema, Purpose::Operate).await?;
        db.require_version_of(schema).await?;
        Ok(db)
    }

    /// Checks that [`Self::serve`] can be expected to work, and says what it will do. It changes nothing.
    pub async fn check(url: &Secret, schema: Schema) -> Result<Start, OpenError> {
        let db = match Self::connect(url, schema, Purpose::Operate).await {
            Err(OpenError::Missing) => return Ok(Start::Quick),
            other => other?,
        };
        match db.require_version_of(schema).await {
            Ok(()) | Err(OpenError::Missing) => Ok(Start::Quick),
            Err(OpenError::Older) => db.require_space_to_migrate().await.map(|()| Start::Migration),
            Err(error) => Err(error),
        }
    }

    async fn require_version_of(&self, schema: Schema) -> Result<(), OpenError> {
        let mut conn = self.read().await?;
        if !conn.has_table("_sqlx_migrations").await? {
            return Err(OpenError::Missing);
        }
        let (stored,): (Option<i64>,) = conn.one(sql!("SELECT max(version) FROM _sqlx_migrations")).await?;
        match stored.cmp(&schema.migrator().iter().map(|migration| migration.version).max()) {
            Ordering::Greater => Err(OpenError::Newer),
            Ordering::Equal if !conn.has_table("format_1_%").await? => Ok(()),
            _ => Err(OpenError::Older),
        }
    }

    /// SQLite's write-ahead log has to hold the clearing of the old indexes, which are less than half of the file.
    ///
    /// PostgreSQL keeps each old table until its smaller copy is whole, and does not tell a client how much is free.
    async fn require_space_to_migrate(&self) -> Result<(), OpenError> {
        let Pools::Sqlite { writer, .. } = &self.0 else {
            let largest = "
                SELECT coalesce(max(pg_total_relation_size(oid)), 0) FROM pg_class
                WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace";
            let (bytes,): (i64,) = self.read().await?.one(sql!(largest)).await?;
            tracing::warn!("a migration is due, for which PostgreSQL needs up to {} free", ByteSize(bytes as u64));
            return Ok(());
        };
        let file = writer.connect_options().get_filename().to_owned();
        let unusable = |error: io::Error| OpenError::File(file.clone(), error);
        let disk = rustix::fs::statvfs(&file).map_err(|error| unusable(error.into()))?;
        // A start that was killed has left its log, whose space is used again.
        let log = fs::metadata(format!("{}-wal", file.display())).map_or(0, |log| log.len());
        let needed = ByteSize(file.metadata().map_err(unusable)?.len() / 2);
        let free = ByteSize(disk.f_bavail * disk.f_frsize + log);
        if free < needed { Err(OpenError::NoSpace { file, needed, free }) } else { Ok(()) }
    }

    fn connect(url: &Secret, schema: Schema, purpose: Purpose) -> BoxFuture<'_, Result<Self, OpenError>> {
        let url = url.expose().trim();
        Box::pin(async move {
            match url.split_once(':') {
                // These would acknowledge webhooks that no disk holds.
                Some(("sqlite", "" | "//")) => Err(OpenError::Scheme),
                Some(("sqlite", rest)) if rest.contains(":memory:") || rest.contains("mode=memory") => {
                    Err(OpenError::Scheme)
                }
                Some(("sqlite", _)) => sqlite(url.parse()?, purpose).await.map(Self),
                Some(("postgres" | "postgresql", _)) => postgres(url.parse()?, schema).await.map(Self),
                _ => Err(OpenError::Scheme),
            }
        })
    }
}

/// PostgreSQL steps over dead rows at the head of a queue until a vacuum, and by default lets a fifth of a table die
/// first. A fixed count keeps a long history from slowing the queue. An operator's own options are left alone.
async fn vacuum_often(db: &Db, queues: &[&str]) -> Result<(), OpenError> {
    let Pools::Postgres(pool) = &db.0 else { return Ok(()) };
    let untuned = "SELECT relname::text FROM pg_class WHERE oid = ANY ($1::regclass[]) AND reloptions IS NULL";
    for table in bounded(sqlx::query_scalar::<_, String>(untuned).bind(queues).fetch_all(pool)).await? {
        let options =
            "autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000, vacuum_index_cleanup = on";
        bounded(pool.execute(AssertSqlSafe(format!("ALTER TABLE {table} SET ({options})")))).await?;
    }
    Ok(())
}

async fn sqlite(options: SqliteConnectOptions, purpose: Purpose) -> Result<Pools, OpenError> {
    let lock = match purpose {
        Purpose::Serve => Some(Arc::new(lock(options.get_filename())?)),
        Purpose::Operate if options.get_filename().exists() => None,
        Purpose::Operate => return Err(OpenError::Missing),
    };
    let options = options
        .create_if_missing(purpose == Purpose::Serve)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("secure_delete", "on")
        .pragma("temp_store", "memory")
        .statement_cache_capacity(200)
        .disable_statement_logging();
    let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false).max_lifetime(None);
    let writer = options.clone().pragma("cache_size", "-16384").pragma("wal_autocheckpoint", "8000");
    Ok(Pools::Sqlite {
        writer: pool(1).idle_timeout(None).connect_with(writer).await?,
        readers: pool(4).connect_lazy_with(options),
        _lock: lock,
    })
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

async fn postgres(options: PgConnectOptions, schema: Schema) -> Result<Pools, OpenError> {
    let options = options.application_name(&format!("albumd {}", schema.name)).disable_statement_logging();
    // A pool would retry, and then report a time-out in place of the cause.
    bounded(options.connect()).await?.close().await?;
    let pool = PgPoolOptions::new()
        .max_connections(16)
        .acquire_timeout(Duration::from_secs(3))
        .after_connect(move |connection, _| {
            let settings = AssertSqlSafe(format!("SET search_path = {}; {SESSION}", schema.name));
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
        // A connection in steady use needs no round trip to show that it is alive.
        .test_before_acquire(false)
        .before_acquire(|connection, used| {
            Box::pin(async move {
                if used.idle_for > Duration::from_millis(100) {
                    connection.ping().await?;
                }
                Ok(true)
            })
        });
    Ok(Pools::Postgres(pool.connect_lazy_with(options)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_linked_sqlite_has_the_fix_for_corruption_at_a_log_reset() {
        const { assert!(libsqlite3_sys::SQLITE_VERSION_NUMBER >= 3_051_003) };
    }
}
