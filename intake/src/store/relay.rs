//! Reading the outbox for the relay, and the backlogs for its reports.

use std::collections::BTreeMap;

use albumd_platform::{
    db::{Conn, Db, Now, Result},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    position::Position,
    sql,
    time::Time,
};

use super::{
    handle::Store,
    tables::{
        messages,
        outbox::{self, Outbox, OutboxEntry},
        refusals,
    },
};
use crate::message::Message;

/// Keeps other replicas from relaying a source's outbox while this one calls the albums service.
///
/// On PostgreSQL it is a transaction, whose row lock vanishes with its process. SQLite has no replicas, and its one
/// writer must stay free during the call, so there it holds nothing.
pub(crate) struct RelayLock<'a> {
    db: &'a Db,
    outbox: Outbox<'a>,
    tx: Option<Conn>,
    relayed_through: Position,
}

impl Store {
    /// Hands the first entries of a source's outbox to `take`, each with its message as that is now, for as long as
    /// `take` returns true. `None` if another replica is relaying the source.
    pub(crate) async fn begin_relay<'a>(
        &'a self,
        source: &'a SourceName,
        limit: usize,
        take: impl FnMut(OutboxEntry, Option<Message>) -> bool + Send,
    ) -> Result<Option<RelayLock<'a>>> {
        let (db, outbox) = (&self.db, self.outbox(source));
        let mut conn = if db.is_shared() { db.write().await? } else { db.read().await? };
        let Some(relayed_through) = outbox.try_lock(&mut conn).await? else { return Ok(None) };
        let entries = outbox.head(&mut conn, relayed_through, limit).await?;
        with_messages(&mut conn, entries, take).await?;
        Ok(Some(RelayLock { db, outbox, tx: db.is_shared().then_some(conn), relayed_through }))
    }

    /// When the oldest change that the albums service has yet to commit was queued.
    pub(crate) async fn oldest_unrelayed(&self) -> Result<Option<Time>> {
        outbox::oldest(&mut self.db.read().await?, &self.workspace).await
    }
}

impl RelayLock<'_> {
    /// Removes the entries up to `through`, and keeps the cause of each message that was refused.
    pub(crate) async fn finish(self, through: Position, refused: Vec<(MessageId, String)>) -> Result<()> {
        let mut tx = match self.tx {
            Some(tx) => tx,
            None => self.db.write().await?,
        };
        for (message, cause) in refused {
            refusals::add(&mut tx, self.outbox.workspace, message, &cause).await?;
        }
        self.outbox.mark_relayed(&mut tx, self.relayed_through, through);
        tx.commit().await
    }
}

pub(super) async fn with_messages(
    conn: &mut Conn,
    entries: Vec<OutboxEntry>,
    mut take: impl FnMut(OutboxEntry, Option<Message>) -> bool + Send,
) -> Result<()> {
    let ids = entries.iter().map(|entry| entry.message_id).collect();
    let mut entries = entries.into_iter();
    messages::for_each(conn, ids, |id, message| {
        take(entries.next().filter(|entry| entry.message_id == id).expect("a table of values keeps its order"), message)
    })
    .await
}

/// What a report is made from.
pub(crate) struct Backlogs {
    pub now: Time,
    /// Each workspace's latest position by then.
    pub positions: BTreeMap<WorkspaceName, Position>,
    /// For each source, when the first change in its outbox was queued.
    pub sources: Vec<(WorkspaceName, SourceName, Option<Time>)>,
}

/// Reads the time before the backlogs, so that whatever was acknowledged by that time is seen.
pub(crate) async fn backlogs(db: &Db) -> Result<Backlogs> {
    let mut conn = db.read().await?;
    let rows: Vec<(_, _, Time)> = conn.all(sql!("SELECT workspace, position, ? FROM workspaces", Now)).await?;
    let now = rows.first().map(|(.., now)| *now).unwrap_or_default();
    let positions = rows.into_iter().map(|(workspace, position, _)| (workspace, position)).collect();
    let query = "
        SELECT workspace, source, (
            SELECT queued_at FROM outbox WHERE workspace = s.workspace AND source = s.source
            AND position > s.relayed_through ORDER BY position LIMIT 1
        ) FROM sources s";
    Ok(Backlogs { now, positions, sources: conn.all(sql!(query)).await? })
}
