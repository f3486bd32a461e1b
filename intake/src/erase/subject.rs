//! What an erasure is about, and which stored things are its.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Mutex,
};

use albumd_platform::{
    identity::{MessageId, Scope, number_in, text_key},
    names::WorkspaceName,
    people::{IdFilter, Person, ScopeFilter},
    wamid,
};

use super::ids::Ids;
use crate::{
    message::{Delivery, Effect, Fact, Item, ItemOutcome, KnownPerson, Mention, Message, Party, Removal, Skip},
    providers::{Source, searchable_text},
    store::StoredItem,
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

impl Subject {
    /// Whether one of the ids that name it is this person's. `message` is as for [`Matcher::new`].
    pub(super) fn means(&self, known: &KnownPerson, message: Option<&Message>) -> bool {
        let person = &known.person;
        match self {
            Self::Message(_) => message.is_some_and(|message| person.has(&message.scope, &message.scope.conversation)),
            Self::Conversation(scope) => person.is_meant_by(&scope.conversation, scope),
            Self::Sender(id, scope) => {
                known.as_owner().is_meant_by(id, scope) || person.is_meant_by(&scope.conversation, scope)
            }
        }
    }
}

/// What is to become of a raw body.
#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Keep,
    Delete,
    /// It is held, so it loses the subject's items and keeps any other that is held.
    RemoveItems {
        is_named: bool,
    },
    /// It is someone else's, and this is its body without the subject.
    Replace(Vec<u8>),
    /// It is held, and may be someone else's.
    Unknown,
}

/// Tells what is a subject's.
pub(super) struct Matcher<'a> {
    subject: &'a Subject,
    workspace: &'a WorkspaceName,
    /// Where the subject is. Empty fields match everything.
    pub scope: ScopeFilter,
    /// It is empty unless the subject is a sender.
    sender: IdFilter,
    /// The conversations that have the sender's number as their id, and are an earlier owner's.
    others_chats: HashSet<Scope>,
    /// The messages under the sender's number that are from or to another of its owners.
    spared: HashSet<MessageId>,
    /// A body that no parser can attribute names the subject if it matches all of these.
    id_patterns: Vec<Ids>,
    /// The other addresses that a sender's own messages have shown, each with its provider.
    aliases: BTreeSet<(String, String)>,
    /// The erased messages, and the parts of them that have turned up in others, such as quotes.
    erased: Mutex<HashSet<MessageId>>,
}

impl<'a> Matcher<'a> {
    /// `message` is the subject, if that is a message and is still stored. `people` are those whom the subject means.
    pub(super) fn new(
        subject: &'a Subject,
        workspace: &'a WorkspaceName,
        message: Option<&Message>,
        people: &[KnownPerson],
    ) -> Self {
        let (place, sender) = match subject {
            Subject::Message(_) => (message.map(|message| message.scope.clone()).unwrap_or_default(), ""),
            Subject::Conversation(scope) => (scope.clone(), ""),
            Subject::Sender(id, scope) => (scope.clone(), &**id),
        };
        let scope = ScopeFilter::among(&place, people.iter().map(|known| known.person.clone()));
        let senders = people.iter().filter(|known| known.as_owner().is_meant_by(sender, &place));
        let sender = IdFilter { given: sender.into(), people: senders.clone().map(KnownPerson::as_sender).collect() };
        let others_chats = senders.flat_map(KnownPerson::others_chats).collect();
        let chats = scope.conversation.ids();
        let id_patterns = match (subject, message) {
            // A message's id can be a small number, which is unique only in its conversation.
            (Subject::Message(_), Some(message)) => {
                let spellings = wamid::spellings(&message.provider_id, chats.iter().copied());
                [Ids::new(spellings.iter().map(String::as_str)), Ids::new(chats)]
            }
            (Subject::Message(_), None) => [None, None],
            (Subject::Conversation(_), _) => [Ids::new(chats), None],
            (Subject::Sender(..), _) => [Ids::new(sender.ids()), None],
        };
        let id_patterns = id_patterns.into_iter().flatten().collect();
        let (spared, aliases, erased) = Default::default();
        Self { subject, workspace, scope, sender, others_chats, spared, id_patterns, aliases, erased }
    }

