//! Connecting to a database, checking its version and migrating it.

use std::{cmp::Ordering, fs, io};

use bytesize::ByteSize;
use futures::future::BoxFuture;
use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

use super::{
    open_error::OpenError,
    pool::{Connections, Db, Pools},
    postgres, sqlite,
};
use crate::{secret::Secret, sql};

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
            let pool = match &self.pools {
                Pools::Sqlite(pools) => return Ok(schema.migrator().run(&pools.writer).await?),
                Pools::Postgres(pool) => pool,
            };
            pool.server().migrate(schema.migrator(), self.require_version_of(schema).await.is_ok()).await?;
            Ok(pool.server().vacuum_often(schema.queues).await?)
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

    /// What an operator should know of a database that works. One that does not has none, since [`Self::check`] fails.
    pub async fn warnings(url: &Secret, service: &'static str) -> Vec<String> {
        let no_tables = Schema { name: service, migrations: &[], queues: &[] };
        match Self::connect(url, no_tables, Purpose::Operate).await.map(|db| db.pools) {
            Ok(Pools::Postgres(pool)) => pool.server().warnings().await.unwrap_or_default(),
            Ok(Pools::Sqlite(_)) | Err(_) => Vec::new(),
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
            Ordering::Equal if !conn.has_table("format_%").await? => Ok(()),
            _ => Err(OpenError::Older),
        }
    }

    /// SQLite's write-ahead log has to hold the clearing of the old indexes, which are less than half of the file.
    ///
    /// PostgreSQL keeps each old table until its smaller copy is whole, and does not tell a client how much is free.
    async fn require_space_to_migrate(&self) -> Result<(), OpenError> {
        let Pools::Sqlite(sqlite::Pools { writer, .. }) = &self.pools else {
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
                Some(("sqlite", _)) => {
                    Ok(Self::new(Pools::Sqlite(sqlite::Pools::open(url.parse()?, purpose == Purpose::Serve).await?)))
                }
                Some(("postgres" | "postgresql", _)) => {
                    let server = postgres::Server::reach(url, schema.name).await?;
                    if purpose == Purpose::Serve {
                        server
                            .url_warnings()
                            .iter()
                            .for_each(|text| tracing::warn!("{}.database: {text}", schema.name));
                    }
                    Ok(Self::new(Pools::Postgres(postgres::Pool::new(server, Connections::default().0))))
                }
                _ => Err(OpenError::Scheme),
            }
        })
    }
}
