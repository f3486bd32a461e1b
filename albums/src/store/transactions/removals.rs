//! Removals that come outside the relay's order: from a workspace without its settings, and after a restore.

use albumd_platform::{
    db::{self, GroupError, Result},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    position::Position,
};

use super::writer::Writer;
use crate::{
    rules::{
        albums::Policy,
        jobs::{ConsumerPolicy, TurnState},
        messages::Revision,
        projection::RelayedChange,
        workspace::WorkspaceRules,
    },
    store::{
        database::Database,
        handle::Store,
        tables::{messages, turns, workspaces},
    },
};

const MESSAGES_AT_A_TIME: usize = 500;

impl Database {
    /// A store that is fit only for removals, or `None` if the database does not have the workspace.
    pub(crate) async fn store_for_removals(&self, name: &WorkspaceName) -> Result<Option<Store>> {
        let conn = &mut self.db.read().await?;
        if !workspaces::exists(conn, name).await? {
            return Ok(None);
        }
        // A turn that waits behind an erased one must be let go, and only an ordered consumer has such turns.
        let ordered = || ConsumerPolicy { ordered: true, ..ConsumerPolicy::default() };
        let blocked = turns::consumers_with(conn, name, TurnState::Blocked).await?;
        let consumers = blocked.into_iter().map(|consumer| (consumer, ordered())).collect();
        Ok(Some(Store::new(self, WorkspaceRules { name: name.clone(), policy: Policy::default(), consumers })))
    }
}

impl Writer {
    /// As [`Self::apply_relayed`], but it leaves out each change that brings a message or its live original.
    ///
    /// Those lead to jobs, so they must come in their order, to a replica that has the workspace's settings.
    pub(crate) async fn apply_removals(
        &self,
        source: &SourceName,
        changes: Vec<RelayedChange>,
    ) -> Result<Vec<(MessageId, db::Error)>, GroupError> {
        let mut removals = Vec::new();
        for change in changes {
            if self.brings_nothing_new(change.revision.as_ref()).await? {
                removals.push(change);
            }
        }
        self.apply_relayed(source, removals).await
    }

    /// Removes every message that arrived at `last` or before. A backup can have some whose ids intake has forgotten.
    pub(crate) async fn expire_through(&self, source: &SourceName, last: Position) -> Result<(), GroupError> {
        let Store { db, .. } = &*self.store;
        loop {
            let ids =
                messages::arrived_through(&mut db.read().await?, self.store.workspace(), last, MESSAGES_AT_A_TIME)
                    .await?;
            let count = ids.len();
            // Once only damaged rows are left, another try would meet the same.
            if self.apply_relayed(source, ids.into_iter().map(RelayedChange::expiry).collect()).await?.len() == count {
                return Ok(());
            }
        }
    }

    async fn brings_nothing_new(&self, revision: Option<&Revision>) -> Result<bool> {
        let Some(Revision { id, message, .. }) = revision else { return Ok(true) };
        let stored = messages::get(&mut self.store.db.read().await?, self.store.workspace(), *id).await?;
        Ok(stored.is_some_and(|stored| stored.receipt.is_some() || message.receipt.is_none()))
    }
}
