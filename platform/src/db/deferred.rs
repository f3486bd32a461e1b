//! Writes that wait for the transaction's next query or for its commit.
//!
//! Each touches one table and reads no other. So only the writes to one table have an order, which both databases keep.

use std::collections::{BTreeMap, VecDeque};

use super::sql::Sql;

/// The writes to each table, in order.
#[derive(Default)]
pub(super) struct Deferred(BTreeMap<&'static str, VecDeque<Sql>>);

impl Deferred {
    pub(super) fn push(&mut self, table: &'static str, write: Sql) {
        self.0.entry(table).or_default().push_back(write);
    }

    /// Takes out the first write to each table, unless there is none at all.
    pub(super) fn next_round(&mut self) -> Option<Vec<Sql>> {
        Some(Vec::from_iter(self.0.values_mut().filter_map(VecDeque::pop_front))).filter(|round| !round.is_empty())
    }
}

/// The deferred writes of the workspaces that share a transaction, with one statement for the rows of them all.
///
/// No two workspaces write the same row, so only each one's own statements need to keep their order.
#[derive(Default)]
pub struct SharedWrites {
    /// What was deferred before, and so goes first.
    earlier: Deferred,
    shared: Deferred,
}

impl SharedWrites {
    pub(super) fn after(earlier: Deferred) -> Self {
        Self { earlier, shared: Deferred::default() }
    }

    pub(super) fn add(&mut self, Deferred(of_one_workspace): Deferred) {
        for (table, writes) in of_one_workspace {
            let (shared, mut next) = (self.shared.0.entry(table).or_default(), 0);
            for write in writes {
                match shared.range(next..).position(|other| other.differs_only_in_rows_from(&write)) {
                    Some(offset) => {
                        next += offset;
                        shared[next].add_rows_of(write);
                    }
                    None => shared.insert(next, write),
                }
                next += 1;
            }
        }
    }

    pub(super) fn into_deferred(self) -> Deferred {
        let Self { mut earlier, shared } = self;
        shared.0.into_iter().for_each(|(table, writes)| earlier.0.entry(table).or_default().extend(writes));
        earlier
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{db::Rows, sql};

    fn deferred<const N: usize>(writes: [(&'static str, Sql); N]) -> Deferred {
        let mut deferred = Deferred::default();
        writes.into_iter().for_each(|(table, write)| deferred.push(table, write));
        deferred
    }

    #[test]
    fn workspaces_share_the_statements_that_take_only_rows_and_each_table_keeps_its_order() {
        let rows = |text| sql!(text, Rows::of([1_i64]));
        let mut shared = SharedWrites::after(deferred([("t", rows("c ?"))]));
        shared.add(deferred([("t", rows("a ?")), ("t", sql!("one ?", 1_i64)), ("u", rows("x ?")), ("t", rows("c ?"))]));
        shared.add(deferred([("u", rows("x ?")), ("t", rows("a ?")), ("t", rows("c ?")), ("t", rows("a ?"))]));

        let first_word = |write: Sql| write.for_postgres().unwrap().unwrap().0.split(' ').next().unwrap().to_owned();
        let mut all = shared.into_deferred();
        let rounds =
            std::iter::from_fn(|| all.next_round()).map(|round| Vec::from_iter(round.into_iter().map(first_word)));
        assert_eq!(Vec::from_iter(rounds.map(|round| round.join(" "))), ["c x", "a", "one", "c", "a"]);
    }
}
