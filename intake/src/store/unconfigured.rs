//! Workspaces that are in the database and not in this process's configuration.
//!
//! Nothing relays such a workspace's outbox, because only its consumers' settings can say what a new message leads to. The
//! removals in the outbox are sent ahead, and stay in it. Sending them again, should the workspace return, is harmless.

use std::time::Duration;

use albumd_platform::{
    db::{Db, Now, Result, one_of},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    position::Position,
    sql,
};
use albumd_proto::relay::v1 as relay;
use prost::Message as _;

use super::{
    handle::Store,
    people,
    relay::mark_expired,
    tables::{messages, outbox::OutboxEntry, page::PAGE_ROWS},
};
use crate::message::Message;

/// A workspace may be new on another replica, which relays a change well within this time.
const LEFT_TO_OTHERS: Duration = Duration::from_secs(1);

const MOST_BYTES: usize = 2 << 20;

/// The condition that the source `s` has outbox rows which were queued by a time, and have not been looked at.
const HAS_UNSENT: &str = "EXISTS (
    SELECT 1 FROM outbox WHERE workspace = s.workspace AND source = s.source
    AND position > s.relayed_through AND position > s.removals_sent_through AND queued_time <= ? - ?)";

/// The sources of these workspaces that may have removals to send.
pub(crate) async fn sources_with_removals(
    db: &Db,
    workspaces: &[WorkspaceName],
) -> Result<Vec<(WorkspaceName, SourceName)>> {
    let mut query = sql!("SELECT workspace, source FROM sources s WHERE ? AND", one_of("workspace", workspaces));
    query.push(sql!(HAS_UNSENT, Now, LEFT_TO_OTHERS));
    db.read().await?.all(query).await
}

/// The removals among the next entries of a source's outbox.
pub(crate) struct Removals {
    pub entries: Vec<relay::Entry>,
    /// Those who have been forgotten.
    pub people: Vec<relay::Person>,
    /// See [`OutboxEntry::expired_through`].
    pub expired_through: Option<Position>,
    /// The position of the last entry that was looked at.
    pub through: Position,
}

impl Store {
    /// Whether anything in the outbox has yet to be looked at for removals.
    pub(crate) async fn has_unsent_removals(&self) -> Result<bool> {
        let mut query = sql!("SELECT source FROM sources s WHERE workspace = ? AND", &self.workspace);
        query.push(sql!(HAS_UNSENT, Now, Duration::ZERO));
        Ok(self.db.read().await?.optional::<(SourceName,)>(query).await?.is_some())
    }

    /// The messages that have been erased, deleted or redacted, as they are now.
    pub(crate) async fn next_removals(&self, source: &SourceName) -> Result<Removals> {
        let conn = &mut self.db.snapshot().await?;
        // A source that has just been purged has nothing to send.
        let query = "SELECT relayed_through, removals_sent_through FROM sources WHERE workspace = ? AND source = ?";
        let (relayed, sent): (Position, Position) =
            conn.optional(sql!(query, &self.workspace, source)).await?.unwrap_or((Position::MAX, Position::MAX));
        let mut removals =
            Removals { entries: Vec::new(), people: Vec::new(), expired_through: None, through: relayed.max(sent) };
        let queued = self.outbox(source).head(conn, removals.through, PAGE_ROWS).await?;

        removals.people =
            people::to_relay(conn, &Vec::from_iter(queued.iter().filter_map(OutboxEntry::person))).await?;
        removals.people.retain(|person| person.addresses.is_empty());

        let (ids, mut queued, mut bytes) = (queued.iter().map(|entry| entry.message_id).collect(), queued.iter(), 0);
        let take = |id: MessageId, message: Option<Message>| {
            let next = queued.next().expect("each id has an entry");
            if next.is_about_a_message()
                && message.as_ref().is_none_or(|message| message.deleted || message.is_redacted)
            {
                let child = message.and_then(|message| message.view());
                let entry = relay::Entry { message_id: id.0.into(), child, ..Default::default() };
                bytes += entry.encoded_len();
                if bytes > MOST_BYTES && !removals.entries.is_empty() {
                    return false;
                }
                removals.entries.push(entry);
            }
            removals.expired_through = next.expired_through.or(removals.expired_through);
            removals.through = next.position;
            true
        };
        messages::for_each(conn, ids, take).await?;
        mark_expired(conn, &mut removals.entries).await?;
        Ok(removals)
    }

    pub(crate) async fn mark_removals_sent(&self, source: &SourceName, through: Position) -> Result<()> {
        let update = "UPDATE sources SET removals_sent_through = ?
                      WHERE workspace = ? AND source = ? AND removals_sent_through < ?";
        self.db.execute(sql!(update, through, &self.workspace, source, through)).await.map(drop)
    }
}
