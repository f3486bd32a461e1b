//! How many watches may be open in a workspace, and how many of those the tokens of one scope may hold.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use albumd_platform::identity::Scope;

use crate::api::Error;

const OF_A_WORKSPACE: usize = 10_000;
const OF_A_WIDE_SCOPE: usize = 1000;
const OF_A_CONVERSATION: usize = 100;

/// The open watches of one workspace on this replica. Clones share the counts.
#[derive(Clone, Default)]
pub(crate) struct WatchQuota(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    total: usize,
    /// By the scope of the token, and not of the request, which its bearer could vary.
    by_scope: HashMap<Scope, usize>,
}

/// Counts as one open watch until it is dropped.
pub(crate) struct WatchPermit {
    quota: WatchQuota,
    scope: Scope,
}

impl WatchQuota {
    /// Admits a watch of a token that is limited to `scope`.
    pub(crate) fn admit(&self, scope: &Scope) -> Result<WatchPermit, Error> {
        let share = match scope {
            _ if *scope == Scope::default() => OF_A_WORKSPACE,
            Scope { conversation, .. } if conversation.is_empty() => OF_A_WIDE_SCOPE,
            _ => OF_A_CONVERSATION,
        };
        let mut counts = self.counts();
        if counts.total == OF_A_WORKSPACE {
            return Err(Error::Crowded("watchers"));
        }
        let of_scope = counts.by_scope.entry(scope.clone()).or_default();
        if *of_scope == share {
            return Err(Error::ShareOfWatches(share));
        }
        *of_scope += 1;
        counts.total += 1;
        Ok(WatchPermit { quota: self.clone(), scope: scope.clone() })
    }

    pub(crate) fn open(&self) -> usize {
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
