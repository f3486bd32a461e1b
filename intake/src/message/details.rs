//! What a message holds beside its words and files: who wrote it, a choice, a place and contact cards.

use albumd_proto::v1 as pb;
use minicbor::{Decode, Encode};

/// Who sent a message for the account itself.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub(crate) enum Author {
    /// A program, through the provider's API.
    #[n(0)]
    Bot,
    /// A person.
    #[n(1)]
    Staff,
    /// WhatsApp's own app, or a page's inbox. People type in it, but it also sends unmarked greetings by itself.
    #[n(2)]
    BusinessApp,
}

/// The button or the list row that the sender picked.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Choice {
    /// The value that the author of the offer gave it.
    #[n(0)]
    pub id: String,
    /// What the sender saw. It is empty if the provider does not say.
    #[n(1)]
    pub title: String,
}

/// A place that the sender shared.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Location {
    #[n(0)]
    pub latitude: f64,
    #[n(1)]
    pub longitude: f64,
    #[n(2)]
    pub name: String,
    #[n(3)]
    pub address: String,
}

/// A contact card that the sender shared.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub(crate) struct Contact {
    #[n(0)]
    pub name: String,
    #[n(1)]
    pub phone_numbers: Vec<String>,
}

impl Contact {
    /// Reads the name and the numbers of each card in a vCard text. A card that has neither is left out.
    pub(crate) fn from_vcards(text: &str) -> Vec<Self> {
        // A line that begins with a space or a tab continues the one before it.
        let unfolded = text.replace("\r\n", "\n").replace("\n ", "").replace("\n\t", "");
        let mut cards = Vec::new();
        for (property, value) in unfolded.lines().filter_map(|line| line.split_once(':')) {
            // A property is written as `group.NAME;parameter=value`.
            let name = property.split(';').next().and_then(|name| name.rsplit('.').next()).unwrap_or_default();
            match (&*name.trim().to_ascii_uppercase(), cards.last_mut()) {
                ("BEGIN", _) => cards.push(Self::default()),
                ("FN", Some(card)) if !value.trim().is_empty() => card.name = unescape(value),
                ("N", Some(card)) if card.name.is_empty() => {
                    let family_then_given = Vec::from_iter(value.split(';').take(2));
                    card.name = unescape(&Vec::from_iter(family_then_given.into_iter().rev()).join(" "));
                }
                ("TEL", Some(card)) if !value.trim().is_empty() => {
                    card.phone_numbers.push(unescape(value.trim_start_matches("tel:")));
                }
                _ => {}
            }
        }
        cards.retain(|card| *card != Self::default());
        cards
    }

    /// As many cards as fit in 16 KiB, since a file can be a whole address book.
    pub(crate) fn first_of(cards: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut weight = 0;
        let fits = |card: &Self| {
            weight += card.weight();
            weight <= 16 << 10
        };
        cards.into_iter().take_while(fits).collect()
    }

    /// Roughly the bytes that it takes.
    pub(super) fn weight(&self) -> usize {
        let numbers = self.phone_numbers.iter().map(|number| size_of::<String>() + number.len());
        size_of::<Self>() + self.name.len() + numbers.sum::<usize>()
    }
}

fn unescape(value: &str) -> String {
    let unescaped = |part: &str| part.replace("\\,", ",").replace("\\;", ";").replace("\\n", " ");
    Vec::from_iter(value.trim().split("\\\\").map(unescaped)).join("\\")
}

impl From<Author> for pb::Author {
    fn from(author: Author) -> Self {
        match author {
            Author::Bot => Self::Bot,
            Author::Staff | Author::BusinessApp => Self::Staff,
        }
    }
}

impl From<Choice> for pb::Choice {
    fn from(Choice { id, title }: Choice) -> Self {
        Self { id, title }
    }
}

impl From<Location> for pb::Location {
    fn from(Location { latitude, longitude, name, address }: Location) -> Self {
        Self { latitude, longitude, name, address }
    }
}

impl From<Contact> for pb::Contact {
    fn from(Contact { name, phone_numbers }: Contact) -> Self {
        Self { name, phone_numbers }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_vcard_gives_its_name_and_numbers() {
        let text = "BEGIN:VCARD\r\nVERSION:3.0\r\nN:Ruiz;Ana;;;\r\nFN:Ruiz\\, An\r\n a\r\n\
            item1.TEL;waid=15550001:+1 555-0001\r\nitem1.X-ABLabel:Mobile\r\ntel;VALUE=uri:tel:+15550002\r\nEND:VCARD\r\n\
            BEGIN:VCARD\nN:Lee;Bo\nFN:\nTEL:\nEND:VCARD\nBEGIN:VCARD\nEND:VCARD";
        let cards = [("Ruiz, Ana", vec!["+1 555-0001".into(), "+15550002".into()]), ("Bo Lee", Vec::new())];
        assert_eq!(
            Contact::from_vcards(text),
            cards.map(|(name, phone_numbers)| Contact { name: name.into(), phone_numbers })
        );
        assert_eq!(Contact::from_vcards("TEL:1"), []);
    }
}
