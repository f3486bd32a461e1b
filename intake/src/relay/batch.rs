//! One source's entries in a call to the albums service.

use std::collections::HashSet;

use albumd_platform::{
    identity::{MessageId, PersonId},
    position::Position,
};
use albumd_proto::relay::v1::{Child, Entry, PartReport};
use prost::Message as _;

use crate::store::OutboxEntry;

/// The most in one call, unless that has a single entry.
const MOST_BYTES: usize = 2 << 20;
/// A person takes no more than this.
const PERSON_BYTES: usize = 4 << 10;

pub(super) struct Batch {
    pub entries: Vec<Entry>,
    pub people: Vec<PersonId>,
    pub parts: Vec<PartReport>,
    pub expired_through: Option<Position>,
    /// How many of the outbox's entries it covers. A message is sent whole, so its second entry adds nothing.
    pub covered: usize,
    /// The position of the last of those.
    pub through: Option<Position>,
    /// An entry was left out for its size.
    pub is_full: bool,
    messages: HashSet<MessageId>,
    bytes: usize,
    /// How many batches its call has.
    batches: usize,
}

impl Batch {
    pub(super) fn one_of(batches: usize) -> Self {
        Self {
            entries: Vec::new(),
            people: Vec::new(),
            parts: Vec::new(),
            expired_through: None,
            covered: 0,
            through: None,
            is_full: false,
            messages: HashSet::new(),
            bytes: 0,
            batches,
        }
    }

    /// Returns whether there was room for the entry. `message` is `None` if it has been erased.
    pub(super) fn add(&mut self, queued: OutboxEntry, message: Option<Child>) -> bool {
        let is_first = self.messages.insert(queued.message_id);
        if queued.expired_through.is_some() {
            self.expired_through = queued.expired_through;
        } else if let Some(report) = queued.part_report() {
            if !self.makes_room(report.encoded_len()) {
                return false;
            }
            self.parts.push(report);
        } else if is_first && let Some(person) = queued.person() {
            if !self.makes_room(PERSON_BYTES) {
                return false;
            }
            self.people.push(person);
        } else if is_first {
            // An original that came after the resync has not been handled by anyone.
            let came_since =
                message.as_ref().and_then(|message| message.live).is_some_and(|live| live.arrival > queued.position.0);
            let entry = Entry {
                message_id: queued.message_id.0.into(),
                child: message,
                refill: queued.refill && !came_since,
                in_doubt: queued.in_doubt,
                has_expired: false,
                traceparent: queued.trace.0,
            };
            if !self.makes_room(entry.encoded_len()) {
                return false;
            }
            self.entries.push(entry);
        }
        self.covered += 1;
        self.through = Some(queued.position);
        true
    }

    fn makes_room(&mut self, bytes: usize) -> bool {
        self.bytes += bytes;
        self.is_full = self.bytes > MOST_BYTES / self.batches && (self.covered > 0 || self.batches > 1);
        !self.is_full
    }
}
