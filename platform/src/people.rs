//! People who have several addresses in one account, and the filters that accept any of them.

use minicbor::{Decode, Encode};

use crate::identity::{Scope, number_in};

/// No country's numbers are shorter, with its code.
const FEWEST_DIGITS: usize = 7;

/// Someone whom one account knows.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(map)]
pub struct Person {
    /// As in [`Scope`].
    #[n(0)]
    pub provider: String,
    /// As in [`Scope`].
    #[n(1)]
    pub account: String,
    /// The first is the id of the conversation that their messages go to.
    #[n(2)]
    pub addresses: Vec<String>,
}

impl Person {
    /// Whether this is one of their addresses in the account of `scope`.
    pub fn has(&self, scope: &Scope, address: &str) -> bool {
        self.provider == scope.provider
            && self.account == scope.account
            && self.addresses.iter().any(|own| own == address)
    }

    /// The direct chat under each of their addresses.
    pub fn scopes(&self) -> impl Iterator<Item = Scope> {
        self.addresses.iter().map(|address| Scope {
            provider: self.provider.clone(),
            account: self.account.clone(),
            conversation: address.clone(),
        })
    }

    /// Whether a filter for `id` means them. Only the provider and the account of `within` count.
    pub fn is_meant_by(&self, id: &str, within: &Scope) -> bool {
        // Bare digits could be any provider's id of someone else.
        let may_be_typed = !within.provider.is_empty() || !id.bytes().all(|byte| byte.is_ascii_digit());
        let number = typed_number(id).filter(|_| may_be_typed);
        // WhatsApp's gateways have two hosts for a number, and WAHA's payloads show both.
        let at_host = number_in(id).filter(|_| id.contains('@'));
        let is_respelt = |own: &str| at_host.is_some() && own.contains('@') && number_in(own) == at_host;
        let is_meant =
            |own: &String| own == id || is_respelt(own) || (number.is_some() && number_in(own) == number.as_deref());
        ["", &self.provider].contains(&&*within.provider)
            && ["", &self.account].contains(&&*within.account)
            && self.addresses.iter().any(is_meant)
    }
}

/// What an address has in common with every id that [means](Person::is_meant_by) it.
pub fn lookup_text(id: &str) -> String {
    let id = number_in(id).unwrap_or(id);
    typed_number(id).unwrap_or_else(|| id.into())
}

/// The digits of a phone number with its country's code, however it is punctuated.
fn typed_number(text: &str) -> Option<String> {
    let text = text.trim().replace("(0)", "");
    let is_in_numbers = |character: char| {
        character.is_ascii_digit() || character.is_whitespace() || "+-.()\u{2011}\u{202a}\u{202c}".contains(character)
    };
    let digits = String::from_iter(text.chars().filter(char::is_ascii_digit));
    let digits = digits.strip_prefix("00").unwrap_or(&digits);
    // Telegram's groups have negative ids.
    (text.chars().all(is_in_numbers) && !text.starts_with('-') && digits.len() >= FEWEST_DIGITS).then(|| digits.into())
}

/// The id of a conversation or of a sender in a filter. An empty one matches everything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IdFilter {
    /// As the request has it.
    pub given: String,
    /// Whom it means. Each of their addresses matches too, in their own account alone.
    pub people: Vec<Person>,
}

impl From<&str> for IdFilter {
    fn from(given: &str) -> Self {
        Self { given: given.into(), people: Vec::new() }
    }
}

impl IdFilter {
    /// The filter for `given` and for those of the `candidates` whom it means.
    pub fn among(given: &str, within: &Scope, candidates: impl IntoIterator<Item = Person>) -> Self {
        let people = candidates.into_iter().filter(|person| person.is_meant_by(given, within)).collect();
        Self { given: given.into(), people }
    }

    /// Whether it matches everything.
    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// Whether it accepts `id` in the account of `scope`.
    pub fn matches(&self, scope: &Scope, id: &str) -> bool {
        self.is_empty() || self.given == id || self.people.iter().any(|person| person.has(scope, id))
    }

