//! Raw deliveries, and which children each mentions.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{Conn, Record, Result, Rows},
    from_row,
    identity::{DeliveryId, MessageId},
    row, sql,
};

use super::{Change, PAGE_ROWS, forwards};
use crate::delivery::{Delivery, Hold};

pub(crate) struct New<'a> {
    pub arrival: i64,
    pub delivery: Delivery,
    pub body: &'a [u8],
}

pub(crate) struct Row {
    pub id: DeliveryId,
    pub arrival: i64,
    pub record: Record<Delivery>,
}
from_row!(Row { id, arrival, record });

/// Those of `ids` that are stored, and whether each is held.
pub(crate) async fn holds(conn: &mut Conn, ids: Vec<DeliveryId>) -> Result<HashMap<DeliveryId, Option<Hold>>> {
    let rows =
        conn.all::<Row>(sql!("SELECT id, arrival, record FROM deliveries WHERE id IN (?)", Rows::of(ids))).await?;
    Ok(rows.into_iter().map(|row| (row.id, row.record.0.hold)).collect())
}

pub(crate) fn save(tx: &mut Conn, workspace: &str, deliveries: HashMap<DeliveryId, New<'_>>) {
    let mut deliveries = Vec::from_iter(deliveries);
    deliveries.sort_unstable_by_key(|(_, new)| new.arrival);
    let (mut rows, mut mentions) = (Rows::default(), Rows::default());
    for (id, New { arrival, delivery, body }) in deliveries {
        let others = delivery.children().filter(|child| !child.deliveries().contains(&id));
        others.for_each(|child| mentions.push(row![child, id, workspace]));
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

pub(crate) async fn with_body(conn: &mut Conn, workspace: &str, id: DeliveryId) -> Result<Option<(Delivery, Vec<u8>)>> {
    let query = sql!("SELECT record, body FROM deliveries WHERE id = ? AND workspace = ?", id, workspace);
    Ok(conn.optional(query).await?.map(|(Record(delivery), body)| (delivery, body)))
}

pub(super) async fn hold(tx: &mut Conn, workspace: &str, id: DeliveryId, hold: Hold) -> Result<()> {
    if let Some((delivery, _)) = with_body(tx, workspace, id).await? {
        let record = Record(Delivery { hold: Some(hold), ..delivery });
        tx.execute(sql!("UPDATE deliveries SET held = 1, record = ? WHERE id = ?", record, id)).await?;
    }
    Ok(())
}

/// A page of the held deliveries, or of the others, that arrived after `after`.
pub(crate) async fn page(conn: &mut Conn, workspace: &str, held: bool, after: i64) -> Result<Vec<Row>> {
    let query = sql!(
        "SELECT id, arrival, record FROM deliveries WHERE workspace = ? AND held = ? AND arrival > ? ORDER BY arrival LIMIT ?",
        workspace,
        held,
        after,
        PAGE_ROWS
    );
    conn.all(query).await
}

/// A page of the deliveries that arrived before `before` and that nobody needs any more.
pub(crate) async fn expired(conn: &mut Conn, workspace: &str, before: i64) -> Result<Vec<Row>> {
    let query = sql!(
        "SELECT id, arrival, record FROM deliveries d WHERE workspace = ? AND held = 0 AND arrival < ?
         AND NOT EXISTS (SELECT 1 FROM forwards WHERE delivery_id = d.id) ORDER BY arrival LIMIT ?",
        workspace,
        before,
        PAGE_ROWS
    );
    conn.all(query).await
}

/// The deliveries that mention any of `children`, oldest first.
pub(crate) async fn mentioning(conn: &mut Conn, children: Vec<MessageId>) -> Result<Vec<Row>> {
    let ranges = children.iter().map(|child| child.deliveries()).map(|range| row![*range.start(), *range.end()]);
    let first = "WITH ranges (low, high) AS (?) SELECT d.id FROM ranges CROSS JOIN deliveries d WHERE d.id BETWEEN low AND high";
    let mut ids: Vec<(DeliveryId,)> = conn.all(sql!(first, Rows::from_iter(ranges))).await?;
    ids.extend(
        conn.all::<(DeliveryId,)>(sql!("SELECT delivery_id FROM mentions WHERE child_id IN (?)", Rows::of(children)))
            .await?,
    );
    let ids = Rows::of(BTreeSet::from_iter(ids.into_iter().map(|(id,)| id)));
    let mut rows: Vec<Row> = conn.all(sql!("SELECT id, arrival, record FROM deliveries WHERE id IN (?)", ids)).await?;
    rows.sort_unstable_by_key(|row| row.arrival);
    Ok(rows)
}

/// Hands the body of each of `ids` to `take`. They are never in memory together.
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

/// Deletes deliveries, which are then not forwarded either.
pub(crate) async fn delete(change: &mut Change<'_>, rows: &[Row]) -> Result<()> {
    let tx = &mut change.tx;
    forwards::remove(tx, change.clock.now, rows.iter().map(|row| row.id).collect()).await?;
    let mentions: Rows = rows.iter().flat_map(|it| it.record.0.children().map(|child| row![child, it.id])).collect();

    let unlink = "WITH gone (child, delivery) AS (?)
                  DELETE FROM mentions WHERE (child_id, delivery_id) IN (SELECT child, delivery FROM gone)";
    tx.execute(sql!(unlink, mentions)).await?;
    tx.execute(sql!("DELETE FROM deliveries WHERE id IN (?)", Rows::of(rows.iter().map(|row| row.id)))).await?;
    Ok(())
}
