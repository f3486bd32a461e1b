//! The merge: its rules by example, and its independence of order by property.

use albumd_platform::{db::Record, identity::Scope, position::Position, time::Time};
use albumd_proto::v1 as pb;
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::json;

use super::*;

fn fact(layer: Option<Layer>) -> Fact {
    let scope = Scope { provider: "whatsapp".into(), account: "shop".into(), conversation: "chat".into() };
    Fact::new(scope, "m".into(), layer.map_or(Change::Deletion, Change::Layer))
}

fn layer(tier: Tier, second: i64, content: Content) -> Fact {
    let rank = Rank { tier, at: jiff::Timestamp::from_second(second).ok(), ..Rank::default() };
    fact(Some(Layer { rank, content, ..Layer::default() }))
}

fn text(text: &str) -> Content {
    Content { text: Some(text.into()), json: json!({ "text": text }).to_string(), ..Content::default() }
}

fn file(key: Option<&str>, url: Option<&str>) -> Content {
    let file = File { key: key.map(Into::into), link: url.map(|url| Link::Url(url.into())), ..File::default() };
    Content { files: Some(vec![file]), json: "{}".into(), ..Content::default() }
}

const RECEIPT: Receipt = Receipt { time: Time(1), arrival: Position(1) };

fn merge<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Message {
    let mut merged = Message::new(&"acme".into(), &"wa".into(), &fact(None));
    facts.into_iter().for_each(|fact| merged.apply(fact, RECEIPT).unwrap());
    merged
}

fn shown(facts: &[Fact]) -> Option<pb::Message> {
    merge(facts).view()?.message
}

#[test]
fn an_edit_beats_the_original_which_beats_history_whatever_their_times() {
    let facts = [
        layer(Tier::History, 9, text("copy")),
        layer(Tier::Original, 5, text("original")),
        layer(Tier::Edit, 1, text("edit")),
    ];
    let seen = [1, 2, 3].map(|count| shown(&facts[..count]).map(|message| (message.origin(), message.text)).unwrap());
    let expected = [(pb::Origin::History, "copy"), (pb::Origin::Inbound, "original"), (pb::Origin::Inbound, "edit")];
    assert_eq!(seen, expected.map(|(origin, text)| (origin, text.to_owned())));
}

#[test]
fn the_kind_follows_the_merged_content_and_outlasts_a_deletion() {
    let original = layer(Tier::Original, 1, Content { kind: Some(MessageKind::Media), ..file(None, None) });
    let caption = layer(Tier::Edit, 2, Content { kind: Some(MessageKind::Text), ..text("caption") });
    let no_files = layer(Tier::Edit, 3, Content { files: Some(Vec::new()), ..text("caption") });
    let kinds = [caption, no_files, fact(None)].map(|later| shown(&[original.clone(), later]).unwrap().kind);
    assert_eq!(kinds, ["media", "text", "media"]);
}

#[test]
fn a_partial_edit_or_a_deletion_waits_unseen_but_a_whole_edit_shows() {
    let mut edit = layer(Tier::Edit, 1, text("edit"));
    assert_eq!(shown(&[edit.clone(), fact(None)]), None);
    edit = fact(Some(Layer { whole: true, ..edit.layer().unwrap().clone() }));
    assert_eq!(shown(&[edit]).unwrap().origin(), pb::Origin::History);
}

#[test]
fn an_update_changes_only_what_it_carries_in_nested_objects_too() {
    let with_json = |json: serde_json::Value| Content { json: json.to_string(), ..Content::default() };
    let original = Content {
        text: Some("kept".into()),
        ..with_json(json!({ "order": { "id": 1, "status": "new" }, "tags": [1, 2] }))
    };
    let edit = with_json(json!({ "order": { "id": null, "status": "paid" }, "tags": [] }));
    let message = shown(&[layer(Tier::Original, 1, original), layer(Tier::Edit, 2, edit)]).unwrap();
    assert_eq!(message.text, "kept");
    assert_eq!(message.provider_json, json!({ "order": { "id": 1, "status": "paid" }, "tags": [] }).to_string());
}

