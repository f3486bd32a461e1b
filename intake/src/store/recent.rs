//! The latest changes that this process has committed, so that the relay need not read their messages back.
//!
//! This is only a cache. The outbox says what to send, and whatever is missing here comes from the database.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard},
};

use albumd_platform::{identity::MessageId, position::Position};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::tables::message_record::MessageRecord;
use crate::message::Message;

/// The bytes that all sources together may keep. Unit tests share a process, and must not use up each other's room.
static ROOM: Semaphore = Semaphore::const_new(if cfg!(test) { Semaphore::MAX_PERMITS } else { 16 << 20 });

/// Roughly the bytes that a change takes beside its message's content.
const OVERHEAD: usize = 2048;

/// The changes of one source.
#[derive(Default)]
pub(crate) struct RecentChanges(Mutex<HashMap<MessageId, RecentChange>>);

/// A message as one outbox entry left it.
pub(super) struct RecentChange {
    id: MessageId,
    position: Position,
    record: Box<MessageRecord>,
    _room: SemaphorePermit<'static>,
}

impl RecentChange {
    /// `None` if there is no room for it.
    pub(super) fn new(id: MessageId, position: Position, record: Box<MessageRecord>) -> Option<Self> {
        let room = ROOM.try_acquire_many((record.weight() + OVERHEAD).try_into().ok()?).ok()?;
        Some(Self { id, position, record, _room: room })
    }
}

impl RecentChanges {
    /// Keeps changes that have been committed.
    pub(super) fn add(&self, changes: impl Iterator<Item = RecentChange>) {
        self.lock().extend(changes.map(|change| (change.id, change)));
    }

    /// Takes out a message, if it has the change at `latest` or a later one.
    pub(super) fn take(&self, id: MessageId, latest: Position) -> Option<Message> {
        let change = self.lock().remove(&id);
        change.filter(|change| change.position >= latest).map(|change| change.record.message)
    }

    pub(super) fn forget_through(&self, position: Position) {
        let mut changes = self.lock();
        changes.retain(|_, change| change.position > position);
        // A source that has gone quiet should not keep the memory of its busiest moment.
        changes.shrink_to_fit();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lock().is_empty()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<MessageId, RecentChange>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
