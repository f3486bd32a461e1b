//! What must become of each row's examples, from the body to the message that the albums service gets.

use std::collections::BTreeMap;

use albumd_platform::{position::Position, time::Time};
use albumd_proto::v1 as pb;

use super::{all, examples::*};
use crate::{
    message::{Contact, Fact, Item, Mention, Message, Party, Receipt, Removal, Skip, Stored},
    providers::{
        LARGEST_MESSAGE, redact_content,
        tests::{facts_of_body, source, stored},
    },
};

struct Example {
    kind: &'static str,
    bodies: Vec<String>,
}

/// Runs `check` on every kind's examples of a row. The last line that a failed test prints names the example.
fn for_each(row: fn(Examples) -> Row, check: impl Fn(Example)) {
    for (kind, examples) in all() {
        for bodies in row(examples).0 {
            println!("{kind}: {bodies:?}");
            check(Example { kind, bodies });
        }
    }
}

impl Example {
    fn has(&self, text: &str) -> bool {
        self.bodies.iter().any(|body| body.replace('+', " ").contains(text))
    }

    /// `text` if the provider has passed it, and otherwise nothing.
    fn given<'a>(&self, text: &'a str) -> &'a str {
        if self.has(text) { text } else { "" }
    }

    fn reversed(&self) -> Self {
        Self { kind: self.kind, bodies: self.bodies.iter().rev().cloned().collect() }
    }

    /// The messages that its deliveries add up to. None of them may be held.
    fn merge(&self) -> Vec<Message> {
        let (workspace, mut messages) = ("acme".into(), BTreeMap::new());
        for fact in self.bodies.iter().flat_map(|body| facts_of_body(self.kind, body)) {
            let fact: Fact = match fact {
                Err(Skip::Ignored(_)) => continue,
                fact => fact.unwrap(),
            };
            let message = messages.entry(fact.message_id(&workspace));
            let message = message.or_insert_with(|| Message::new(&workspace, &"source".into(), &fact));
            message.apply(&fact, Receipt { time: Time(1), arrival: Position(1) }).unwrap();
        }
        messages.into_values().collect()
    }

    fn merge_one(&self) -> Message {
        let [message] = self.merge().try_into().unwrap();
        message
    }

    fn shown(&self) -> pb::Message {
        let message = self.merge_one().view().unwrap().message.unwrap();
        assert_eq!((&*message.provider_message_id, &*message.source), (ID, "source"));
        message
    }

    /// Its one message, which must be a customer's and make a job at once.
    fn said(&self) -> pb::Message {
        let message = self.merge_one();
        assert!(makes_a_job(&message) && !message.view().unwrap().is_stand_in);
        let message = message.view().unwrap().message.unwrap();
        assert!(message.author() == pb::Author::Customer && !message.sender_id.is_empty());
        message
    }
}

fn makes_a_job(message: &Message) -> bool {
    message.view().is_some_and(|view| !view.is_notice && view.message.unwrap().origin() == pb::Origin::Inbound)
}

#[test]
fn every_kind_has_a_text_and_a_file() {
    assert!(all().all(|(_, examples)| !examples.text.0.is_empty() && !examples.file.0.is_empty()));
}

#[test]
fn a_text_is_the_words_and_nothing_else() {
    for_each(
        |examples| examples.text,
        |example| {
            let message = example.said();
            assert_eq!((&*message.provider_message_id, &*message.text, &*message.kind), (ID, WORDS, "text"));
            assert!(message.provider_json.contains(WORDS) && message.attachments.is_empty());
            assert_eq!((message.choice, message.location, message.contacts), (None, None, Vec::new()));
        },
    );
}

#[test]
fn a_file_is_downloaded_once_and_its_link_is_not_shown() {
    for_each(
        |examples| examples.file,
        |example| {
            let message = example.said();
            assert_eq!(
                Vec::from_iter(message.attachments.iter().map(pb::Attachment::state)),
                [pb::MediaState::Pending]
            );
            assert_eq!(message.kind, "media");
            assert!(!message.provider_json.contains(DOWNLOAD_URL) && message.text.contains(example.given(WORDS)));
        },
    );
}

#[test]
fn every_word_of_a_card_is_in_the_text_once() {
    for_each(
        |examples| examples.card,
        |example| {
            let text = example.said().text;
            let places = CARD_WORDS.map(|words| Vec::from_iter(text.match_indices(words).map(|(at, _)| at)));
            assert!(places.iter().all(|places| places.len() == 1) && places.is_sorted(), "{text}");
        },
    );
}

