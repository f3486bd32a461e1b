//! The tokens of the configuration, and what each allows.

use std::collections::{BTreeMap, HashMap};

use albumd_platform::{
    names::{ConsumerName, WorkspaceName},
    secret::Secrets,
};

use crate::settings::{TokenHash, WorkspaceSettings, hash_of_token};

/// Every role reads and watches.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Reader,
    /// It also resolves reviews and changes jobs.
    Operator,
    /// It does what an operator does, and creates tokens.
    Admin,
    /// It also pauses conversations for this consumer, whose jobs are pushed.
    PushEndpoint(ConsumerName),
    /// It also pauses conversations for this consumer, and works on its jobs.
    Worker(ConsumerName),
}

/// Tokens are looked up by their hashes, so that the time a look-up takes says nothing about any token.
#[derive(Default)]
pub(crate) struct ConfiguredTokens(HashMap<TokenHash, (WorkspaceName, Role)>);

impl ConfiguredTokens {
    pub(crate) fn of(workspaces: &BTreeMap<WorkspaceName, WorkspaceSettings>) -> Self {
        let mut holders = HashMap::new();
        for (name, workspace) in workspaces {
            let mut admit = |tokens: &Secrets, role: Role| {
                holders.extend(workspace.hashes_of(tokens).map(|hash| (hash, (name.clone(), role.clone()))));
            };
            admit(&workspace.tokens, Role::Reader);
            admit(&workspace.admin_tokens, Role::Admin);
            for (name, consumer) in &workspace.consumers {
                let role = if consumer.push_url.is_some() { Role::PushEndpoint } else { Role::Worker };
                admit(&consumer.tokens, role(name.clone()));
            }
        }
        Self(holders)
    }

    pub(super) fn holder_of(&self, token: &str) -> Option<&(WorkspaceName, Role)> {
        self.0.get(&hash_of_token(token))
    }
}
