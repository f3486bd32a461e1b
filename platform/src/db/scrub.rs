//! Clearing erased bytes out of SQLite's files.
//!
//! A deleted row stays in the write-ahead log, and in the main file, until a checkpoint has emptied the log. Any open
//! read can prevent that, another program's included. So an erasure counts a request in the table `scrubs`, and the
//! service keeps trying until a checkpoint has worked.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Conn, Db, Result, driver::Use};
use crate::{sql, tasks::Worker};

const INTERVAL: Duration = Duration::from_millis(500);

/// A checkpoint keeps writers out while it waits for readers, so it waits far less than the usual five seconds.
const CHECKPOINT: &str = "PRAGMA busy_timeout = 25; PRAGMA wal_checkpoint(TRUNCATE)";
/// The reads of a busy service can outlast that time and again.
const PATIENT_CHECKPOINT: &str = "PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE)";
const USUAL_WAIT: &str = "PRAGMA busy_timeout = 5000";

impl Conn {
    /// Notes that this transaction removes something which must not linger in the database's files.
    pub fn request_scrub(&mut self) {
        if self.is_sqlite() {
            self.defer(sql!("UPDATE scrubs SET requested = requested + 1"));
        }
    }
}

impl Db {
    /// Returns whether all that has been erased so far left the files within the time limit. On PostgreSQL it is true.
    pub async fn scrub(&self, time_limit: Duration) -> Result<bool> {
        if self.is_shared() {
            return Ok(true);
        }
        let (deadline, (requested, _)) = (Instant::now() + time_limit, self.scrubs().await?);
        // A busy service seldom leaves the lock to another process, but it takes its own turn.
        while !self.checkpoint(CHECKPOINT).await? && self.scrubs().await?.1 < requested {
            if Instant::now() > deadline {
                return Ok(false);
            }
            sleep(Duration::from_millis(100)).await;
        }
        Ok(true)
    }

    /// How many have been requested, and how many of those the service has done.
    async fn scrubs(&self) -> Result<(i64, i64)> {
        self.read().await?.one(sql!("SELECT requested, done FROM scrubs")).await
    }

    /// Tries once to empty the write-ahead log, and returns whether that worked.
    async fn checkpoint(&self, statements: &'static str) -> Result<bool> {
        let mut conn = self.connect_for(Use::SingleWrites).await?;
        // Setting the time-out gives a row too, so the checkpoint's is the last.
        let rows = conn.all::<(i64,)>(sql!(statements)).await;
        conn.execute(sql!(USUAL_WAIT)).await?;
        Ok(rows?.last().is_some_and(|(was_blocked,)| *was_blocked == 0))
    }
}

/// Scrubs a SQLite database after each [`Conn::request_scrub`], in whichever process that was made.
pub struct Scrubber {
    db: Db,
    failures: u32,
}

impl Scrubber {
    /// `None` on PostgreSQL.
    pub fn new(db: &Db) -> Option<Self> {
        (!db.is_shared()).then(|| Self { db: db.clone(), failures: 0 })
    }
}

impl Worker for Scrubber {
    async fn step(&mut self) -> anyhow::Result<()> {
        let (requested, done) = self.db.scrubs().await?;
        if done < requested {
            // Another program's read may stay open for hours, so only one try in four keeps writers out for long.
            if self.db.checkpoint(if self.failures % 4 == 1 { PATIENT_CHECKPOINT } else { CHECKPOINT }).await? {
                self.failures = 0;
                self.db.execute(sql!("UPDATE scrubs SET done = ?", requested)).await?;
            } else {
                self.failures += 1;
            }
        }
        sleep(INTERVAL).await;
        Ok(())
    }
}
