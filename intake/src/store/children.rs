//! Reading children. [`Change`](super::Change) writes them.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    ops::RangeInclusive,
};

use albumd_platform::{
    db::{Conn, Record, Result, Rows, Sql},
    from_row,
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

/// The stored children that one transaction expects to need, of which only a bounded part is in memory at a time.
///
/// A delivery of a few bytes can name a child of megabytes, and one batch can name thousands.
#[derive(Default)]
pub(super) struct WorkingSet {
    /// `None` is an erased child.
    pub loaded: HashMap<MessageId, Option<Child>>,
    /// The size of each stored child that is not in memory.
    unloaded: HashMap<MessageId, usize>,
    /// The ids that are still to be used, in the expected order.
    upcoming: VecDeque<MessageId>,
    /// How much was loaded after the first query.
    bytes: usize,
}

impl WorkingSet {
    /// Loads each child that is within an even share of the budget, so most transactions need no further query.
    pub(super) async fn of(conn: &mut Conn, ids: Vec<MessageId>) -> Result<Self> {
        let (distinct, mut this) = (BTreeSet::from_iter(ids.iter().copied()), Self::default());
        let query = "SELECT id, CAST(length(record) AS BIGINT), CASE WHEN length(record) <= ? THEN record END
                     FROM children WHERE id IN (?)";
        let query = sql!(query, PAGE_BYTES / distinct.len().max(1), Rows::of(distinct));
        for (id, size, record) in conn.all::<(MessageId, Option<i64>, Option<Record<Child>>)>(query).await? {
            match (size, record) {
                (Some(size), None) => drop(this.unloaded.insert(id, size as usize)),
                (_, record) => drop(this.loaded.insert(id, record.map(|Record(child)| child))),
            }
        }
        Ok(Self { upcoming: ids.into(), ..this })
    }

    /// The size of a stored child that has yet to be loaded.
    pub(super) fn unloaded_size(&self, id: MessageId) -> Option<usize> {
        self.unloaded.get(&id).copied()
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes >= PAGE_BYTES
    }

    /// Loads a child, and as many of those that follow it as there is room for.
    pub(super) async fn load_from(&mut self, conn: &mut Conn, id: MessageId) -> Result<()> {
        while self.upcoming.pop_front_if(|next| *next != id).is_some() {}
        let mut run = Vec::new();
        for next in std::iter::once(&id).chain(&self.upcoming) {
            if let Some(size) = self.unloaded.remove(next) {
                run.push(*next);
                self.bytes += size;
                if self.bytes >= PAGE_BYTES {
                    break;
                }
            }
        }
        self.loaded.extend(load(conn, run).await?);
        Ok(())
    }

    /// Drops the children from memory. Any change to them must have been written.
    pub(super) fn unload(&mut self) {
        let dropped = self.loaded.extract_if(|_, child| child.is_some());
        self.unloaded.extend(dropped.map(|(id, child)| (id, child.as_ref().map_or(0, Child::weight))));
        self.bytes = 0;
    }
}

/// Those of `ids` that have been erased.
pub(crate) async fn erased_among(conn: &mut Conn, ids: BTreeSet<MessageId>) -> Result<BTreeSet<MessageId>> {
    let rows = conn.all(sql!("SELECT id FROM children WHERE id IN (?) AND erased = 1", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

pub(crate) struct Row {
    pub id: MessageId,
    pub source: String,
    pub arrival: i64,
    record: Option<Record<Child>>,
}
from_row!(Row { id, source, arrival, record });

impl Row {
    pub(crate) fn child(&self) -> Option<&Child> {
        self.record.as_ref().map(|Record(child)| child)
    }

    pub(crate) fn into_child(self) -> Option<Child> {
        self.record.map(|Record(child)| child)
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
