//! Committing the changes that intake relays.

use std::collections::{BTreeSet, HashMap};

use albumd_platform::{
    db::{self, Conn, Result},
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    span_in,
    telemetry::Trace,
};
use tracing::Span;

use super::{locked::LockedTx, projection};
use crate::{
    rules::{
        messages::{Message, Revision},
        projection::{Projection, RelayedChange, StoredValues},
    },
    store::{
        handle::Store,
        tables::{albums, messages, tombstones},
    },
};

/// How much of the stored messages one transaction loads.
///
/// The size of a batch does not bound that: a deletion is a few bytes, and the message that it names may be megabytes.
const LOADED_BYTES: usize = 8 << 20;

impl Store {
    /// Commits one source's changes in order, except those that no retry would help. It returns these with their errors.
    pub(crate) async fn apply_relayed(
        &self,
        source: &SourceName,
        changes: &[RelayedChange],
    ) -> Result<Vec<(MessageId, db::Error)>> {
        match self.apply_all(source, changes).await {
            Ok(()) => Ok(Vec::new()),
            Err(error) if error.is_about_the_data() => self.apply_one_by_one(source, changes).await,
            Err(error) => Err(error),
        }
    }

    /// Gives each change a transaction of its own, so that one that meets a damaged row does not hold up the others.
    async fn apply_one_by_one(
        &self,
        source: &SourceName,
        changes: &[RelayedChange],
    ) -> Result<Vec<(MessageId, db::Error)>> {
        let mut refused = Vec::new();
        for change in changes {
            match self.apply_all(source, std::slice::from_ref(change)).await {
                Err(error) if error.is_about_the_data() => refused.push((change.id, error)),
                other => other?,
            }
        }
        Ok(refused)
    }

    /// Uses as many transactions as it takes to keep each within [`LOADED_BYTES`].
    async fn apply_all(&self, source: &SourceName, mut changes: &[RelayedChange]) -> Result<()> {
        let mut batch_length = changes.len();
        while !changes.is_empty() {
            let applied = self.apply_prefix(source, &changes[..batch_length]).await?;
            changes = &changes[applied..];
            // The next messages are probably as large, so there is no use in looking up the sizes of many more.
            batch_length = changes.len().min(2 * applied);
        }
        Ok(())
    }

    /// Commits as many of the first changes as one transaction can load, and returns how many that is.
    async fn apply_prefix(&self, source: &SourceName, changes: &[RelayedChange]) -> Result<usize> {
        let mut tx = LockedTx::begin(self).await?;
        let ids: Vec<_> = changes.iter().map(|change| change.id).collect();
        let prefix = messages::load_prefix(&mut tx.conn, self.workspace(), &ids, LOADED_BYTES).await?;
        let changes = &changes[..prefix.length];
        let stored = load_related(&mut tx.conn, self.workspace(), changes, prefix.messages).await?;

        let rules = tx.rules.clone();
        let mut projection = Projection::new(&rules, source, stored, tx.now);
        let batch_span = Span::current();
        for change in changes {
            let span = span_in!(change.trace, "project", message_id = %change.id);
            if !span.is_none() {
                Trace::of(&batch_span).link_from(&span);
            }
            projection.apply(change, Trace::of(&span));
        }
        projection::commit(tx, projection).await?;
        Ok(changes.len())
    }
}

/// Loads the albums and the tombstones that go with some changes and with their stored messages.
async fn load_related(
    conn: &mut Conn,
    workspace: &WorkspaceName,
    changes: &[RelayedChange],
    stored: HashMap<MessageId, Message>,
) -> Result<StoredValues> {
    let unknown_messages = changes.iter().map(|change| change.id).filter(|id| !stored.contains_key(id)).collect();
    let messages = stored
        .into_iter()
        .map(|(id, message)| Revision::new(workspace, id, message).map_err(|cause| sqlx::Error::Decode(cause.into())))
        .collect::<Result<Vec<_>, _>>()?;

    let relayed = changes.iter().filter_map(|change| change.revision.as_ref());
    let mut album_ids: BTreeSet<_> = relayed.chain(&messages).filter_map(|revision| revision.album).collect();
    let albums = albums::load(conn, album_ids.clone()).await?;
    album_ids.retain(|id| !albums.contains_key(id));

    let tombstones = tombstones::load(conn, workspace, unknown_messages, album_ids).await?;
    Ok(StoredValues { messages, albums, tombstones })
}
