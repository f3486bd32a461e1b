//! The latest restore of this database, if it has had one.

use albumd_platform::{
    db::{Conn, Result},
    sql,
    time::Time,
};

/// A time that the database was found to have gone back.
#[derive(Clone, Copy)]
pub struct Restore {
    /// It serves as a mark too, which intake presents once it has queued all its messages again.
    pub noticed_at: Time,
    /// The backup has every message that intake received before this time. `None` if the database was empty.
    pub complete_until: Option<Time>,
}

pub(crate) fn replace(tx: &mut Conn, restore: Restore) {
    let upsert = "
        INSERT INTO restores (id, noticed_at, complete_until, is_accepted) VALUES (1, ?, ?, 0) ON CONFLICT (id)
        DO UPDATE SET noticed_at = excluded.noticed_at, complete_until = excluded.complete_until, is_accepted = 0";
    tx.defer("restores", sql!(upsert, restore.noticed_at, restore.complete_until));
}

/// The restore, and whether every workspace has accepted it. There must have been one.
pub(crate) async fn get(conn: &mut Conn) -> Result<(Restore, bool)> {
    let query = "SELECT noticed_at, complete_until, is_accepted FROM restores WHERE id = 1";
    let (noticed_at, complete_until, is_accepted): (_, _, i64) = conn.one(sql!(query)).await?;
    Ok((Restore { noticed_at, complete_until }, is_accepted == 1))
}

pub(crate) fn mark_accepted(tx: &mut Conn, restore: Restore) {
    tx.defer(
        "restores",
        sql!("UPDATE restores SET is_accepted = 1 WHERE id = 1 AND noticed_at = ?", restore.noticed_at),
    );
}
