//! The names that albumd gives the accounts of one self-hosted gateway.

use std::{
    collections::HashMap,
    sync::{Arc, RwLock, RwLockReadGuard},
};

use albumd_platform::identity::Scope;

use crate::message::Item;

/// albumd's name for each of the gateway's. The store fills it in, and no entry ever changes.
#[derive(Clone, Default)]
pub(crate) struct AccountNames(Arc<RwLock<HashMap<String, String>>>);

impl AccountNames {
    pub(crate) fn add(&self, given: String, name: String) {
        self.0.write().expect("nothing panics under this lock").insert(given, name);
    }

    /// The gateway's name for the account that albumd calls `name`.
    pub(super) fn given(&self, name: &str) -> Option<String> {
        self.read().iter().find(|(_, ours)| *ours == name).map(|(given, _)| given.clone())
    }

    /// Gives items albumd's names for their accounts, and returns the accounts for which none is known yet.
    pub(super) fn apply_to(&self, items: &mut [Item]) -> Vec<Scope> {
        let (names, mut unknown) = (self.read(), HashMap::new());
        for Item { scope, fact, .. } in items {
            if let Ok(fact) = fact {
                let given = &fact.scope.account;
                fact.given_account = names.get(given).filter(|name| *name != given).map(|_| given.clone());
            }
            for scope in scope.iter_mut().chain(fact.iter_mut().map(|fact| &mut fact.scope)) {
                match names.get(&scope.account) {
                    Some(name) => scope.account.clone_from(name),
                    None => drop(unknown.insert(scope.account.clone(), scope.clone())),
                }
            }
        }
        unknown.into_values().collect()
    }

    fn read(&self) -> RwLockReadGuard<'_, HashMap<String, String>> {
        self.0.read().expect("nothing panics under this lock")
    }
}
