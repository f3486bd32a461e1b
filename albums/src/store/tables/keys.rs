//! The `*_key` columns, which stand for a sender's text in an index. Two texts may share a key: compare them as well.

use albumd_platform::{
    identity::{Scope, text_key},
    names::WorkspaceName,
};

/// Makes the keys of one workspace. They differ from any other's, so an index on one needs no column for the workspace.
#[derive(Clone, Copy)]
pub(crate) struct Keys(i64);

impl Keys {
    pub(crate) fn of(workspace: &WorkspaceName) -> Self {
        Self(text_key(workspace).rotate_left(1))
    }

    /// The `workspace_key`.
    pub(crate) fn workspace(self) -> i64 {
        self.0
    }

    pub(crate) fn key(self, text: &str) -> i64 {
        self.key_of_hash(text_key(text))
    }

    /// The key of the text that has this `text_key`.
    pub(crate) fn key_of_hash(self, hash: i64) -> i64 {
        self.0 ^ hash
    }

    /// The `provider_key`, the `account_key` and the `chat_key` of a scope.
    pub(super) fn of_scope(self, scope: &Scope) -> [i64; 3] {
        [provider_key(text_key(&scope.provider)), self.key(&scope.account), self.key(&scope.conversation)]
    }
}

/// The key of the provider that has this `text_key`. It is the same in every workspace, and has 48 bits.
pub(crate) fn provider_key(hash: i64) -> i64 {
    hash & !0xffff
}

/// The `thread_key` of a thread in the conversation that has this `chat_key`.
pub(super) fn thread_key(chat_key: i64, thread_id: &str) -> i64 {
    if thread_id.is_empty() { chat_key } else { chat_key ^ text_key(thread_id).rotate_left(2) }
}