#[test]
fn a_choice_is_typed_and_its_words_are_the_text() {
    for_each(
        |examples| examples.choice,
        |example| {
            let (message, title) = (example.said(), example.given(CHOICE_TITLE));
            assert_eq!(message.choice, Some(pb::Choice { id: CHOICE_ID.into(), title: title.into() }));
            assert_eq!(message.text, format!("{title}\n{}", example.given(CHOICE_DESCRIPTION)).trim_end());
        },
    );
}

#[test]
fn a_place_is_typed() {
    for_each(
        |examples| examples.place,
        |example| {
            let [name, address] = [PLACE_NAME, ADDRESS].map(|text| example.given(text).into());
            let (message, place) =
                (example.said(), pb::Location { latitude: LATITUDE, longitude: LONGITUDE, name, address });
            assert_eq!((message.location, &*message.kind, &*message.text), (Some(place), "other", ""));
        },
    );
}

#[test]
fn a_contact_is_typed() {
    for_each(
        |examples| examples.contact,
        |example| {
            let mut message = example.merge_one();
            for file in message.attachments() {
                let (object, contacts) = ("object".into(), Contact::from_vcards(VCARD));
                message.keep(file.id, Stored { object, size: 1, sha256: String::new(), mime_type: None, contacts });
            }
            let card = pb::Contact { name: CONTACT_NAME.into(), phone_numbers: vec![CONTACT_NUMBER.into()] };
            assert_eq!(message.view().unwrap().message.unwrap().contacts, [card]);
            assert!(makes_a_job(&message));
        },
    );
}

#[test]
fn a_quote_and_a_thread_are_named() {
    for_each(|examples| examples.quote, |example| assert_eq!(example.said().reply_to_provider_message_id, QUOTED_ID));
    for_each(|examples| examples.thread, |example| assert_eq!(example.said().thread_id, THREAD));
}

#[test]
fn an_edit_changes_the_words_in_either_order() {
    for_each(
        |examples| examples.edit,
        |example| {
            for message in [example.said(), example.reversed().said()] {
                assert_eq!((&*message.text, message.edited_at.is_some()), (NEW_WORDS, true));
            }
        },
    );
}

#[test]
fn a_deletion_leaves_no_words_in_either_order() {
    for_each(
        |examples| examples.deletion,
        |example| {
            for example in [example.reversed(), example] {
                assert!(example.has(WORDS) && example.shown().deleted);
                assert!(!format!("{:?}", example.merge()).contains(WORDS));
            }
        },
    );
}

#[test]
fn history_is_not_live() {
    for_each(
        |examples| examples.history,
        |example| assert_eq!((example.shown().origin(), &*example.shown().text), (pb::Origin::History, WORDS)),
    );
}

#[test]
fn an_echo_is_outbound_and_has_its_author() {
    let by = |author: pb::Author| {
        move |example: Example| {
            let message = example.shown();
            assert_eq!((message.origin(), message.author(), &*message.text), (pb::Origin::Outbound, author, WORDS));
        }
    };
    for_each(|examples| examples.echo, by(pb::Author::Unspecified));
    for_each(|examples| examples.bot_echo, by(pb::Author::Bot));
    for_each(|examples| examples.staff_echo, by(pb::Author::Staff));
}

#[test]
fn a_notice_makes_no_job_and_is_not_held() {
    for_each(|examples| examples.notice, |example| assert!(!example.merge().iter().any(makes_a_job)));
}

#[test]
fn a_senders_other_address_is_kept() {
    for_each(
        |examples| examples.alias,
        |example| {
            let message = example.said();
            assert!(message.sender_aliases.iter().any(|alias| alias.contains(ALIAS)), "{:?}", message.sender_aliases);
            assert!(!message.sender_aliases.contains(&message.sender_id));
        },
    );
}