    /// Each id that it accepts in some account, once.
    pub fn ids(&self) -> Vec<&str> {
        let addresses = self.people.iter().flat_map(|person| &person.addresses);
        let mut ids = Vec::from_iter(addresses.chain([&self.given]).map(String::as_str));
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

/// A [`Scope`] as a filter, in which any address of a person stands for all of them. Empty fields match everything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScopeFilter {
    /// As in [`Scope`].
    pub provider: String,
    /// As in [`Scope`].
    pub account: String,
    /// As in [`Scope`].
    pub conversation: IdFilter,
}

impl From<Scope> for ScopeFilter {
    fn from(scope: Scope) -> Self {
        Self::among(&scope, [])
    }
}

impl ScopeFilter {
    /// As [`IdFilter::among`].
    pub fn among(scope: &Scope, candidates: impl IntoIterator<Item = Person>) -> Self {
        let conversation = IdFilter::among(&scope.conversation, scope, candidates);
        Self { provider: scope.provider.clone(), account: scope.account.clone(), conversation }
    }

    /// As the request has it.
    pub fn given(&self) -> Scope {
        let conversation = self.conversation.given.clone();
        Scope { provider: self.provider.clone(), account: self.account.clone(), conversation }
    }

    /// Keeps only the people whom a token's scope means too. Beside a provider, bare digits can mean more of them.
    pub fn limited_to(mut self, token: &Scope) -> Self {
        let people = &mut self.conversation.people;
        people.retain(|person| token.conversation.is_empty() || person.is_meant_by(&token.conversation, token));
        self
    }

    /// The scope that was given, and the direct chat under each address of the people whom that means.
    pub fn scopes(&self) -> impl Iterator<Item = Scope> {
        self.conversation.people.iter().flat_map(Person::scopes).chain([self.given()])
    }

    /// Whether it accepts this scope.
    pub fn contains(&self, scope: &Scope) -> bool {
        ["", &scope.provider].contains(&&*self.provider)
            && ["", &scope.account].contains(&&*self.account)
            && self.conversation.matches(scope, &scope.conversation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scope(provider: &str, account: &str, conversation: &str) -> Scope {
        Scope { provider: provider.into(), account: account.into(), conversation: conversation.into() }
    }

    fn ana(number: &str) -> Person {
        Person { provider: "waha".into(), account: "shop".into(), addresses: vec!["9@lid".into(), number.into()] }
    }

    #[test]
    fn an_address_stands_for_the_others_in_its_own_account_alone() {
        let filter = ScopeFilter::among(&scope("", "", "1@c.us"), [ana("1@c.us")]);
        assert!(filter.contains(&scope("waha", "shop", "9@lid")) && filter.contains(&scope("waha", "bar", "1@c.us")));
        assert!(!filter.contains(&scope("waha", "bar", "9@lid")) && !filter.contains(&scope("line", "shop", "9@lid")));
        assert!(!ana("1@c.us").is_meant_by("1@c.us", &scope("", "bar", "")));
    }

    #[test]
    fn a_number_means_its_owner_however_it_is_typed() {
        for address in ["447700900123", "447700900123@c.us", "whatsapp:+447700900123"] {
            for typed in ["+44 7700 900123", "+44 (0)7700-900.123", "0044 7700900123", " +447700900123\n", address] {
                assert!(ana(address).is_meant_by(typed, &Scope::default()), "{typed} is not {address}");
                assert_eq!(lookup_text(typed), lookup_text(address));
            }
            for other in ["+1 7700 900123", "-447700900123", "447700900123@lid", "US.447700900123", ""] {
                assert!(!ana(address).is_meant_by(other, &scope("waha", "", "")), "{other} is {address}");
            }
        }
        let is_meant = |provider| ana("447700900123@c.us").is_meant_by("447700900123", &scope(provider, "", ""));
        assert_eq!(["waha", ""].map(is_meant), [true, false]);
    }

    #[test]
    fn a_number_at_one_of_whatsapps_hosts_means_it_at_the_other() {
        let (id, anywhere) = ("447700900123@s.whatsapp.net", scope("", "", ""));
        assert!(ana("447700900123@c.us").is_meant_by(id, &anywhere));
        assert_eq!(lookup_text("447700900123@c.us"), lookup_text(id));
        for other in ["447700900124@c.us", "447700900123@lid", "447700900123"] {
            assert!(!ana(other).is_meant_by(id, &anywhere), "{other}");
        }
    }
}
