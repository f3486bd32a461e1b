//! Giving a person one conversation, whichever of their addresses a delivery has.
//!
//! Only what the provider itself says of a sender counts. A message's id and all its content are the sender's to choose.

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
}

impl Sighting {
    fn usable(&self) -> impl Iterator<Item = &String> {
        self.addresses.addresses().filter(|address| address.len() <= LONGEST_ADDRESS)
    }

    /// The keys under which the people with these addresses are stored.
    pub(crate) fn keys(&self, workspace: &WorkspaceName) -> impl Iterator<Item = ConversationKey> {
        self.usable().map(|address| key_of(workspace, &self.scope.provider, &self.scope.account, address))
    }
}

/// Meta writes a number both with and without its plus sign.
fn key_of(workspace: &WorkspaceName, provider: &str, account: &str, address: &str) -> ConversationKey {
    let conversation = address.trim_start_matches('+').into();
    Scope { provider: provider.into(), account: account.into(), conversation }.key(workspace)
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
}

impl KnownPerson {
    pub(crate) fn keys(&self, workspace: &WorkspaceName) -> impl Iterator<Item = ConversationKey> {
        let Person { provider, account, addresses } = &self.person;
        addresses.iter().map(|address| key_of(workspace, provider, account, address))
    }
}

/// Whom a sighting is of.
pub(crate) struct Recognized {
    /// The stored people who are this one, the one with the oldest conversation first.
    known: Vec<PersonId>,
    /// The first is the id of their conversation.
    pub addresses: Party,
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
        let owners = sighting.keys(self.workspace).map(|key| self.by_address.get(&key).map(|id| &self.by_id[id]));
        let mut shown = Vec::from_iter(sighting.usable().zip(owners));
        // Numbers pass to new owners, whose other id then differs. They must not land in a stranger's conversation.
        if let Some((_, owner)) = shown.iter().copied().find(|(address, _)| number_in(address).is_none()) {
            let is_stranger = |other: &KnownPerson| {
                Some(other) != owner && other.person.addresses.iter().any(|address| number_in(address).is_none())
            };
            let is_taken = |address: &String, other: &KnownPerson| {
                is_stranger(other) && other.awaiting_id.as_ref() != Some(address)
            };
            shown.retain(|(address, other)| sighting.is_change || !other.is_some_and(|other| is_taken(address, other)));
        }
        let mut known = Vec::from_iter(shown.iter().filter_map(|(_, owner)| *owner));
        known.sort_unstable_by_key(|known| (known.began.unwrap_or(Position::MAX), known.id));
        known.dedup_by_key(|known| known.id);

        let conversation = known.first().filter(|first| first.began.is_some()).map(|first| &first.person.addresses[0]);
        let remembered = known.iter().flat_map(|known| &known.person.addresses);
        let addresses = conversation.into_iter().chain(shown.iter().map(|(address, _)| *address)).chain(remembered);
        let known = known.iter().map(|known| known.id).collect();
        (!shown.is_empty()).then(|| Recognized { known, addresses: addresses.cloned().collect() })
    }

    /// Remembers a sighting. `brings_message` says whether it comes with a message that is new at `arrival`.
    pub(crate) fn learn(&mut self, sighting: &Sighting, source: &SourceName, arrival: Position, brings_message: bool) {
        let Some(Recognized { known, addresses }) = self.recognize(sighting) else { return };
        let is_direct = addresses.addresses().any(|address| *address == sighting.scope.conversation);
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
            },
            None => return,
        };
        for absorbed in known {
            kept.last_arrival = kept.last_arrival.max(absorbed.last_arrival);
            self.to_relay.push((absorbed.source, absorbed.id));
        }
        if brings_message {
            kept.last_arrival = kept.last_arrival.max(arrival);
        }

        if addresses.addresses().any(|it| number_in(it).is_none() && !kept.person.addresses.contains(it)) {
            kept.awaiting_id = None;
        } else if sighting.is_change {
            kept.awaiting_id = sighting.usable().find(|address| number_in(address).is_some()).cloned();
        }

        // A message that an earlier format stored can be older than the conversation that is known.
        let begins = is_direct && kept.began.is_none_or(|began| arrival < began);
        if begins {
            kept.began = Some(arrival);
        }
        if begins || addresses.addresses().any(|address| !kept.person.addresses.contains(address)) {
            let first = begins.then_some(&sighting.scope.conversation);
            let in_order = Party::from_iter(first.into_iter().chain(addresses.addresses()).cloned());
            kept.person.addresses = in_order.addresses().cloned().collect();
            self.to_relay.push((kept.source.clone(), kept.id));
        }
        self.before.entry(kept.id).or_default();
        self.insert(kept);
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

    fn sighting(addresses: &str) -> Sighting {
        let (is_change, addresses) = (addresses.contains(" > "), addresses.rsplit(" > ").flat_map(|it| it.split(' ')));
        Sighting { scope: Scope::default(), addresses: addresses.map(String::from).collect(), is_change }
    }

    /// The conversation of each direct message, with each in a transaction of its own. `old > new` is a notice.
    fn conversations(deliveries: &[impl AsRef<str>]) -> Vec<String> {
        let (workspace, mut stored, mut chats) = ("acme".into(), HashMap::new(), Vec::new());
        for (addresses, arrival) in deliveries.iter().zip(0..) {
            let (mut people, mut seen) =
                (People::new(&workspace, stored.values().cloned()), sighting(addresses.as_ref()));
            if !seen.is_change {
                seen.scope.conversation =
                    people.recognize(&seen).unwrap().addresses.addresses().next().unwrap().clone();
                chats.push(seen.scope.conversation.clone());
            }
            people.learn(&seen, &"source".into(), Position(arrival), !seen.is_change);
            for PersonChange { before, after } in people.into_changes() {
                before.inspect(|known| drop(stored.remove(&known.id)));
                stored.extend(after.map(|known| (known.id, known)));
            }
        }
        chats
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
        assert_eq!(
            conversations(&["1@c.us 8@lid", "1@c.us 9@lid", "9@lid", "8@lid"]),
            ["1@c.us", "9@lid", "9@lid", "1@c.us"]
        );
        assert_eq!(conversations(&["US.1 1", "US.2 1", "US.2 1"]), ["US.1", "US.2", "US.2"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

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
