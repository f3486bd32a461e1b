use serde_json::{Value, json};

use super::{Skip, configure, fact, facts, identity, layer};
use crate::child::Tier;

const KIND: &str = "telegram";

/// An update whose message has these members, and an id, a chat and a sender unless they say otherwise.
fn update(kind: &str, members: Value) -> Value {
    let mut message = json!({ "message_id": 5, "chat": { "id": 7 }, "from": { "id": 7 } });
    message.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    json!({ "update_id": 900, kind: message })
}

#[test]
fn business_and_guest_chats_are_other_accounts_and_zero_is_no_id() {
    let cases = [
        ("message", json!({}), ["42", "7", "5"]),
        ("channel_post", json!({ "chat": { "id": -1_001_234_567_890_i64 } }), ["42", "-1001234567890", "5"]),
        ("business_message", json!({ "business_connection_id": "shop" }), ["42/shop", "7", "5"]),
        ("guest_message", json!({}), ["42/guest", "7", "5"]),
        ("message", json!({ "message_id": 0 }), ["42", "7", "update:900"]),
    ];
    for (kind, members, [account, chat, id]) in cases {
        assert_eq!(identity(&fact(KIND, &update(kind, members)).unwrap()), ["telegram-bot", account, chat, id]);
    }
}

#[test]
fn only_a_business_message_from_the_owner_is_outbound() {
    for (kind, from, outbound) in [("business_message", 8, true), ("business_message", 7, false), ("message", 8, false)]
    {
        assert_eq!(layer(KIND, &update(kind, json!({ "from": { "id": from } }))).outbound, outbound);
    }
}

#[test]
fn edits_are_whole_and_rank_by_date_before_update_id() {
    let edit = |date, update_id| {
        let mut update = update("edited_message", json!({ "edit_date": date }));
        update["update_id"] = json!(update_id);
        layer(KIND, &update)
    };
    assert_eq!((edit(1, 1).rank.tier, edit(1, 1).whole), (Tier::Edit, true));
    assert!(edit(1, 9).rank < edit(1, 10).rank && edit(1, 10).rank < edit(2, 1).rank);
}

#[test]
fn each_file_is_found_once_at_its_largest() {
    let size = |id, side| json!({ "file_id": id, "width": side, "height": side });
    let (photo, file) = (json!([size("small", 90), size("large", 1280), size("medium", 320)]), |id| size(id, 1));
    let cases = [
        (json!({ "photo": photo }), vec!["large"]),
        (json!({ "animation": file("gif"), "document": file("gif") }), vec!["gif"]),
        (json!({ "live_photo": file("motion"), "photo": photo }), vec!["large", "motion"]),
        (json!({ "video": { "file_id": "film", "thumbnail": file("still"), "cover": photo } }), vec!["film"]),
        (
            json!({ "paid_media": { "paid_media": [{ "photo": photo }, { "type": "preview" }, { "video": file("film") }] } }),
            vec!["large", "film"],
        ),
        (json!({ "reply_to_message": { "photo": photo, "media_group_id": "1" } }), vec![]),
    ];
    for (members, expected) in cases {
        let content = layer(KIND, &update("message", members)).content;
        assert_eq!(Vec::from_iter(content.files.iter().flatten().map(|it| it.link.as_ref().unwrap().text())), expected);
        assert_eq!(content.album.id, None);
    }
}

#[test]
fn a_business_deletion_names_each_message() {
    let deletion =
        update("deleted_business_messages", json!({ "business_connection_id": "shop", "message_ids": [1, null, 3] }));
    let [first, bad, third] = facts(KIND, &deletion).try_into().unwrap();
    assert_eq!(identity(&first.unwrap()), ["telegram-bot", "42/shop", "7", "1"]);
    assert_eq!((bad, third.unwrap().layer), (Err(Skip::unreadable("message_ids is missing")), None));
}

#[test]
fn unknown_kinds_are_ignored_and_a_message_with_no_identity_is_held() {
    assert_eq!(fact(KIND, &update("kind_of_next_year", json!({}))), Err(Skip::ignored("kind_of_next_year")));
    assert_eq!(fact(KIND, &update("message", json!({ "chat": null }))), Err(Skip::unreadable("chat.id is missing")));
}

#[test]
fn updates_are_forwarded_in_their_chats_queue_unless_they_are_album_members() {
    let press =
        json!({ "update_id": 1, "callback_query": { "from": { "id": 3 }, "message": { "chat": { "id": 7 } } } });
    let cases = [
        (update("message", json!({})), Some(7), Some(7)),
        (update("edited_message", json!({ "media_group_id": "1" })), None, Some(7)),
        (press, Some(7), Some(7)),
        (json!({ "update_id": 1, "pre_checkout_query": { "from": { "id": 3 } } }), Some(3), Some(3)),
        (json!({ "update_id": 1, "kind_of_next_year": [] }), Some(0), Some(0)),
    ];
    for (update, by_default, with_all) in cases {
        let queue = |forward| {
            let source = configure(KIND, json!({ "forward_url": "http://127.0.0.1/", "forward": forward })).unwrap();
            source.read(update.to_string().as_bytes()).forward_as
        };
        assert_eq!((queue("others"), queue("all")), (by_default, with_all), "{update}");
    }
}
