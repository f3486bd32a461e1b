//! Reading children. [`Change`](super::Change) writes them.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql},
    identity::MessageId,
    sql,
};

use super::{PAGE_BYTES, PAGE_ROWS};
use crate::child::Child;

/// Those of `ids` that are stored. An erased one is `None`.
pub(crate) async fn load(conn: &mut Conn, ids: Vec<MessageId>) -> Result<HashMap<MessageId, Option<Child>>> {
    let query = sql!("SELECT id, record FROM children WHERE id IN (?)", Rows::of(BTreeSet::from_iter(ids)));
    let rows = conn.all::<(_, Option<Record<_>>)>(query).await?;
    Ok(rows.into_iter().map(|(id, record)| (id, record.map(|Record(child)| child))).collect())
}

#[derive(sqlx::FromRow)]
pub(crate) struct Row {
    pub id: MessageId,
    pub source: String,
    pub arrival: i64,
    record: Option<Record<Child>>,
}

impl Row {
    pub(crate) fn child(&self) -> Option<&Child> {
        self.record.as_ref().map(|Record(child)| child)
    }
}

/// A walk over some of a workspace's children, a bounded page at a time.
#[derive(Clone)]
pub(crate) enum Walk {
    /// Those that were first stored in this range of arrivals, oldest first.
    Arrived(RangeInclusive<i64>),
    /// As `Arrived`, but the erased ones.
    Erased(RangeInclusive<i64>),
    /// Those with these ids, erased or not.
    Ids(RangeInclusive<MessageId>, Option<MessageId>),
}

impl Walk {
    pub(crate) const ALL: Self = Self::Arrived(0..=i64::MAX);

    pub(crate) fn ids(range: RangeInclusive<MessageId>) -> Self {
        Self::Ids(range, None)
    }

    /// The next page, or `None` at the end.
    pub(crate) async fn next(&mut self, conn: &mut Conn, workspace: &str) -> Result<Option<Vec<Row>>> {
        let mut query = sql!("SELECT id, source, arrival, record FROM children WHERE");
        query.push(self.condition(workspace));
        query.push(sql!("LIMIT ?", PAGE_ROWS));
        let mut bytes = 0;
        let fits = |row: &Row| {
            let fits = bytes < PAGE_BYTES;
            bytes += row.child().map_or(0, Child::weight);
            fits
        };
        let rows = conn.take_while(query, fits).await?;
        let Some(last) = rows.last() else { return Ok(None) };
        match self {
            Self::Arrived(range) | Self::Erased(range) => *range = last.arrival + 1..=*range.end(),
            Self::Ids(range, seen) => (*range, *seen) = (last.id..=*range.end(), Some(last.id)),
        }
        Ok(Some(rows))
    }

    fn condition(&self, workspace: &str) -> Sql {
        match self {
            Self::Arrived(range) | Self::Erased(range) => sql!(
                "workspace = ? AND erased = ? AND arrival BETWEEN ? AND ? ORDER BY arrival",
                workspace,
                matches!(self, Self::Erased(_)),
                *range.start(),
                *range.end()
            ),
            // The concatenation keeps the planner off the index that begins with the workspace.
            Self::Ids(range, seen) => sql!(
                "id BETWEEN ? AND ? AND id IS DISTINCT FROM ? AND workspace || '' = ? ORDER BY id",
                *range.start(),
                *range.end(),
                *seen,
                workspace
            ),
        }
    }
}
