//! Work that spans a network call, and that one replica at a time should do.

use super::{Conn, Db, Result};

/// The part of a turn before its network call.
///
/// On PostgreSQL a turn is one transaction, whose row locks keep other replicas out and vanish with their process.
/// SQLite has no replicas, and its one writer must stay free, so there a turn holds nothing during the call.
pub struct Turn<'a> {
    db: &'a Db,
    /// For reading, and for taking row locks.
    pub conn: Conn,
}

/// A turn during its network call.
pub struct Paused<'a> {
    db: &'a Db,
    held: Option<Conn>,
}

impl<'a> Turn<'a> {
    /// Begins a turn.
    pub async fn begin(db: &'a Db) -> Result<Self> {
        let conn = if db.is_shared() { db.write().await? } else { db.read().await? };
        Ok(Self { db, conn })
    }

    /// Lets go of whatever need not be held during the call.
    pub fn pause(self) -> Paused<'a> {
        Paused { db: self.db, held: self.db.is_shared().then_some(self.conn) }
    }
}

impl Paused<'_> {
    /// The transaction in which to record the result.
    pub async fn resume(self) -> Result<Conn> {
        match self.held {
            Some(tx) => Ok(tx),
            None => self.db.write().await,
        }
    }
}