#[test]
fn only_a_senders_own_addresses_are_taken_for_one_persons() {
    let addresses = |example: &Example| {
        let facts = example.bodies.iter().flat_map(|body| facts_of_body(example.kind, body)).flatten();
        Vec::from_iter(facts.filter_map(|fact| fact.sighting()).map(|seen| seen.addresses))
    };
    for_each(
        |examples| examples.alias,
        |example| {
            // A username is no address, since no message can come under it.
            let has_both =
                |party: &Party| party.addresses().count() == 2 && party.addresses().any(|it| it.contains(ALIAS));
            let scope = example.said().scope.unwrap().into();
            assert_eq!(addresses(&example).iter().any(has_both), crate::providers::has_aliases(&scope));
        },
    );
    for row in [(|examples| examples.contact) as fn(Examples) -> Row, |examples| examples.quote] {
        for_each(row, |example| {
            let message = example.said();
            let is_own = |address: &String| *address == message.sender_id || message.sender_aliases.contains(address);
            assert!(addresses(&example).iter().flat_map(Party::addresses).all(is_own));
        });
    }
}

#[test]
fn a_notice_shows_a_persons_addresses_and_so_does_its_stored_body() {
    for_each(
        |examples| examples.alias_in_notice,
        |example| {
            let source = source(example.kind);
            let (body, parsed) = source.read(example.bodies[0].clone().into());
            let [seen] = &parsed.sightings[..] else { panic!("{:?}", parsed.sightings) };
            assert!(seen.addresses.addresses().count() == 2 && seen.addresses.addresses().any(|it| it.contains(ALIAS)));
            assert!(seen.scope.conversation.is_empty() && example.merge().is_empty());
            assert_eq!(source.read(body.clone()).1.sightings, parsed.sightings);
            assert!(!str::from_utf8(&body).unwrap().contains(SECRET));
        },
    );
}

#[test]
fn no_secret_is_stored_even_if_its_body_breaks_off() {
    for_each(
        |examples| examples.secret,
        |example| {
            assert!(example.has(SECRET));
            for body in &example.bodies {
                for end in 0..=body.len() {
                    let kept = stored(example.kind, &body[..end]).concat();
                    assert!(!kept.contains(SECRET), "{kept}");
                }
            }
        },
    );
}

#[test]
fn an_erasure_reaches_a_quoted_copy_and_leaves_the_reply() {
    for_each(
        |examples| examples.quoted_copy,
        |example| {
            assert!(example.has(QUOTED_SENDER) || example.has(QUOTED_WORDS));
            let mut removal_of = |mention: &Mention| {
                let is_theirs = mention.person_id.as_ref().is_some_and(|id| id.contains(QUOTED_SENDER));
                (is_theirs || mention.message_id.as_deref() == Some(QUOTED_ID)).then_some(Removal::Erased)
            };
            let mut message = example.merge_one();
            message.redact(|scope, content| redact_content(scope, content, &mut removal_of));
            assert_eq!(message.view().unwrap().message.unwrap().text, WORDS);

            let mut kept = format!("{message:?}");
            for body in example.bodies.iter().flat_map(|body| stored(example.kind, body)) {
                let redacted = source(example.kind).redact(body.as_bytes(), &mut removal_of);
                kept += &redacted.map_or(body, |body| String::from_utf8(body).unwrap());
            }
            assert!(!kept.contains(QUOTED_SENDER) && !kept.contains(QUOTED_WORDS), "{kept}");
        },
    );
}

/// A parsed body takes many times its size, and each item's weight is what intake's budget counts.
#[test]
fn what_would_take_too_much_memory_is_held_and_the_rest_is_weighed() {
    for_each(
        |examples| examples.text,
        |Example { kind, bodies }| {
            let items = |body: String| {
                let parts = stored(kind, &body).into_iter();
                Vec::from_iter(parts.flat_map(|part| source(kind).parse(part.as_bytes()).items))
            };
            let is_held = |items: &[Item]| matches!(items, [Item { fact: Err(Skip::Unreadable(_)), .. }]);
            let body = &bodies[0];
            let with_words = |length: usize| body.replace("stock", &"x".repeat(length));

            let long = items(with_words(LARGEST_MESSAGE / 4));
            assert!(long[0].fact.is_ok() && long[0].weight() > LARGEST_MESSAGE / 2);
            assert!(is_held(&items(with_words(LARGEST_MESSAGE))));
            let many_values = match body.strip_prefix('{') {
                Some(rest) => format!(r#"{{"list": [{} 0], {rest}"#, r#"{"":{"":{"":0}}},"#.repeat(30_000)),
                None => String::from_iter((0..30_000).map(|number| format!("{number}=&"))) + body,
            };
            assert!(is_held(&items(many_values)));
        },
    );
}
