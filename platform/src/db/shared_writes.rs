//! Writing the rows of several workspaces with one statement for each table.

use super::{Conn, Sql};

/// The deferred writes of the workspaces that share a transaction.
///
/// No two workspaces write the same row, so only each one's own statements need to keep their order.
pub struct SharedWrites {
    writes: Vec<Sql>,
    /// How many of them were deferred before, and so go first.
    earlier: usize,
}

impl SharedWrites {
    /// Takes over what the transaction has deferred so far. Its queries do not see that until it is handed back.
    pub fn after_those_of(tx: &mut Conn) -> Self {
        let writes = tx.take_deferred();
        Self { earlier: writes.len(), writes }
    }

    /// Takes over what one workspace has deferred.
    pub fn take_from(&mut self, tx: &mut Conn) {
        self.add(tx.take_deferred());
    }

    fn add(&mut self, writes: Vec<Sql>) {
        let mut next = self.earlier;
        for write in writes {
            match self.writes[next..].iter().position(|earlier| earlier.differs_only_in_rows_from(&write)) {
                Some(offset) => {
                    next += offset;
                    self.writes[next].add_rows_of(write);
                }
                None => self.writes.insert(next, write),
            }
            next += 1;
        }
    }

    /// Hands them all back to the transaction.
    pub fn defer_in(self, tx: &mut Conn) {
        self.writes.into_iter().for_each(|write| tx.defer(write));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{db::Rows, sql};

    #[test]
    fn workspaces_share_the_statements_that_take_only_rows_and_each_keeps_its_order() {
        let rows = |text| sql!(text, Rows::of([1_i64]));
        let mut shared = SharedWrites { writes: Vec::new(), earlier: 0 };
        shared.add(vec![rows("a ?"), sql!("one ?", 1_i64), rows("c ?")]);
        shared.add(vec![rows("a ?"), rows("b ?"), sql!("one ?", 2_i64), rows("c ?"), rows("a ?")]);
        let texts = shared.writes.into_iter().map(|write| write.for_postgres().unwrap().unwrap().0);
        let first_words = Vec::from_iter(texts.map(|text| text.split(' ').next().unwrap().to_owned()));
        assert_eq!(first_words, ["a", "b", "one", "one", "c", "a"]);
    }
}
