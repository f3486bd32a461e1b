//! What a projection starts from.

use std::collections::{BTreeSet, HashMap, HashSet};

use albumd_platform::{
    identity::{AlbumId, MessageId},
    telemetry::Trace,
};

use crate::rules::{albums::Album, messages::Revision};

/// What intake says has happened to one message.
pub(crate) struct RelayedChange {
    pub id: MessageId,
    /// The message as it is now, or `None` if it has been erased or has expired.
    pub revision: Option<Revision>,
    pub has_expired: bool,
    pub history: History,
    pub trace: Trace,
}

impl RelayedChange {
    pub(crate) fn expiry(id: MessageId) -> Self {
        Self { id, revision: None, has_expired: true, history: History::Handled, trace: Trace::default() }
    }
}

/// What may have been done about a message in a database that has since been lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum History {
    /// Nothing. This is so of every message that no resync sent.
    New,
    /// It came after the backup, and the bot may or may not have answered it. A person decides.
    InDoubt,
    /// It has been decided, and must not be again.
    Handled,
}

/// What is already stored about the messages of a batch, and about their albums.
#[derive(Default)]
pub(crate) struct StoredValues {
    pub messages: Vec<Revision>,
    pub albums: HashMap<AlbumId, Album>,
    pub tombstones: Tombstones,
}

/// What remains of erased messages and albums, so that a repeated relay brings nothing back and decides nothing twice.
#[derive(Default)]
pub(crate) struct Tombstones {
    pub messages: HashSet<MessageId>,
    /// Those of the messages that went for their age, and are to be forgotten in time.
    pub expired: BTreeSet<MessageId>,
    /// Whether each album had been decided.
    pub albums: HashMap<AlbumId, bool>,
}
