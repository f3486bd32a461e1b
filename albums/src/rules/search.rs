//! What a conversation can be found by, and what a person's query looks for.
//!
//! Both are reduced to lower-case ASCII letters and digits. So `jose` finds `José`, `ivan` finds `Иван`, and the
//! punctuation of a phone number does not matter.

use std::ops::RangeInclusive;

use albumd_platform::{identity::Scope, time::Time};
use albumd_proto::v1 as pb;
use unicode_normalization::UnicodeNormalization;

/// Only this much of the start of a name or an id is searched.
const LONGEST_WORD: usize = 128;
const MOST_WORDS: usize = 8;
/// Fewer digits are a part of a number. The longest have no room for a country's code.
const NATIONAL_DIGITS: RangeInclusive<usize> = 8..=10;

/// Names and ids that go together in a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Names {
    pub scope: Scope,
    /// What they call the conversation, or nothing.
    pub title: String,
    pub others: Vec<String>,
}

/// How a transaction changes the use of some [`Names`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct NamesUse {
    /// The messages that have gained them, less those that have lost them.
    pub added_messages: i64,
    /// The latest `sort_time` among the first.
    pub latest: Time,
}

impl NamesUse {
    pub(crate) fn gain(&mut self, message: &pb::Message) {
        self.added_messages += 1;
        self.latest = self.latest.max(message.sort_time.unwrap_or_default().into());
    }
}

impl Names {
    /// Those of a message's conversation and of its sender.
    ///
    /// In a group the two are apart, so that its title matches once and not for each member. The account's own names
    /// are left out, since they would match every conversation.
    pub(crate) fn of(message: &pb::Message) -> Vec<Self> {
        let scope = Scope::from(message.scope.clone().unwrap_or_default());
        let of_sender = [&message.sender_name, &message.sender_id].into_iter().chain(&message.sender_aliases);
        let mut of_sender = Vec::from_iter(of_sender.filter(|name| !name.is_empty()).cloned());
        let mut of_conversation =
            Self { title: title(message).into(), others: vec![scope.conversation.clone()], scope };
        if is_from_the_other_party(message) {
            of_conversation.others.append(&mut of_sender);
        }
        if of_sender.is_empty() || message.origin() == pb::Origin::Outbound {
            return vec![of_conversation];
        }
        vec![Self { scope: of_conversation.scope.clone(), title: String::new(), others: of_sender }, of_conversation]
    }

    /// Each name as one word, with a space on both sides.
    pub(crate) fn words(&self) -> String {
        let mut words = Vec::from_iter(self.others.iter().chain([&self.title]).map(|name| word(bare_id(name))));
        words.sort_unstable();
        words.dedup();
        format!(" {} ", words.join(" ").trim_start())
    }
}

/// What a message calls its conversation, or nothing. A chat with one person seldom has a title, and goes by their name.
pub(crate) fn title(message: &pb::Message) -> &str {
    match message.conversation_name.as_str() {
        "" if is_from_the_other_party(message) => &message.sender_name,
        given => given,
    }
}

fn is_from_the_other_party(message: &pb::Message) -> bool {
    let has_their_id = message.scope.as_ref().is_some_and(|scope| scope.conversation_id == message.sender_id);
    match message.origin() {
        pb::Origin::Outbound => false,
        pb::Origin::Inbound => has_their_id || matches!(message.conversation_type.as_str(), "user" | "private"),
        pb::Origin::History | pb::Origin::Unspecified => has_their_id,
    }
}

/// What a person has typed.
#[derive(Debug, PartialEq)]
pub(crate) struct Query {
    /// As it would be if it is the id of a message or an album.
    pub id: String,
    /// One conversation's [`Names::words`] must have some spelling of each of these. With none, no conversation matches.
    pub words: Vec<Vec<String>>,
    /// A conversation that has this as one whole word comes first.
    pub whole: String,
}