#[test]
fn an_edit_moves_a_place_and_only_the_author_outlasts_a_deletion() {
    let at = |latitude| Content { location: Some(Location { latitude, ..Location::default() }), ..text("") };
    let content = Content { author: Some(Author::Staff), ..at(1.0) };
    let original = fact(Some(Layer { outbound: true, content, ..Layer::default() }));
    let facts = [original, layer(Tier::Edit, 1, at(2.0)), layer(Tier::Edit, 2, text("here")), fact(None)];
    let seen = [1, 2, 3, 4].map(|count| shown(&facts[..count]).unwrap());
    assert!(seen.iter().all(|message| message.author() == pb::Author::Staff && message.source == "wa"));
    assert_eq!(seen.map(|message| Some(message.location?.latitude)), [Some(1.0), Some(2.0), Some(2.0), None]);
}

#[test]
fn a_message_stays_in_its_first_album() {
    let placed = |album: &str, index| Content {
        album: Place { id: Some(album.into()), index: Some(index), total: None },
        ..text("")
    };
    let view = merge(&[layer(Tier::Original, 1, placed("first", 1)), layer(Tier::Original, 2, placed("second", 2))])
        .view()
        .unwrap();
    assert_eq!((&*view.provider_album_id, view.message.unwrap().album_index), ("first", Some(1)));
}

#[test]
fn only_a_new_link_revives_a_failed_download_even_from_a_lower_rank() {
    let original = layer(Tier::Original, 1, file(None, Some("old")));
    let mut merged = merge([&original]);
    let id = merged.attachments()[0].id;
    merged.give_up(id, &[Link::Url("old".into())], Reason::Expired);
    merged.apply(&original, RECEIPT).unwrap();
    assert_eq!(merged.attachments()[0].state, State::Failed(Reason::Expired));

    merged.apply(&layer(Tier::History, 1, file(None, Some("new"))), RECEIPT).unwrap();
    let revived = merged.attachments().remove(0);
    assert_eq!((revived.id, revived.state), (id, State::Pending(vec![Link::Url("new".into())])));
}

#[test]
fn another_file_is_another_attachment_and_another_link_is_not() {
    let mut merged = merge(&[layer(Tier::Original, 1, file(Some("a"), Some("first")))]);
    let id = merged.attachments()[0].id;
    merged.keep(
        id,
        Stored { object: "object".into(), size: 1, sha256: String::new(), mime_type: None, contacts: Vec::new() },
    );
    merged.apply(&layer(Tier::Edit, 2, file(Some("a"), Some("second"))), RECEIPT).unwrap();
    assert_eq!(Vec::from_iter(merged.objects()), [(id, &"object".into())]);

    merged.apply(&layer(Tier::Edit, 3, file(Some("b"), Some("third"))), RECEIPT).unwrap();
    assert_ne!(merged.attachments()[0].id, id);
    assert_eq!(merged.objects().count(), 0);
}

#[test]
fn a_thousand_edits_keep_one_layer() {
    let edits = (1..=1000).map(|second| layer(Tier::Edit, second, text(&second.to_string())));
    let merged = merge(&Vec::from_iter(edits.chain([layer(Tier::Original, 0, text("original"))])));
    assert_eq!(merged.layers.iter().len(), 2);
    assert_eq!(merged.view().unwrap().message.unwrap().text, "1000");
}

#[test]
fn a_change_that_would_outgrow_the_relay_is_refused_whole() {
    let adding = |key: i64| {
        layer(
            Tier::Edit,
            key,
            Content { json: json!({ key.to_string(): "x".repeat(500_000) }).to_string(), ..Content::default() },
        )
    };
    let mut merged = merge(&[layer(Tier::Original, 0, text("original")), adding(1), adding(2), adding(3), adding(4)]);
    let before = merged.clone();
    assert!(merged.apply(&adding(5), RECEIPT).is_err());
    assert_eq!(merged, before);
}

