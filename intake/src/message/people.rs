//! Giving a person one conversation, whichever of their addresses a delivery has.
//!
//! Only what the provider itself says of a sender counts. A message's id and all its content are the sender's to choose.
//!
//! Numbers pass to new owners, and LIDs and user ids do not. A number leads to its latest owner, but a conversation that
//! has it as its id stays with the person who had it then.

use std::collections::{BTreeMap, HashMap};

use albumd_platform::{
    identity::{ConversationKey, PersonId, Scope, digest, number_in},
    names::{SourceName, WorkspaceName},
    people::Person,
    position::Position,
};
use minicbor::{Decode, Encode};

use super::party::Party;

/// No provider's addresses come near this length.
const LONGEST_ADDRESS: usize = 128;

/// The addresses that one delivery shows one person to have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    /// Its conversation is their direct chat, if the delivery brings a message there. Otherwise it is empty.
    pub scope: Scope,
    pub addresses: Party,
    /// The provider announces that their number or their user id has changed. A new number comes before the old one.
    pub is_change: bool,
    /// The old number, if an announcement has nothing else to say whose it is.
    pub former_number: Option<String>,
}

impl Sighting {
    pub(crate) fn new(scope: Scope, addresses: Party) -> Self {
        Self { scope, addresses, is_change: false, former_number: None }
    }

    fn usable(&self) -> impl Iterator<Item = &String> {
        self.addresses.addresses().filter(|address| address.len() <= LONGEST_ADDRESS)
    }

    /// The keys under which the people who have or had these addresses are stored.
    pub(crate) fn keys(&self, workspace: &WorkspaceName) -> impl Iterator<Item = ConversationKey> {
        let lost = self.usable().filter(|address| is_number(address)).map(|number| as_lost(number));
        let addresses = self.usable().cloned().chain(lost);
        addresses.map(|address| key_of(workspace, &self.scope.provider, &self.scope.account, &address))
    }
}

/// Meta writes a number both with and without its plus sign.
fn key_of(workspace: &WorkspaceName, provider: &str, account: &str, address: &str) -> ConversationKey {
    let conversation = address.trim_start_matches('+').into();
    Scope { provider: provider.into(), account: account.into(), conversation }.key(workspace)
}

/// What leads to the person who no longer has a number, and whose conversation has it as its id.
fn as_lost(number: &str) -> String {
    format!("{number} lost")
}

fn is_number(address: &str) -> bool {
    number_in(address).is_some()
}

fn has<'a>(addresses: impl IntoIterator<Item = &'a String>, address: &str) -> bool {
    addresses.into_iter().any(|own| own.trim_start_matches('+') == address.trim_start_matches('+'))
}

/// What intake remembers of a person.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct KnownPerson {
    #[n(0)]
    pub id: PersonId,
    /// Changes to them go through this source's outbox.
    #[n(1)]
    pub source: SourceName,
    /// As filters and tokens know them: their `chats`, and those `addresses` that are not the id of another's chat.
    #[n(2)]
    pub person: Person,
    /// When their conversation began. Someone who has only written to groups has none.
    #[n(3)]
    began: Option<Position>,
    /// Of their latest message. They are forgotten when retention removes that.
    #[n(4)]
    pub last_arrival: Position,
    /// A new number that was announced without the new user id which goes with it.
    #[n(5)]
    awaiting_id: Option<String>,
    /// Those that lead to them now.
    #[n(6)]
    addresses: Party,
    /// The ids of the direct chats that they have had. Their messages go to the first.
    #[n(7)]
    chats: Party,
}

impl KnownPerson {
    pub(crate) fn keys(&self, workspace: &WorkspaceName) -> impl Iterator<Item = ConversationKey> {
        let Person { provider, account, .. } = &self.person;
        let lost = self.chats.addresses().filter(|chat| !has(self.addresses.addresses(), chat));
        let addresses = self.addresses.addresses().cloned().chain(lost.map(|number| as_lost(number)));
        addresses.map(|address| key_of(workspace, provider, account, &address))
    }

    /// With the addresses that lead to them now.
    pub(crate) fn as_owner(&self) -> Person {
        Person { addresses: self.addresses.addresses().cloned().collect(), ..self.person.clone() }
    }

