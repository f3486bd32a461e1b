//! The entries of the change feed, and places in it.

use albumd_platform::{
    identity::{AlbumId, DecisionId, MessageId, Scope, text_key},
    people::{Person, ScopeFilter, lookup_text},
    position::Position,
};
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// Says that something changed. It holds only ids, so a watcher sees the subject as it is when the entry is read.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct FeedEntry {
    #[n(0)]
    pub scope: Scope,
    /// The album that it is about, or that its message is in.
    #[n(1)]
    pub album: Option<AlbumId>,
    #[n(2)]
    pub subject: Subject,
    #[n(3)]
    pub decision: Option<AnnouncedDecision>,
}

impl FeedEntry {
    pub(crate) fn new(scope: &Scope, album: Option<AlbumId>, subject: Subject) -> Self {
        Self { scope: scope.clone(), album, subject, decision: None }
    }

    pub(crate) fn of_address(address: &str) -> Self {
        Self::new(&Scope::default(), None, Subject::of_address(address))
    }
}

/// What a feed entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(map)]
pub(crate) enum Subject {
    #[n(0)]
    Album(#[n(0)] AlbumId),
    #[n(1)]
    Message(#[n(0)] MessageId),
    #[n(2)]
    RemovedAlbum(#[n(0)] AlbumId),
    #[n(3)]
    RemovedMessage(#[n(0)] MessageId),
    #[n(4)]
    RemovedConversation,
    /// The address with this hash has joined a person, so a watch of it may cover more. Clients are not told.
    #[n(10)]
    Address(#[n(0)] i64),
}

impl Subject {
    pub(crate) fn of_address(address: &str) -> Self {
        Self::Address(text_key(&lookup_text(address)))
    }

    /// The album to show with the entry, if there is one.
    pub(crate) fn album(self) -> Option<AlbumId> {
        if let Self::Album(id) = self { Some(id) } else { None }
    }

    /// The message to show with the entry, if there is one.
    pub(crate) fn message(self) -> Option<MessageId> {
        if let Self::Message(id) = self { Some(id) } else { None }
    }
}

/// The decision that a feed entry announces.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct AnnouncedDecision {
    #[n(0)]
    pub id: DecisionId,
    /// Its encoded size, so that a page can be cut before any decision is loaded.
    #[n(1)]
    pub size: usize,
}

/// Which entries a watcher wants.
#[derive(Clone, Debug)]
pub(crate) struct Interest {
    pub scope: ScopeFilter,
    pub album: Option<AlbumId>,
}

impl Interest {
    /// Takes in more people whom its conversation's id means, and returns whether they have any address that is new.
    ///
    /// It keeps those who have been forgotten, since the removal of their messages is still to be told.
    pub(crate) fn widen(&mut self, people: Vec<Person>) -> bool {
        let is_new = |person: &Person| person.scopes().any(|scope| !self.scope.contains(&scope));
        let new = Vec::from_iter(people.into_iter().filter(is_new));
        let is_wider = !new.is_empty();
        self.scope.conversation.people.extend(new);
        is_wider
    }

    pub(crate) fn matches(&self, entry: &FeedEntry) -> bool {
        self.scope.contains(&entry.scope) && self.album.is_none_or(|album| entry.album == Some(album))
    }
}

/// A place in one workspace's feed. Its holder has seen everything up to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub epoch: Epoch,
    pub position: Position,
}

/// A random number that a restore replaces, which makes every earlier cursor expire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Epoch(pub i64);