    /// Whether the subject is this person, wherever they wrote, or is the conversation with them.
    pub(super) fn takes_all_of(&self, known: &KnownPerson) -> bool {
        let is_their_chat = self.scope.conversation.people.contains(&known.person);
        match self.subject {
            Subject::Message(_) => false,
            Subject::Conversation(_) => is_their_chat,
            Subject::Sender(..) => {
                self.sender.people.contains(&known.as_sender()) && (is_their_chat || self.scope.conversation.is_empty())
            }
        }
    }

    /// Whether this is the conversation that the subject names. Here an empty field must not match everything.
    fn is_conversation(&self, scope: &Scope) -> bool {
        let ScopeFilter { provider, account, conversation } = &self.scope;
        [provider, account, &conversation.given].iter().all(|field| !field.is_empty()) && self.scope.contains(scope)
    }

    fn is_sender(&self, scope: &Scope, address: &str) -> bool {
        !self.sender.is_empty() && self.sender.matches(scope, address)
    }

    /// The LID or user id among one person's `addresses`, if it shows that they are not the subject, whatever their number.
    fn strangers_id<'b>(&self, scope: &Scope, addresses: impl Iterator<Item = &'b str>) -> Option<&'b str> {
        let people = if self.is_about_a_person() { &self.sender.people } else { &self.scope.conversation.people };
        let has_an_id =
            |person: &Person| person.addresses.iter().any(|id| number_in(id).is_none() && person.has(scope, id));
        let ids = Vec::from_iter(addresses.filter(|address| number_in(address).is_none()));
        let is_theirs = ids.iter().any(|id| people.iter().any(|person| person.has(scope, id)));
        ids.first().copied().filter(|_| people.iter().any(has_an_id) && !is_theirs)
    }

    /// An id of the person that a message is from or to, if they are known not to be the subject.
    fn stranger_in<'b>(&self, message: &'b Message) -> Option<&'b str> {
        let senders = message.sender_ids().filter(|_| !message.is_outbound());
        let addresses = message.party.addresses().map(String::as_str).chain(senders);
        self.strangers_id(&message.scope, addresses)
    }

    /// Whether a message is from or to someone else, even if it has the subject's number.
    fn is_anothers(&self, message: &Message) -> bool {
        self.stranger_in(message).is_some() || self.others_chats.contains(&message.scope)
    }

    /// Keeps the raw bodies of a message that has the sender's number and is another owner's. Returns that owner's id.
    pub(super) fn spare<'b>(&mut self, message: &'b Message) -> Option<&'b str> {
        let mut addresses = message.party.addresses().chain([&message.scope.conversation]).map(String::as_str);
        let is_subjects = |address: &str| self.is_address_of_subject(&message.scope, address);
        let has_their_number = addresses.any(is_subjects) || message.sender_ids().any(is_subjects);
        if !has_their_number || !self.scope.contains(&message.scope) || !self.is_anothers(message) {
            return None;
        }
        self.spared.insert(message.id());
        self.stranger_in(message)
    }

    /// Learns from one of the subject's messages how others may refer to it and to its sender.
    ///
    /// Returns whether it has shown a further address of the sender.
    pub(super) fn learn_from(&mut self, message: &Message) -> bool {
        self.erased.get_mut().expect("nothing panics under this lock").insert(message.id());
        let (Subject::Sender(..), false) = (self.subject, message.is_outbound()) else { return false };
        let known = self.aliases.len();
        let others = message
            .party
            .addresses()
            .chain(message.sender_aliases())
            .filter(|address| !self.is_sender(&message.scope, address));
        let others = Vec::from_iter(others);
        self.aliases.extend(others.into_iter().map(|address| (message.scope.provider.clone(), address.clone())));
        if self.aliases.len() > known {
            // A username could be anyone's word in the body of another provider.
            let addresses = self.aliases.iter().map(|(_, address)| &**address).filter(|address| address.contains('@'));
            self.id_patterns = Vec::from_iter(Ids::new(addresses.chain(self.sender.ids())));
        }
        self.aliases.len() > known
    }

    fn is_address_of_subject(&self, scope: &Scope, address: &str) -> bool {
        self.is_sender(scope, address)
            || self.aliases.iter().any(|alias| alias.0 == scope.provider && alias.1 == address)
    }

    pub(super) fn is_about_a_person(&self) -> bool {
        matches!(self.subject, Subject::Sender(..))
    }

    pub(super) fn has_message(&self, message: &Message) -> bool {
        match self.subject {
            Subject::Message(id) => message.id() == *id,
            Subject::Conversation(_) => self.is_conversation(&message.scope),
            // A bot's reply is made from what it answers, and may repeat all of that.
            Subject::Sender(..) if message.mark.is_some() => self.is_to_subject(message),
            Subject::Sender(..) => {
                let is_sender = |address: &str| self.is_sender(&message.scope, address);
                // A conversation with one person has that person's id, and its messages may name no sender or another id.
                let is_in_theirs = !message.is_outbound() && is_sender(&message.scope.conversation);
                let is_unnamed =
                    || message.sender_id().is_none() || message.id_key != message.scope.key(self.workspace);
                let is_their_party =
                    !message.is_outbound() && message.party.addresses().any(|address| is_sender(address));
                self.scope.contains(&message.scope)
                    && (message.sender_ids().any(is_sender) || is_their_party || (is_in_theirs && is_unnamed()))
                    && (message.is_outbound() || !self.is_anothers(message))
            }
        }
    }

    /// Whether the subject is a person and this message, which is not theirs, is in the conversation with them.
    pub(super) fn is_to_subject(&self, message: &Message) -> bool {
        let mut addresses = message.party.addresses().chain([&message.scope.conversation]);
        self.scope.contains(&message.scope)
            && addresses.any(|address| self.is_sender(&message.scope, address))
            && !self.is_anothers(message)
    }

    /// Whether the subject is a person and this is the conversation with them, so that its name is theirs.
    pub(super) fn is_named_after_subject(&self, conversation: &Scope) -> bool {
        self.has_mention(&Mention::new(conversation, None, Some(conversation.conversation.clone())))
    }

    /// Whether a mention in someone else's message must go. `quoted` learns of each message that does.
    pub(super) fn removal_of(&self, mention: &Mention, quoted: &mut Vec<MessageId>) -> Option<Removal> {
        let (id, mut erased) =
            (mention.message(self.workspace), self.erased.lock().expect("nothing panics under this lock"));
        erased.extend(id.filter(|_| mention.is_part_of_removed));
        let is_erased = self.has_mention(mention) || id.is_some_and(|id| erased.contains(&id));
        quoted.extend(id.filter(|_| is_erased));
        is_erased.then_some(Removal::Erased)
    }

    fn has_mention(&self, mention: &Mention) -> bool {
        match self.subject {
            Subject::Message(id) => mention.message(self.workspace) == Some(*id),
            Subject::Conversation(_) => self.is_conversation(mention.scope) && mention.message_id.is_some(),
            Subject::Sender(..) => {
                let is_subject = |person: &String| self.is_address_of_subject(mention.scope, person);
                mention.person_id.as_ref().is_some_and(is_subject) && self.scope.contains(mention.scope)
            }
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
            && self.id_patterns.iter().all(|ids| ids.are_in(decoded.as_ref().unwrap_or(&text)));
        let Some(source) = source else { return self.judge_unread(delivery, is_named) };

        let items = StoredItem::all_in(self.workspace, source, delivery, text.as_bytes());
        if items.iter().any(|stored| self.has_stored_item(source, is_named, stored)) {
            return if delivery.hold.is_some() { Verdict::RemoveItems { is_named } } else { Verdict::Delete };
        }
        let is_unjudged = |stored: &StoredItem| self.may_hold(&stored.item) && self.is_unattributed(&stored.item);
        match source.redact(text.as_bytes(), &mut |mention| self.removal_of(mention, quoted)) {
            Some(body) => Verdict::Replace(body),
            None if delivery.hold.is_some() && items.iter().any(is_unjudged) => Verdict::Unknown,
            None => Verdict::Keep,
        }
    }

    /// A body whose source has left the configuration can be neither read nor rewritten.
    fn judge_unread(&self, delivery: &Delivery, is_named: bool) -> Verdict {
        let is_theirs = is_named || delivery.items.iter().any(|item| self.has_keys(item));
        let may_hold_anothers = delivery.items.len() > 1
            && delivery.items.iter().any(|item| item.held_for().is_some() && !self.has_keys(item));
        match &delivery.hold {
            Some(_) if self.is_limited_sender() || !is_theirs || may_hold_anothers => Verdict::Unknown,
            _ if is_theirs => Verdict::Delete,
            _ => Verdict::Keep,
        }
    }

    /// Whether an item is the subject's. `is_named` says whether the body as a whole names the subject.
    pub(super) fn has_stored_item(&self, source: &Source, is_named: bool, stored: &StoredItem) -> bool {
        let StoredItem { item, outcome, json } = stored;
        let is_strangers = |fact: &Fact| {
            let addresses = fact.party.iter().flat_map(Party::addresses).map(String::as_str);
            !matches!(self.subject, Subject::Message(_)) && self.strangers_id(&fact.scope, addresses).is_some()
        };
        if outcome.message.is_some_and(|id| self.spared.contains(&id)) || item.fact.as_ref().is_ok_and(is_strangers) {
            return false;
        }
        if self.has_keys(outcome) && !self.is_limited_sender() {
            return true;
        }
        let is_named = is_named && json.as_ref().is_none_or(|json| self.id_patterns[0].are_in(json));
        let is_in_their_chat = item.scope.as_ref().is_some_and(|scope| self.is_named_after_subject(scope));
        // Events name people in more places than a parser could list. Only `Quoting` finds them all, by their shape.
        let goes_whole = source.provider.quoting().is_none();
        let is_about_them = match &item.fact {
            Ok(_) => goes_whole && is_in_their_chat,
            Err(Skip::Ignored(_)) => goes_whole && is_named,
            Err(Skip::Unreadable(_)) => {
                self.is_unattributed(item) && (is_in_their_chat || (is_named && !self.is_limited_sender()))
            }
        };
        self.may_hold(item) && (is_about_them || self.has_item(item, outcome))
    }

    /// Goes by the hashes that were stored with an item, which cannot tell whether a sender's scope holds it.
    fn has_keys(&self, item: &ItemOutcome) -> bool {
        match self.subject {
            Subject::Message(id) => item.message == Some(*id),
            Subject::Conversation(_) => {
                self.scope.scopes().any(|scope| item.conversation == Some(scope.key(self.workspace)))
            }
            Subject::Sender(id, _) => item.sender_key == Some(text_key(id)),
        }
    }

    fn is_limited_sender(&self) -> bool {
        matches!(self.subject, Subject::Sender(_, within) if *within != Scope::default())
    }

    /// Whether an item is not known to be outside the subject's scope.
    fn may_hold(&self, item: &Item) -> bool {
        item.scope.as_ref().is_none_or(|scope| self.scope.contains(scope))
    }

    fn has_item(&self, item: &Item, outcome: &ItemOutcome) -> bool {
        match self.subject {
            // The message that was recorded for it may be a namesake of the subject.
            Subject::Message(id) => {
                outcome.message.is_none() && item.fact.as_ref().is_ok_and(|fact| fact.message_id(self.workspace) == *id)
            }
            Subject::Conversation(_) => item.scope.as_ref().is_some_and(|scope| self.is_conversation(scope)),
            Subject::Sender(..) => {
                let scope = item.scope.clone().unwrap_or_default();
                item.sender_id.as_ref().is_some_and(|sender| self.is_address_of_subject(&scope, sender))
            }
        }
    }

    /// Whether an item could not be read far enough to tell if it is the subject's.
    fn is_unattributed(&self, item: &Item) -> bool {
        let is_known = self.is_about_a_person() && item.sender_id.is_some();
        matches!(item.fact, Err(Skip::Unreadable(_))) && !is_known
    }
}
