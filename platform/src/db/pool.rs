//! A database's connections, and the kinds of transaction that they give.

use std::{fs::File, path::Path};

use futures::future::BoxFuture;
use serde::Deserialize;

use super::{
    connection::Conn,
    driver::Use,
    error::Result,
    marks::Remembered,
    outcomes::Outcomes,
    postgres,
    sql::{Now, Sql},
    sqlite,
};
use crate::{sql, time::Time};

/// The most connections that one service opens to PostgreSQL.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "u16")]
pub struct Connections(pub usize);

impl Default for Connections {
    fn default() -> Self {
        Self(16)
    }
}

impl TryFrom<u16> for Connections {
    type Error = &'static str;

    fn try_from(count: u16) -> Result<Self, Self::Error> {
        if count >= 4 { Ok(Self(count.into())) } else { Err("expected at least 4") }
    }
}

/// One service's database. Clones share its connections.
#[derive(Clone)]
pub struct Db {
    pub(super) pools: Pools,
    pub(crate) outcomes: Outcomes,
    pub(super) remembered: Remembered,
}

#[derive(Clone)]
pub(super) enum Pools {
    Sqlite(sqlite::Pools),
    Postgres(postgres::Pool),
}

impl Db {
    pub(super) fn new(pools: Pools) -> Self {
        Self { pools, outcomes: Outcomes::default(), remembered: Remembered::default() }
    }

    /// Whether other processes may be serving from this database, so that a wake-up in this one is not enough.
    pub fn is_shared(&self) -> bool {
        matches!(self.pools, Pools::Postgres(_))
    }

    /// The same database through separate pools of these sizes, so that no user of one can starve another.
    ///
    /// SQLite has one writer however it is used, and nothing holds that across a wait for the network.
    pub fn divide<const N: usize>(self, sizes: [usize; N]) -> [Self; N] {
        sizes.map(|size| match &self.pools {
            Pools::Sqlite(_) => self.clone(),
            Pools::Postgres(pool) => Self { pools: Pools::Postgres(pool.another(size)), ..self.clone() },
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
        Box::pin(async move {
            Ok(match &self.pools {
                Pools::Sqlite(pools) => Conn::new(pools.connect_for(purpose).await?, &self.outcomes),
                Pools::Postgres(pool) => Conn::new(pool.connect_for(purpose).await?, &self.outcomes),
            })
        })
    }

    /// The database's clock.
    pub async fn now(&self) -> Result<Time> {
        let (now,) = self.read().await?.one(sql!("SELECT ?", Now)).await?;
        Ok(now)
    }

    /// Commits a small write.
    pub(crate) async fn probe(&self) -> Result<()> {
        self.execute(sql!("UPDATE probes SET probed_at = ?", Now)).await.map(drop)
    }

    /// Writes a consistent copy of a SQLite database to a new file, while others use it.
    pub async fn copy_to(&self, file: &Path) -> anyhow::Result<()> {
        let Pools::Sqlite(pools) = &self.pools else {
            anyhow::bail!("this is PostgreSQL: back it up with pg_dump or continuous archiving");
        };
        pools.copy_to(file).await?;
        Ok(File::open(file)?.sync_all()?)
    }
}