    /// With every id that their stored messages may be under.
    pub(crate) fn as_sender(&self) -> Person {
        Person { addresses: self.chats.with(&self.addresses).addresses().cloned().collect(), ..self.person.clone() }
    }

    /// The conversations of earlier owners that have one of their numbers as their id.
    pub(crate) fn others_chats(&self) -> Vec<Scope> {
        self.as_owner().scopes().filter(|chat| !has(&self.person.addresses, &chat.conversation)).collect()
    }

    /// Whether they, or an owner before them, have had a conversation under an address that leads to them.
    fn knows_of_chat(&self, address: &str) -> bool {
        has(self.chats.addresses(), address) || !has(&self.person.addresses, address)
    }

    fn lose(&mut self, number: &str) {
        self.addresses = self.addresses.addresses().filter(|own| !has([*own], number)).cloned().collect();
        self.person.addresses.retain(|own| !has([own], number) || has(self.chats.addresses(), own));
        self.awaiting_id.take_if(|own| has([&*own], number));
    }
}

/// Whom a sighting is of.
pub(crate) struct Recognized {
    /// The stored people who are this one, the one with the oldest conversation first.
    known: Vec<PersonId>,
    /// Those that are theirs, whether shown or remembered.
    pub addresses: Party,
    /// The id of the conversation that their messages go to, unless each of their addresses is that of another's.
    pub conversation: Option<String>,
    /// The numbers that were shown and that lead to someone else so far.
    of_strangers: Vec<(String, PersonId)>,
    /// The addresses that are the id of someone else's conversation.
    others_chats: Vec<String>,
}

/// The people that one transaction has loaded.
pub(crate) struct People<'a> {
    workspace: &'a WorkspaceName,
    by_address: HashMap<ConversationKey, PersonId>,
    by_id: HashMap<PersonId, KnownPerson>,
    /// Those who have changed, each as they were stored.
    before: BTreeMap<PersonId, Option<KnownPerson>>,
    /// Those whose addresses have changed since this was last emptied, each with their source.
    pub to_relay: Vec<(SourceName, PersonId)>,
}

/// A person before and after a transaction. `None` is one who is not known.
pub(crate) struct PersonChange {
    pub before: Option<KnownPerson>,
    pub after: Option<KnownPerson>,
}

impl<'a> People<'a> {
    pub(crate) fn new(workspace: &'a WorkspaceName, stored: impl IntoIterator<Item = KnownPerson>) -> Self {
        let (by_address, by_id, before, to_relay) = Default::default();
        let mut people = Self { workspace, by_address, by_id, before, to_relay };
        stored.into_iter().for_each(|known| people.insert(known));
        people
    }

    /// `None` if the sighting has no usable address.
    pub(crate) fn recognize(&self, sighting: &Sighting) -> Option<Recognized> {
        let Scope { provider, account, .. } = &sighting.scope;
        let owner = |address: &str| {
            self.by_address.get(&key_of(self.workspace, provider, account, address)).map(|id| &self.by_id[id])
        };
        let identifies = |address: &&String| !is_number(address) || sighting.former_number.as_ref() == Some(*address);
        let named = Vec::from_iter(sighting.usable().filter(identifies).filter_map(|address| owner(address)));
        let is_identified = sighting.is_change || sighting.usable().any(|address| !is_number(address));
        let is_stranger = |number: &String, other: &KnownPerson| {
            let is_awaited = named.is_empty() && other.awaiting_id.as_ref() == Some(number);
            let has_another_id = other.addresses.addresses().any(|address| !is_number(address));
            is_identified && has_another_id && !is_awaited && named.iter().all(|known| known.id != other.id)
        };

        let (mut shown, mut known, mut of_strangers) = (Vec::new(), Vec::new(), Vec::new());
        for address in sighting.usable() {
            match owner(address) {
                Some(other) if is_stranger(address, other) => of_strangers.push((address.clone(), other.id)),
                found => {
                    shown.push(address);
                    known.extend(found);
                }
            }
        }
        shown.first()?;
        known.sort_unstable_by_key(|known| (known.began.unwrap_or(Position::MAX), known.id));
        known.dedup_by_key(|known| known.id);
        let remembered = known.iter().flat_map(|known| known.addresses.addresses());
        let addresses = Party::from_iter(shown.into_iter().chain(remembered).cloned());

        let own_chats = || known.iter().flat_map(|known| known.chats.addresses());
        let is_anothers_chat = |address: &&String| {
            let mut holders = [owner(address), owner(&as_lost(address))].into_iter().flatten();
            !has(own_chats(), address) && holders.any(|holder| holder.knows_of_chat(address))
        };
        let others_chats =
            Vec::from_iter(sighting.usable().chain(addresses.addresses()).filter(is_anothers_chat).cloned());
        let conversation = own_chats().chain(addresses.addresses()).find(|id| !has(&others_chats, id)).cloned();
        let known = known.iter().map(|known| known.id).collect();
        Some(Recognized { known, addresses, conversation, of_strangers, others_chats })
    }

