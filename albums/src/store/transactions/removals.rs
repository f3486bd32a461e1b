//! Removing data from a workspace without its settings, which has left the configuration or is new on other replicas.

use albumd_platform::{
    db::{self, Result},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
};

use crate::{
    rules::{
        albums::Policy,
        jobs::{ConsumerPolicy, Consumers, JobState},
        messages::Revision,
        projection::RelayedChange,
        workspace::WorkspaceRules,
    },
    store::{
        database::Database,
        handle::Store,
        tables::{jobs, messages, workspaces},
    },
};

impl Database {
    /// A store that is fit only for removals, or `None` if the database does not have the workspace.
    pub(crate) async fn store_for_removals(&self, name: &WorkspaceName) -> Result<Option<Store>> {
        let conn = &mut self.db.read().await?;
        if !workspaces::exists(conn, name).await? {
            return Ok(None);
        }
        // A waiting job may lose its messages, or be let go from behind one that has. Only ordered consumers' are blocked.
        let mut consumers = Consumers::new();
        for state in [JobState::Ready, JobState::Delayed, JobState::Blocked] {
            let policy = ConsumerPolicy { ordered: state == JobState::Blocked, ..ConsumerPolicy::default() };
            let ours = jobs::count(conn, state).await?.into_iter().filter(|(workspace, ..)| workspace == name);
            consumers.extend(ours.map(|(_, consumer, _)| (consumer, policy.clone())));
        }
        Ok(Some(Store::new(self, WorkspaceRules { name: name.clone(), policy: Policy::default(), consumers })))
    }
}

impl Store {
    /// As [`Self::apply_relayed`], but it leaves out each change that brings a message or its live original.
    ///
    /// Those lead to jobs, so they must come in their order, to a replica that has the workspace's settings.
    pub(crate) async fn apply_removals(
        &self,
        source: &SourceName,
        changes: Vec<RelayedChange>,
    ) -> Result<Vec<(MessageId, db::Error)>> {
        let mut removals = Vec::new();
        for change in changes {
            if self.brings_nothing_new(change.revision.as_ref()).await? {
                removals.push(change);
            }
        }
        self.apply_relayed(source, &removals).await
    }

    async fn brings_nothing_new(&self, revision: Option<&Revision>) -> Result<bool> {
        let Some(Revision { id, message, .. }) = revision else { return Ok(true) };
        let stored = messages::get(&mut self.db.read().await?, self.workspace(), *id).await?;
        Ok(stored.is_some_and(|stored| stored.receipt.is_some() || message.receipt.is_none()))
    }
}
