//! The messages of different people that share a provider's id. `message/party.rs` has the rules.

use albumd_platform::{
    db::{Conn, Record, Result, Rows, one_of},
    identity::MessageId,
    row, sql,
};

use crate::message::{HashedParty, Party};

/// A broadcast gives one id to this many chats. Any further namesake is found by its own address alone.
pub(crate) const MOST_COMPARED: usize = 256;

/// Those that have a row, which the message `shared_id` itself has only if it has been erased.
pub(crate) async fn of(conn: &mut Conn, shared_id: MessageId) -> Result<Vec<(MessageId, HashedParty)>> {
    let query = "SELECT message_id, party FROM namesakes WHERE shared_id = ? ORDER BY message_id LIMIT ?";
    let rows = conn.all(sql!(query, shared_id, MOST_COMPARED)).await?;
    Ok(rows.into_iter().map(|(id, Record(party))| (id, party)).collect())
}

/// Records whose some messages are. Each comes as the id that it shares, its own id, and its party.
pub(crate) fn save(tx: &mut Conn, namesakes: impl IntoIterator<Item = (MessageId, MessageId, Party)>) {
    let rows = namesakes.into_iter().map(|(shared_id, id, party)| row![shared_id, id, Record(party.hashed(shared_id))]);
    let upsert = "INSERT INTO namesakes (shared_id, message_id, party) ?
                  ON CONFLICT (shared_id, message_id) DO UPDATE SET party = excluded.party";
    tx.defer("namesakes", sql!(upsert, Rows::from_iter(rows)));
}

pub(crate) fn delete(tx: &mut Conn, shared_ids: Vec<MessageId>) {
    tx.defer("namesakes", sql!("DELETE FROM namesakes WHERE ?", one_of("shared_id", shared_ids)));
}
