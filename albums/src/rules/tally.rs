//! Running counts over an album's children, so that one more child never means reading all the others.

use std::collections::BTreeMap;

use albumd_proto::v1::Flag;
use serde::{Deserialize, Serialize};

use super::{MediaCounts, Member};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub messages: i64,
    pub size: i64,
    pub media: MediaCounts,
    /// How many children give each total.
    totals: BTreeMap<i64, i64>,
    /// Sorted, with repeats.
    indexes: Vec<i64>,
    repeats: i64,
}

impl Tally {
    pub(super) fn add(&mut self, member: &Member) {
        self.count(member, 1);
        if let Some(index) = member.index {
            let found = self.indexes.binary_search(&index);
            self.repeats += i64::from(found.is_ok());
            self.indexes.insert(found.unwrap_or_else(|at| at), index);
        }
    }

    pub(super) fn remove(&mut self, member: &Member) {
        self.count(member, -1);
        if let Some((index, Ok(at))) = member.index.map(|index| (index, self.indexes.binary_search(&index))) {
            self.indexes.remove(at);
            self.repeats -= i64::from(self.indexes.binary_search(&index).is_ok());
        }
    }

    fn count(&mut self, member: &Member, sign: i64) {
        self.messages += sign;
        self.size += sign * member.size;
        self.media.0.iter_mut().zip(member.media.0).for_each(|(sum, count)| *sum += sign * count);
        if let Some(total) = member.total {
            let votes = self.totals.entry(total).or_default();
            *votes += sign;
            if *votes == 0 {
                self.totals.remove(&total);
            }
        }
    }

    /// The total, if every child that gives one gives the same.
    pub(crate) fn agreed_total(&self) -> Option<i64> {
        self.totals.keys().next().copied().filter(|_| self.totals.len() == 1)
    }

    pub(crate) fn flags(&self) -> Vec<Flag> {
        let flags = [
            (Flag::TotalConflict, self.totals.len() > 1),
            (Flag::IndexCollision, self.repeats > 0),
            (Flag::TotalExceeded, self.agreed_total().is_some_and(|total| self.messages > total)),
        ];
        flags.into_iter().filter_map(|(flag, raised)| raised.then_some(flag)).collect()
    }

    pub(super) fn has_expected_count(&self) -> bool {
        self.agreed_total() == Some(self.messages) && self.flags().is_empty()
    }
}
