//! Raw deliveries, and which messages each mentions.
//!
//! A delivery has a row of its own unless it is embedded in a message's record. A function here finds both kinds, unless
//! its name says `separate`. A delivery that is held or waits to be forwarded is always separate.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
};

use albumd_platform::{
    db::{Compressed, Conn, Record, Result, Rows, Sql, one_of},
    identity::{DeliveryId, MessageId},
    names::WorkspaceName,
    position::Position,
    row, sql,
    time::Time,
};

use super::{
    copies, embedded,
    messages::{self, Scan, StoredMessage},
    page::PAGE_ROWS,
};
use crate::message::{Delivery, Hold};

pub(crate) struct NewDelivery<'a> {
    pub arrival: Position,
    pub delivery: Delivery,
    pub body: Cow<'a, [u8]>,
}

pub(crate) struct StoredDelivery {
    pub id: DeliveryId,
    pub arrival: Position,
    pub delivery: Delivery,
    is_embedded: bool,
}

impl StoredDelivery {
    fn embedded_in(row: &StoredMessage) -> Option<Self> {
        let (found, message) = embedded::of(row)?;
        Some(Self { id: found.id, arrival: row.arrival, delivery: found.delivery(message), is_embedded: true })
    }
}

/// The ids of the separate ones among some deliveries, and the messages that hold the others.
fn by_place<'a>(rows: impl Iterator<Item = &'a StoredDelivery>) -> (Vec<DeliveryId>, Vec<MessageId>) {
    let (embedded, separate): (Vec<_>, Vec<_>) = rows.partition(|row| row.is_embedded);
    (separate.iter().map(|row| row.id).collect(), embedded.iter().map(|row| row.id.first_message()).collect())
}

async fn select_separate(conn: &mut Conn, query: Sql) -> Result<Vec<StoredDelivery>> {
    let rows = conn.all(query).await?;
    let stored = |(id, arrival, Record(delivery))| StoredDelivery { id, arrival, delivery, is_embedded: false };
    Ok(rows.into_iter().map(stored).collect())
}

pub(crate) async fn load_separate(conn: &mut Conn, ids: BTreeSet<DeliveryId>) -> Result<Vec<StoredDelivery>> {
    select_separate(conn, sql!("SELECT id, arrival, record FROM deliveries WHERE ?", one_of("id", ids))).await
}

pub(crate) fn save_separate<'a>(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    deliveries: impl IntoIterator<Item = (DeliveryId, NewDelivery<'a>)>,
) {
    let mut deliveries = Vec::from_iter(deliveries);
    deliveries.sort_unstable_by_key(|(_, new)| new.arrival);
    let (mut rows, mut mentions) = (Rows::default(), Rows::default());
    for (id, NewDelivery { arrival, delivery, body }) in deliveries {
        let others = delivery.messages().filter(|message| *message != id.first_message());
        others.for_each(|message| mentions.push(row![message, id, workspace]));
        let (source, is_held) = (&delivery.source, delivery.hold.is_some());
        // A clock that is behind makes every webhook look stale, and must not date them for removal too. An arrival is
        // never earlier than the write before it.
        let is_stale = matches!(delivery.hold, Some(Hold::Stale(_)));
        let aged_from = if is_stale { Time(arrival.0) } else { delivery.received_at };
        rows.push(row![id, workspace, source, is_held, arrival, aged_from, Record(&delivery), Compressed(body)]);
    }
    let upsert = "
        INSERT INTO deliveries (id, workspace, source, held, arrival, received_at, record, compressed_body) ?
        ON CONFLICT (id) DO UPDATE SET held = excluded.held, arrival = excluded.arrival, received_at = excluded.received_at,
            record = excluded.record, compressed_body = excluded.compressed_body";
    tx.defer("deliveries", sql!(upsert, rows));
    tx.defer(
        "mentions",
        sql!("INSERT INTO mentions (message_id, delivery_id, workspace) ? ON CONFLICT DO NOTHING", mentions),
    );
}

/// Deletes any row of these deliveries, which are embedded now.
pub(crate) fn forget_separate(tx: &mut Conn, ids: Vec<DeliveryId>) {
    tx.defer("deliveries", sql!("DELETE FROM deliveries WHERE ?", one_of("id", ids)));
}

