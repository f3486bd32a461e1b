//! Finding rows by the id that a provider gave them, in any conversation.
//!
//! An index on a plain hash would have every new row change a different page, which costs SQLite more than all the rest
//! of the insert. So the upper half of a key is a run number that changes with every 1,024 rows, and only the lower half
//! is a hash. A commit then changes a few pages, and a search looks into each run once.

use std::sync::{
    LazyLock,
    atomic::{AtomicU64, Ordering},
};

use super::{Conn, Result, Rows, Sql};
use crate::{identity::digest, names::WorkspaceName, sql};

const ROWS_IN_A_RUN: u64 = 1024;

/// An indexed column of such keys.
pub struct IdIndex {
    table: &'static str,
    column: &'static str,
    /// Counts the rows that this process has created. It starts anywhere, so that no two processes share a run.
    created: LazyLock<AtomicU64>,
}

impl IdIndex {
    /// The index must have this column alone.
    pub const fn new(table: &'static str, column: &'static str) -> Self {
        Self { table, column, created: LazyLock::new(|| AtomicU64::new(rand::random())) }
    }

    /// The key for a row with this id. A row should keep its first key, so that a change leaves the index alone.
    pub fn key(&self, workspace: &WorkspaceName, id: &str, is_new: bool) -> i64 {
        let run = (self.created.fetch_add(is_new.into(), Ordering::Relaxed) / ROWS_IN_A_RUN) as i32;
        i64::from(run) << 32 | hash(workspace, id)
    }

    /// Every key that a row with this id can have. A few rows with other ids may have one too.
    pub async fn possible_keys(&self, conn: &mut Conn, workspace: &WorkspaceName, id: &str) -> Result<Rows> {
        let (runs, hash) = (conn.all::<(i64,)>(self.runs_query()).await?, hash(workspace, id));
        Ok(Rows::of(runs.into_iter().map(|(first_key,)| first_key >> 32 << 32 | hash)))
    }

    /// The query for the first key of each run.
    pub fn runs_query(&self) -> Sql {
        let Self { table, column, .. } = *self;
        let smallest = || Sql::join(["SELECT min(", column, ") FROM", table, "WHERE", column].map(|text| sql!(text)));
        Sql::join([
            sql!("WITH RECURSIVE runs (first_key) AS ("),
            smallest(),
            sql!("IS NOT NULL UNION ALL SELECT ("),
            smallest(),
            sql!("> (first_key | 4294967295)) FROM runs WHERE first_key IS NOT NULL)"),
            sql!("SELECT first_key FROM runs WHERE first_key IS NOT NULL"),
        ])
    }

    /// The condition that a row has one of these keys.
    pub fn has_one_of(&self, keys: Rows) -> Sql {
        Sql::join([sql!(self.column), sql!("IN (?)", keys)])
    }
}

fn hash(workspace: &WorkspaceName, id: &str) -> i64 {
    u32::from_be_bytes(digest(&[workspace.as_bytes(), id.as_bytes()])).into()
}
