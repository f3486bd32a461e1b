//! The deliveries that are embedded in their messages' records.

use albumd_platform::{
    db::{Conn, Result},
    identity::MessageId,
    names::WorkspaceName,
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

/// As [`change`], for rows that have been loaded.
pub(in crate::store) fn change_rows(
    tx: &mut Conn,
    workspace: &WorkspaceName,
    mut rows: Vec<StoredMessage>,
    change: impl FnMut(&mut Option<EmbeddedDelivery>),
) {
    rows.retain(|row| of(row).is_some());
    rows.iter_mut().filter_map(StoredMessage::record_mut).map(|record| &mut record.embedded).for_each(change);
    let changed = rows.iter().map(|row| NewMessage {
        id: row.id,
        source: &row.source,
        arrival: row.arrival,
        received_at: row.received_at,
        record: row.record(),
        has_expired: false,
    });
    messages::make_room_for_smaller(tx, rows.iter().map(|row| row.id));
    messages::save(tx, workspace, changed);
}
