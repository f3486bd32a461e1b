//! Making live the copies from history that were missed. The rule is in `message/missed.rs`.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Db, Now, Result, Rows, Sql, one_of},
    identity::MessageId,
    row, sql,
    telemetry::Trace,
    time::Time,
};

use super::{handle::Store, writes::MessageWrites};
use crate::message::{Fact, LastOutbound, MISSED_WITHIN, Receipt, Sent};

/// What one transaction has seen that bears on the rule. It is judged at the end, so the order does not matter.
#[derive(Default)]
pub(super) struct Missed {
    last_outbound: LastOutbound,
    copies: Vec<(MessageId, Sent, Trace)>,
}

impl Missed {
    /// Looks at a fact about the message `id`, which is about to be merged.
    pub(super) async fn note(
        &mut self,
        writes: &mut MessageWrites<'_>,
        id: MessageId,
        fact: &Fact,
        trace: &Trace,
    ) -> Result<()> {
        let (workspace, now) = (&writes.store.workspace, writes.lock.now);
        if let Some(sent) = Sent::outbound(workspace, fact, now) {
            self.last_outbound.note(sent);
        }
        // A message is judged once, when its first copy comes. So no repeat and no replay changes what was decided.
        if let Some(sent) = Sent::inbound_copy(workspace, fact, now)
            && writes.get(id).await?.is_none_or(|message| !message.has_history_copy())
        {
            self.copies.push((id, sent, trace.clone()));
        }
        Ok(())
    }

    /// Makes live what was missed, in the order in which it was written.
    pub(super) async fn settle(self, writes: &mut MessageWrites<'_>) -> Result<()> {
        let Self { mut last_outbound, mut copies } = self;
        save(writes, &last_outbound);
        if copies.is_empty() {
            return Ok(());
        }
        // A resync relies on each live message having an outbox entry after its arrival, so these are written twice.
        writes.write().await?;
        let (workspace, now) = (&writes.store.workspace, writes.lock.now);
        let conversations = BTreeSet::from_iter(copies.iter().flat_map(|(_, sent, _)| sent.conversations.clone()));
        let query = "SELECT conversation, sent_at FROM last_outbound WHERE ?";
        for (conversation, at) in writes.tx.all(sql!(query, one_of("conversation", conversations))).await? {
            last_outbound.note(Sent { at, conversations: vec![conversation] });
        }
        // Earlier formats did not record outbound messages there, so anything up to their last one may be answered.
        let query =
            sql!("SELECT last_time, coalesce(upgraded_at, ?) FROM upgrades WHERE workspace = ?", now, workspace);
        let unknown_until = writes.tx.optional(query).await?.map(|(last, upgraded_at)| Time::min(last, upgraded_at));
        copies.retain(|(_, sent, _)| Some(sent.at) > unknown_until && last_outbound.was_missed(sent, now));
        copies.sort_by_key(|(_, sent, _)| sent.at);

        for (id, _, trace) in copies {
            let receipt = Receipt { time: now, arrival: writes.lock.next_position() };
            if let Some(message) = writes.edit(id, &trace).await? {
                message.take_as_missed(receipt);
            }
        }
        Ok(())
    }
}

fn save(writes: &mut MessageWrites<'_>, last_outbound: &LastOutbound) {
    let upsert = "
        INSERT INTO last_outbound AS l (conversation, workspace, sent_at) ?
        ON CONFLICT (conversation) DO UPDATE SET sent_at = excluded.sent_at WHERE l.sent_at < excluded.sent_at";
    let rows = last_outbound.iter().map(|(conversation, at)| row![conversation, &writes.store.workspace, at]);
    let upsert = sql!(upsert, Rows::from_iter(rows));
    writes.tx.defer("last_outbound", upsert);
}

impl Store {
    /// Records outbound messages ahead of the deliveries that have them.
    pub(crate) async fn record_outbound(&self, last_outbound: &LastOutbound) -> Result<()> {
        let mut writes = MessageWrites::begin(self).await?;
        save(&mut writes, last_outbound);
        writes.commit().await
    }
}

/// Forgets the outbound messages that are too old to follow a recent one.
pub(crate) async fn forget_old_outbound(db: &Db) -> Result<()> {
    // A commit that holds some of these rows is not waited for, since it may be waiting for others.
    let old = sql!("SELECT conversation FROM last_outbound WHERE sent_at < ? - ?", Now, MISSED_WITHIN).skip_locked();
    db.execute(Sql::join([sql!("DELETE FROM last_outbound WHERE conversation IN ("), old, sql!(")")])).await.map(drop)
}
