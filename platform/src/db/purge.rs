//! Deleting all the rows of a workspace, in transactions short enough that other workspaces do not notice.
//!
//! A purge first deletes the workspace's row in `workspaces`. A write either locks that row or is made
//! [only if it exists](insert_if_workspace_exists), so a replica that still serves the workspace adds nothing from then
//! on. A row in `purges` takes its place until the end, so that a purge which was cut short can be taken up again.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Conn, Db, Now, Param, Result, Row, Rows, Sql};
use crate::{names::WorkspaceName, sql, time::Time};

/// The rows that one transaction deletes from a table, and those that one step of a scan looks at.
const PAGE_ROWS: usize = 50;
const SCANNED_ROWS: usize = 1000;

/// After a transaction, others get twice the time that it took, within these limits.
const SHORTEST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// An `INSERT` that leaves out the rows of workspaces that do not exist. It is for writes that take no workspace's lock.
///
/// One of `columns` is `workspace`. An `ON CONFLICT` clause may follow.
pub fn insert_if_workspace_exists(table: &'static str, columns: &'static str, rows: Rows) -> Sql {
    // PostgreSQL could plan `EXISTS` as a scan of all workspaces.
    let rest = ") AS (?) SELECT * FROM new WHERE (SELECT 1 FROM workspaces WHERE workspace = new.workspace) = 1";
    let start = ["INSERT INTO", table, "(", columns, ") WITH new (", columns].map(|text| sql!(text));
    Sql::join(start.into_iter().chain([sql!(rest, rows)]))
}

/// One run at purging a workspace. Once another run has finished the purge, every method does nothing.
pub struct Purge {
    db: Db,
    workspace: WorkspaceName,
    /// It tells this purge from a later one of the same name.
    id: i64,
    /// Without it, the scans would find nothing.
    had_data: bool,
    is_over: bool,
    /// When the transaction began that has yet to be followed by a pause.
    busy_since: Option<Instant>,
}

/// Some of a workspace's rows in one table, which an index leads to.
pub struct Indexed<'a> {
    table: &'static str,
    condition: Box<dyn Fn() -> Sql + Send + Sync + 'a>,
    order: Option<&'static str>,
    from: i64,
}

impl<'a> Indexed<'a> {
    /// The rows that meet `condition`, which must be the workspace's alone.
    pub fn new(table: &'static str, condition: impl Fn() -> Sql + Send + Sync + 'a) -> Self {
        Self { table, condition: Box::new(condition), order: None, from: i64::MIN }
    }

    /// All its rows, in a table that is small or has an index which begins with `workspace`.
    pub fn all(table: &'static str, workspace: &'a WorkspaceName) -> Self {
        Self::new(table, move || sql!("workspace = ?", workspace))
    }

    /// Names the `BIGINT` that comes next in the index. Each page then starts past PostgreSQL's dead rows.
    pub fn by(self, column: &'static str) -> Self {
        Self { order: Some(column), ..self }
    }

    fn select(&self, column: &'static str, limit: usize) -> Sql {
        let mut query = Sql::join(["SELECT", column, "FROM", self.table, "WHERE"].map(|text| sql!(text)));
        query.push((self.condition)());
        if let Some(order) = self.order {
            query.push(Sql::join([sql!("AND"), sql!(order), sql!(">= ? ORDER BY", self.from), sql!(order)]));
        }
        query.push(sql!("LIMIT ?", limit));
        query
    }
}

impl Purge {
    /// Stops all writes to the workspace, or joins the purge that has done so.
    pub async fn begin(db: &Db, workspace: &WorkspaceName) -> Result<Self> {
        let mut tx = db.write().await?;
        let had_data = tx.execute(sql!("DELETE FROM workspaces WHERE workspace = ?", workspace)).await? > 0;
        let upsert = "
            INSERT INTO purges AS p (workspace, id, had_data, not_before) VALUES (?, ?, ?, 0) ON CONFLICT (workspace)
            DO UPDATE SET id = CASE excluded.had_data WHEN 1 THEN excluded.id ELSE p.id END,
                had_data = excluded.had_data | p.had_data
            RETURNING id, had_data";
        let (id, had_data): (_, i64) = tx.one(sql!(upsert, workspace, rand::random::<i64>(), had_data)).await?;
        tx.commit().await?;
        let (db, workspace) = (db.clone(), workspace.clone());
        Ok(Self { db, workspace, id, had_data: had_data == 1, is_over: false, busy_since: None })
    }

    /// Whether the purge is still under way, so that whatever has been found under the name by now is to go.
    pub async fn is_under_way(&mut self) -> Result<bool> {
        Ok(self.transaction().await?.is_some())
    }

