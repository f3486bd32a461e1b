//! What an erasure is about, and which stored things are its.

use albumd_platform::identity::{MessageId, Scope, text_key};
use regex::Regex;

use crate::{
    Source,
    child::Child,
    delivery::{Delivery, Effect, ItemOutcome},
    source::{Item, Mention, Skip, searchable_text},
};

/// What to erase.
pub enum Subject {
    /// One message.
    Message(MessageId),
    /// Everything in one conversation.
    Conversation(Scope),
    /// Everything that one sender sent. Empty fields of the scope match everything.
    Sender(String, Scope),
}

/// What is to become of a raw body.
#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Keep,
    Delete,
    /// It is someone else's, and this is its body without the subject.
    Replace(Vec<u8>),
    /// It is held, and too broken to tell whose it is.
    Unknown,
}

/// Tells what is a subject's.
pub(super) struct Matcher<'a> {
    subject: &'a Subject,
    workspace: &'a str,
    /// Where the subject is. Empty fields match everything.
    pub scope: Scope,
    /// Finds the provider's id of the subject in a body that no parser can attribute.
    pattern: Option<Regex>,
}

impl<'a> Matcher<'a> {
    /// `message` is the subject, if that is a message and is still stored.
    pub(super) fn new(subject: &'a Subject, workspace: &'a str, message: Option<&Child>) -> Self {
        let (scope, id) = match subject {
            Subject::Message(_) => {
                message.map(|child| (child.scope.clone(), Some(&child.provider_id))).unwrap_or_default()
            }
            Subject::Conversation(scope) => (scope.clone(), Some(&scope.conversation)),
            Subject::Sender(id, scope) => (scope.clone(), Some(id)),
        };
        // The id stands either as a whole string, or as a number under a name that ends in "id".
        let pattern = id.filter(|id| !id.is_empty()).map(|id| regex::escape(id));
        let pattern =
            pattern.and_then(|id| Regex::new(&format!(r#""{id}"|[iI][dD]"[ \t\r\n]*:[ \t\r\n]*{id}([^0-9]|$)"#)).ok());
        Self { subject, workspace, scope, pattern }
    }

    pub(super) fn has_child(&self, child: &Child) -> bool {
        let (message_id, person_id) = (Some(child.provider_id.clone()), child.sender_id().map(Into::into));
        self.has_mention(&Mention { scope: &child.scope, message_id, person_id })
    }

    /// Whether a mention in someone else's message must go. `quoted` learns of each message that does.
    pub(super) fn removes(&self, mention: &Mention, quoted: &mut Vec<MessageId>) -> bool {
        let is_erased = self.has_mention(mention);
        quoted.extend(mention.message(self.workspace).filter(|_| is_erased));
        is_erased
    }

    fn has_mention(&self, mention: &Mention) -> bool {
        match self.subject {
            Subject::Message(id) => mention.message(self.workspace) == Some(*id),
            Subject::Conversation(scope) => mention.scope == scope && mention.message_id.is_some(),
            Subject::Sender(id, within) => mention.person_id.as_ref() == Some(id) && within.contains(mention.scope),
        }
    }

    /// Whether a delivery's body can hold anything of the subject that its erased children do not account for.
    pub(super) fn needs_body(&self, delivery: &Delivery, source: Option<&Source>) -> bool {
        let is_open =
            |item: &ItemOutcome| matches!(item.effect, Effect::Ignored(_) | Effect::Held(_)) || self.has_keys(item);
        source.is_none_or(Source::quotes_messages) || delivery.items.iter().any(is_open)
    }

    /// The body is read afresh, since the version that stored it may have recorded less than this one can see.
    ///
    /// `quoted` learns of each erased message that the body held a copy of.
    pub(super) fn judge(
        &self,
        delivery: &Delivery,
        source: Option<&Source>,
        body: &[u8],
        quoted: &mut Vec<MessageId>,
    ) -> Verdict {
        let text = searchable_text(body);
        let is_named = self.pattern.as_ref().is_some_and(|pattern| pattern.is_match(&text));
        let has_keys = delivery.items.iter().any(|item| self.has_keys(item));
        let is_limited_sender = matches!(self.subject, Subject::Sender(_, within) if *within != Scope::default());
        let Some(source) = source else {
            return match &delivery.hold {
                Some(_) if is_limited_sender || !(is_named || has_keys) => Verdict::Unknown,
                _ if is_named || has_keys => Verdict::Delete,
                _ => Verdict::Keep,
            };
        };

        let mut items = source.read(text.as_bytes()).items;
        items.retain(|item| item.scope.as_ref().is_none_or(|scope| self.scope.contains(scope)));
        let is_unattributed = items.iter().any(|item| self.is_unattributed(item));
        // A provider's other events name people and messages in more places than a parser could list.
        let has_other_event =
            !source.quotes_messages() && items.iter().any(|item| matches!(item.fact, Err(Skip::Ignored(_))));
        if (has_keys && !is_limited_sender)
            || items.iter().any(|item| self.has_item(item))
            || (is_named && has_other_event)
        {
            return Verdict::Delete;
        }
        if is_unattributed && is_named && !is_limited_sender {
            return Verdict::Delete;
        }
        match source.redact(text.as_bytes(), &mut |mention| self.removes(mention, quoted)) {
            Some(body) => Verdict::Replace(body),
            None if is_unattributed && delivery.hold.is_some() => Verdict::Unknown,
            None => Verdict::Keep,
        }
    }

    /// Goes by the hashes that were stored with an item, which cannot tell whether a sender's scope holds it.
    fn has_keys(&self, item: &ItemOutcome) -> bool {
        match self.subject {
            Subject::Message(id) => item.child == Some(*id),
            Subject::Conversation(scope) => item.conversation == Some(scope.key(self.workspace)),
            Subject::Sender(id, _) => item.sender_key == Some(text_key(id)),
        }
    }

    /// The item is known not to be outside the subject's scope.
    fn has_item(&self, item: &Item) -> bool {
        match self.subject {
            Subject::Message(id) => {
                item.fact.as_ref().is_ok_and(|fact| fact.scope.key(self.workspace).message(&fact.provider_id) == *id)
            }
            Subject::Conversation(scope) => item.scope.as_ref() == Some(scope),
            Subject::Sender(id, _) => item.sender_id.as_ref() == Some(id),
        }
    }

    /// Whether an item could not be read far enough to tell if it is the subject's.
    fn is_unattributed(&self, item: &Item) -> bool {
        let is_known = matches!(self.subject, Subject::Sender(..)) && item.sender_id.is_some();
        matches!(item.fact, Err(Skip::Unreadable(_))) && !is_known
    }
}
