//! The part of a workspace's settings that the rules depend on.

use std::{collections::BTreeMap, sync::Arc};

use albumd_platform::names::WorkspaceName;

use super::{
    albums::Policy,
    jobs::{ConsumerPolicy, Consumers, Turn},
};

pub(crate) struct WorkspaceRules {
    pub name: WorkspaceName,
    pub policy: Policy,
    pub consumers: Consumers,
}

/// The rules of the workspaces that one transaction covers. Clones share them.
#[derive(Clone)]
pub(crate) struct Rules(Arc<BTreeMap<WorkspaceName, Arc<WorkspaceRules>>>);

impl Rules {
    pub(crate) fn new(all: impl IntoIterator<Item = Arc<WorkspaceRules>>) -> Self {
        Self(Arc::new(all.into_iter().map(|rules| (rules.name.clone(), rules)).collect()))
    }

    /// The workspace must be one of those that the transaction covers.
    pub(crate) fn of(&self, workspace: &WorkspaceName) -> &WorkspaceRules {
        &self.0[workspace]
    }

    /// `None` if the turn's consumer is not configured here.
    pub(crate) fn consumer_of(&self, turn: &Turn) -> Option<&ConsumerPolicy> {
        self.0.get(&turn.workspace)?.consumers.get(&turn.consumer)
    }

    pub(crate) fn is_ordered(&self, turn: &Turn) -> bool {
        self.consumer_of(turn).is_some_and(|consumer| consumer.ordered)
    }
}