pub(crate) async fn with_body(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    id: DeliveryId,
) -> Result<Option<(Delivery, Vec<u8>)>> {
    let query = sql!("SELECT workspace, record, compressed_body FROM deliveries WHERE id = ?", id);
    let row = conn.optional::<(WorkspaceName, _, _)>(query).await?.filter(|(own, ..)| own == workspace);
    if let Some((_, Record(delivery), Compressed(body))) = row {
        return Ok(Some((delivery, body)));
    }
    let message = id.first_message();
    let rows = Scan::ids(message..=message).next(conn, workspace).await?.unwrap_or_default();
    let found = rows.iter().filter_map(embedded::of).find(|(found, _)| found.id == id);
    Ok(found.map(|(found, message)| (found.delivery(message), found.body.clone())))
}

pub(crate) async fn hold_separate(tx: &mut Conn, id: DeliveryId, hold: Hold) -> Result<()> {
    if let Some(row) = load_separate(tx, [id].into()).await?.pop() {
        let record = Record(Delivery { hold: Some(hold), ..row.delivery });
        tx.execute(sql!("UPDATE deliveries SET held = 1, record = ? WHERE id = ?", record, id)).await?;
    }
    Ok(())
}

/// A scan of some of a workspace's deliveries, oldest first, a bounded page at a time.
pub(crate) enum DeliveryScan {
    Separate { held: bool, after: Position },
    Embedded(Scan),
}

impl DeliveryScan {
    pub(crate) const HELD: Self = Self::Separate { held: true, after: Position::MIN };

    /// Together these have every delivery.
    pub(crate) const ALL: [Self; 3] =
        [Self::Embedded(Scan::ALL), Self::Separate { held: false, after: Position::MIN }, Self::HELD];

    /// The next page, which may be empty, or `None` at the end.
    pub(in crate::store) async fn next(
        &mut self,
        conn: &mut Conn,
        workspace: &WorkspaceName,
    ) -> Result<Option<Vec<StoredDelivery>>> {
        match self {
            Self::Separate { held, after } => {
                let query = "
                    SELECT id, arrival, record FROM deliveries WHERE workspace = ? AND held = ? AND arrival > ?
                    ORDER BY arrival LIMIT ?";
                let page = select_separate(conn, sql!(query, workspace, *held, *after, PAGE_ROWS)).await?;
                let Some(last) = page.last() else { return Ok(None) };
                *after = last.arrival;
                Ok(Some(page))
            }
            Self::Embedded(scan) => {
                let rows = scan.next(conn, workspace).await?;
                Ok(rows.map(|rows| rows.iter().filter_map(StoredDelivery::embedded_in).collect()))
            }
        }
    }
}

/// A page of the held ones, or of the others, that arrived up to `last` and do not wait to be forwarded.
pub(crate) async fn separate_through(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    held: bool,
    last: Position,
) -> Result<Vec<StoredDelivery>> {
    let query = "
        SELECT id, arrival, record FROM deliveries d WHERE workspace = ? AND held = ? AND arrival <= ?
        AND NOT EXISTS (SELECT 1 FROM forwards WHERE delivery_id = d.id) ORDER BY arrival LIMIT ?";
    select_separate(conn, sql!(query, workspace, held, last, PAGE_ROWS)).await
}

/// The deliveries that mention any of `messages`, oldest first.
pub(crate) async fn mentioning(conn: &mut Conn, messages: Vec<MessageId>) -> Result<Vec<StoredDelivery>> {
    let mut rows = separate_mentioning(conn, &messages).await?;
    messages::for_each_row(conn, messages, |row| rows.extend(StoredDelivery::embedded_in(&row))).await?;
    rows.sort_unstable_by_key(|row| row.arrival);
    Ok(rows)
}

pub(crate) async fn separate_mentioning(conn: &mut Conn, messages: &[MessageId]) -> Result<Vec<StoredDelivery>> {
    let mut ids = separate_beginning_with(conn, messages).await?;
    let others = sql!("SELECT delivery_id FROM mentions WHERE ?", one_of("message_id", messages.iter().copied()));
    ids.extend(conn.all::<(DeliveryId,)>(others).await?.into_iter().map(|(id,)| id));
    // An id can also begin with that of a namesake, or of a message that has been cut out of the body.
    let (mut rows, wanted) = (load_separate(conn, ids).await?, BTreeSet::from_iter(messages));
    rows.retain(|row| row.delivery.messages().any(|message| wanted.contains(&message)));
    Ok(rows)
}

