//! Raw deliveries, and which messages each mentions.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows},
    from_row,
    identity::{DeliveryId, MessageId},
    names::WorkspaceName,
    position::Position,
    row, sql,
};

use super::page::PAGE_ROWS;
use crate::message::{Delivery, Hold};

pub(crate) struct NewDelivery<'a> {
    pub arrival: Position,
    pub delivery: Delivery,
    pub body: &'a [u8],
}

pub(crate) struct StoredDelivery {
    pub id: DeliveryId,
    pub arrival: Position,
    record: Record<Delivery>,
}
from_row!(StoredDelivery { id, arrival, record });

impl StoredDelivery {
    pub(crate) fn delivery(&self) -> &Delivery {
        &self.record.0
    }
}

pub(crate) async fn load(conn: &mut Conn, ids: BTreeSet<DeliveryId>) -> Result<Vec<StoredDelivery>> {
    conn.all(sql!("SELECT id, arrival, record FROM deliveries WHERE id IN (?)", Rows::of(ids))).await
}

/// Those of `ids` that are stored, and whether each is held.
pub(crate) async fn holds(conn: &mut Conn, ids: BTreeSet<DeliveryId>) -> Result<HashMap<DeliveryId, Option<Hold>>> {
    Ok(load(conn, ids).await?.into_iter().map(|row| (row.id, row.record.0.hold)).collect())
}

pub(crate) fn save(tx: &mut Conn, workspace: &WorkspaceName, deliveries: HashMap<DeliveryId, NewDelivery<'_>>) {
    let mut deliveries = Vec::from_iter(deliveries);
    deliveries.sort_unstable_by_key(|(_, new)| new.arrival);
    let (mut rows, mut mentions) = (Rows::default(), Rows::default());
    for (id, NewDelivery { arrival, delivery, body }) in deliveries {
        let others = delivery.messages().filter(|message| !message.deliveries().contains(&id));
        others.for_each(|message| mentions.push(row![message, id, workspace]));
        rows.push(row![id, workspace, delivery.hold.is_some(), arrival, Record(delivery), body.to_vec()]);
    }
    let upsert = sql!(
        "INSERT INTO deliveries (id, workspace, held, arrival, record, body) ? ON CONFLICT (id, workspace)
         DO UPDATE SET held = excluded.held, arrival = excluded.arrival, record = excluded.record, body = excluded.body",
        rows
    );
    tx.defer(upsert);
    tx.defer(sql!("INSERT INTO mentions (child_id, delivery_id, workspace) ? ON CONFLICT DO NOTHING", mentions));
}

pub(crate) async fn with_body(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    id: DeliveryId,
) -> Result<Option<(Delivery, Vec<u8>)>> {
    let query = sql!("SELECT record, body FROM deliveries WHERE id = ? AND workspace = ?", id, workspace);
    Ok(conn.optional(query).await?.map(|(Record(delivery), body)| (delivery, body)))
}

pub(crate) async fn hold(tx: &mut Conn, workspace: &WorkspaceName, id: DeliveryId, hold: Hold) -> Result<()> {
    if let Some((delivery, _)) = with_body(tx, workspace, id).await? {
        let record = Record(Delivery { hold: Some(hold), ..delivery });
        tx.execute(sql!("UPDATE deliveries SET held = 1, record = ? WHERE id = ?", record, id)).await?;
    }
    Ok(())
}

/// A page of the held deliveries, or of the others, that arrived after `after`.
pub(crate) async fn page(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    held: bool,
    after: Position,
) -> Result<Vec<StoredDelivery>> {
    let query = sql!(
        "SELECT id, arrival, record FROM deliveries WHERE workspace = ? AND held = ? AND arrival > ? ORDER BY arrival LIMIT ?",
        workspace,
        held,
        after,
        PAGE_ROWS
    );
    conn.all(query).await
}

/// A page of the deliveries that arrived before `before` and that are neither held nor waiting to be forwarded.
pub(crate) async fn expired(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    before: Position,
) -> Result<Vec<StoredDelivery>> {
    let query = sql!(
        "SELECT id, arrival, record FROM deliveries d WHERE workspace = ? AND held = 0 AND arrival < ?
         AND NOT EXISTS (SELECT 1 FROM forwards WHERE delivery_id = d.id) ORDER BY arrival LIMIT ?",
        workspace,
        before,
        PAGE_ROWS
    );
    conn.all(query).await
}

/// The deliveries that mention any of `messages`, oldest first.
pub(crate) async fn mentioning(conn: &mut Conn, messages: Vec<MessageId>) -> Result<Vec<StoredDelivery>> {
    let ranges = messages.iter().map(|message| message.deliveries()).map(|range| row![*range.start(), *range.end()]);
    let first = "WITH ranges (low, high) AS (?) SELECT d.id FROM ranges CROSS JOIN deliveries d WHERE d.id BETWEEN low AND high";
    let mut ids: Vec<(DeliveryId,)> = conn.all(sql!(first, Rows::from_iter(ranges))).await?;
    ids.extend(
        conn.all::<(DeliveryId,)>(sql!("SELECT delivery_id FROM mentions WHERE child_id IN (?)", Rows::of(messages)))
            .await?,
    );
    let mut rows = load(conn, ids.into_iter().map(|(id,)| id).collect()).await?;
    rows.sort_unstable_by_key(|row| row.arrival);
    Ok(rows)
}

pub(crate) async fn for_each_body(
    conn: &mut Conn,
    ids: Vec<DeliveryId>,
    mut take: impl FnMut(DeliveryId, Vec<u8>) + Send,
) -> Result<()> {
    let query = sql!("SELECT id, body FROM deliveries WHERE id IN (?)", Rows::of(ids));
    conn.for_each(query, |(id, body)| {
        take(id, body);
        true
    })
    .await
}

pub(crate) async fn replace_body(tx: &mut Conn, id: DeliveryId, body: Vec<u8>) -> Result<()> {
    tx.execute(sql!("UPDATE deliveries SET body = ? WHERE id = ?", body, id)).await.map(drop)
}

pub(crate) async fn delete(tx: &mut Conn, rows: &[StoredDelivery]) -> Result<()> {
    let mentions = rows.iter().flat_map(|row| row.delivery().messages().map(|message| row![message, row.id]));
    let mentions = Rows::from_iter(mentions);
    let unlink = "WITH gone (child, delivery) AS (?)
                  DELETE FROM mentions WHERE (child_id, delivery_id) IN (SELECT child, delivery FROM gone)";
    tx.execute(sql!(unlink, mentions)).await?;
    tx.execute(sql!("DELETE FROM deliveries WHERE id IN (?)", Rows::of(rows.iter().map(|row| row.id)))).await?;
    Ok(())
}
