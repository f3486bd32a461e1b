//! Emptying a table of an earlier format, a page at a time.
//!
//! The transaction that takes a page out of the old table also writes it to the new one. So each row is in exactly one
//! of the two at any moment, and a start that follows a crash goes on with what is left.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use anyhow::Context;

use crate::{
    db::{Conn, Db, Row, Sql, driver::Use},
    sql,
};

const PAGE_ROWS: usize = 5000;
const PAGE_BYTES: i64 = 8 << 20;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

/// PostgreSQL's `ctid` is a block and a slot in it. As one number, it is used here as SQLite's `rowid` is.
const CTID_AS_NUMBER: &str = "(ctid::text::point)[0]::bigint * 65536 + (ctid::text::point)[1]::bigint";
const NUMBER_AS_CTID: &str = "format('(%s,%s)', ? / 65536, ? % 65536)::tid";

/// A table that is being emptied. It is read in the order in which it lies on disk, which needs no index.
pub struct OldTable<'a> {
    db: &'a Db,
    name: &'static str,
    columns: &'static str,
    size: &'static str,
    /// The place on disk of the last row that was taken.
    after: i64,
    reported_at: Instant,
}

impl<'a> OldTable<'a> {
    /// `columns` is what to read of each row, and `size` is an expression for roughly the bytes of that.
    pub fn new(db: &'a Db, name: &'static str, columns: &'static str, size: &'static str) -> Self {
        Self { db, name, columns, size, after: 0, reported_at: Instant::now() }
    }

    /// Deletes the next page in a transaction that the caller completes. At the end it drops the table.
    pub async fn next_page<T: Row>(&mut self) -> anyhow::Result<Option<(Conn, Vec<T>)>> {
        let name = self.name;
        self.take_page().await.with_context(|| format!("cannot read the table {name}"))
    }

    /// What to tell the operator about a row whose record cannot be read.
    pub fn damaged(&self, key: impl Display) -> String {
        format!("the row {key} of the table {} is damaged: restore a backup, or delete that row", self.name)
    }

    async fn take_page<T: Row>(&mut self) -> anyhow::Result<Option<(Conn, Vec<T>)>> {
        if !self.db.read().await?.has_table(self.name).await? {
            return Ok(None);
        }
        // After a crash, PostgreSQL has to step over every row that was deleted before it finds the next.
        let mut tx = self.db.connect_for(Use::LongTransaction).await?;
        // Replicas that start together take turns, and another may have dropped the table meanwhile.
        tx.execute(sql!("SELECT 1 FROM _sqlx_migrations WHERE version = 1").for_update()).await?;
        if !tx.has_table(self.name).await? {
            return Ok(None);
        }
        let mut last = self.end_of_page(&mut tx).await?;
        if last.is_none() && self.after > 0 {
            // Only a look from the start shows that the table is empty, since a full vacuum moves rows.
            self.after = 0;
            last = self.end_of_page(&mut tx).await?;
        }
        let Some(last) = last else {
            tx.execute(Sql::join([sql!("DROP TABLE"), sql!(self.name)])).await?;
            tx.commit().await?;
            return Ok(None);
        };
        let delete = Sql::join([
            sql!("DELETE FROM"),
            sql!(self.name),
            self.compare("WHERE", ">", self.after),
            self.compare("AND", "<=", last),
            sql!("RETURNING"),
            sql!(self.columns),
        ]);
        let rows = tx.all(delete).await?;
        self.after = last;
        self.report_progress(&mut tx).await?;
        Ok(Some((tx, rows)))
    }

    /// The place of the next page's last row, or `None` if no row follows.
    async fn end_of_page(&self, tx: &mut Conn) -> anyhow::Result<Option<i64>> {
        let query = Sql::join([
            sql!("SELECT"),
            sql!(if self.db.is_shared() { CTID_AS_NUMBER } else { "rowid" }),
            sql!(", CAST("),
            sql!(self.size),
            sql!("AS BIGINT) FROM"),
            sql!(self.name),
            self.compare("WHERE", ">", self.after),
            sql!("LIMIT ?", PAGE_ROWS),
        ]);
        let mut bytes = 0;
        let fits = |(_, size): &(i64, Option<i64>)| {
            let fits = bytes < PAGE_BYTES;
            bytes += size.unwrap_or_default();
            fits
        };
        Ok(tx.take_while(query, fits).await?.into_iter().map(|(place, _)| place).max())
    }

    /// A condition on a row's place.
    fn compare(&self, keyword: &'static str, operator: &'static str, place: i64) -> Sql {
        let (column, value) = match self.db.is_shared() {
            true => ("ctid", sql!(NUMBER_AS_CTID, place, place)),
            false => ("rowid", sql!("?", place)),
        };
        Sql::join([sql!(keyword), sql!(column), sql!(operator), value])
    }

    async fn report_progress(&mut self, tx: &mut Conn) -> anyhow::Result<()> {
        if self.reported_at.elapsed() < PROGRESS_INTERVAL {
            return Ok(());
        }
        let end = match self.db.is_shared() {
            true => sql!("SELECT pg_relation_size(?) / current_setting('block_size')::bigint * 65536", self.name),
            false => Sql::join([sql!("SELECT coalesce(max(rowid), 0) FROM"), sql!(self.name)]),
        };
        let (end,): (i64,) = tx.one(end).await?;
        tracing::info!("migrating {}: {}% done", self.name, 100 * self.after / end.max(self.after));
        self.reported_at = Instant::now();
        Ok(())
    }
}
