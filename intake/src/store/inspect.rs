//! Reads for operators and for maintenance.

use std::collections::BTreeSet;

use albumd_platform::{
    db::Result,
    identity::{DeliveryId, MessageId},
    position::Position,
    time::Time,
    wamid::lasting_form,
};

use super::{
    handle::Store,
    tables::{
        deliveries::{self, DeliveryScan, StoredDelivery},
        downloads::{self, Download},
        forwards::{self, WaitingForward},
        messages::{self, Scan, StoredMessage},
        provider_ids,
        refusals::{self, Refusal},
    },
};
use crate::message::{Delivery, Message};

/// Everything that is stored about one delivery, apart from its body.
pub(crate) struct DeliveryRecords {
    pub id: DeliveryId,
    pub delivery: Delivery,
    pub forward: Option<WaitingForward>,
}

/// Everything that is stored about one message.
pub(crate) struct MessageRecords {
    pub row: Option<StoredMessage>,
    /// Oldest first.
    pub deliveries: Vec<DeliveryRecords>,
    pub downloads: Vec<Download>,
    pub is_in_outbox: bool,
    pub refusal: Option<Refusal>,
}

impl Store {
    /// The next page of a scan, or `None` at its end.
    pub(crate) async fn scan(&self, scan: &mut Scan) -> Result<Option<Vec<StoredMessage>>> {
        scan.next(&mut self.db.read().await?, &self.workspace).await
    }

    /// The next page of a scan, which may be empty, or `None` at its end.
    pub(crate) async fn scan_deliveries(&self, scan: &mut DeliveryScan) -> Result<Option<Vec<StoredDelivery>>> {
        scan.next(&mut self.db.read().await?, &self.workspace).await
    }

    /// The arrival and the id of each message to which a provider gave this id, or whose album has it.
    pub(crate) async fn find_by_provider_id(&self, id: &str) -> Result<Vec<(Position, MessageId)>> {
        let conn = &mut self.db.read().await?;
        // It is read first, so that a message which is upgraded meanwhile is found in one way or the other.
        let mut not_upgraded = self.messages_to_upgrade(conn).await?;
        let (candidates, mut found) = (provider_ids::candidates(conn, &self.workspace, id).await?, BTreeSet::new());
        let has_the_id = |message: &Message| {
            (lasting_form(&message.provider_id) == lasting_form(id) && !message.only_lists_children())
                || message.album.as_deref() == Some(id)
        };
        let mut look_at = |row: StoredMessage| {
            found.extend(row.message().is_some_and(has_the_id).then_some((row.arrival, row.id)));
        };
        messages::for_each_row(conn, candidates, &mut look_at).await?;
        while let Some(scan) = &mut not_upgraded
            && let Some(rows) = scan.next(conn, &self.workspace).await?
        {
            rows.into_iter().for_each(&mut look_at);
        }
        Ok(found.into_iter().collect())
    }

    /// An arrival that is below those of all the messages that came at this time or later.
    pub(crate) async fn last_arrival_before(&self, time: Time) -> Result<Position> {
        let last = messages::last_arrival_before(&mut self.db.read().await?, &self.workspace, time).await?;
        Ok(last.unwrap_or(Position::MIN))
    }

    pub(crate) async fn deliveries_mentioning(&self, messages: Vec<MessageId>) -> Result<Vec<StoredDelivery>> {
        deliveries::mentioning(&mut self.db.read().await?, messages).await
    }

    /// Hands the body of each of `rows` to `take`. They are never in memory together.
    pub(crate) async fn for_each_body(
        &self,
        rows: &[StoredDelivery],
        take: impl FnMut(DeliveryId, &[u8]) + Send,
    ) -> Result<()> {
        deliveries::for_each_body(&mut self.db.read().await?, rows, take).await
    }

    /// A delivery with its body, if it is still kept.
    pub(crate) async fn delivery_records(&self, id: DeliveryId) -> Result<Option<(DeliveryRecords, Vec<u8>)>> {
        let conn = &mut self.db.snapshot().await?;
        let Some((delivery, body)) = deliveries::with_body(conn, &self.workspace, id).await? else { return Ok(None) };
        Ok(Some((DeliveryRecords { id, delivery, forward: forwards::waiting(conn, id).await? }, body)))
    }

    pub(crate) async fn message_records(&self, id: MessageId) -> Result<MessageRecords> {
        let conn = &mut self.db.snapshot().await?;
        let row = Scan::ids(id..=id).next(conn, &self.workspace).await?.and_then(|mut rows| rows.pop());
        let mut deliveries = Vec::new();
        for stored in deliveries::mentioning(conn, vec![id]).await? {
            let forward = forwards::waiting(conn, stored.id).await?;
            deliveries.push(DeliveryRecords { id: stored.id, delivery: stored.delivery, forward });
        }
        let files = row.iter().filter_map(StoredMessage::message).flat_map(Message::attachments).map(|file| file.id);
        let downloads = downloads::load(conn, files.collect()).await?.into_values().collect();
        let is_in_outbox = match &row {
            Some(row) => self.outbox(&row.source).holds(conn, id).await?,
            None => false,
        };
        let refusal = refusals::all(conn, &self.workspace).await?.into_iter().find(|refusal| refusal.message_id == id);
        Ok(MessageRecords { row, deliveries, downloads, is_in_outbox, refusal })
    }
}
