//! Running counts over an album's children, so that one more child never means reading all the others.

use std::collections::BTreeMap;

use albumd_proto::v1::Flag;
use minicbor::{Decode, Encode};

use super::child::Child;
use crate::rules::messages::MediaCounts;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Tally {
    #[n(0)]
    pub messages: i64,
    /// The most bytes that all the children take in a response.
    #[n(1)]
    pub size: i64,
    #[n(2)]
    pub media: MediaCounts,
    /// How many children give each total.
    #[n(3)]
    totals: BTreeMap<i64, i64>,
    /// The children's indexes, sorted and with repeats.
    #[n(4)]
    indexes: Vec<i64>,
    #[n(5)]
    repeated_indexes: i64,
}

impl Tally {
    pub(super) fn add(&mut self, child: &Child) {
        self.adjust(child, 1);
        if let Some(index) = child.index {
            let found = self.indexes.binary_search(&index);
            self.repeated_indexes += i64::from(found.is_ok());
            self.indexes.insert(found.unwrap_or_else(|at| at), index);
        }
    }

    pub(super) fn remove(&mut self, child: &Child) {
        self.adjust(child, -1);
        if let Some(index) = child.index
            && let Ok(at) = self.indexes.binary_search(&index)
        {
            self.indexes.remove(at);
            self.repeated_indexes -= i64::from(self.indexes.binary_search(&index).is_ok());
        }
    }

    fn adjust(&mut self, child: &Child, sign: i64) {
        self.messages += sign;
        self.size += sign * child.size as i64;
        self.media.adjust(child.media, sign);
        if let Some(total) = child.total {
            let children = self.totals.entry(total).or_default();
            *children += sign;
            if *children == 0 {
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
            (Flag::IndexCollision, self.repeated_indexes > 0),
            (Flag::TotalExceeded, self.agreed_total().is_some_and(|total| self.messages > total)),
        ];
        flags.into_iter().filter_map(|(flag, is_raised)| is_raised.then_some(flag)).collect()
    }

    pub(crate) fn is_flagged(&self) -> bool {
        !self.flags().is_empty()
    }

    pub(super) fn has_expected_count(&self) -> bool {
        self.agreed_total() == Some(self.messages) && !self.is_flagged()
    }
}
