//! What the manual says that a round's erasures and its retention must have removed, and must have spared.

use std::collections::{HashMap, HashSet};

use super::{
    history::{Delivery, Erasure, History, Moment},
    model::{Act, ERASED, Key, Source},
};

pub(super) struct Removals {
    pub gone: HashSet<Key>,
    pub spared: HashSet<Key>,
}

impl Removals {
    pub(super) fn of(history: &History) -> Self {
        let mut last_erasures = HashMap::new();
        for Erasure { message, during, .. } in history.erasures.iter().filter(|erasure| erasure.is_whole) {
            last_erasures.insert((message.workspace, message.source, message.conversation), during);
        }
        let last_erasure = |key: Key| last_erasures.get(&(key.workspace, key.source, key.conversation));

        let mut gone = HashSet::from_iter(history.erasures.iter().map(|erasure| erasure.message));
        let (mut first_sent, mut visible) = (HashMap::<Key, Moment>::new(), HashSet::new());
        for Delivery { statement, sent, acknowledged } in &history.deliveries {
            let key = statement.key;
            // An Evolution edit does not name its conversation.
            let is_findable = key.source != Source::Evolution || statement.shows();
            let is_erased = is_findable && last_erasure(key).is_some_and(|during| *acknowledged < during.start);
            if statement.act != Act::Header && (is_erased || *acknowledged < history.expiry.start) {
                gone.insert(key);
            }
            first_sent.entry(key).and_modify(|first| *first = (*first).min(*sent)).or_insert(*sent);
            // Nothing is promised for a new child of an album that may have been erased.
            visible
                .extend((statement.shows() && (key.workspace != ERASED || statement.place.is_none())).then_some(key));
        }
        visible.retain(|key| {
            let safe_from = last_erasure(*key).map_or(Moment::ZERO, |during| during.end).max(history.expiry.end);
            first_sent[key] >= safe_from && !gone.contains(key)
        });
        Self { gone, spared: visible }
    }
}
