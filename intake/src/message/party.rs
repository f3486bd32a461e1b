//! Telling whose a message is, where its id cannot.
//!
//! WhatsApp leaves a message's id to the sender's device, so two people can use the same one. It also has several
//! addresses for one person, so two addresses need not be two people. Messages that share an id are called namesakes.

use albumd_platform::identity::{MessageId, digest, kind_of_address};
use minicbor::{Decode, Encode};

/// A person has a number and one other id. This leaves room for both to change many times.
const MOST_ADDRESSES: usize = 16;

/// The known addresses of the person that a direct chat is with, or of the member who wrote to a group.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub(crate) struct Party(Vec<String>);

impl FromIterator<String> for Party {
    fn from_iter<I: IntoIterator<Item = String>>(addresses: I) -> Self {
        let mut party = Vec::new();
        for address in addresses {
            if !address.is_empty() && !party.contains(&address) && party.len() < MOST_ADDRESSES {
                party.push(address);
            }
        }
        Self(party)
    }
}

impl Party {
    pub(crate) fn addresses(&self) -> impl Iterator<Item = &String> {
        self.0.iter()
    }

    pub(crate) fn is_unknown(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn with(&self, more: &Self) -> Self {
        self.addresses().chain(more.addresses()).cloned().collect()
    }

    /// The hashes differ for each `shared_id`, so that they link no two messages of an erased person.
    pub(crate) fn hashed(&self, shared_id: MessageId) -> HashedParty {
        let hash = |text: &str| u32::from_be_bytes(digest(&[&shared_id.0, text.as_bytes()]));
        let hashes = |address: &String| (hash(kind_of_address(address)), hash(address.trim_start_matches('+')));
        HashedParty(self.addresses().map(hashes).collect())
    }
}

/// Enough of a [`Party`] to compare it with another: a hash of the kind of each address, and one of the address.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub(crate) struct HashedParty(Vec<(u32, u32)>);

/// Which of the messages with one id a fact is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Namesake {
    Stored(MessageId),
    /// All of them are other people's.
    New,
    /// It could be any of several.
    Unclear,
}

impl HashedParty {
    fn shares_an_address_with(&self, other: &Self) -> bool {
        self.0.iter().any(|address| other.0.contains(address))
    }

    fn shares_a_kind_with(&self, other: &Self) -> bool {
        self.0.iter().any(|(kind, _)| other.0.iter().any(|(other_kind, _)| kind == other_kind))
    }

    /// Chooses among the messages that have a fact's id. With `may_be_anothers`, no address rules a message out.
    pub(crate) fn choose(&self, stored: &[(MessageId, Self)], may_be_anothers: bool) -> Namesake {
        if let Some((id, _)) = stored.iter().find(|(_, party)| self.shares_an_address_with(party)) {
            return Namesake::Stored(*id);
        }
        let mut possible = stored.iter().filter(|(_, party)| may_be_anothers || !self.shares_a_kind_with(party));
        match (possible.next(), possible.next()) {
            (None, _) => Namesake::New,
            (Some((id, _)), None) => Namesake::Stored(*id),
            (Some(_), Some(_)) => Namesake::Unclear,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn id(nth: usize) -> MessageId {
        MessageId([nth as u8; 16])
    }

    fn choose(addresses: &str, stored: &[&str], may_be_anothers: bool) -> Namesake {
        let party = |addresses: &str| Party::from_iter(addresses.split(' ').map(String::from)).hashed(id(0));
        let stored = Vec::from_iter(stored.iter().enumerate().map(|(nth, addresses)| (id(nth), party(addresses))));
        party(addresses).choose(&stored, may_be_anothers)
    }

    #[test]
    fn two_addresses_of_a_kind_are_two_people_and_two_kinds_may_be_one() {
        use Namesake::{New, Stored, Unclear};
        for (addresses, stored, expected) in [
            ("2@c.us", &["1@c.us"][..], New),
            ("9@lid", &["1@c.us"], Stored(id(0))),
            ("9@lid", &["1@c.us 8@lid"], New),
            ("9@lid", &["1@c.us 8@lid", "2@c.us"], Stored(id(1))),
            ("9@lid", &["1@c.us", "2@c.us"], Unclear),
            ("2@c.us 9@lid", &["1@c.us 9@lid"], Stored(id(0))),
            ("US.2 2", &["1"], New),
            ("US.1", &["1"], Stored(id(0))),
            ("+1", &["2", "1"], Stored(id(1))),
            ("", &["1"], Stored(id(0))),
            ("", &["1", "2"], Unclear),
            ("2", &[""], Stored(id(0))),
        ] {
            assert_eq!(choose(addresses, stored, false), expected, "{addresses} among {stored:?}");
        }
        assert_eq!([choose("3", &["1"], true), choose("3", &["1", "2"], true)], [Stored(id(0)), Unclear]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn each_number_has_one_message_in_any_order(deliveries in vec((0..5, any::<bool>()), 1..20)) {
            let mut owners = Vec::new();
            let mut stored = Vec::<String>::new();
            for (person, has_lid) in deliveries {
                let addresses = if has_lid { format!("{person}@c.us {person}@lid") } else { format!("{person}@c.us") };
                let chosen = choose(&addresses, &Vec::from_iter(stored.iter().map(String::as_str)), false);
                let theirs = owners.iter().position(|owner| *owner == person);
                prop_assert_eq!(chosen, theirs.map_or(Namesake::New, |nth| Namesake::Stored(id(nth))));
                if theirs.is_none() {
                    owners.push(person);
                    stored.push(addresses);
                }
            }
        }
    }
}
