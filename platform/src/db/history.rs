//! Telling whether a database has gone back in time.
//!
//! A commit whose loss would matter adds a *mark*, which is its time, to the table `marks`. Whoever has seen a mark is a
//! witness, since a database that lacks it has been restored. The witnesses are the other service, this process and, on
//! SQLite, a file beside the database. Old marks are forgotten, and then count as present.
//!
//! A database also records its *home*, which no copy of it shares, and the PostgreSQL *server* that it last ran on.

use super::{
    connection::Conn,
    error::Result,
    mark_file::MarkFile,
    pool::{Db, Pools},
    sql::Sql,
};
use crate::{from_row, sql, time::Time};

/// Whether a database has all that was ever committed to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Continuity {
    /// It is where it was, and lacks no witness's mark.
    Unbroken,
    /// It lacks no witness's mark, but all that is on its disk may have been put back.
    Unknown,
    /// It lacks a mark, or it is a copy.
    Broken,
}

/// What one look at a database's history has found.
#[derive(Clone, Debug)]
pub struct History {
    /// Whether it has gone back in time.
    pub continuity: Continuity,
    /// Its latest mark.
    pub latest: Time,
    /// The marks up to this one have been forgotten.
    pub forgotten_through: Time,
    /// When its latest restore was recorded.
    pub restored_at: Option<Time>,
    home: String,
    server: String,
}

struct HistoryRow {
    home: Option<String>,
    server: Option<String>,
    present_home: String,
    present_server: String,
    latest: Option<Time>,
    forgotten_through: Time,
    restored_at: Option<Time>,
    marks_found: i64,
}

from_row!(HistoryRow {
    home,
    server,
    present_home,
    present_server,
    latest,
    forgotten_through,
    restored_at,
    marks_found
});

/// `pg_restore` gives a table a new object id, and a template gives a database one. A restore of the data alone gives
/// each row a new `xmin`, which is the transaction that wrote it. A standby and `VACUUM FULL` keep all three.
const POSTGRES_PLACE: &str = "
    concat_ws(' ', tableoid, (SELECT oid FROM pg_database WHERE datname = current_database()),
        (SELECT xmin FROM never_updated)) AS present_home,
    date_part('epoch', pg_postmaster_start_time())::text AS present_server";

impl Conn {
    /// Adds a mark to this transaction. [`Db::remember_mark`] must follow its commit.
    pub fn add_mark(&mut self, mark: Time) {
        self.defer("marks", sql!("INSERT INTO marks (mark) VALUES (?) ON CONFLICT DO NOTHING", mark));
    }

    /// Has every mark up to this one count as present, and frees their rows.
    pub fn forget_marks_through(&mut self, mark: Time) {
        self.defer("marks", sql!("DELETE FROM marks WHERE mark <= ?", mark));
        self.defer(
            "history",
            sql!("UPDATE history SET forgotten_through = ? WHERE id = 1 AND forgotten_through < ?", mark, mark),
        );
    }

    /// The database's latest mark.
    pub async fn latest_mark(&mut self) -> Result<Time> {
        let query = "SELECT (SELECT max(mark) FROM marks), forgotten_through FROM history WHERE id = 1";
        let (latest, forgotten_through): (Option<Time>, Time) = self.one(sql!(query)).await?;
        Ok(latest.unwrap_or_default().max(forgotten_through))
    }
}

impl Db {
    /// The mark for a commit at `now`. Marks go on rising when the clock is set back.
    pub fn next_mark(&self, now: Time) -> Time {
        now.max(Time(self.remembered.lock().highest.0 + 1))
    }

    /// Makes this process a witness of a mark that it has committed.
    pub fn remember_mark(&self, mark: Time) {
        let marks = &mut *self.remembered.lock();
        (marks.own, marks.highest) = (marks.own.max(mark), marks.highest.max(mark));
        // Writing to a file that something else has touched would make it look untouched at the next start.
        if let Some(file) = marks.file.as_mut().filter(|file| file.is_untouched && file.mark < mark) {
            let _a_file_that_is_behind_is_harmless = file.write(mark);
        }
    }

    /// The latest mark that this process has committed.
    pub fn own_mark(&self) -> Time {
        self.remembered.lock().own
    }

