//! A delivery: one body that one source received, and what became of each item in it.

use std::collections::BTreeSet;

use albumd_platform::{
    identity::{ConversationKey, DeliveryId, MessageId, digest, text_key},
    telemetry::Trace,
    time::Time,
};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::source::{Item, Reading, Source};

/// An authentic delivery on its way to the commit.
pub(crate) struct Incoming {
    pub id: DeliveryId,
    pub source: String,
    pub body: Bytes,
    pub reading: Reading,
    /// For each item, the child that it is about.
    pub children: Vec<Option<MessageId>>,
    /// What is wrong with its signed time.
    pub stale: Option<String>,
    /// An operator asked for it to be read again.
    pub replayed: bool,
    pub trace: Trace,
}

impl Incoming {
    pub(crate) fn new(workspace: &str, name: &str, source: &Source, body: Bytes, trace: Trace) -> Self {
        let reading = source.read(&body);
        let child = |item: &Item| item.fact.as_ref().ok().map(|it| it.scope.key(workspace).message(&it.provider_id));
        let children = Vec::from_iter(reading.items.iter().map(child));
        let stand_in = || MessageId(digest(&[workspace.as_bytes(), &reading.body_hash]));
        // Every provider's event id is inside the body, so the same body is the same event.
        let id = children.iter().find_map(|id| *id).unwrap_or_else(stand_in).delivery(name, &reading.body_hash);
        Self { id, source: name.into(), body, reading, children, stale: None, replayed: false, trace }
    }

    /// The other messages of which it holds a copy.
    pub(crate) fn quoted(&self, workspace: &str) -> impl Iterator<Item = MessageId> {
        self.reading.quoted.iter().map(move |(scope, id)| scope.key(workspace).message(id))
    }

    /// The same delivery without its copies of `erased` messages, or `None` if it has none.
    pub(crate) fn without(&self, erased: &BTreeSet<MessageId>, workspace: &str, source: &Source) -> Option<Self> {
        self.quoted(workspace).find(|id| erased.contains(id))?;
        let body = source
            .redact(&self.body, &mut |mention| mention.message(workspace).is_some_and(|id| erased.contains(&id)))?;
        let redacted = Self::new(workspace, &self.source, source, body.into(), self.trace.clone());
        Some(Self { id: self.id, stale: self.stale.clone(), replayed: self.replayed, ..redacted })
    }
}

/// What is stored beside a delivery's body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Delivery {
    pub source: String,
    pub received_at: Time,
    pub hold: Option<Hold>,
    pub items: Vec<ItemOutcome>,
}

/// Why a delivery waits for an operator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum Hold {
    #[error("{0}")]
    Stale(String),
    #[error("{0}")]
    Unreadable(String),
    #[error("it could not be forwarded: {0}")]
    NotForwarded(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemOutcome {
    pub conversation: Option<ConversationKey>,
    pub sender_key: Option<i64>,
    pub child: Option<MessageId>,
    pub effect: Effect,
}

impl ItemOutcome {
    pub(crate) fn new(workspace: &str, item: &Item, child: Option<MessageId>, effect: Effect) -> Self {
        let conversation = item.scope.as_ref().map(|scope| scope.key(workspace));
        Self { conversation, sender_key: item.sender_id.as_deref().map(text_key), child, effect }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Effect {
    Original,
    Edit,
    History,
    Deletion,
    Ignored(String),
    Held(String),
    /// Its child has been erased or has expired.
    Erased,
}

impl std::fmt::Display for Effect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Original => f.write_str("the original"),
            Self::Edit => f.write_str("an edit"),
            Self::History => f.write_str("a history copy"),
            Self::Deletion => f.write_str("a deletion"),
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
    Ignored,
    Held,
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

    pub(crate) fn children(&self) -> impl Iterator<Item = MessageId> {
        self.items.iter().filter_map(|item| item.child)
    }
}
