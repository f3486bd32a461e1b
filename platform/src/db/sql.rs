//! Statements, and the few places where the two dialects differ.

use std::{borrow::Cow, fmt::Write};

use sqlx::{Arguments, error::BoxDynError, postgres::PgArguments, sqlite::SqliteArguments};

use super::{Param, Value};
use crate::time::Time;

/// Makes a [`Sql`] from constant text and one argument for each `?` in it.
#[macro_export]
macro_rules! sql {
    ($text:expr $(, $argument:expr)* $(,)?) => {
        $crate::db::Sql::new($text, vec![$($crate::db::Arg::from($argument)),*])
    };
}

/// Makes one row for [`Rows`].
#[macro_export]
macro_rules! row {
    ($($value:expr),+ $(,)?) => {
        vec![$($crate::db::Param::into_value($value)),+]
    };
}

/// The argument that stands for the database's clock, as a [`Time`].
///
/// PostgreSQL reads it once, when the statement first needs it, which may be before a wait for a lock.
pub struct Now;

/// The argument that stands for a table of values: `INSERT INTO t (a, b) ?`, `IN (?)` or `WITH v (a, b) AS (?)`.
///
/// A statement takes at most one. With no rows it is not run, and SQLite may run it once for each part of the rows.
#[derive(Default)]
pub struct Rows(Vec<Vec<Value>>);

impl Rows {
    /// A table of one column.
    pub fn of(values: impl IntoIterator<Item: Param>) -> Self {
        values.into_iter().map(|value| row![value]).collect()
    }

    /// Adds a row.
    pub fn push(&mut self, row: Vec<Value>) {
        self.0.push(row);
    }
}

impl FromIterator<Vec<Value>> for Rows {
    fn from_iter<I: IntoIterator<Item = Vec<Value>>>(rows: I) -> Self {
        Self(Vec::from_iter(rows))
    }
}

/// Rows to write, sorted by whether they are known to be new. PostgreSQL inserts those much faster without a check.
#[derive(Default)]
pub struct Upsert {
    pub(super) new: Rows,
    pub(super) others: Rows,
}

impl Upsert {
    /// Adds a row.
    pub fn push(&mut self, is_new: bool, row: Vec<Value>) {
        if is_new { self.new.push(row) } else { self.others.push(row) }
    }
}

/// What a `?` can stand for.
pub enum Arg {
    /// One value.
    Value(Value),
    /// See [`Rows`].
    Rows(Rows),
    /// See [`Now`].
    Now,
    /// A locking clause, which SQLite goes without.
    RowLock(&'static str),
}

impl<T: Param> From<T> for Arg {
    fn from(value: T) -> Self {
        Self::Value(value.into_value())
    }
}

impl From<Rows> for Arg {
    fn from(rows: Rows) -> Self {
        Self::Rows(rows)
    }
}

impl From<Now> for Arg {
    fn from(_: Now) -> Self {
        Self::Now
    }
}

/// A statement with its arguments. Its text is only ever made of constants, so no input can become SQL.
pub struct Sql {
    text: Cow<'static, str>,
    arguments: Vec<Arg>,
}

/// A subquery is evaluated once, which lets an index serve a comparison with it.
const POSTGRES_CLOCK: &str = "(SELECT (date_part('epoch', clock_timestamp()) * 1e6)::bigint)";

/// SQLite takes rows in runs that are padded to a power of two, so that a few prepared statements serve every batch.
const LONGEST_RUN: usize = 128;

/// A bare parameter as the limit would have SQLite plan the statement again each time.
const LIMIT: &str = "? + 0";

impl Sql {
    /// See [`sql!`].
    pub fn new(text: &'static str, arguments: Vec<Arg>) -> Self {
        debug_assert_eq!(text.matches('?').count(), arguments.len(), "{text}");
        Self { text: text.into(), arguments }
    }

