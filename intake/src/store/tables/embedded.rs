//! The deliveries that are embedded in their messages' records.

use albumd_platform::{
    db::{Conn, Result},
    identity::MessageId,
    names::WorkspaceName,
    position::Position,
    sql,
};

use super::{
    message_record::EmbeddedDelivery,
    messages::{self, NewMessage, StoredMessage},
};
use crate::message::Message;

/// The delivery that a row holds, with its message.
pub(in crate::store) fn of(row: &StoredMessage) -> Option<(&EmbeddedDelivery, &Message)> {
    let record = row.record()?;
    Some((record.embedded.as_ref()?, &record.message))
}

/// Lets `change` alter or remove the deliveries of these messages, which the transaction must not change otherwise.
pub(super) async fn change(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    messages: Vec<MessageId>,
    change: impl FnMut(&mut Option<EmbeddedDelivery>),
) -> Result<()> {
    let mut rows = Vec::new();
    messages::for_each_row(tx, messages, |row| rows.push(row)).await?;
    change_rows(tx, workspace, rows, change);
    Ok(())
}

fn change_rows(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    mut rows: Vec<StoredMessage>,
    change: impl FnMut(&mut Option<EmbeddedDelivery>),
) {
    rows.retain(|row| of(row).is_some());
    rows.iter_mut().filter_map(StoredMessage::record_mut).map(|record| &mut record.embedded).for_each(change);
    let changed = rows.iter().map(|row| NewMessage {
        id: row.id,
        is_new: false,
        source: &row.source,
        arrival: row.arrival,
        record: row.record(),
    });
    messages::save(tx, workspace, changed);
}

/// The arrival up to which no message holds a delivery any more.
pub(crate) async fn deleted_through(conn: &mut Conn, workspace: &WorkspaceName) -> Result<Position> {
    let query = sql!("SELECT deliveries_deleted_through FROM workspaces WHERE workspace = ?", workspace);
    let (position,) = conn.one(query).await?;
    Ok(position)
}

/// Deletes the deliveries of the messages that come next after [`deleted_through`], and moves that on.
pub(crate) async fn delete_oldest(tx: &mut Conn, workspace: &WorkspaceName, rows: Vec<StoredMessage>) -> Result<()> {
    let Some(last) = rows.last().map(|row| row.arrival) else { return Ok(()) };
    change_rows(tx, workspace, rows, |embedded| *embedded = None);
    let update = sql!("UPDATE workspaces SET deliveries_deleted_through = ? WHERE workspace = ?", last, workspace);
    tx.execute(update).await.map(drop)
}
