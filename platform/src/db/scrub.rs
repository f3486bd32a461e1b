//! Clearing erased bytes out of SQLite's files.
//!
//! A deleted row stays in the write-ahead log, and in the main file, until a checkpoint has emptied the log. Any open
//! read can prevent that, another program's included. So an erasure leaves a flag in the database, and the service
//! keeps trying until a checkpoint has worked.

use std::time::Duration;

use super::{Conn, Db, Result, driver::Use};
use crate::{sql, tasks::Worker};

const INTERVAL: Duration = Duration::from_millis(500);

/// A checkpoint keeps writers out while it waits for readers, so it waits far less than the usual five seconds.
const CHECKPOINT: &str = "PRAGMA busy_timeout = 25; PRAGMA wal_checkpoint(TRUNCATE)";
const USUAL_WAIT: &str = "PRAGMA busy_timeout = 5000";

impl Conn {
    /// Notes that this transaction removes something which must not linger in the database's files.
    pub async fn request_scrub(&mut self) -> Result<()> {
        if self.is_sqlite() {
            self.execute(sql!("PRAGMA user_version = 1")).await?;
        }
        Ok(())
    }
}

impl Db {
    /// Tries once to empty the write-ahead log, and returns whether that worked. PostgreSQL has nothing to try.
    pub async fn scrub(&self) -> Result<bool> {
        if self.is_shared() {
            return Ok(true);
        }
        let mut conn = self.connect_for(Use::SingleWrites).await?;
        // Setting the time-out gives a row too, so the checkpoint's is the last.
        let rows = conn.all::<(i64,)>(sql!(CHECKPOINT)).await;
        conn.execute(sql!(USUAL_WAIT)).await?;
        Ok(rows?.last().is_some_and(|(was_blocked,)| *was_blocked == 0))
    }
}

/// Scrubs a SQLite database after each [`Conn::request_scrub`], in whichever process that was made.
pub struct Scrubber {
    db: Db,
    is_owed: bool,
}

impl Scrubber {
    /// `None` on PostgreSQL. The last process may have ended with a scrub owed, so this one begins with one.
    pub fn new(db: &Db) -> Option<Self> {
        (!db.is_shared()).then(|| Self { db: db.clone(), is_owed: true })
    }
}

impl Worker for Scrubber {
    async fn step(&mut self) -> anyhow::Result<()> {
        if self.db.read().await?.one::<(i64,)>(sql!("PRAGMA user_version")).await? != (0,) {
            // The flag goes first, so that a request which comes during the checkpoint is not forgotten.
            self.is_owed = true;
            self.db.execute(sql!("PRAGMA user_version = 0")).await?;
        }
        self.is_owed = self.is_owed && !self.db.scrub().await?;
        tokio::time::sleep(INTERVAL).await;
        Ok(())
    }
}