    /// Finds out whether the database has gone back in time. `witnessed` is a mark that the other service has seen.
    pub async fn history(&self, witnessed: Option<Time>) -> Result<History> {
        let (place, is_untouched) = self.place()?;
        let (own, own_earlier) = {
            let marks = self.remembered.lock();
            (marks.own, marks.own_at_last_look)
        };
        let mut wanted = vec![witnessed.unwrap_or_default(), own, own_earlier];
        let rest = ", home, server, forgotten_through, restored_at, (SELECT max(mark) FROM marks) AS latest,
            (SELECT count(*) FROM marks WHERE mark IN (?, ?, ?) AND mark > forgotten_through) AS marks_found
            FROM history WHERE id = 1";
        let query = Sql::join([sql!("SELECT"), place, sql!(rest, wanted[0], wanted[1], wanted[2])]);
        let row: HistoryRow = self.read().await?.one(query).await?;

        wanted.retain(|mark| *mark > row.forgotten_through);
        wanted.sort_unstable();
        wanted.dedup();
        let is_a_copy = row.home.is_some_and(|home| home != row.present_home);
        let continuity = if is_a_copy || row.marks_found < wanted.len() as i64 {
            Continuity::Broken
        } else if is_untouched && row.server.as_ref() == Some(&row.present_server) {
            Continuity::Unbroken
        } else {
            Continuity::Unknown
        };

        let latest = row.latest.unwrap_or_default().max(row.forgotten_through);
        let mut marks = self.remembered.lock();
        marks.highest = marks.highest.max(latest);
        if continuity != Continuity::Broken {
            marks.own_at_last_look = own;
        }
        let HistoryRow { forgotten_through, restored_at, present_home: home, present_server: server, .. } = row;
        Ok(History { continuity, latest, forgotten_through, restored_at, home, server })
    }

    /// The columns that say where the database is now, and whether its mark file can be relied on.
    fn place(&self) -> Result<(Sql, bool)> {
        let Pools::Sqlite(pools) = &self.pools else { return Ok((sql!(POSTGRES_PLACE), true)) };
        let marks = &mut *self.remembered.lock();
        let file = match &mut marks.file {
            Some(file) => file,
            unopened => {
                let path = MarkFile::path_for(pools.writer.connect_options().get_filename());
                let named = |error: std::io::Error| std::io::Error::new(error.kind(), format!("{path:?}: {error}"));
                let file = MarkFile::open(&path).map_err(|error| sqlx::Error::Io(named(error)))?;
                (marks.own, marks.own_at_last_look) = (marks.own.max(file.mark), file.mark);
                unopened.insert(file)
            }
        };
        Ok((sql!("? AS present_home, '' AS present_server", &file.identity), file.is_untouched))
    }

    /// Records that the database is whole where `history` has found it, so that its continuity is unbroken from here on.
    pub async fn confirm(&self, history: &History) -> Result<()> {
        let update = "UPDATE history SET home = ?, server = ? WHERE id = 1";
        self.execute(sql!(update, &history.home, &history.server)).await?;
        self.rewrite_mark_file(history.latest)
    }

    /// Commits `tx` with the record that the database was found restored at this time, and goes on from what it has.
    ///
    /// Returns false, and commits nothing, if another task has recorded a restore since `history` was read.
    pub async fn record_restore(&self, mut tx: Conn, history: &History, at: Time) -> Result<bool> {
        let update =
            "UPDATE history SET home = ?, server = ?, restored_at = ? WHERE id = 1 AND coalesce(restored_at, 0) = ?";
        let earlier = history.restored_at.unwrap_or_default();
        if tx.execute(sql!(update, &history.home, &history.server, at, earlier)).await? == 0 {
            return Ok(false);
        }
        tx.commit().await?;
        {
            let mut marks = self.remembered.lock();
            (marks.own, marks.own_at_last_look) = (history.latest, history.latest);
        }
        self.rewrite_mark_file(history.latest).map(|()| true)
    }

    fn rewrite_mark_file(&self, latest: Time) -> Result<()> {
        let marks = &mut *self.remembered.lock();
        let Some(file) = &mut marks.file else { return Ok(()) };
        Ok(file.write(latest.max(marks.own)).map_err(sqlx::Error::Io)?)
    }
}