    /// Remembers a sighting. `brings_message` says whether it comes with a message that is new at `arrival`.
    pub(crate) fn learn(&mut self, sighting: &Sighting, source: &SourceName, arrival: Position, brings_message: bool) {
        let Some(Recognized { known, addresses, conversation, mut of_strangers, others_chats }) =
            self.recognize(sighting)
        else {
            return;
        };
        // A retry, a late status or a message of an earlier format may show whose the number once was.
        of_strangers.retain(|(_, id)| sighting.is_change || (brings_message && self.by_id[id].last_arrival < arrival));
        of_strangers.iter().for_each(|(number, id)| self.take_number(number, *id));
        let addresses = Party::from_iter(of_strangers.into_iter().map(|(number, _)| number)).with(&addresses);

        let chat = &sighting.scope.conversation;
        let is_direct = has(addresses.addresses().chain(&conversation), chat) && !has(&others_chats, chat);
        let is_worth_a_row = is_direct || sighting.is_change || (brings_message && addresses.addresses().count() > 1);
        let mut known = Vec::from_iter(known.into_iter().filter_map(|id| self.remove(id))).into_iter();
        let mut kept = match known.next() {
            Some(first) => first,
            None if is_worth_a_row => KnownPerson {
                id: PersonId(digest(&[self.workspace.as_bytes(), &arrival.0.to_be_bytes()])),
                source: source.clone(),
                person: Person {
                    provider: sighting.scope.provider.clone(),
                    account: sighting.scope.account.clone(),
                    addresses: Vec::new(),
                },
                began: None,
                last_arrival: arrival,
                awaiting_id: None,
                addresses: Party::default(),
                chats: Party::default(),
            },
            None => return,
        };
        for absorbed in known {
            kept.last_arrival = kept.last_arrival.max(absorbed.last_arrival);
            kept.chats = kept.chats.with(&absorbed.chats);
            self.to_relay.push((absorbed.source, absorbed.id));
        }
        if brings_message {
            kept.last_arrival = kept.last_arrival.max(arrival);
        }

        let is_new = |address: &&String| kept.addresses.addresses().all(|own| own != *address);
        let new_number = sighting.usable().find(|address| is_number(address)).filter(is_new);
        if addresses.addresses().filter(is_new).any(|address| !is_number(address)) {
            kept.awaiting_id = None;
        } else if sighting.is_change && new_number.is_some() {
            kept.awaiting_id = new_number.cloned();
        }
        if addresses.addresses().any(|address| is_new(&address)) {
            kept.addresses = addresses;
        }

        if is_direct {
            let chat = Party::from_iter([chat.clone()]);
            // A message that an earlier format stored can be older than the conversation that is known.
            let begins = kept.began.is_none_or(|began| arrival < began);
            kept.chats = if begins { chat.with(&kept.chats) } else { kept.chats.with(&chat) };
            kept.began = kept.began.filter(|_| !begins).or(Some(arrival));
        }
        let own = kept.addresses.addresses().filter(|address| !has(&others_chats, address));
        let for_filters = Party::from_iter(kept.chats.addresses().chain(own).cloned());
        if !for_filters.addresses().eq(&kept.person.addresses) {
            kept.person.addresses = for_filters.addresses().cloned().collect();
            self.to_relay.push((kept.source.clone(), kept.id));
        }
        self.before.entry(kept.id).or_default();
        self.insert(kept);
    }

