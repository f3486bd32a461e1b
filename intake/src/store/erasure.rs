//! Removing messages and raw bodies for good.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use albumd_platform::{
    db::Result,
    identity::{DeliveryId, MessageId},
    names::SourceName,
    telemetry::Trace,
};

use super::{
    handle::Store,
    held_items::{self, StoredItem},
    tables::{
        copies,
        deliveries::{self, StoredDelivery},
        namesakes, reply_files,
    },
    writes::MessageWrites,
};
use crate::message::Message;

/// An erased message of which a copy was found, and the source that received the copy.
pub(crate) type Quoted = (MessageId, SourceName);

impl Store {
    /// Erases messages with their files and the raw bodies that mention them. The caller looks for their copies.
    pub(crate) async fn erase_messages(&self, ids: Vec<MessageId>) -> Result<()> {
        self.begin_without(&ids, false).await?.commit().await
    }

    /// Begins a transaction in which these messages are erased, or expire.
    pub(super) async fn begin_without(&self, ids: &[MessageId], is_expiry: bool) -> Result<MessageWrites<'_>> {
        let mut writes = self.begin_erasing(ids, &[]).await?;
        writes.is_expiry = is_expiry;
        // An embedded delivery goes with its message's record.
        let bodies = held_items::remove_messages(&mut writes, ids).await?;
        writes.delete_deliveries(bodies.iter().collect()).await?;

        // A hash of each party stays, to tell a redelivery from another person's message with the same id.
        let mut parties = Vec::new();
        for id in ids {
            let party = writes.get(*id).await?.and_then(|message| message.party_to_remember(&self.workspace));
            parties.extend(party.map(|party| (*id, *id, party)));
            writes.erase(*id).await?;
        }
        namesakes::save(&mut writes.tx, parties);
        for object in reply_files::take_for(&mut writes.tx, ids).await? {
            writes.orphan_files.add(object, None, writes.lock.now);
        }
        copies::forget_holders(&mut writes.tx, ids.to_vec()).await?;
        Ok(writes)
    }

    /// Takes items out of a held delivery, which keeps its other held items. Its source must be configured.
    pub(crate) async fn erase_held_items(&self, id: DeliveryId, is_erased: impl Fn(&StoredItem) -> bool) -> Result<()> {
        let mut writes = self.begin_erasing(&[], &[]).await?;
        if let Some(row) = deliveries::load_separate(&mut writes.tx, [id].into()).await?.pop() {
            held_items::remove_items(&mut writes, row, is_erased).await?;
        }
        writes.commit().await
    }

    /// Lets `redact` take the copies of `quoted` messages out of the messages `ids`.
    pub(crate) async fn redact_messages(
        &self,
        ids: &[MessageId],
        quoted: &[Quoted],
        redact: impl Fn(&mut Message),
    ) -> Result<()> {
        let mut writes = self.begin_erasing(ids, quoted).await?;
        for id in ids {
            if let Some(message) = writes.edit(*id, &Trace::default()).await? {
                redact(message);
            }
        }
        writes.commit().await
    }

    /// Deletes some deliveries of a page, and gives others a body without the copies of `quoted` messages.
    pub(crate) async fn erase_bodies(
        &self,
        page: &[StoredDelivery],
        deleted: &HashSet<DeliveryId>,
        replaced: &HashMap<DeliveryId, Vec<u8>>,
        quoted: &[Quoted],
    ) -> Result<()> {
        let mut writes = self.begin_erasing(&[], quoted).await?;
        writes.delete_deliveries(page.iter().filter(|row| deleted.contains(&row.id)).collect()).await?;
        deliveries::replace_bodies(&mut writes.tx, &self.workspace, page, replaced).await?;
        writes.commit().await
    }

    /// Clears erased bytes out of the database's files, and returns whether that worked in time.
    pub(crate) async fn scrub(&self, time_limit: Duration) -> Result<bool> {
        self.db.scrub(time_limit).await
    }

    /// Begins a transaction that will change `ids`, and records each `quoted` message as erased.
    async fn begin_erasing(&self, ids: &[MessageId], quoted: &[Quoted]) -> Result<MessageWrites<'_>> {
        let mut writes = MessageWrites::begin(self).await?;
        writes.tx.request_scrub();
        writes.expect(ids.iter().copied().chain(quoted.iter().map(|(id, _)| *id)).collect()).await?;
        quoted.iter().for_each(|(id, source)| writes.erase_unknown(*id, source));
        Ok(writes)
    }
}
