//! The tokens of the configuration, and what each allows.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use albumd_platform::{
    names::{ConsumerName, WorkspaceName},
    secret::Secrets,
    time::Time,
};

use crate::settings::{Settings, TokenHash, hash_of_token};

/// What a token may do in a workspace. Every role reads and watches.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Reader,
    /// It also resolves reviews and changes jobs.
    Reviewer,
    /// It does what a reviewer does, and creates tokens.
    Admin,
    /// It also pauses conversations for this consumer, whose jobs are pushed.
    PushEndpoint(ConsumerName),
    /// It also pauses conversations for this consumer, and works on its jobs.
    Worker(ConsumerName),
}

/// Whose a token is.
#[derive(Clone, PartialEq)]
pub(super) enum Holder {
    Workspace(WorkspaceName, Role),
    Operator(Operator),
    SharedConsumer(ConsumerName),
}

/// The holder of one of `operator_tokens`. It is shown as that token's place in the list, which is no secret.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Operator(usize);

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "operator_tokens[{}]", self.0)
    }
}

#[derive(Default)]
pub(crate) struct ConfiguredTokens {
    /// Tokens are looked up by their hashes, so that the time a look-up takes says nothing about any token.
    holders: HashMap<TokenHash, Holder>,
    /// The consumers that have a `push_url`.
    pushed: HashSet<(WorkspaceName, ConsumerName)>,
    /// The shared consumers that have none.
    pools: HashSet<ConsumerName>,
    last_deletion: HashMap<WorkspaceName, Time>,
}

impl ConfiguredTokens {
    pub(crate) fn of(settings: &Settings) -> Self {
        let mut all = Self::default();
        for (index, token) in settings.operator_tokens.iter().enumerate() {
            all.holders.insert(hash_of_token(token.expose()), Holder::Operator(Operator(index)));
        }
        for (name, consumer) in &settings.shared_consumers.consumers {
            let hashes = consumer.tokens.iter().map(|token| hash_of_token(token.expose()));
            all.holders.extend(hashes.map(|hash| (hash, Holder::SharedConsumer(name.clone()))));
            all.pools.extend(consumer.push_url.is_none().then(|| name.clone()));
        }
        for (name, workspace) in &settings.workspaces {
            let pushed = workspace.consumers.iter().filter(|(_, consumer)| consumer.push_url.is_some());
            all.pushed.extend(pushed.map(|(consumer, _)| (name.clone(), consumer.clone())));
            if workspace.last_deletion != Time::default() {
                all.last_deletion.insert(name.clone(), workspace.last_deletion);
            }
            let mut lists: Vec<(&Secrets, _)> =
                vec![(&workspace.tokens, Role::Reader), (&workspace.admin_tokens, Role::Admin)];
            lists.extend(workspace.consumers.iter().map(|(consumer, it)| (&it.tokens, all.role_of(name, consumer))));
            for (tokens, role) in lists {
                let holder = Holder::Workspace(name.clone(), role);
                all.holders.extend(workspace.hashes_of(tokens).map(|hash| (hash, holder.clone())));
            }
        }
        all
    }

    pub(super) fn holder_of(&self, token: &str) -> Option<&Holder> {
        self.holders.get(&hash_of_token(token))
    }

    /// The role of a consumer's tokens in a workspace.
    pub(super) fn role_of(&self, workspace: &WorkspaceName, consumer: &ConsumerName) -> Role {
        let is_pushed = self.pushed.contains(&(workspace.clone(), consumer.clone()));
        if is_pushed { Role::PushEndpoint(consumer.clone()) } else { Role::Worker(consumer.clone()) }
    }

    /// Whether workers claim the jobs of this shared consumer.
    pub(super) fn has_pool(&self, consumer: &ConsumerName) -> bool {
        self.pools.contains(consumer)
    }

    /// See [`crate::settings::WorkspaceSettings::last_deletion`].
    pub(super) fn last_deletion(&self, workspace: &WorkspaceName) -> Time {
        self.last_deletion.get(workspace).copied().unwrap_or_default()
    }
}
