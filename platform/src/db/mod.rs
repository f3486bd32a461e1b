//! SQLite and PostgreSQL behind one small interface, so that each query is written once.

mod connection;
mod group;
mod open;
#[cfg(feature = "testing")]
mod scratch;
mod scrub;
mod sequencer;
mod sql;
mod turn;
mod value;

use std::{fs::File, path::Path, sync::Arc};

pub use connection::{Conn, Row};
pub use group::{Committer, Group, GroupError};
pub use open::{OpenError, Schema};
#[cfg(feature = "testing")]
pub use scratch::Scratch;
pub use scrub::Scrubber;
pub use sequencer::Sequencer;
pub use sql::{Arg, Now, Rows, Sql, Upsert};
use sqlx::{PgPool, SqlitePool};
pub use turn::Turn;
pub(crate) use value::decode_via;
pub use value::{Param, Proto, Record, Value};

use crate::{sql, time::Time};

/// A failed query. It names no parameter, so it is safe to log.
#[derive(Clone, Debug, thiserror::Error)]
#[error("database: {0}")]
pub struct Error(Arc<sqlx::Error>);

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self(Arc::new(error))
    }
}

impl Error {
    /// Whether the cause lies in the rows concerned, so that other rows may well succeed.
    pub fn is_about_the_data(&self) -> bool {
        match &*self.0 {
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_) | sqlx::Error::Encode(_) => true,
            sqlx::Error::Database(error) => error.kind() != sqlx::error::ErrorKind::Other,
            _ => false,
        }
    }
}

/// The result of a query.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One service's database. Clones share its connections.
#[derive(Clone)]
pub struct Db(Pools);

#[derive(Clone)]
enum Pools {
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
