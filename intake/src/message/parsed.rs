//! What a provider reads out of one body.

use std::time::Duration;

use albumd_platform::{
    identity::{MessageId, Scope},
    names::WorkspaceName,
};

use super::{
    fact::{Fact, Layer},
    party::Party,
    people::Sighting,
};

/// The most items in one delivery.
pub(crate) const MOST_ITEMS: usize = 10_000;

/// One message or event in a payload.
#[derive(Debug, PartialEq)]
pub(crate) struct Item {
    /// Where it is from and who sent it, as far as is known, so that erasure finds even what was skipped.
    pub scope: Option<Scope>,
    pub sender_id: Option<String>,
    pub fact: Result<Fact, Skip>,
    /// One person's addresses, if it shows several and is skipped. A fact has its own.
    pub party: Option<Party>,
    /// The JSON pointer to its element of a batch. It is empty if the item is the whole payload.
    pub pointer: String,
}

impl Item {
    pub(crate) fn new(scope: Option<Scope>, sender_id: Option<String>, fact: Result<Fact, Skip>) -> Self {
        Self { scope, sender_id, fact, party: None, pointer: String::new() }
    }

    /// An item of which nothing could be read.
    pub(crate) fn skipped(skip: Skip) -> Self {
        Self::new(None, None, Err(skip))
    }

    /// One item for each element of the list at the JSON pointer `list`.
    pub(crate) fn list(list: &str, items: impl IntoIterator<Item = Self>) -> Vec<Self> {
        items.into_iter().enumerate().map(|(index, item)| item.inside(list, index)).collect()
    }

    /// As [`Self::batch`], for the items that each element of the list at the JSON pointer `list` has.
    pub(crate) fn nested(
        list: &str,
        elements: impl Iterator<Item = Result<Vec<Self>, Skip>>,
    ) -> Result<Vec<Self>, Skip> {
        Self::batch(elements.enumerate().map(|(index, items)| {
            let items = items.unwrap_or_else(|skip| vec![Self::skipped(skip)]);
            Ok(items.into_iter().map(|item| item.inside(list, index)).collect())
        }))
    }

    fn inside(self, list: &str, index: usize) -> Self {
        Self { pointer: format!("{list}/{index}{}", self.pointer), ..self }
    }

    /// What it shows of a person although it is skipped.
    pub(crate) fn sighting(&self) -> Option<Sighting> {
        let addresses = self.party.clone()?;
        let scope = Scope { conversation: String::new(), ..self.scope.clone()? };
        Some(Sighting::new(scope, addresses))
    }

    /// The provider's id of the message that it quotes.
    pub(crate) fn reply_to(&self) -> Option<&str> {
        self.fact.as_ref().ok()?.layer()?.content.reply_to.as_deref()
    }

    /// The items of several lists in one payload. A list that cannot be read becomes one item, and costs no other.
    pub(crate) fn batch(lists: impl IntoIterator<Item = Result<Vec<Self>, Skip>>) -> Result<Vec<Self>, Skip> {
        let items = lists.into_iter().flat_map(|list| list.unwrap_or_else(|skip| vec![Self::skipped(skip)]));
        let items = Vec::from_iter(items.take(MOST_ITEMS + 1));
        if items.len() > MOST_ITEMS {
            Err(Skip::unreadable(format!("it has more than {MOST_ITEMS} items")))
        } else {
            Ok(items)
        }
    }

    /// Roughly the bytes of memory that it takes. Each item of a batch repeats the envelope.
    pub(crate) fn weight(&self) -> usize {
        let scope = self
            .scope
            .as_ref()
            .map_or(0, |scope| scope.provider.len() + scope.account.len() + scope.conversation.len());
        let layer = self.fact.as_ref().ok().and_then(Fact::layer);
        size_of::<Self>() + 2 * scope + layer.map_or(0, Layer::weight)
    }
}

/// Why an item changes no message.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Skip {
    /// It is no message. The text says what it is.
    Ignored(String),
    /// It is held for an operator. The text is the cause.
    Unreadable(String),
}

impl Skip {
    pub(crate) fn ignored(what: impl Into<String>) -> Self {
        Self::Ignored(what.into())
    }

    pub(crate) fn unreadable(cause: impl Into<String>) -> Self {
        Self::Unreadable(cause.into())
    }
}

/// Everything that intake takes from a body.
#[derive(Debug)]
pub(crate) struct ParsedBody {
    pub body_hash: [u8; 32],
    pub items: Vec<Item>,
    /// The queue that it joins, if it is to be forwarded.
    pub forward_in: Option<ForwardQueue>,
    /// The other messages of which it holds a copy, by their scope and the provider's id.
    pub copies: Vec<(Scope, String)>,
    /// The body has a copy that does not say which message it is of, and so must not be kept. The items lack it already.
    pub has_untraceable_copy: bool,
    /// The id to acknowledge to the provider once it is stored. A program that it is forwarded to does that itself.
    pub awaited_id: Option<String>,
    /// What it shows of people apart from the parties of its facts.
    pub sightings: Vec<Sighting>,
    /// The accounts in it that its source has yet to claim.
    pub unclaimed: Vec<Scope>,
}

impl ParsedBody {
    pub(crate) fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.items.iter().filter_map(|item| item.fact.as_ref().ok())
    }

    /// The key of each file that its messages have inline.
    pub(crate) fn inline_keys(&self) -> impl Iterator<Item = &String> {
        let layers = self.items.iter().filter_map(|item| item.fact.as_ref().ok()?.layer());
        layers.flat_map(|layer| layer.content.files.iter().flatten()).filter_map(|file| file.inline.as_ref())
    }

    pub(crate) fn has_unreadable_item(&self) -> bool {
        self.items.iter().any(|item| matches!(item.fact, Err(Skip::Unreadable(_))))
    }
}

/// Deliveries in one queue are forwarded one at a time, in order.
#[derive(Debug, PartialEq)]
pub(crate) struct ForwardQueue {
    /// Unique in the source.
    pub name: String,
    /// How long the provider itself would keep trying this delivery.
    pub life: Duration,
}

/// Another message or a person that a payload tells of, as a reply does of the message that it quotes.
pub(crate) struct Mention<'a> {
    pub scope: &'a Scope,
    /// The provider's id of the message, if it is one and the payload says which.
    pub message_id: Option<String>,
    /// The provider's id of the person, or of the message's sender.
    pub person_id: Option<String>,
    /// The payload has some of that message's content, which must go when the message does.
    pub is_copy: bool,
    /// The payload shows that it is removed, whatever the answer. It is mentioned so that the caller can record that.
    pub is_part_of_removed: bool,
}

impl<'a> Mention<'a> {
    pub(crate) fn new(scope: &'a Scope, message_id: Option<String>, person_id: Option<String>) -> Self {
        Self { scope, message_id, person_id, is_copy: false, is_part_of_removed: false }
    }

    /// albumd's id of the message.
    pub(crate) fn message(&self, workspace: &WorkspaceName) -> Option<MessageId> {
        self.message_id.as_ref().map(|id| self.scope.key(workspace).message(id))
    }
}

/// How something has gone that other messages mention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Removal {
    /// Its sender has deleted the message, which still exists without its content.
    Deleted,
    /// An operator or retention has removed it whole.
    Erased,
}

/// Says whether what is mentioned has been removed, and how.
pub(crate) type RemovalOf<'a> = &'a mut (dyn FnMut(&Mention) -> Option<Removal> + Send);
