//! What must go with a message that is deleted or erased: its raw bodies, and its copies in other messages.
//!
//! Everything here is found by an index, so a removal costs only as much as the message has bodies and copies.

use std::collections::BTreeMap;

use albumd_platform::{
    db::Result,
    identity::MessageId,
    names::{SourceName, WorkspaceName},
    telemetry::Trace,
};

use super::{
    held_items,
    tables::{copies, deliveries},
    writes::MessageWrites,
};
use crate::{
    message::{Mention, Removal},
    providers,
};

/// Some removed messages, and the parts of others that have gone with them.
pub(super) struct Removed<'a> {
    workspace: &'a WorkspaceName,
    messages: BTreeMap<MessageId, Removal>,
    /// The parts that have turned up and are not recorded yet, each with the source of the message that had it.
    parts: Vec<(MessageId, SourceName)>,
}

impl<'a> Removed<'a> {
    pub(super) fn new(workspace: &'a WorkspaceName) -> Self {
        Self { workspace, messages: BTreeMap::new(), parts: Vec::new() }
    }

    pub(super) fn contains(&self, id: MessageId) -> bool {
        self.messages.contains_key(&id)
    }

    pub(super) fn extend(&mut self, ids: impl IntoIterator<Item = MessageId>, removal: Removal) {
        self.messages.extend(ids.into_iter().map(|id| (id, removal)));
    }

    /// Adds those of these messages that have been removed. The transaction must expect them.
    pub(super) async fn look_among(&mut self, writes: &mut MessageWrites<'_>, ids: Vec<MessageId>) -> Result<()> {
        for id in ids {
            self.messages.extend(writes.removal_of(id).await?.map(|removal| (id, removal)));
        }
        Ok(())
    }

    /// Answers a redaction of something that `source` received.
    pub(super) fn removal_of(&mut self, source: &SourceName, mention: &Mention) -> Option<Removal> {
        let id = mention.message(self.workspace)?;
        if mention.is_part_of_removed && self.messages.insert(id, Removal::Erased).is_none() {
            self.parts.push((id, source.clone()));
        }
        self.messages.get(&id).copied()
    }

    /// Takes the copies of these messages out of every message and raw body that has one.
    pub(super) async fn remove_copies(mut self, writes: &mut MessageWrites<'_>) -> Result<()> {
        let mut originals = Vec::from_iter(self.messages.keys().copied());
        while !originals.is_empty() {
            let holders = Vec::from_iter(copies::take_holders(&mut writes.tx, originals).await?);
            self.redact(writes, &holders).await?;
            originals = self.parts.iter().map(|(id, _)| *id).collect();
            writes.expect_next(&originals).await?;
            self.parts.drain(..).for_each(|(id, source)| writes.erase_unknown(id, &source));
        }
        Ok(())
    }

    /// Takes the copies of these messages, and the untraceable ones, out of `holders` and their raw bodies.
    pub(super) async fn redact(&mut self, writes: &mut MessageWrites<'_>, holders: &[MessageId]) -> Result<()> {
        if !holders.is_empty() {
            writes.tx.request_scrub();
            self.redact_messages(writes, holders).await?;
            self.redact_separate_bodies(writes, holders).await?;
        }
        Ok(())
    }

    async fn redact_messages(&mut self, writes: &mut MessageWrites<'_>, ids: &[MessageId]) -> Result<()> {
        let sources = &writes.store.settings.sources;
        writes.expect_next(ids).await?;
        for id in ids {
            let Some(message) = writes.edit(*id, &Trace::default()).await? else { continue };
            let source = message.source.clone();
            let mut removal_of = |mention: &Mention| self.removal_of(&source, mention);
            message.redact(|scope, content| providers::redact_content(scope, content, &mut removal_of));
            match (writes.embedded_body(*id), sources.get(&source)) {
                (Some(body), Some(source)) => {
                    *body = source.redact(body, &mut removal_of).unwrap_or_else(|| body.clone())
                }
                // Only its source could read the body, so it goes whole.
                (Some(body), None) => body.clear(),
                (None, _) => {}
            }
        }
        Ok(())
    }

    async fn redact_separate_bodies(&mut self, writes: &mut MessageWrites<'_>, holders: &[MessageId]) -> Result<()> {
        let (tx, store) = (&mut writes.tx, writes.store);
        for id in deliveries::separate_beginning_with(tx, holders).await? {
            let Some((delivery, body)) = deliveries::with_body(tx, &store.workspace, id).await? else { continue };
            let mut removal_of = |mention: &Mention| self.removal_of(&delivery.source, mention);
            match store.settings.sources.get(&delivery.source).map(|source| source.redact(&body, &mut removal_of)) {
                Some(Some(body)) => deliveries::replace_separate_body(tx, id, &body).await?,
                None if delivery.hold.is_none() => deliveries::empty_separate(tx, &[id]).await?,
                _ => {}
            }
        }
        Ok(())
    }
}

/// Empties the separate raw bodies of deleted messages. Their records stay, to tell what happened and to know a repeat.
pub(super) async fn empty_bodies(writes: &mut MessageWrites<'_>, deleted: &[MessageId]) -> Result<()> {
    if !deleted.is_empty() {
        writes.tx.request_scrub();
        let ids = Vec::from_iter(held_items::remove_messages(writes, deleted).await?.iter().map(|row| row.id));
        deliveries::empty_separate(&mut writes.tx, &ids).await?;
    }
    Ok(())
}
