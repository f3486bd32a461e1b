//! Keeping a bounded part of a transaction's messages in memory.

use std::collections::{BTreeSet, HashMap, VecDeque};

use albumd_platform::{
    db::{Conn, Result},
    identity::MessageId,
};

use super::tables::{
    message_record::MessageRecord,
    messages::{self, Found},
    page::PAGE_BYTES,
};
use crate::message::Message;

/// The stored messages that one transaction expects to need, of which only a bounded part is in memory at a time.
///
/// A delivery of a few bytes can name a message of megabytes, and one batch can name thousands.
#[derive(Default)]
pub(super) struct WorkingSet {
    /// `None` is an erased message.
    pub loaded: HashMap<MessageId, Option<Box<MessageRecord>>>,
    /// The size of each stored message that is not in memory.
    unloaded: HashMap<MessageId, usize>,
    /// The ids that are still to be used, in the expected order.
    upcoming: VecDeque<MessageId>,
    /// How much was loaded after the first query.
    bytes: usize,
}

impl WorkingSet {
    /// Loads each message that is within an even share of the budget, so most transactions need no further query.
    pub(super) async fn of(conn: &mut Conn, ids: Vec<MessageId>) -> Result<Self> {
        Ok(Self::of_each(conn, vec![ids]).await?.pop().unwrap_or_default())
    }

    /// As [`Self::of`], with one query for the lists of several workspaces.
    pub(super) async fn of_each(conn: &mut Conn, lists: Vec<Vec<MessageId>>) -> Result<Vec<Self>> {
        let distinct = BTreeSet::from_iter(lists.iter().flatten().copied());
        let share = PAGE_BYTES / distinct.len().max(1);
        let mut found: HashMap<_, _> = messages::load_up_to(conn, distinct, share).await?.collect();
        let set = |ids: Vec<MessageId>| {
            let mut set = Self::default();
            set.add(ids.iter().filter_map(|id| found.remove_entry(id)));
            Self { upcoming: ids.into(), ..set }
        };
        Ok(lists.into_iter().map(set).collect())
    }

    /// Whether some of its messages were too large to be loaded at once.
    pub(super) fn has_large_messages(&self) -> bool {
        !self.unloaded.is_empty()
    }

    /// Expects these messages next, and loads none of them yet.
    pub(super) async fn expect_next(&mut self, conn: &mut Conn, ids: &[MessageId]) -> Result<()> {
        let is_new = |id: &MessageId| !self.loaded.contains_key(id) && !self.unloaded.contains_key(id);
        self.add(messages::load_up_to(conn, ids.iter().copied().filter(is_new).collect(), 0).await?);
        ids.iter().rev().for_each(|id| self.upcoming.push_front(*id));
        Ok(())
    }

    fn add(&mut self, messages: impl Iterator<Item = (MessageId, Found)>) {
        for (id, found) in messages {
            match found {
                Found::Large(size) => drop(self.unloaded.insert(id, size)),
                Found::Loaded(record) => drop(self.loaded.insert(id, record)),
            }
        }
    }

    /// The message, if it is in memory and has not been erased.
    pub(super) fn message(&self, id: MessageId) -> Option<&Message> {
        Some(&self.loaded.get(&id)?.as_ref()?.message)
    }

    /// The size of a stored message that has yet to be loaded.
    pub(super) fn unloaded_size(&self, id: MessageId) -> Option<usize> {
        self.unloaded.get(&id).copied()
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes >= PAGE_BYTES
    }

    /// As [`Self::message`], for a set in which nothing is changed. It loads the message if need be.
    pub(super) async fn read(&mut self, conn: &mut Conn, id: MessageId) -> Result<Option<&Message>> {
        if self.unloaded_size(id).is_some() {
            if self.is_full() {
                self.unload();
            }
            self.load_from(conn, id).await?;
        }
        Ok(self.message(id))
    }

    /// Loads a message, and as many of those that follow it as there is room for.
    pub(super) async fn load_from(&mut self, conn: &mut Conn, id: MessageId) -> Result<()> {
        while self.upcoming.pop_front_if(|next| *next != id).is_some() {}
        let mut run = Vec::new();
        for next in std::iter::once(&id).chain(&self.upcoming) {
            if let Some(size) = self.unloaded.remove(next) {
                run.push(*next);
                self.bytes += size;
                if self.bytes >= PAGE_BYTES {
                    break;
                }
            }
        }
        self.loaded.extend(messages::load(conn, run).await?);
        Ok(())
    }

    /// Drops the messages from memory. Any change to them must have been written.
    pub(super) fn unload(&mut self) {
        let dropped = self.loaded.extract_if(|_, record| record.is_some());
        self.unloaded.extend(dropped.map(|(id, record)| (id, record.as_deref().map_or(0, MessageRecord::weight))));
        self.bytes = 0;
    }
}