impl Query {
    pub(crate) fn new(typed: &str) -> Self {
        // Text that is copied from a chat app often has marks of writing direction around it.
        let is_padding = |character: char| {
            character.is_whitespace()
                || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
        };
        let id = typed.trim_matches(is_padding);
        // The zeros that come before a number when it is dialled are no part of the number that providers give.
        let number = word(&bare_id(id).replace("(0)", ""));
        let number = Some(number.trim_start_matches('0'))
            .filter(|number| number.len() >= 4 && number.bytes().all(|byte| byte.is_ascii_digit()));
        let words = match number {
            Some(number) => vec![spellings_of_number(number, id)],
            None => {
                let words = id.split_whitespace().map(bare_id).map(word).filter(|word| !word.is_empty());
                words.take(MOST_WORDS).map(|word| vec![word]).collect()
            }
        };
        Self { id: id.into(), whole: number.map_or_else(|| words.concat().concat(), String::from), words }
    }
}

/// How a provider may write the number that was `typed`, which has these digits. A space stands for the end of a word.
fn spellings_of_number(digits: &str, typed: &str) -> Vec<String> {
    let has_code = (typed.starts_with('+') || typed.starts_with("00")) && digits.len() > *NATIONAL_DIGITS.start();
    let without = |at: usize| [&digits[..at], &digits[at + 1..]].concat();
    let with = |at: usize, digit| [&digits[..at], digit, &digits[at..]].concat();
    // Mexico, Argentina and Brazil have a digit for mobiles that people leave out, or put in.
    let other = match (digits.as_bytes(), digits.len()) {
        ([b'5', b'2', b'1', ..] | [b'5', b'4', b'9', ..], 13) => Some(without(2)),
        ([b'5', b'2', ..], 12) => Some(with(2, "1")),
        ([b'5', b'4', ..], 12) => Some(with(2, "9")),
        ([b'5', b'5', _, _, b'9', ..], 13) => Some(without(4)),
        ([b'5', b'5', ..], 12) => Some(with(4, "9")),
        // Russia dials 8 in place of its code.
        ([b'8', b'9', ..], 11) if !has_code => Some(["7", &digits[1..]].concat()),
        ([_, _, b'9', ..], 11) if !has_code => Some(["55", &without(2)].concat()),
        // People put the zero of the national form after the code.
        ([_, b'0', ..], _) if has_code => Some(without(1)),
        ([_, _, b'0', ..], _) if has_code => Some(without(2)),
        ([_, _, _, b'0', ..], _) if has_code => Some(without(3)),
        _ => None,
    };
    let start = if has_code { " " } else { "" };
    let national = (1..=3).map(|code| &digits[code..]).filter(|rest| has_code && NATIONAL_DIGITS.contains(&rest.len()));
    let whole = [digits.to_owned()].into_iter().chain(other).map(|digits| format!("{start}{digits}"));
    whole.chain(national.map(|rest| format!(" {rest} "))).collect()
}

/// Leaves out what every id of a platform shares, as in `whatsapp:+1555` and `1555@s.whatsapp.net`.
fn bare_id(text: &str) -> &str {
    let text = text.split_once(":+").map_or(text, |(_, number)| number);
    let is_number = |id: &str| !id.is_empty() && id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b':'));
    text.split_once('@').map(|(id, _)| id).filter(|id| is_number(id)).unwrap_or(text)
}

