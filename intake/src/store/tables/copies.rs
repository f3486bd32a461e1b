//! Which messages hold a copy of which others, so that removing a message needs no search for its copies.
//!
//! A holder stands for a message with all the deliveries whose ids begin with its own.

use std::collections::BTreeSet;

use albumd_platform::{
    db::{Conn, Result, Rows, one_of},
    identity::MessageId,
    row, sql,
};

/// Each pair is an original and a holder of its copy.
pub(crate) fn add(tx: &mut Conn, pairs: BTreeSet<(MessageId, MessageId)>) {
    let rows = Rows::from_iter(pairs.into_iter().map(|(original, holder)| row![original, holder]));
    tx.defer("copies", sql!("INSERT INTO copies (original_id, holder_id) ? ON CONFLICT DO NOTHING", rows));
}

/// Returns the holders of copies of these messages, and forgets that they are.
pub(crate) async fn take_holders(tx: &mut Conn, originals: Vec<MessageId>) -> Result<BTreeSet<MessageId>> {
    let delete = sql!("DELETE FROM copies WHERE ? RETURNING holder_id", one_of("original_id", originals));
    Ok(tx.all(delete).await?.into_iter().map(|(holder,)| holder).collect())
}

pub(crate) async fn forget_holders(tx: &mut Conn, holders: Vec<MessageId>) -> Result<()> {
    tx.execute(sql!("DELETE FROM copies WHERE ?", one_of("holder_id", holders))).await.map(drop)
}
