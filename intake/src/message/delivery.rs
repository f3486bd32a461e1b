//! A delivery: one body that one source received, and what became of each item in it.

use albumd_platform::{
    identity::{ConversationKey, DeliveryId, MessageId, digest, text_key},
    names::{SourceName, WorkspaceName},
    telemetry::Trace,
    time::Time,
};
use bytes::Bytes;
use minicbor::{Decode, Encode};

use super::{
    fact::{Change, Fact, Tier},
    inline::InlineFile,
    parsed::{Item, ParsedBody},
    people::Sighting,
};

/// An authentic delivery on its way to the commit.
pub(crate) struct Incoming {
    pub id: DeliveryId,
    pub source: SourceName,
    pub body: Bytes,
    pub parsed: ParsedBody,
    /// For each item, the message that it is about, unless that turns out to be another person's.
    pub messages: Vec<Option<MessageId>>,
    /// The files that were in its body. Each is reserved as an orphan until the commit gives it to a message.
    pub files: Vec<InlineFile>,
    /// What is wrong with its signed time.
    pub stale: Option<String>,
    /// An operator asked for it to be read again.
    pub replayed: bool,
    /// It comes from the provider's list, and is stored only if its message has not come otherwise.
    pub is_listed: bool,
    pub trace: Trace,
}

impl Incoming {
    pub(crate) fn new(workspace: &WorkspaceName, source: &SourceName, body: Bytes, parsed: ParsedBody) -> Self {
        let id_of = |item: &Item| item.fact.as_ref().ok().map(|fact| fact.message_id(workspace));
        let messages = Vec::from_iter(parsed.items.iter().map(id_of));
        let without_message = || MessageId(digest(&[workspace.as_bytes(), &parsed.body_hash]));
        // Every provider's event id is inside the body, so the same body is the same event.
        let id = messages.iter().find_map(|id| *id).unwrap_or_else(without_message).delivery(source, &parsed.body_hash);
        Self {
            id,
            source: source.clone(),
            body,
            parsed,
            messages,
            files: Vec::new(),
            stale: None,
            replayed: false,
            is_listed: false,
            trace: Trace::default(),
        }
    }

    /// The messages that its items are about.
    pub(crate) fn named(&self) -> impl Iterator<Item = MessageId> {
        self.messages.iter().flatten().copied()
    }

    /// As [`Self::named`], with the header of each one's album before it.
    pub(crate) fn named_with_headers(&self, workspace: &WorkspaceName) -> impl Iterator<Item = MessageId> {
        let header = move |item: &Item| Some(item.fact.as_ref().ok()?.about_its_header()?.message_id(workspace));
        self.parsed.items.iter().zip(&self.messages).flat_map(move |(item, id)| header(item).into_iter().chain(*id))
    }

    /// The other ids under which an earlier format may have stored its messages.
    pub(crate) fn former_ids(&self, workspace: &WorkspaceName) -> impl Iterator<Item = MessageId> {
        self.parsed
            .facts()
            .flat_map(|fact| fact.former_ids(workspace).into_iter().chain(fact.id_in_given_account(workspace)))
    }

    /// All that it shows of people.
    pub(crate) fn sightings(&self) -> impl Iterator<Item = Sighting> {
        self.parsed.facts().filter_map(Fact::sighting).chain(self.parsed.sightings.iter().cloned())
    }

    /// The other messages of which it holds a copy.
    pub(crate) fn copied(&self, workspace: &WorkspaceName) -> impl Iterator<Item = MessageId> {
        self.parsed.copies.iter().map(move |(scope, id)| scope.key(workspace).message(id))
    }

    /// The messages that it replies to, whose senders it may name.
    pub(crate) fn replied_to(&self, workspace: &WorkspaceName) -> impl Iterator<Item = MessageId> {
        self.parsed.items.iter().filter_map(|item| {
            let quoted = item.reply_to()?;
            Some(item.scope.as_ref()?.key(workspace).message(quoted))
        })
    }

    /// Roughly the bytes of memory that it takes.
    pub(crate) fn weight(&self) -> usize {
        self.body.len() + self.parsed.items.iter().map(Item::weight).sum::<usize>()
    }
}

