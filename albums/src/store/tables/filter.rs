//! What a client can narrow a list by.

use std::{collections::BTreeSet, ops::Range};

use albumd_platform::{
    db::Sql,
    identity::{Scope, text_key},
    names::WorkspaceName,
    people::{IdFilter, ScopeFilter},
    sql,
    time::Time,
};
use albumd_proto::v1::{AlbumState, MediaState};

use super::keys::{Keys, provider_key};

/// The conditions that the lists share. Empty and absent fields match everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub scope: ScopeFilter,
    pub sender_id: IdFilter,
    /// Only the list of messages has it, and only with a whole scope.
    pub thread_id: Option<String>,
    pub since: Option<Time>,
    pub until: Option<Time>,
    pub media: MediaState,
}

/// The conditions that only the list of albums has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AlbumFilter {
    pub state: AlbumState,
    pub only_flagged: bool,
}

impl Filter {
    pub(in crate::store) fn within(scope: &ScopeFilter) -> Self {
        Self { scope: scope.clone(), ..Self::default() }
    }

    /// Checks a row against the texts themselves, since the columns that found it hold only hashes.
    pub(in crate::store) fn matches(&self, scope: &Scope, sender_id: &str) -> bool {
        self.scope.contains(scope) && self.sender_id.matches(scope, sender_id)
    }

    pub(super) fn times(&self) -> Range<Time> {
        self.since.unwrap_or(Time(i64::MIN))..self.until.unwrap_or(Time(i64::MAX))
    }

    /// What its texts can stand for. There is one alternative, unless an id means a person with several addresses.
    ///
    /// No row matches two of them. An index is in order only within one, so each gets a query of its own.
    pub(in crate::store) fn alternatives(&self, workspace: &WorkspaceName) -> BTreeSet<WantedKeys> {
        let (keys, mut all) = (Keys::of(workspace), BTreeSet::new());
        let key = |text: &str| (!text.is_empty()).then(|| keys.key(text));
        for (chat_account, chat) in addresses(&self.scope.conversation) {
            for (sender_account, sender) in addresses(&self.sender_id) {
                if chat_account.zip(sender_account).is_some_and(|(one, other)| one != other) {
                    continue;
                }
                let [provider, account] =
                    chat_account.or(sender_account).unwrap_or([&self.scope.provider, &self.scope.account]);
                let provider = (!provider.is_empty()).then(|| provider_key(text_key(provider)));
                all.insert(WantedKeys { provider, account: key(account), chat: key(chat), sender: key(sender) });
            }
        }
        all
    }
}

/// The id that was given, and each other address of whomever it means with the provider and the account that it is in.
fn addresses(filter: &IdFilter) -> impl Iterator<Item = (Option<[&String; 2]>, &String)> {
    let others = filter.people.iter().flat_map(|person| {
        let addresses = person.addresses.iter().filter(|address| **address != filter.given);
        addresses.map(|address| (Some([&person.provider, &person.account]), address))
    });
    others.chain([(None, &filter.given)])
}

/// The keys that one query asks for. `None` matches every row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WantedKeys {
    pub provider: Option<i64>,
    pub account: Option<i64>,
    pub chat: Option<i64>,
    pub sender: Option<i64>,
}

impl WantedKeys {
    /// The alternatives of a scope.
    pub(in crate::store) fn within(workspace: &WorkspaceName, scope: &ScopeFilter) -> BTreeSet<Self> {
        Filter::within(scope).alternatives(workspace)
    }

    /// The condition that a row is in the scope.
    pub(super) fn in_scope(self) -> Sql {
        let condition = "provider_key = coalesce(?, provider_key) AND account_key = coalesce(?, account_key)
            AND chat_key = coalesce(?, chat_key)";
        sql!(condition, self.provider, self.account, self.chat)
    }

    /// As [`Self::in_scope`], for a table that has an index by chat.
    pub(super) fn in_scope_by_chat(self) -> Sql {
        Sql::join(self.chat.map(|chat| sql!("chat_key = ? AND", chat)).into_iter().chain([self.in_scope()]))
    }
}
