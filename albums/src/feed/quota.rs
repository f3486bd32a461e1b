//! How many watches may be open in a workspace, and how many of those the tokens of one scope may hold.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use albumd_platform::identity::Scope;

use crate::error::Error;

const MOST_IN_WORKSPACE: usize = 10_000;
/// This is for a token that is limited to a provider or an account, but not to a conversation.
const MOST_IN_WIDE_SCOPE: usize = 1000;
const MOST_IN_CONVERSATION: usize = 100;

/// The open watches of one workspace on this replica. Clones share the counts.
#[derive(Clone, Default)]
pub(super) struct WatchQuota(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    total: usize,
    /// These go by the token's scope, because its bearer could vary the request's scope to get more.
    by_scope: HashMap<Scope, usize>,
}

/// Counts as one open watch until it is dropped.
pub(super) struct WatchPermit {
    quota: WatchQuota,
    scope: Scope,
}

impl WatchQuota {
    /// Admits a watch of a token that is limited to `scope`.
    pub(super) fn admit(&self, scope: &Scope) -> Result<WatchPermit, Error> {
        let share = match scope {
            _ if *scope == Scope::default() => MOST_IN_WORKSPACE,
            Scope { conversation, .. } if conversation.is_empty() => MOST_IN_WIDE_SCOPE,
            _ => MOST_IN_CONVERSATION,
        };
        let mut counts = self.counts();
        if counts.total == MOST_IN_WORKSPACE {
            return Err(Error::TooMany("watchers"));
        }
        let in_scope = counts.by_scope.entry(scope.clone()).or_default();
        if *in_scope == share {
            return Err(Error::TooManyWatchesInScope(share));
        }
        *in_scope += 1;
        counts.total += 1;
        Ok(WatchPermit { quota: self.clone(), scope: scope.clone() })
    }

    pub(super) fn open(&self) -> usize {
        self.counts().total
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

impl Drop for WatchPermit {
    fn drop(&mut self) {
        let mut counts = self.quota.counts();
        counts.total -= 1;
        match counts.by_scope.get_mut(&self.scope) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(counts.by_scope.remove(&self.scope)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scope_gets_its_share_and_the_workspace_the_rest() {
        let quota = WatchQuota::default();
        let take_all = |account: &str, conversation: &str| {
            let scope = Scope { account: account.into(), conversation: conversation.into(), ..Scope::default() };
            Vec::from_iter(std::iter::from_fn(|| quota.admit(&scope).ok()))
        };
        let taken = [take_all("shop", "one"), take_all("shop", "two"), take_all("shop", ""), take_all("", "")];
        assert_eq!(taken.each_ref().map(Vec::len), [100, 100, 1000, 8800]);
        drop(taken);
        assert!(quota.open() == 0 && quota.counts().by_scope.is_empty());
    }
}
