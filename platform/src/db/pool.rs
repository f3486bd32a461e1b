//! A database's connections, and the kinds of transaction that they give.

use std::{fs::File, path::Path, sync::Arc};

use futures::future::BoxFuture;
use sqlx::{PgPool, SqlitePool};

use super::{Conn, Now, Result, Sql, connection::bounded, driver::Handle};
use crate::{sql, time::Time};

/// One service's database. Clones share its connections.
#[derive(Clone)]
pub struct Db(pub(super) Pools);

#[derive(Clone)]
pub(super) enum Pools {
    Sqlite { writer: SqlitePool, readers: SqlitePool, _lock: Option<Arc<File>> },
    Postgres(PgPool),
}

/// What a connection is wanted for.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Read,
    Snapshot,
    SingleWrites,
    Transaction,
}

impl Db {
    /// Whether other processes may be serving from this database, so that a wake-up in this one is not enough.
    pub fn is_shared(&self) -> bool {
        matches!(self.0, Pools::Postgres(_))
    }

    /// The same database through separate pools of these sizes, so that no user of one can starve another.
    ///
    /// SQLite has one writer however it is used, and nothing holds that across a wait for the network.
    pub fn divide<const N: usize>(self, sizes: [u32; N]) -> [Self; N] {
        sizes.map(|size| match &self.0 {
            Pools::Sqlite { .. } => self.clone(),
            Pools::Postgres(pool) => {
                let server = pool.connect_options().as_ref().clone();
                Self(Pools::Postgres(pool.options().clone().max_connections(size).connect_lazy_with(server)))
            }
        })
    }

    /// A connection for reads that need not agree with each other.
    pub async fn read(&self) -> Result<Conn> {
        self.connect_for(Use::Read).await
    }

    /// A read-only transaction that sees one moment.
    pub async fn snapshot(&self) -> Result<Conn> {
        self.connect_for(Use::Snapshot).await
    }

    /// A transaction that writes. Dropping it without [`Conn::commit`] rolls it back.
    pub async fn write(&self) -> Result<Conn> {
        self.connect_for(Use::Transaction).await
    }

    /// Runs one statement in a transaction of its own, and counts the rows that it changed.
    pub async fn execute(&self, sql: Sql) -> Result<u64> {
        self.connect_for(Use::SingleWrites).await?.execute(sql).await
    }

    pub(super) fn connect_for(&self, purpose: Use) -> BoxFuture<'_, Result<Conn>> {
        const SNAPSHOT: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        Box::pin(async move {
            Ok(match &self.0 {
                Pools::Sqlite { writer, readers, .. } => Conn::new(match purpose {
                    Use::Read => Handle::Plain(readers.acquire().await?),
                    Use::Snapshot => Handle::Transaction(readers.begin().await?),
                    Use::SingleWrites => Handle::Plain(writer.acquire().await?),
                    Use::Transaction => Handle::Transaction(writer.begin_with("BEGIN IMMEDIATE").await?),
                }),
                Pools::Postgres(pool) => Conn::new(match purpose {
                    Use::Read | Use::SingleWrites => Handle::Plain(pool.acquire().await?),
                    Use::Snapshot => Handle::Transaction(bounded(pool.begin_with(SNAPSHOT)).await?),
                    Use::Transaction => Handle::Transaction(bounded(pool.begin()).await?),
                }),
            })
        })
    }

    /// The database's clock. It also shows that the database answers.
    pub async fn now(&self) -> Result<Time> {
        let (now,) = self.read().await?.one(sql!("SELECT ?", Now)).await?;
        Ok(now)
    }

    /// Writes a consistent copy of a SQLite database to a new file, while others use it.
    pub async fn copy_to(&self, file: &Path) -> anyhow::Result<()> {
        anyhow::ensure!(!self.is_shared(), "this is PostgreSQL: back it up with pg_dump or continuous archiving");
        self.read().await?.without_time_limit().execute(sql!("VACUUM INTO ?", &*file.to_string_lossy())).await?;
        Ok(File::open(file)?.sync_all()?)
    }
}
