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
/// A cached page can still have erased bytes in its unused space, and its next change would put them back in the log.
const AFTERWARDS: &str = "PRAGMA busy_timeout = 5000; PRAGMA shrink_memory";

impl Conn {
    /// Notes that this transaction removes something which must not linger in the database's files.
    pub fn request_scrub(&mut self) {
        if self.is_sqlite() {
            self.defer("scrubs", sql!("UPDATE scrubs SET requested = requested + 1"));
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
        conn.execute(sql!(AFTERWARDS)).await?;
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

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, fs, path::Path};

    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

    use super::*;
    use crate::{
        db::{Schema, zeroing_vfs::MOST_PAGES},
        secret::Secret,
    };

    const ROWS: i64 = 3000;
    const TABLES: &str = "
        CREATE TABLE t (id INTEGER PRIMARY KEY, record BLOB, other INT);
        CREATE TABLE scrubs (requested INT, done INT);
        INSERT INTO scrubs VALUES (1, 0)";
    const SCHEMA: Schema = Schema { name: "test", migrations: &[("tables", TABLES)], queues: &[] };

    fn url(folder: &Path) -> Secret {
        format!("sqlite://{}/test.db", folder.display()).as_str().into()
    }

    async fn open(folder: &Path) -> Db {
        Db::serve(&url(folder), SCHEMA).await.unwrap()
    }

    #[tokio::test]
    async fn no_copy_stays_of_a_row_that_had_moved_between_pages() {
        let folder = tempfile::tempdir().unwrap();
        let db = open(folder.path()).await;
        let mut tx = db.write().await.unwrap();
        // Each version of a row has another length, so that SQLite moves rows.
        let (mut random, mut lengths) = (StdRng::seed_from_u64(1), StdRng::seed_from_u64(2));
        let mut record = |row: i64| format!("<{row:04}>{}", ".".repeat(lengths.random_range(200..700))).into_bytes();
        for row in 0..ROWS {
            let earlier = random.random_range((row - 200).max(0)..=row);
            tx.execute(sql!("INSERT INTO t (id, record) VALUES (?, ?)", row, record(row))).await.unwrap();
            tx.execute(sql!("UPDATE t SET record = ? WHERE id = ?", record(earlier), earlier)).await.unwrap();
        }
        let mut erased = Vec::from_iter((1..ROWS).step_by(2));
        erased.shuffle(&mut random);
        for row in erased {
            tx.execute(sql!("UPDATE t SET record = NULL WHERE id = ?", row)).await.unwrap();
        }
        tx.commit().await.unwrap();
        assert!(db.scrub(Duration::ZERO).await.unwrap());
        db.execute(sql!("UPDATE t SET other = 1")).await.unwrap();

        let files = ["test.db", "test.db-wal"].map(|name| fs::read(folder.path().join(name)).unwrap()).concat();
        let marks = files.windows(6).filter(|mark| mark[0] == b'<' && mark[5] == b'>');
        let found = HashSet::<i64>::from_iter(marks.filter_map(|mark| str::from_utf8(&mark[1..5]).ok()?.parse().ok()));
        assert_eq!(found.iter().filter(|row| *row % 2 == 1).count(), 0);
        assert_eq!(found.len() as i64, ROWS / 2);
        let (verdict,): (String,) = db.read().await.unwrap().one(sql!("PRAGMA integrity_check")).await.unwrap();
        assert_eq!(verdict, "ok");
    }

    #[tokio::test]
    async fn a_record_that_is_full_of_what_a_leaf_begins_with_stays_whole() {
        let folder = tempfile::tempdir().unwrap();
        let db = open(folder.path()).await;
        let record = |row: i64| [[10, 13][row as usize % 2], 0, 0, 0, 1, 15, 0].repeat(1500 + row as usize);
        for row in 0..50 {
            db.execute(sql!("INSERT INTO t (id, record) VALUES (?, ?)", row, record(row))).await.unwrap();
        }
        assert!(db.scrub(Duration::ZERO).await.unwrap());

        let stored: Vec<(i64, Vec<u8>)> = db.read().await.unwrap().all(sql!("SELECT id, record FROM t")).await.unwrap();
        assert!(stored == Vec::from_iter((0..50).map(|row| (row, record(row)))));
        let (most_pages,): (i64,) = db.write().await.unwrap().one(sql!("PRAGMA max_page_count")).await.unwrap();
        assert_eq!(most_pages, i64::from(MOST_PAGES));
    }

    #[tokio::test]
    async fn a_command_that_cannot_checkpoint_counts_the_checkpoint_of_the_service() {
        let folder = tempfile::tempdir().unwrap();
        let service = open(folder.path()).await;
        let command = Db::operate(&url(folder.path()), SCHEMA).await.unwrap();
        let busy = service.write().await.unwrap();
        assert!(!command.scrub(Duration::ZERO).await.unwrap());

        busy.commit().await.unwrap();
        Scrubber::new(&service).unwrap().step().await.unwrap();
        let _busy_again = service.write().await.unwrap();
        assert!(command.scrub(Duration::ZERO).await.unwrap());
    }
}