fn word(text: &str) -> String {
    let composed = String::from_iter(text.nfkc().take(8 * LONGEST_WORD)).to_lowercase();
    let ascii = deunicode::deunicode_with_tofu(&composed, "");
    String::from_iter(ascii.chars().filter(char::is_ascii_alphanumeric).take(LONGEST_WORD)).to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn message(conversation: &str, sender_id: &str, sender_name: &str) -> pb::Message {
        pb::Message {
            scope: Some(pb::Scope { conversation_id: conversation.into(), ..Default::default() }),
            sender_id: sender_id.into(),
            sender_name: sender_name.into(),
            origin: pb::Origin::Inbound.into(),
            ..Default::default()
        }
    }

    fn finds(typed: &str, message: &pb::Message) -> bool {
        let Query { words, .. } = Query::new(typed);
        let has_all = |names: &Names| words.iter().all(|any| any.iter().any(|word| names.words().contains(word)));
        !words.is_empty() && Names::of(message).iter().any(has_all)
    }

    #[test]
    fn a_phone_number_is_found_however_it_is_typed() {
        let id = "4915550001234@s.whatsapp.net";
        for typed in [
            "+49 1555 000-1234",
            "0049 1555 0001234",
            "+49 (0)1555 0001234",
            "01555/000 12 34",
            "\u{202a}+49\u{a0}1555\u{2011}0001234\u{202c}",
            "１５５５０００１２３４",
            "١٥٥٥٠٠٠١٢٣٤",
            "1234",
        ] {
            assert!(finds(typed, &message(id, id, "")), "{typed}");
        }
        assert!(!finds("1234 0001", &message(id, id, "")));
        for (id, typed) in [
            ("5215512345678", "+52 55 1234 5678"),
            ("541112345678", "+54 9 11 1234-5678"),
            ("551187654321", "+55 11 98765-4321"),
            ("551187654321", "(11) 98765-4321"),
            ("79123456789", "8 912 345-67-89"),
            ("447700900123", "+44 07700 900123"),
            ("5550001234", "+1 555-000-1234"),
        ] {
            assert!(finds(typed, &message(id, id, "")), "{typed}");
        }
    }

    #[test]
    fn a_number_that_only_ends_alike_is_not_found() {
        for typed in ["+44 7950001234", "447950001234", "07950 001234", "+49 1555 0001234", "+1 556 000 1234"] {
            assert!(!finds(typed, &message("+1 555-000-1234", "15550001234", "")), "{typed}");
        }
        assert!(!finds("+1 555-000-1234", &message("4915550001234", "4915550001234", "")));
    }

    #[test]
    fn what_all_of_a_platforms_ids_share_finds_none_of_them() {
        for id in ["15550001234@s.whatsapp.net", "whatsapp:+15550001234"] {
            assert!(finds(id, &message(id, id, "")) && !finds("sap", &message(id, id, "")), "{id}");
        }
    }

    #[test]
    fn a_name_is_found_in_any_case_order_and_script() {
        for (name, typed) in [
            ("José O’Brien", "o'brien JOSE"),
            ("Jose\u{301}", "josé"),
            ("Иван Ёлкин", "ivan е\u{308}лкин"),
            ("Straße", "STRASSE"),
            ("张伟明", "伟明"),
            ("𝓐𝓷𝓷𝓪 🌸", "anna"),
            ("🌸", "🌸"),
        ] {
            assert!(finds(typed, &message("1", "1", name)), "{typed} does not find {name}");
        }
        assert!(!finds("%", &message("1", "1", "Anna")) && !finds("anna maria", &message("1", "1", "Anna")));
    }

    #[test]
    fn only_the_other_party_gives_a_chat_its_title() {
        let reply = pb::Message { origin: pb::Origin::Outbound.into(), ..message("1", "2", "The shop") };
        assert_eq!([&message("1", "1", "Anna"), &message("group", "1", "Anna"), &reply].map(title), ["Anna", "", ""]);
        assert!(finds("anna", &message("group", "1", "Anna")) && finds("1", &reply) && !finds("shop", &reply));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_name_is_safe_in_a_pattern_and_finds_itself(name in prop::collection::vec(any::<char>(), 0..12)) {
            let name = String::from_iter(name);
            let message = message("1", "1", &name);
            prop_assert!(Names::of(&message)[0].words().bytes().all(|byte| byte == b' ' || byte.is_ascii_alphanumeric()));
            prop_assert!(word(&name).is_empty() || finds(&name, &message));
        }
    }
}
