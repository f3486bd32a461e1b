//! One checker for each promise. Each reads a history, and says in the promise's words how it was broken.

mod conversations;
mod customers;
mod decisions;
mod forwards;
mod messages;
mod owners;
mod replies;
mod tests;
mod watches;

use std::collections::{HashMap, HashSet};

use albumd_proto::v1::{Decision, Origin};

use super::{
    history::{Delivery, History, Listed},
    model::{self, Act, Content, ERASED, Key},
};

type Checker = fn(&Evidence) -> Result<(), String>;

const CHECKERS: [(&str, Checker); 12] = [
    ("nothing_acknowledged_is_lost", messages::nothing_acknowledged_is_lost),
    ("decided_once", decisions::decided_once),
    ("lag_makes_no_child_late", decisions::lag_makes_no_child_late),
    ("watches_are_faithful", watches::watches_are_faithful),
    ("jobs_are_done_once", decisions::jobs_are_done_once),
    ("turns_are_sent_once", replies::turns_are_sent_once),
    ("turns_follow_their_conversation", conversations::turns_follow_their_conversation),
    ("files_are_right_and_deletions_final", messages::files_are_right_and_deletions_final),
    ("removed_means_gone", messages::removed_means_gone),
    ("updates_are_forwarded", forwards::updates_are_forwarded),
    ("workspaces_come_and_go", owners::workspaces_come_and_go),
    ("nothing_crosses_a_boundary", watches::nothing_crosses_a_boundary),
];

/// The first violation of each promise.
pub(super) fn all(history: &History) -> Vec<String> {
    let evidence = Evidence::new(history);
    CHECKERS.iter().filter_map(|(name, check)| Some(format!("{name}: {}", check(&evidence).err()?))).collect()
}

/// A history, with the indexes that several checkers need.
struct Evidence<'a> {
    history: &'a History,
    deliveries: HashMap<Key, Vec<&'a Delivery>>,
    /// What the model makes of them.
    expected: HashMap<Key, (Content, Option<String>)>,
    by_id: HashMap<&'a str, &'a Listed>,
}

impl<'a> Evidence<'a> {
    fn new(history: &'a History) -> Self {
        let to_tenants = history.deliveries.iter().filter(|delivery| delivery.statement.key.workspace != ERASED);
        let deliveries = group(to_tenants, |delivery| delivery.statement.key);
        let statements = history.deliveries.iter().map(|delivery| delivery.statement);
        let announced: HashSet<_> =
            statements.filter(|it| it.act == Act::Header).map(|header| header.album()).collect();
        let merge = |deliveries: &[&Delivery]| {
            let (mut content, file) =
                model::merge(&Vec::from_iter(deliveries.iter().map(|delivery| delivery.statement)))?;
            let first = deliveries[0].statement;
            content.total.take_if(|_| first.key.source.has_headers() && !announced.contains(&first.album()));
            Some((content, file))
        };
        let expected = deliveries.iter().filter_map(|(key, all)| Some((*key, merge(all)?))).collect();
        Self {
            history,
            deliveries,
            expected,
            by_id: history.messages.iter().map(|message| (&*message.id, message)).collect(),
        }
    }

    /// Whether each consumer must have had a job for a decision.
    fn is_owed(&self, decision: &Decision) -> bool {
        decision.origin() == Origin::Inbound && !self.is_deleted(decision) && !self.is_forwarded(decision)
    }

    /// Whether its senders have deleted every message of it.
    fn is_deleted(&self, decision: &Decision) -> bool {
        decision.message_ids.iter().all(|id| self.by_id.get(&**id).is_some_and(|message| message.content.deleted))
    }

    /// Whether the existing bot answers it.
    fn is_forwarded(&self, decision: &Decision) -> bool {
        let first = decision.message_ids.first().and_then(|id| self.by_id.get(&**id));
        decision.album_id.is_empty() && first.is_some_and(|message| message.shown.key.has_existing_bot())
    }

    fn about(&self, message: &Listed) -> &[&'a Delivery] {
        self.deliveries.get(&message.shown.key).map_or(&[], Vec::as_slice)
    }
}

fn group<K: Eq + std::hash::Hash, T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> HashMap<K, Vec<T>> {
    let mut groups = HashMap::<K, Vec<T>>::new();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups
}

macro_rules! promise {
    ($holds:expr, $($violation:tt)+) => {
        if !$holds {
            return Err(format!($($violation)+));
        }
    };
}
use promise;
