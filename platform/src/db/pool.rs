//! A database's connections, and the kinds of transaction that they give.

use std::{fs::File, path::Path, sync::Arc};

use sqlx::{PgPool, SqlitePool};

use super::{Conn, Now, Result, Sql, connection};
use crate::{sql, time::Time};

/// One service's database. Clones share its connections.
#[derive(Clone)]
pub struct Db(pub(super) Pools);

#[derive(Clone)]
pub(super) enum Pools {
    Sqlite { writer: SqlitePool, readers: SqlitePool, _lock: Option<Arc<File>> },
    Postgres(PgPool),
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
        Ok(match &self.0 {
            Pools::Sqlite { readers, .. } => readers.acquire().await?.into(),
            Pools::Postgres(pool) => pool.acquire().await?.into(),
        })
    }

    /// A read-only transaction that sees one moment.
    pub async fn snapshot(&self) -> Result<Conn> {
        Ok(match &self.0 {
            Pools::Sqlite { readers, .. } => readers.begin().await?.into(),
            Pools::Postgres(pool) => {
                connection::bounded(pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")).await?.into()
            }
        })
    }

    /// A transaction that writes. Dropping it without [`Conn::commit`] rolls it back.
    pub async fn write(&self) -> Result<Conn> {
        Ok(match &self.0 {
            Pools::Sqlite { writer, .. } => writer.begin_with("BEGIN IMMEDIATE").await?.into(),
            Pools::Postgres(pool) => connection::bounded(pool.begin()).await?.into(),
        })
    }

    /// Runs one statement in a transaction of its own, and counts the rows that it changed.
    pub async fn execute(&self, sql: Sql) -> Result<u64> {
        let mut conn: Conn = match &self.0 {
            Pools::Sqlite { writer, .. } => writer.acquire().await?.into(),
            Pools::Postgres(pool) => pool.acquire().await?.into(),
        };
        conn.execute(sql).await
    }

    /// The database's clock. It also shows that the database answers.
    pub async fn now(&self) -> Result<Time> {
        let (now,) = self.read().await?.one(sql!("SELECT ?", Now)).await?;
        Ok(now)
    }

    /// Writes a consistent copy of a SQLite database to a new file, while others use it.
    pub async fn copy_to(&self, file: &Path) -> anyhow::Result<()> {
        let Pools::Sqlite { readers, .. } = &self.0 else {
            anyhow::bail!("this is PostgreSQL: back it up with pg_dump or continuous archiving");
        };
        sqlx::query("VACUUM INTO ?").bind(file.to_string_lossy()).execute(readers).await?;
        Ok(File::open(file)?.sync_all()?)
    }
}
