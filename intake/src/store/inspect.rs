//! Reads for operators, metrics and maintenance.

use albumd_platform::{
    db::Result,
    from_row,
    identity::{DeliveryId, MessageId},
    position::Position,
    sql,
};

use super::{
    handle::Store,
    tables::{
        deliveries::{self, StoredDelivery},
        downloads::{self, Download},
        forwards::{self, WaitingForward},
        messages::{Scan, StoredMessage},
        refusals::{self, Refusal},
    },
};
use crate::message::{Delivery, Message};

/// How much waits in each of a workspace's queues.
pub(crate) struct Depths {
    pub outbox: i64,
    pub refused: i64,
    pub held: i64,
    pub downloads: i64,
    pub forwards: i64,
}
from_row!(Depths { outbox, refused, held, downloads, forwards });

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
    pub(crate) async fn depths(&self) -> Result<Depths> {
        let query = "
            SELECT (SELECT CAST(coalesce(sum(entries), 0) AS BIGINT) FROM outbox WHERE workspace = w.workspace) AS outbox,
                   (SELECT count(*) FROM parked WHERE workspace = w.workspace) AS refused,
                   (SELECT count(*) FROM deliveries WHERE workspace = w.workspace AND held = 1) AS held,
                   (SELECT count(*) FROM downloads WHERE workspace = w.workspace) AS downloads,
                   (SELECT count(*) FROM forwards WHERE workspace = w.workspace) AS forwards
            FROM workspaces w WHERE workspace = ?";
        self.db.read().await?.one(sql!(query, &self.workspace)).await
    }

    /// The next page of a scan, or `None` at its end.
    pub(crate) async fn scan(&self, scan: &mut Scan) -> Result<Option<Vec<StoredMessage>>> {
        scan.next(&mut self.db.read().await?, &self.workspace).await
    }

    /// A page of the held deliveries, or of the others, that arrived after a position.
    pub(crate) async fn deliveries_after(&self, held: bool, after: Position) -> Result<Vec<StoredDelivery>> {
        deliveries::page(&mut self.db.read().await?, &self.workspace, held, after).await
    }

    pub(crate) async fn deliveries_mentioning(&self, messages: Vec<MessageId>) -> Result<Vec<StoredDelivery>> {
        deliveries::mentioning(&mut self.db.read().await?, messages).await
    }

    /// Hands the body of each of `ids` to `take`. They are never in memory together.
    pub(crate) async fn for_each_body(
        &self,
        ids: Vec<DeliveryId>,
        take: impl FnMut(DeliveryId, Vec<u8>) + Send,
    ) -> Result<()> {
        deliveries::for_each_body(&mut self.db.read().await?, ids, take).await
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
            deliveries.push(DeliveryRecords { id: stored.id, delivery: stored.delivery().clone(), forward });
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