    /// Appends a clause.
    pub fn push(&mut self, clause: Self) {
        self.text.to_mut().extend([" ", &clause.text]);
        self.arguments.extend(clause.arguments);
    }

    /// The clauses, one after another.
    pub fn join(clauses: impl IntoIterator<Item = Self>) -> Self {
        let mut joined = sql!("");
        clauses.into_iter().for_each(|clause| joined.push(clause));
        joined
    }

    /// Runs `query`, in which the table `found (value)` has each distinct value of a column, and then a NULL.
    ///
    /// `rows` is `FROM table WHERE condition`, and an index must have the column right after the condition's. The
    /// database goes from one value to the next along that index, so many rows of one value cost no more than one.
    pub fn with_distinct(column: &'static str, rows: impl Fn() -> Self, query: Self) -> Self {
        let smallest = || Self::join([sql!("SELECT min("), sql!(column), sql!(")"), rows()]);
        Self::join([
            sql!("WITH RECURSIVE found (value) AS ("),
            smallest(),
            sql!("UNION ALL SELECT ("),
            smallest(),
            sql!("AND"),
            sql!(column),
            sql!("> found.value) FROM found WHERE found.value IS NOT NULL)"),
            query,
        ])
    }

    /// The query for each distinct value of a column. See [`Self::with_distinct`].
    pub fn distinct(column: &'static str, rows: impl Fn() -> Self) -> Self {
        Self::with_distinct(column, rows, sql!("SELECT value FROM found WHERE value IS NOT NULL"))
    }

    /// Locks the selected rows until the transaction ends. SQLite's one writer needs no such lock.
    pub fn for_update(mut self) -> Self {
        self.push(sql!("?", Arg::RowLock("FOR UPDATE")));
        self
    }

    /// As [`Self::for_update`], but leaves out rows that another transaction has locked.
    pub fn skip_locked(mut self) -> Self {
        self.push(sql!("?", Arg::RowLock("FOR UPDATE SKIP LOCKED")));
        self
    }