/// The deliveries whose ids begin with one of `messages`.
pub(crate) async fn separate_beginning_with(conn: &mut Conn, messages: &[MessageId]) -> Result<BTreeSet<DeliveryId>> {
    let ranges: Rows =
        messages.iter().map(|message| message.deliveries()).map(|range| row![*range.start(), *range.end()]).collect();
    let first = "
        WITH ranges (low, high) AS (?) SELECT d.id FROM ranges CROSS JOIN deliveries d WHERE d.id BETWEEN low AND high";
    Ok(conn.all(sql!(first, ranges)).await?.into_iter().map(|(id,)| id).collect())
}

pub(crate) async fn for_each_body(
    conn: &mut Conn,
    rows: &[StoredDelivery],
    mut take: impl FnMut(DeliveryId, &[u8]) + Send,
) -> Result<()> {
    let (separate, messages) = by_place(rows.iter());
    let query = sql!("SELECT id, compressed_body FROM deliveries WHERE ?", one_of("id", separate));
    conn.for_each(query, |(id, Compressed(body)): (_, Compressed<Vec<u8>>)| {
        take(id, &body);
        true
    })
    .await?;
    let take_embedded = |row| embedded::of(&row).into_iter().for_each(|(found, _)| take(found.id, &found.body));
    messages::for_each_row(conn, messages, take_embedded).await
}

/// Gives each of `rows` that has a body in `bodies` that body.
pub(crate) async fn replace_bodies(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    rows: &[StoredDelivery],
    bodies: &HashMap<DeliveryId, Vec<u8>>,
) -> Result<()> {
    let (separate, messages) = by_place(rows.iter().filter(|row| bodies.contains_key(&row.id)));
    for id in separate {
        replace_separate_body(tx, id, &bodies[&id]).await?;
    }
    embedded::change(tx, workspace, messages, |embedded| {
        embedded.iter_mut().for_each(|found| found.body.clone_from(&bodies[&found.id]));
    })
    .await
}

pub(crate) async fn replace_separate_body(tx: &mut Conn, id: DeliveryId, body: &[u8]) -> Result<()> {
    tx.execute(sql!("UPDATE deliveries SET compressed_body = ? WHERE id = ?", Compressed(body), id)).await.map(drop)
}

/// Empties bodies and keeps their records. One that waits to be forwarded is only marked, for [`empty_if_marked`].
pub(crate) async fn empty_separate(tx: &mut Conn, ids: &[DeliveryId]) -> Result<()> {
    let with_ids = |column| one_of(column, ids.iter().copied());
    tx.execute(sql!("UPDATE forwards SET is_deleted = 1 WHERE ?", with_ids("delivery_id"))).await?;
    let update = "UPDATE deliveries SET compressed_body = ?
                  WHERE ? AND NOT EXISTS (SELECT 1 FROM forwards WHERE delivery_id = deliveries.id)";
    tx.execute(sql!(update, Compressed(b""), with_ids("id"))).await.map(drop)
}

/// Empties a body that was kept only to be forwarded, and returns whether this was one.
pub(crate) async fn empty_if_marked(tx: &mut Conn, id: DeliveryId) -> Result<bool> {
    let update = "UPDATE deliveries SET compressed_body = ?
                  WHERE id = (SELECT delivery_id FROM forwards WHERE delivery_id = ? AND is_deleted = 1)";
    Ok(tx.execute(sql!(update, Compressed(b""), id)).await? > 0)
}

pub(crate) async fn delete(tx: &mut Conn, workspace: &WorkspaceName, rows: &[&StoredDelivery]) -> Result<()> {
    let (separate, messages) = by_place(rows.iter().copied());
    let mentions: Rows =
        rows.iter().flat_map(|row| row.delivery.messages().map(|message| row![message, row.id])).collect();
    let unlink = "WITH gone (message, delivery) AS (?)
                  DELETE FROM mentions WHERE (message_id, delivery_id) IN (SELECT message, delivery FROM gone)";
    tx.execute(sql!(unlink, mentions)).await?;
    tx.execute(sql!("DELETE FROM deliveries WHERE ?", one_of("id", separate))).await?;
    let without_message = rows.iter().filter(|row| row.delivery.messages().next().is_none());
    let holders = without_message.map(|row| row.id.first_message()).collect();
    copies::forget_holders(tx, holders).await?;
    embedded::change(tx, workspace, messages, |embedded| *embedded = None).await
}