fn any_content() -> impl Strategy<Value = Content> {
    let word = || option::of(select(vec!["private-a", "private-b"]).prop_map(String::from));
    let file = (word(), word(), word()).prop_map(|(key, mime_type, url)| File {
        key,
        mime_type,
        link: url.map(Link::Url),
        ..File::default()
    });
    let members =
        [json!(null), json!("private"), json!([]), json!({ "x": 1 }), json!({ "x": null }), json!({ "y": { "z": 2 } })];
    let json = option::of(select(members.to_vec()))
        .prop_map(|member| member.map_or(json!({}), |member| json!({ "member": member })).to_string());
    let place = (any::<bool>(), option::of(0..2i64), option::of(1..3i64));
    let id = || option::of(select(vec!["1", "2"]).prop_map(String::from));
    let kind = option::of(select(vec![MessageKind::Text, MessageKind::Notice, MessageKind::Other]));
    let details = (word(), word(), word());
    let parts = (word(), option::of(vec(file, 0..3)), json, place, (id(), id(), kind), details);
    parts.prop_map(|(text, files, json, (named, index, total), (thread_id, reply_to, kind), details)| Content {
        choice: details.0.map(|id| Choice { id, ..Choice::default() }),
        location: details.1.map(|name| Location { name, ..Location::default() }),
        contacts: details.2.map(|name| vec![Contact { name, ..Contact::default() }]),
        thread_id,
        reply_to,
        kind,
        text,
        files,
        json,
        album: Place { id: named.then(|| "album".into()), index, total },
        ..Content::default()
    })
}

/// Facts with distinct ranks, as distinct bodies have.
fn any_facts() -> impl Strategy<Value = Vec<Fact>> {
    let version = (select(vec![Tier::History, Tier::Original, Tier::Edit]), 1..4i64, any_content());
    (vec(option::weighted(0.93, version), 1..8), any::<bool>()).prop_map(|(versions, whole)| {
        let facts = versions.into_iter().zip(0..).map(|(version, body_hash)| {
            let mut fact = version.map_or(fact(None), |(tier, second, mut content)| {
                // Whole versions come from Telegram, where every one names the album.
                content.album.id = content.album.id.or(whole.then(|| "album".into()));
                layer(tier, second, content)
            });
            if let Change::Layer(layer) = &mut fact.change {
                (layer.rank.body_hash, layer.whole) = (body_hash, whole);
            }
            fact
        });
        facts.collect()
    })
}

/// Facts, and the same ones in another order with some repeated.
fn any_facts_twice() -> impl Strategy<Value = (Vec<Fact>, Vec<Fact>)> {
    any_facts().prop_flat_map(|facts| {
        let all = facts.clone();
        (
            Just(facts.clone()),
            vec(select(facts), 0..4).prop_map(move |repeats| [repeats, all.clone()].concat()).prop_shuffle(),
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn order_and_repetition_change_nothing((facts, shuffled) in any_facts_twice()) {
        let (one, other) = (merge(&facts), merge(&shuffled));
        prop_assert_eq!(one.view(), other.view());
        prop_assert_eq!(one.attachments(), other.attachments());
    }

    #[test]
    fn nothing_of_a_deleted_messages_content_is_stored(mut facts in any_facts(), at: prop::sample::Index) {
        facts.insert(at.index(facts.len() + 1), fact(None));
        let stored = Record(merge(&facts)).to_bytes();
        prop_assert!(!String::from_utf8_lossy(&stored).contains("private"));
    }

    #[test]
    fn a_message_survives_storage(facts in any_facts()) {
        let merged = merge(&facts);
        prop_assert_eq!(minicbor::decode::<Message>(&Record(&merged).to_bytes()).unwrap(), merged);
    }
}
