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

    pub(crate) fn key(self, text: &str) -> i64 {
        self.key_of_hash(text_key(text))
    }

    /// The key of the text that has this `text_key`.
    pub(crate) fn key_of_hash(self, hash: i64) -> i64 {
        self.0 ^ hash
    }

    /// The `account_key` and the `chat_key` of a scope.
    pub(super) fn of_scope(self, scope: &Scope) -> [i64; 2] {
        [self.key(&scope.account), self.key(&scope.conversation)]
    }
}
