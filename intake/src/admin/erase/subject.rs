//! What an erasure is about, and which stored things are its.

use std::{collections::HashSet, sync::Mutex};

use albumd_platform::{
    identity::{MessageId, Scope, text_key},
    names::WorkspaceName,
};
use regex::Regex;

use crate::{
    message::{Change, Delivery, Effect, Fact, Item, ItemOutcome, Mention, Message, Skip},
    providers::{Source, searchable_text},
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
    workspace: &'a WorkspaceName,
    /// Where the subject is. Empty fields match everything.
    pub scope: Scope,
    /// A body that no parser can attribute names the subject if it matches all of these.
    id_patterns: Vec<Regex>,
    /// The parts of erased messages that have turned up in others, such as quotes.
    erased_parts: Mutex<HashSet<MessageId>>,
}

impl<'a> Matcher<'a> {
    /// `message` is the subject, if that is a message and is still stored.
    pub(super) fn new(subject: &'a Subject, workspace: &'a WorkspaceName, message: Option<&Message>) -> Self {
        let (scope, ids) = match (subject, message) {
            // A message's id can be a small number, which is unique only in its conversation.
            (Subject::Message(_), Some(message)) => {
                (message.scope.clone(), vec![&message.provider_id, &message.scope.conversation])
            }
            (Subject::Message(_), None) => Default::default(),
            (Subject::Conversation(scope), _) => (scope.clone(), vec![&scope.conversation]),
            (Subject::Sender(id, scope), _) => (scope.clone(), vec![id]),
        };
        // An id stands either as a whole string, or as a number under a name that ends in "id".
        let pattern = |id: String| Regex::new(&format!(r#""{id}"|[iI][dD]"[ \t\r\n]*:[ \t\r\n]*{id}([^0-9]|$)"#)).ok();
        let id_patterns = ids.into_iter().filter(|id| !id.is_empty()).map(|id| regex::escape(id)).filter_map(pattern);
        Self { subject, workspace, scope, id_patterns: id_patterns.collect(), erased_parts: Mutex::default() }
    }

    pub(super) fn is_about_a_person(&self) -> bool {
        matches!(self.subject, Subject::Sender(..))
    }

    pub(super) fn has_message(&self, message: &Message) -> bool {
        match self.subject {
            Subject::Message(id) => message.id() == *id,
            Subject::Conversation(scope) => message.scope == *scope,
            Subject::Sender(id, within) => {
                // A conversation with one person has that person's id, and its messages may name no sender or another id.
                let is_in_theirs = !message.is_outbound() && message.scope.conversation == *id;
                let is_unnamed =
                    || message.sender_id().is_none() || message.id_key != message.scope.key(self.workspace);
                within.contains(&message.scope)
                    && (message.sender_ids().any(|sender| sender == id) || (is_in_theirs && is_unnamed()))
            }
        }
    }

    /// Whether the subject is a person and this is the conversation with them, so that its name is theirs.
    pub(super) fn is_named_after_subject(&self, conversation: &Scope) -> bool {
        self.has_mention(&Mention::new(conversation, None, Some(conversation.conversation.clone())))
    }

    /// Whether a mention in someone else's message must go. `quoted` learns of each message that does.
    pub(super) fn removes(&self, mention: &Mention, quoted: &mut Vec<MessageId>) -> bool {
        let (id, mut parts) =
            (mention.message(self.workspace), self.erased_parts.lock().expect("nothing panics under this lock"));
        parts.extend(id.filter(|_| mention.is_part_of_erased));
        let is_erased = self.has_mention(mention) || id.is_some_and(|id| parts.contains(&id));
        quoted.extend(id.filter(|_| is_erased));
        is_erased
    }

    fn has_mention(&self, mention: &Mention) -> bool {
        match self.subject {
            Subject::Message(id) => mention.message(self.workspace) == Some(*id),
            Subject::Conversation(scope) => mention.scope == scope && mention.message_id.is_some(),
            Subject::Sender(id, within) => mention.person_id.as_ref() == Some(id) && within.contains(mention.scope),
        }
    }

    /// Whether a delivery's body can hold anything of the subject that its erased messages do not account for.
    pub(super) fn needs_body(&self, delivery: &Delivery, source: Option<&Source>) -> bool {
        let is_open =
            |item: &ItemOutcome| matches!(item.effect, Effect::Ignored(_) | Effect::Held(_)) || self.has_keys(item);
        self.is_about_a_person()
            || source.is_none_or(|source| source.provider.quoting().is_some())
            || delivery.items.iter().any(is_open)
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
        // A body that is a form has its ids in the same patterns once it is decoded.
        let decoded =
            source.and_then(|source| source.provider.decode(text.as_bytes()).ok()).map(|payload| payload.to_string());
        let is_named = !self.id_patterns.is_empty()
            && self.id_patterns.iter().all(|pattern| pattern.is_match(decoded.as_ref().unwrap_or(&text)));
        let has_keys = delivery.items.iter().any(|item| self.has_keys(item));
        let is_limited_sender = matches!(self.subject, Subject::Sender(_, within) if *within != Scope::default());
        let Some(source) = source else {
            return match &delivery.hold {
                Some(_) if is_limited_sender || !(is_named || has_keys) => Verdict::Unknown,
                _ if is_named || has_keys => Verdict::Delete,
                _ => Verdict::Keep,
            };
        };

        let mut items = source.parse(text.as_bytes()).items;
        items.retain(|item| item.scope.as_ref().is_none_or(|scope| self.scope.contains(scope)));
        let is_unattributed = items.iter().any(|item| self.is_unattributed(item));
        // A provider's other events name people and messages in more places than a parser could list.
        let has_other_event =
            source.provider.quoting().is_none() && items.iter().any(|item| matches!(item.fact, Err(Skip::Ignored(_))));
        if (has_keys && !is_limited_sender)
            || items.iter().any(|item| self.has_item(item))
            || (is_named && has_other_event)
        {
            return Verdict::Delete;
        }
        // Without `Quoting` a body cannot be rewritten, so one that has the subject's name goes whole.
        if source.provider.quoting().is_none() && items.iter().any(|item| self.has_subjects_name(item)) {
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
            Subject::Message(id) => item.message == Some(*id),
            Subject::Conversation(scope) => item.conversation == Some(scope.key(self.workspace)),
            Subject::Sender(id, _) => item.sender_key == Some(text_key(id)),
        }
    }

    /// The item is known not to be outside the subject's scope.
    fn has_item(&self, item: &Item) -> bool {
        match self.subject {
            Subject::Message(id) => item.fact.as_ref().is_ok_and(|fact| fact.message_id(self.workspace) == *id),
            Subject::Conversation(scope) => item.scope.as_ref() == Some(scope),
            Subject::Sender(id, _) => item.sender_id.as_ref() == Some(id),
        }
    }

    fn has_subjects_name(&self, item: &Item) -> bool {
        let Ok(Fact { scope, change: Change::Layer(layer), .. }) = &item.fact else { return false };
        layer.content.conversation_name.is_some() && self.is_named_after_subject(scope)
    }

    /// Whether an item could not be read far enough to tell if it is the subject's.
    fn is_unattributed(&self, item: &Item) -> bool {
        let is_known = self.is_about_a_person() && item.sender_id.is_some();
        matches!(item.fact, Err(Skip::Unreadable(_))) && !is_known
    }
}