/// What is stored beside a delivery's body.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Delivery {
    #[n(0)]
    pub source: SourceName,
    #[n(1)]
    pub received_at: Time,
    #[n(2)]
    pub hold: Option<Hold>,
    #[n(3)]
    pub items: Vec<ItemOutcome>,
    /// The inline files that it keeps for a replay, while it is held.
    #[cbor(n(4), default, skip_if = "Vec::is_empty")]
    pub files: Vec<InlineFile>,
}

/// Why a delivery waits for an operator.
#[derive(Clone, Debug, PartialEq, Encode, Decode, thiserror::Error)]
#[cbor(map)]
pub(crate) enum Hold {
    #[error("{0}")]
    #[n(0)]
    Stale(#[n(0)] String),
    #[error("{0}")]
    #[n(1)]
    Unreadable(#[n(0)] String),
    #[error("it could not be forwarded: {0}")]
    #[n(2)]
    NotForwarded(#[n(0)] String),
}

/// What became of one item. Its conversation and sender are hashes, so that the record holds nothing of a person's.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct ItemOutcome {
    #[n(0)]
    pub conversation: Option<ConversationKey>,
    #[n(1)]
    pub sender_key: Option<i64>,
    #[n(2)]
    pub message: Option<MessageId>,
    #[n(3)]
    pub effect: Effect,
}

impl ItemOutcome {
    pub(crate) fn new(workspace: &WorkspaceName, item: &Item, message: Option<MessageId>, effect: Effect) -> Self {
        let conversation = item.scope.as_ref().map(|scope| scope.key(workspace));
        Self { conversation, sender_key: item.sender_id.as_deref().map(text_key), message, effect }
    }

    /// Why it is held, if it is.
    pub(crate) fn held_for(&self) -> Option<&String> {
        if let Effect::Held(cause) = &self.effect { Some(cause) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) enum Effect {
    #[n(0)]
    Original,
    #[n(1)]
    Edit,
    #[n(2)]
    History,
    #[n(3)]
    Deletion,
    #[n(4)]
    Ignored(#[n(0)] String),
    #[n(5)]
    Held(#[n(0)] String),
    /// Its message has been erased or has expired.
    #[n(6)]
    Erased,
    #[n(7)]
    AlbumHeader,
    #[n(8)]
    Receipt,
}

impl Effect {
    /// Of a change that has been applied.
    pub(crate) fn of(change: &Change) -> Self {
        match change {
            Change::Deletion => Self::Deletion,
            Change::AlbumHeader { .. } => Self::AlbumHeader,
            Change::Receipt { .. } | Change::ReadThrough(_) => Self::Receipt,
            Change::Layer(layer) => match layer.rank.tier {
                Tier::Original => Self::Original,
                Tier::Edit => Self::Edit,
                Tier::History | Tier::Standby => Self::History,
            },
        }
    }
}

impl std::fmt::Display for Effect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Original => f.write_str("the original"),
            Self::Edit => f.write_str("an edit"),
            Self::History => f.write_str("a history copy"),
            Self::Deletion => f.write_str("a deletion"),
            Self::AlbumHeader => f.write_str("the header of an album"),
            Self::Receipt => f.write_str("a receipt"),
            Self::Ignored(what) => write!(f, "ignored: {what}"),
            Self::Held(cause) => write!(f, "held: {cause}"),
            Self::Erased => f.write_str("dropped: its message was erased"),
        }
    }
}

/// What became of a delivery as a whole.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Outcome {
    Applied,
    Duplicate,
    /// It repeats a delivery that is held.
    #[strum(serialize = "duplicate")]
    StillHeld,
    Ignored,
    Held,
    /// Nothing was stored, because the commit came so late that its inline files had been removed as orphans.
    FilesLost,
}

impl Delivery {
    pub(crate) fn outcome(&self) -> Outcome {
        let is_skipped = |item: &ItemOutcome| matches!(item.effect, Effect::Ignored(_) | Effect::Erased);
        match self.hold {
            Some(_) => Outcome::Held,
            None if self.items.iter().all(is_skipped) => Outcome::Ignored,
            None => Outcome::Applied,
        }
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = MessageId> {
        self.items.iter().filter_map(|item| item.message)
    }
}
