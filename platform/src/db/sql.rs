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

/// The argument that stands for a table of values: `INSERT INTO t (a, b) ?` or `WITH v (a, b) AS (?)`.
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

/// The argument that stands for the condition that `column` has one of `values`. It counts as a table of [`Rows`].
pub fn one_of(column: &'static str, values: impl IntoIterator<Item: Param>) -> Arg {
    Arg::OneOf(column, Rows::of(values))
}

/// What a `?` can stand for.
pub enum Arg {
    /// One value.
    Value(Value),
    /// See [`Rows`].
    Rows(Rows),
    /// See [`one_of`].
    OneOf(&'static str, Rows),
    /// See [`Now`].
    Now,
    /// A locking clause, which SQLite goes without.
    RowLock(&'static str),
}

impl Arg {
    fn rows(&mut self) -> Option<&mut Vec<Vec<Value>>> {
        match self {
            Self::Rows(Rows(rows)) | Self::OneOf(_, Rows(rows)) => Some(rows),
            _ => None,
        }
    }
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

/// Without the sign, SQLite would plan a statement again for each value of a limit.
const SQLITE_PARAMETER: &str = "+?";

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
        let is_empty = |argument: &Arg| matches!(argument, Arg::Rows(rows) | Arg::OneOf(_, rows) if rows.0.is_empty());
        self.arguments.iter().any(is_empty)
    }

    pub(super) fn names(&self, table: &str) -> bool {
        self.text.split_whitespace().any(|word| word == table)
    }

    pub(super) fn differs_only_in_rows_from(&self, other: &Self) -> bool {
        let takes_the_same = match (&self.arguments[..], &other.arguments[..]) {
            ([Arg::Rows(_)], [Arg::Rows(_)]) => true,
            ([Arg::OneOf(own, _)], [Arg::OneOf(others, _)]) => own == others,
            _ => false,
        };
        takes_the_same && self.text == other.text
    }

    pub(super) fn add_rows_of(&mut self, mut other: Self) {
        if let (Some(rows), Some(more)) = (self.arguments[0].rows(), other.arguments[0].rows()) {
            rows.append(more);
        }
    }

    /// Writes to different tables, as one PostgreSQL statement.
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
                // Unlike a join with a table of values, this cannot be planned as a scan of the whole table.
                Arg::OneOf(column, Rows(rows)) => {
                    let Some(first) = rows.first() else { return Ok(None) };
                    add_column(&mut bound, &first[0], rows.iter().map(|row| &row[0]))?;
                    write!(text, "{column} = ANY (${})", bound.len())?;
                }
                Arg::Rows(Rows(rows)) => {
                    let Some(first) = rows.first() else { return Ok(None) };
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
            let (start, end) = match argument {
                Arg::Now => {
                    bind(Time::now().into_value())?;
                    text.push_str(SQLITE_PARAMETER);
                    continue;
                }
                Arg::Value(value) => {
                    bind(value.clone())?;
                    text.push_str(SQLITE_PARAMETER);
                    continue;
                }
                Arg::RowLock(_) => continue,
                Arg::OneOf(column, _) => (format!("{column} IN ("), ")"),
                Arg::Rows(_) => (String::new(), ""),
            };
            let Some(rows) = argument.rows().filter(|rows| !rows.is_empty()) else { return Ok(None) };
            let (count, width) = (rows.len().min(LONGEST_RUN), rows[0].len());
            let (padded, tuple) = (count.next_power_of_two(), format!("({})", vec!["?"; width].join(",")));
            let values = vec![&*tuple; padded].join(",");
            write!(text, "{start}SELECT * FROM (VALUES {values}) LIMIT {SQLITE_PARAMETER}{end}")?;
            let padding = std::iter::repeat_n(i64::NULL, (padded - count) * width);
            rows.drain(..count).flatten().chain(padding).chain([count.into_value()]).try_for_each(&mut bind)?;
            more = !rows.is_empty();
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
