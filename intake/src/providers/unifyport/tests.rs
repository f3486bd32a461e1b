//! The provider against payloads that are written from its documentation.

use std::time::Duration;

use albumd_platform::time::Time;
use serde_json::{Value, json};

use crate::{
    message::{Link, MessageKind, Place, Reason, Skip, Tier},
    providers::{
        Verification, Webhook,
        tests::{fact, facts, headers, identity, layer, source},
    },
};

const KIND: &str = "unifyport";

fn event(kind: &str, mut data: Value) -> Value {
    data["conversation"] = json!({ "id": "chat" });
    json!({ "id": "event", "type": kind, "provider": "whatsapp", "account_id": "shop", "data": data })
}

fn received(message: Value) -> Value {
    event("message.received", json!({ "message": message }))
}

#[test]
fn a_signature_is_fresh_within_the_tolerance_either_way() {
    // From `printf '2026-03-01T09:00:00Z.{}' | openssl dgst -sha256 -hmac new`.
    let signature = "17469e010179575a045f9e545d35125c049094ab267a41a442cb5ca9c97a6944";
    let at = "2026-03-01T09:00:00Z";
    let signed = headers(vec![("x-device-timestamp", at.into()), ("x-device-signature", signature.into())]);
    let at = Time::from(at.parse::<jiff::Timestamp>().unwrap());
    for (seconds, is_stale) in [(300, false), (301, true)] {
        for now in [at + Duration::from_secs(seconds), at - Duration::from_secs(seconds)] {
            let verdict = source(KIND).provider.verify(Webhook { url: "", headers: &signed, body: b"{}" }, now);
            assert!(matches!(verdict, Verification::Signed { stale, .. } if stale.is_some() == is_stale));
        }
    }
}

#[test]
fn album_fields_are_numbers_or_strings_and_unusable_ones_are_absent() {
    let cases = [
        (json!({ "id": "7", "index": 0, "total": 3 }), Some(0), Some(3)),
        (json!({ "id": 7, "index": "-1", "total": "3" }), Some(-1), Some(3)),
        (json!({ "id": "7", "index": "first", "total": 0 }), None, None),
        (json!({ "id": "7", "index": 1.5, "total": null }), None, None),
    ];
    for (album, index, total) in cases {
        let place = layer(KIND, &received(json!({ "id": "m", "album": album }))).content.album;
        assert_eq!(place, Place { id: Some("7".into()), index, total });
    }
}

#[test]
fn a_caption_stands_in_for_text_and_empty_text_is_a_value() {
    for (text, caption, shown) in [
        (Some("a"), Some("b"), Some("a")),
        (Some(""), Some("b"), Some("b")),
        (Some(""), None, Some("")),
        (None, None, None),
    ] {
        let message = json!({ "id": "m", "text": text, "caption": caption });
        assert_eq!(layer(KIND, &received(message)).content.text.as_deref(), shown);
    }
}

#[test]
fn files_are_found_wherever_they_sit_and_their_urls_leave_the_json() {
    let message = json!({
        "id": "m",
        "attachments": [
            { "url": "signed-1", "thumbnail_url": "signed-small", "size": 0, "metadata": { "width": 640.0 } },
            { "url": "signed-old", "expired": true },
            { "metadata": { "is_big_file": true } },
        ],
        "interactive": { "header": { "attachment": { "url": "signed-2" } } },
        "product": { "image_url": "signed-3" },
        "referral": { "media_url": "signed-advert" },
    });
    let content = layer(KIND, &received(message)).content;
    let files = content.files.unwrap();
    let links = Vec::from_iter(files.iter().map(|file| file.link.as_ref().map(Link::text).ok_or(file.withheld)));
    let withheld = |reason| Err(Some(reason));
    assert_eq!(
        links,
        [Ok("signed-1"), withheld(Reason::Expired), withheld(Reason::TooLarge), Ok("signed-2"), Ok("signed-3")]
    );
    assert_eq!((files[0].size, files[0].width), (None, Some(640)));
    assert!(!content.json.contains("signed"), "{}", content.json);
}

#[test]
fn only_a_call_record_can_do_without_a_conversation() {
    let nowhere = |kind, message_type| {
        let mut event = event(kind, json!({ "message": { "id": "m", "type": message_type } }));
        event["data"]["conversation"].take();
        fact(KIND, &event)
    };
    assert_eq!(identity(&nowhere("message.received", "call").unwrap()), ["whatsapp", "shop", "", "m"]);
    for (kind, message_type) in [("message.received", "text"), ("message.updated", "text"), ("message.deleted", "call")]
    {
        assert_eq!(nowhere(kind, message_type), Err(Skip::unreadable("data.conversation.id is missing")));
    }
}

#[test]
fn a_bad_history_item_spoils_no_neighbour() {
    let messages = json!([
        { "text": "no id" },
        7,
        { "id": "x".repeat(1025) },
        { "id": "long", "text": "x".repeat(512 << 10) },
        { "id": "crowded", "attachments": vec![json!({}); 257] },
        { "id": "x".repeat(1024), "sender": { "id": "customer" } },
    ]);
    let mut facts = facts(KIND, &event("conversation.history", json!({ "messages": messages })));
    let good = facts.pop().unwrap().unwrap().layer().unwrap().clone();
    assert_eq!((good.rank.tier, good.content.sender_id.as_deref()), (Tier::History, Some("customer")));
    assert_eq!(facts.iter().filter(|fact| matches!(fact, Err(Skip::Unreadable(_)))).count(), 5);
}

#[test]
fn an_event_that_names_another_kinds_provider_is_held() {
    for provider in
        ["telegram-bot", "line-bot", "meta-whatsapp", "meta-messenger", "meta-instagram", "evolution", "waha", "twilio"]
    {
        for kind in ["message.received", "message.updated", "message.deleted", "conversation.history"] {
            let mut event = event(kind, json!({ "message": { "id": "m" }, "messages": [{ "id": "m" }] }));
            event["provider"] = provider.into();
            let cause = format!("the provider {provider} is reserved for another source kind");
            assert_eq!(fact(KIND, &event), Err(Skip::Unreadable(cause)));
        }
    }
}

#[test]
fn an_edit_of_only_a_cards_footer_keeps_its_words() {
    let edit = event("message.updated", json!({ "message": { "id": "m", "interactive": { "footer": "Closed" } } }));
    assert_eq!(layer(KIND, &edit).content.text, None);
}

#[test]
fn an_empty_photo_or_video_may_be_an_announcement_unless_it_is_a_child() {
    for name in ["image", "video"] {
        let kind = |album| layer(KIND, &received(json!({ "id": "m", "type": name, "album": album }))).content.kind;
        assert_eq!(kind(Value::Null), Some(MessageKind::StandIn));
        for album in [json!({ "id": "m", "index": 0 }), json!({ "id": "album", "total": 2 })] {
            assert_eq!(kind(album), Some(MessageKind::Media));
        }
    }
}