    fn take_number(&mut self, number: &str, from: PersonId) {
        let Some(mut known) = self.remove(from) else { return };
        known.lose(number);
        self.to_relay.push((known.source.clone(), known.id));
        self.insert(known);
    }

    /// Forgets everyone who was loaded.
    pub(crate) fn forget_all(&mut self) {
        for id in Vec::from_iter(self.by_id.keys().copied()) {
            let source = self.remove(id).map(|known| known.source);
            self.to_relay.extend(source.map(|source| (source, id)));
        }
    }

    pub(crate) fn into_changes(mut self) -> impl Iterator<Item = PersonChange> {
        let changes =
            self.before.into_iter().map(move |(id, before)| PersonChange { before, after: self.by_id.remove(&id) });
        changes.filter(|change| change.before != change.after)
    }

    fn insert(&mut self, known: KnownPerson) {
        self.by_address.extend(known.keys(self.workspace).map(|key| (key, known.id)));
        self.by_id.insert(known.id, known);
    }

    fn remove(&mut self, id: PersonId) -> Option<KnownPerson> {
        let known = self.by_id.remove(&id)?;
        known.keys(self.workspace).for_each(|key| _ = self.by_address.remove(&key));
        self.before.entry(id).or_insert_with(|| Some(known.clone()));
        Some(known)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    /// `old > new` is a notice.
    fn sighting(text: &str) -> Sighting {
        let addresses = text.rsplit(" > ").flat_map(|side| side.split(' ')).map(String::from).collect();
        let old = text.split_once(" > ").map(|(old, _)| old);
        let former_number = old.filter(|old| is_number(old)).map(String::from);
        Sighting { scope: Scope::default(), addresses, is_change: old.is_some(), former_number }
    }

    /// The conversation of each direct message, and what filters know of each person in the end.
    ///
    /// Each delivery has a transaction of its own, which loads only those whom its keys lead to.
    fn outcome(deliveries: &[impl AsRef<str>]) -> (Vec<String>, Vec<String>) {
        let (workspace, mut stored, mut chats) = ("acme".into(), HashMap::<PersonId, KnownPerson>::new(), Vec::new());
        for (addresses, arrival) in deliveries.iter().zip(0..) {
            let mut seen = sighting(addresses.as_ref());
            let keys = Vec::from_iter(seen.keys(&workspace));
            let found = stored.values().filter(|known| known.keys(&workspace).any(|key| keys.contains(&key)));
            let mut people = People::new(&workspace, found.cloned());
            if !seen.is_change {
                let person = people.recognize(&seen).unwrap();
                seen.addresses = seen.addresses.with(&person.addresses);
                seen.scope.conversation = person.conversation.unwrap();
                chats.push(seen.scope.conversation.clone());
            }
            people.learn(&seen, &"source".into(), Position(arrival), !seen.is_change);
            for PersonChange { before, after } in people.into_changes() {
                before.inspect(|known| drop(stored.remove(&known.id)));
                stored.extend(after.map(|known| (known.id, known)));
            }
        }
        let mut people = Vec::from_iter(stored.values().map(|known| known.person.addresses.join(" ")));
        people.sort();
        (chats, people)
    }

    fn conversations(deliveries: &[impl AsRef<str>]) -> Vec<String> {
        outcome(deliveries).0
    }

    #[test]
    fn later_messages_go_to_the_conversation_that_came_first() {
        for (deliveries, expected) in [
            (&["1@c.us 9@lid", "9@lid"][..], "1@c.us 1@c.us"),
            (&["9@lid", "1@c.us 9@lid", "1@c.us"], "9@lid 9@lid 9@lid"),
            (&["9@lid", "1@c.us", "1@c.us 9@lid", "1@c.us"], "9@lid 1@c.us 9@lid 9@lid"),
            (&["1@c.us 9@lid", "2@c.us 9@lid", "2@c.us", "3@c.us"], "1@c.us 1@c.us 1@c.us 3@c.us"),
            (&["US.1 1", "+1"], "US.1 US.1"),
            (&["US.1 1", "1 > 2 US.2", "US.2"], "US.1 US.1"),
            (&["US.1 1", "1 > 2", "2", "US.2 2", "US.3 2"], "US.1 US.1 US.1 US.3"),
            (&["US.1 1", "US.2 2", "US.1 > US.2", "2"], "US.1 US.2 US.1"),
            (&["1 > 2", "2", "1"], "2 2"),
        ] {
            assert_eq!(conversations(deliveries).join(" "), expected, "{deliveries:?}");
        }
    }

    #[test]
    fn the_next_owner_of_a_number_is_another_person() {
        for (deliveries, expected_chats, expected_people) in [
            (
                &["1@c.us 8@lid", "1@c.us 9@lid", "9@lid", "8@lid", "1@c.us"][..],
                "1@c.us 9@lid 9@lid 1@c.us 9@lid",
                ["1@c.us 8@lid", "9@lid"],
            ),
            (
                &["8@lid", "1@c.us", "1@c.us 8@lid", "1@c.us 9@lid", "1@c.us"],
                "8@lid 1@c.us 8@lid 9@lid 9@lid",
                ["8@lid 1@c.us", "9@lid"],
            ),
            (&["US.1 1", "US.2 1", "US.2 1", "+1"], "US.1 US.2 US.2 US.2", ["US.1", "US.2 +1 1"]),
            (&["US.1 1", "US.2 1", "US.1 1", "1"], "US.1 US.2 US.1 US.1", ["US.1 1", "US.2"]),
        ] {
            let (chats, people) = outcome(deliveries);
            assert_eq!(chats.join(" "), expected_chats, "{deliveries:?}");
            assert_eq!(people, expected_people, "{deliveries:?}");
        }
    }

    #[test]
    fn a_move_to_someones_former_number_merges_nobody() {
        for notice in ["2 > 1", "US.B 2 > 1", "2 > 1 US.C", "US.B 2 > 1 US.C"] {
            let chats = conversations(&["US.A 1", "US.B 2", notice, "1", "US.C 1", "US.A", "US.B"]);
            assert_eq!(chats.join(" "), "US.A US.B US.B US.B US.A US.B", "{notice}");
        }
        assert_eq!(conversations(&["US.A 1", "US.B 2", "2 > 1", "US.A 1", "US.B"]), ["US.A", "US.B", "US.A", "US.B"]);
        assert_eq!(conversations(&["US.A 1", "US.B 1 > 2 US.C", "US.C", "US.A"]), ["US.A", "US.C", "US.A"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn however_numbers_pass_on_no_two_people_share_a_conversation(deliveries in vec((0..3, 0..4), 1..24)) {
            let sent = Vec::from_iter(deliveries.iter().map(|(number, lid)| format!("{number}@c.us {lid}@lid")));
            let (chats, people) = outcome(&sent);
            for ((_, lid), chat) in deliveries.iter().zip(&chats) {
                prop_assert!(deliveries.iter().zip(&chats).all(|((_, other), its)| (other == lid) == (its == chat)));
                let mut readers = people.iter().filter(|addresses| addresses.contains(chat.as_str()));
                let own = format!("{lid}@lid");
                prop_assert!(readers.all(|addresses| addresses.contains(&own)));
            }
        }

        #[test]
        fn in_any_order_a_shown_pair_leads_to_its_first_conversation(deliveries in vec((0..4, 0..3usize), 1..24)) {
            let forms = |person| [format!("{person}@c.us"), format!("{person}@lid"), format!("{person}@c.us {person}@lid")];
            let sent = Vec::from_iter(deliveries.iter().map(|(person, form)| forms(*person)[*form].clone()));
            let chats = conversations(&sent);
            for (at, (person, _)) in deliveries.iter().enumerate() {
                let first = deliveries.iter().position(|(other, _)| other == person).unwrap();
                let own = sent[at].split(' ').next().unwrap();
                let is_linked = deliveries[..=at].contains(&(*person, 2));
                prop_assert_eq!(&chats[at], if is_linked { &chats[first] } else { own });
            }
        }
    }
}