    /// Whether it has a table of rows that is empty, and so nothing to do.
    pub(super) fn is_idle(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument, Arg::Rows(Rows(rows)) if rows.is_empty()))
    }

    /// Has SQLite leave an insert half done if it fails, for a transaction that is rolled back in that case anyway.
    ///
    /// Otherwise SQLite copies every page that the statement changes, to be able to undo it alone.
    pub(super) fn without_undo(self) -> Self {
        Self { text: self.text.replacen("INSERT INTO", "INSERT OR FAIL INTO", 1).into(), ..self }
    }

    pub(super) fn has_the_text_of(&self, other: &Self) -> bool {
        self.text == other.text
    }

    pub(super) fn differs_only_in_rows_from(&self, other: &Self) -> bool {
        matches!(&self.arguments[..], [Arg::Rows(_)]) && self.has_the_text_of(other)
    }

    pub(super) fn add_rows_of(&mut self, other: Self) {
        for (own, more) in self.arguments.iter_mut().zip(other.arguments) {
            if let (Arg::Rows(Rows(rows)), Arg::Rows(Rows(more))) = (own, more) {
                rows.extend(more);
            }
        }
    }

    /// Writes to different rows, as one PostgreSQL statement.
    pub(super) fn together(writes: Vec<Self>) -> Self {
        let (mut parts, mut arguments) = (Vec::new(), Vec::new());
        for (number, write) in writes.into_iter().enumerate() {
            parts.push(format!("write{number} AS ({})", write.text));
            arguments.extend(write.arguments);
        }
        Self { text: format!("WITH {} SELECT", parts.join(", ")).into(), arguments }
    }

    /// PostgreSQL takes rows as one array for each column.
    pub(super) fn for_postgres(self) -> Result<Option<(String, PgArguments)>, BoxDynError> {
        let (mut text, mut bound) = (String::new(), PgArguments::default());
        let mut pieces = self.text.split('?');
        for (argument, before) in self.arguments.into_iter().zip(&mut pieces) {
            text.push_str(before);
            match argument {
                Arg::Now => text.push_str(POSTGRES_CLOCK),
                Arg::RowLock(clause) => text.push_str(clause),
                Arg::Value(value) => {
                    match value {
                        Value::Int(value) => bound.add(value)?,
                        Value::Bytes(value) => bound.add(value)?,
                        Value::Text(value) => bound.add(value)?,
                    }
                    write!(text, "${}", bound.len())?;
                }
                Arg::Rows(Rows(rows)) => {
                    let Some(first) = rows.first() else { return Ok(None) };
                    if let ([sample], Some(start)) = (&first[..], text.strip_suffix("IN (")) {
                        // Unlike a join, this form cannot be planned as a scan of the whole table.
                        add_column(&mut bound, sample, rows.iter().map(|row| &row[0]))?;
                        text = format!("{start}= ANY (${}", bound.len());
                        continue;
                    }
                    text.push_str("SELECT * FROM unnest(");
                    for (at, sample) in first.iter().enumerate() {
                        add_column(&mut bound, sample, rows.iter().map(|row| &row[at]))?;
                        write!(text, "{}${}", if at == 0 { "" } else { "," }, bound.len())?;
                    }
                    text.push(')');
                }
            }
        }
        text.extend(pieces);
        Ok(Some((text, bound)))
    }

    /// The next run of the statement, which uses up some of its rows, and whether more runs follow.
    pub(super) fn next_for_sqlite(&mut self) -> Result<Option<(String, SqliteArguments, bool)>, BoxDynError> {
        let (mut text, mut bound, mut more) = (String::new(), SqliteArguments::default(), false);
        let mut bind = |value| match value {
            Value::Int(value) => bound.add(value),
            Value::Bytes(value) => bound.add(value),
            Value::Text(value) => bound.add(value),
        };
        let mut pieces = self.text.split('?');
        for (argument, before) in self.arguments.iter_mut().zip(&mut pieces) {
            text.push_str(before);
            match argument {
                Arg::Now => bind(Time::now().into_value())?,
                Arg::RowLock(_) => continue,
                Arg::Value(value) => {
                    bind(value.clone())?;
                    text.push_str(if before.ends_with("LIMIT ") { LIMIT } else { "?" });
                    continue;
                }
                Arg::Rows(Rows(rows)) => {
                    let Some(width) = rows.first().map(Vec::len) else { return Ok(None) };
                    let (count, tuple) = (rows.len().min(LONGEST_RUN), format!("({}),", vec!["?"; width].join(",")));
                    let padded = count.next_power_of_two();
                    write!(
                        text,
                        "SELECT * FROM (VALUES {}) LIMIT {LIMIT}",
                        tuple.repeat(padded).trim_end_matches(',')
                    )?;
                    let padding = std::iter::repeat_n(i64::NULL, (padded - count) * width);
                    rows.drain(..count).flatten().chain(padding).chain([count.into_value()]).try_for_each(&mut bind)?;
                    more = !rows.is_empty();
                    continue;
                }
            }
            text.push('?');
        }
        text.extend(pieces);
        Ok(Some((text, bound, more)))
    }
}

fn add_column<'a>(
    bound: &mut PgArguments,
    sample: &Value,
    column: impl Iterator<Item = &'a Value>,
) -> Result<(), BoxDynError> {
    macro_rules! add {
        ($variant:ident) => {{
            let cells = column.map(|cell| match cell {
                Value::$variant(cell) => Ok(cell.as_ref()),
                _ => Err("a column holds values of two types"),
            });
            bound.add(cells.collect::<Result<Vec<_>, _>>()?)
        }};
    }
    match sample {
        Value::Int(_) => add!(Int),
        Value::Bytes(_) => add!(Bytes),
        Value::Text(_) => add!(Text),
    }
}
