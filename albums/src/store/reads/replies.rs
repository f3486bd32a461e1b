//! Reading what intake must be told of a turn in order to answer it.

use albumd_platform::{db::Result, identity::MessageId, names::ConsumerName};

use crate::{
    rules::{
        albums::message_ids,
        jobs::{Content, LeaseId, Turn, TurnState},
    },
    store::{
        database::Database,
        handle::Store,
        tables::{decisions, turns},
    },
};

/// Intake needs only one message that is still whole, so a few are enough.
const MESSAGES_NAMED: usize = 16;

impl Store {
    /// The turn whose latest lease this is.
    pub(crate) async fn turn_under(&self, consumer: &ConsumerName, lease: LeaseId) -> Result<Option<Turn>> {
        let found = turns::load(&mut self.db.read().await?, [(lease.decision, consumer.clone())].into()).await?;
        Ok(found.into_iter().find(|turn| turn.workspace == *self.workspace() && turn.lease_id() == Some(lease)))
    }

    /// The messages of a turn's last job that has any, the latest first.
    pub(crate) async fn last_messages(&self, turn: &Turn) -> Result<Vec<MessageId>> {
        let last = turn.listed_jobs().max_by_key(|job| (job.content == Content::Present, job.last_written));
        let Some(last) = last else { return Ok(Vec::new()) };
        let decision = decisions::load_one(&mut self.db.read().await?, last.decision).await?;
        let ids = Vec::from_iter(decision.iter().flat_map(message_ids));
        Ok(ids.into_iter().rev().take(MESSAGES_NAMED).collect())
    }
}

impl Database {
    /// Those of these leases, in any workspace, that have a reply to send or may yet get one.
    pub(crate) async fn leases_with_replies(&self, leases: &[(ConsumerName, LeaseId)]) -> Result<Vec<LeaseId>> {
        let keys = leases.iter().map(|(consumer, lease)| (lease.decision, consumer.clone())).collect();
        let turns = turns::load(&mut self.db.read().await?, keys).await?;
        let with_replies = turns.iter().filter(|turn| turn.reply.is_some() || turn.state == TurnState::Leased);
        Ok(with_replies.filter_map(Turn::lease_id).collect())
    }
}