    /// Runs on one purge take turns. It fails if the name has been opened again, so that nothing new is deleted.
    async fn transaction(&mut self) -> Result<Option<Conn>> {
        if let Some(since) = self.busy_since.take() {
            sleep((2 * since.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
        }
        if self.is_over {
            return Ok(None);
        }
        self.busy_since = Some(Instant::now());
        let mut tx = self.db.write().await?;
        let query = "SELECT id, (SELECT count(*) FROM workspaces WHERE workspace = p.workspace) FROM purges p
                     WHERE workspace = ?";
        let found: Option<(i64, i64)> = tx.optional(sql!(query, &self.workspace).for_update()).await?;
        self.is_over = found.is_none();
        if found.is_some_and(|found| found != (self.id, 0)) {
            return Err(sqlx::Error::InvalidArgument("the workspace has been opened during its purge".into()).into());
        }
        Ok(found.map(|_| tx))
    }

    /// Deletes the next page of `rows`, and gives their `columns`. The caller deletes what they lead to, and commits.
    pub async fn delete_page<R: Row>(
        &mut self,
        rows: &mut Indexed<'_>,
        columns: &'static str,
    ) -> Result<Option<(Conn, Vec<R>)>> {
        let first = rows.select(rows.order.unwrap_or("CAST(0 AS BIGINT)"), 1);
        let Some((first,)) = self.db.read().await?.optional(first).await? else { return Ok(None) };
        rows.from = first;
        let Some(mut tx) = self.transaction().await? else { return Ok(None) };
        let (address, is_among, end) = match tx.is_sqlite() {
            true => ("rowid", "WHERE rowid IN (", ") RETURNING"),
            false => ("ctid", "WHERE ctid = ANY (ARRAY(", ")) RETURNING"),
        };
        let page = rows.select(address, PAGE_ROWS);
        let delete = [sql!("DELETE FROM"), sql!(rows.table), sql!(is_among), page, sql!(end), sql!(columns)];
        let deleted = tx.all(Sql::join(delete)).await?;
        Ok(Some((tx, deleted)))
    }

    /// Deletes rows that lead to no others.
    pub async fn delete(&mut self, mut rows: Indexed<'_>) -> Result<()> {
        while let Some((tx, _)) = self.delete_page::<(i32,)>(&mut rows, "1").await? {
            tx.commit().await?;
        }
        Ok(())
    }

    /// Reads a whole table once, and deletes the rows that meet `condition`. It is for those that no index leads to.
    ///
    /// `key` is the first column of the primary key, and `after` is below all its values.
    pub async fn scan<K: Param + Clone>(
        &mut self,
        (table, key): (&'static str, &'static str),
        mut after: K,
        condition: impl Fn() -> Sql,
    ) -> Result<()>
    where
        (K,): Row,
    {
        while self.had_data && !self.is_over {
            let rest = || Sql::join([sql!("FROM"), sql!(table), sql!("WHERE"), sql!(key), sql!("> ?", after.clone())]);
            let order = [sql!("ORDER BY"), sql!(key), sql!("LIMIT 1 OFFSET ?", SCANNED_ROWS)];
            let query = Sql::join([sql!("SELECT"), sql!(key), rest()].into_iter().chain(order));
            let last: Option<(K,)> = self.db.read().await?.optional(query).await?;
            let in_step = |start: &'static str| {
                let end = last.iter().flat_map(|(last,)| [sql!("AND"), sql!(key), sql!("<= ?", last.clone())]);
                Sql::join([sql!(start), rest(), sql!("AND"), condition()].into_iter().chain(end))
            };
            let (count, delete) = (in_step("SELECT count(*)"), in_step("DELETE"));
            let (count,): (i64,) = self.db.read().await?.one(count).await?;
            if count > 0
                && let Some(mut tx) = self.transaction().await?
            {
                tx.execute(delete).await?;
                tx.commit().await?;
            }
            let Some((last,)) = last else { break };
            after = last;
        }
        Ok(())
    }

    /// Has [`Self::await_delay`] wait until this long from now, in every run.
    pub async fn delay(&mut self, length: Duration) -> Result<()> {
        let Some(mut tx) = self.transaction().await? else { return Ok(()) };
        let update = "UPDATE purges SET not_before = ? + ? WHERE workspace = ?";
        tx.execute(sql!(update, Now, length, &self.workspace)).await?;
        tx.commit().await
    }

    /// See [`Self::delay`]. It waits no longer than `longest`, whatever the clock has done.
    pub async fn await_delay(&mut self, longest: Duration) -> Result<()> {
        let query = sql!("SELECT not_before, ? FROM purges WHERE workspace = ?", Now, &self.workspace);
        let times: Option<(Time, Time)> = self.db.read().await?.optional(query).await?;
        sleep(times.map_or(Duration::ZERO, |(end, now)| end.since(now).min(longest))).await;
        self.busy_since = None;
        Ok(())
    }

    /// Ends the purge, and asks for a scrub as an erasure does.
    pub async fn finish(mut self) -> Result<()> {
        let Some(mut tx) = self.transaction().await? else { return Ok(()) };
        tx.execute(sql!("DELETE FROM purges WHERE workspace = ?", &self.workspace)).await?;
        tx.request_scrub();
        tx.commit().await
    }
}
