//! The provider against payloads that are written from its documentation.

use serde_json::{Value, json};

use crate::{
    message::{Content, Mention, MessageKind, Removal, Skip, Tier},
    providers::tests::{configure, fact, facts, identity, layer, source},
};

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
fn only_a_message_from_the_bot_or_from_the_owner_of_a_business_is_outbound() {
    for (kind, from, outbound) in
        [("business_message", 8, true), ("business_message", 7, false), ("message", 8, false), ("message", 42, true)]
    {
        assert_eq!(layer(KIND, &update(kind, json!({ "from": { "id": from } }))).outbound, outbound);
    }
}

#[test]
fn a_topic_is_a_thread_and_a_chain_of_replies_is_not() {
    let opening = json!({ "message_id": 3, "forum_topic_created": { "name": "Claims" } });
    let cases = [
        (json!({ "message_thread_id": 3, "is_topic_message": true, "reply_to_message": opening }), Some("3"), None),
        (
            json!({ "message_thread_id": 3, "is_topic_message": true, "reply_to_message": { "message_id": 4 } }),
            Some("3"),
            Some("4"),
        ),
        (json!({ "message_thread_id": 4, "reply_to_message": { "message_id": 4 } }), None, Some("4")),
        (json!({ "direct_messages_topic": { "topic_id": 7_000_000_001_i64 } }), Some("7000000001"), None),
        (json!({ "external_reply": { "message_id": 4, "chat": { "id": 8 } } }), None, None),
    ];
    for (members, thread, quoted) in cases {
        let content = layer(KIND, &update("message", members)).content;
        assert_eq!((content.thread_id.as_deref(), content.reply_to.as_deref()), (thread, quoted));
    }
}

#[test]
fn a_service_message_is_known_by_the_member_that_holds_its_event() {
    let photo = json!([{ "file_id": "a" }]);
    let cases = [
        (json!({ "successful_payment": { "currency": "XTR" } }), MessageKind::Service),
        (json!({ "new_chat_members": [{ "id": 8 }] }), MessageKind::Service),
        (json!({ "pinned_message": { "text": "Pinned", "photo": photo } }), MessageKind::Notice),
        (json!({ "video_chat_started": {} }), MessageKind::Notice),
        (json!({ "new_chat_photo": photo }), MessageKind::Notice),
        (
            json!({ "text": "Hi", "new_chat_members": [], "group_chat_created": false, "migrate_to_chat_id": 0, "gift": null }),
            MessageKind::Text,
        ),
        (json!({ "text": "Hi", "reply_to_message": { "forum_topic_created": {} } }), MessageKind::Text),
        (json!({ "caption": "Hi", "photo": photo }), MessageKind::Media),
        (json!({ "location": { "latitude": 0, "longitude": 0 } }), MessageKind::Other),
        (json!({}), MessageKind::Unsupported),
    ];
    for (members, kind) in cases {
        assert_eq!(layer(KIND, &update("message", members.clone())).content.kind, Some(kind), "{members}");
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
        assert_eq!(
            Vec::from_iter(content.files.iter().flatten().map(|file| file.link.as_ref().unwrap().text())),
            expected
        );
        assert_eq!(content.album.id, None);
    }
}

#[test]
fn a_business_deletion_names_each_message() {
    let deletion =
        update("deleted_business_messages", json!({ "business_connection_id": "shop", "message_ids": [1, null, 3] }));
    let [first, bad, third] = facts(KIND, &deletion).try_into().unwrap();
    assert_eq!(identity(&first.unwrap()), ["telegram-bot", "42/shop", "7", "1"]);
    assert_eq!((bad, third.unwrap().layer()), (Err(Skip::unreadable("message_ids is missing")), None));
}

#[test]
fn unknown_kinds_are_ignored_and_a_message_with_no_identity_is_held() {
    assert_eq!(fact(KIND, &update("kind_of_next_year", json!({}))), Err(Skip::ignored("kind_of_next_year")));
    assert_eq!(fact(KIND, &update("message", json!({ "chat": null }))), Err(Skip::unreadable("chat.id is missing")));
}

#[test]
fn updates_are_forwarded_in_telegrams_queues_unless_they_are_album_members() {
    let from_3 =
        |kind: &str| json!({ "update_id": 1, kind: { "from": { "id": 3 }, "message": { "chat": { "id": 7 } } } });
    let cases = [
        (update("message", json!({})), true, "7", 86_400),
        (update("edited_message", json!({ "media_group_id": "1" })), false, "7", 86_400),
        (update("business_message", json!({})), true, "business 7", 86_400),
        (update("deleted_business_messages", json!({})), true, "business 7", 86_400),
        (update("guest_message", json!({})), true, "guest_message 7", 86_400),
        (update("message_reaction", json!({})), true, "message_reaction 7", 86_400),
        (from_3("callback_query"), true, "callback 3", 150),
        (from_3("inline_query"), true, "inline 3", 30),
        (from_3("chosen_inline_result"), true, "inline 3", 600),
        (from_3("shipping_query"), true, "payment 3", 150),
        (from_3("pre_checkout_query"), true, "payment 3", 150),
        (json!({ "update_id": 1, "kind_of_next_year": [] }), true, " 0", 86_400),
    ];
    for (update, by_default, name, seconds) in cases {
        let queue = |forward| {
            let source = configure(KIND, json!({ "forward_url": "http://127.0.0.1/", "forward": forward })).unwrap();
            source.parse(update.to_string().as_bytes()).forward_in.map(|queue| (queue.name, queue.life.as_secs()))
        };
        let expected = Some((name.to_owned(), seconds));
        assert_eq!((queue("others"), queue("all")), (expected.clone().filter(|_| by_default), expected), "{update}");
    }
}

/// The text, and each file's kind and id.
fn read(members: Value) -> (String, Vec<String>) {
    let content = layer(KIND, &update("message", members)).content;
    let files = content.files.unwrap().into_iter().map(|file| format!("{} {}", file.kind.unwrap(), file.key.unwrap()));
    (content.text.unwrap(), files.collect())
}

#[test]
fn a_rich_message_gives_all_its_words_and_files_in_order() {
    let file = |id| json!({ "file_id": id });
    let styled = json!(["A ", { "type": "bold", "text": { "text": "bold" } }, { "type": "anchor" }, { "alternative_text": "👍" }]);
    let blocks = json!([
        { "type": "heading", "text": "Title" },
        { "type": "paragraph", "text": styled },
        { "type": "details", "summary": "More", "blocks": [{ "type": "voice_note", "voice_note": file("a") }] },
        { "type": "list", "items": [{ "blocks": [{ "text": "Item" }, { "type": "video", "video": file("b") }] }] },
        { "type": "collage", "blocks": [{ "photo": [file("c")], "caption": { "text": "Caption", "credit": "Credit" } }] },
        { "type": "table", "cells": [[{ "text": "1" }, { "text": { "expression": "x²" } }]], "caption": "Table" },
        { "type": "mathematical_expression", "expression": "e=mc²" },
        { "type": "blockquote", "blocks": [{ "text": "Quote" }], "credit": "Author" },
    ]);
    let (text, files) = read(json!({ "rich_message": { "blocks": blocks } }));
    assert_eq!(text, "Title\nA bold👍\nMore\nItem\nCaption\nCredit\n1\tx²\nTable\ne=mc²\nQuote\nAuthor");
    assert_eq!(files, ["voice a", "video b", "image c"]);
}

#[test]
fn a_poll_gives_all_its_words_and_files() {
    let file = |id| json!({ "file_id": id });
    let options =
        json!([{ "text": "Red", "media": { "sticker": file("c") } }, { "text": "Blue", "media": { "link": {} } }]);
    let poll = json!({
        "question": "Which?", "description": "Pick one", "explanation": "Both", "options": options,
        "media": { "photo": [file("a")] }, "explanation_media": { "document": file("b") },
    });
    let (text, files) = read(json!({ "poll": poll }));
    assert_eq!(text, "Which?\nPick one\nRed\nBlue\nBoth");
    assert_eq!(files, ["image a", "document b", "sticker c"]);
}

#[test]
fn every_copy_and_name_of_an_erased_sender_goes_and_the_rest_stays() {
    let (chat, them) = (json!({ "id": 7, "type": "group" }), json!({ "id": 9, "first_name": "private" }));
    let theirs = json!({ "message_id": 1, "date": 1, "chat": chat, "from": them, "text": "private" });
    let inaccessible = json!({ "message_id": 1, "date": 0, "chat": chat });
    let (quote, origin) = (json!({ "text": "private" }), json!({ "type": "user", "sender_user": them }));
    let cases = [
        (json!({ "reply_to_message": theirs, "quote": quote, "text": "kept" }), json!({ "text": "kept" })),
        (json!({ "external_reply": { "origin": origin }, "quote": quote }), json!({})),
        (json!({ "pinned_message": theirs }), json!({ "pinned_message": inaccessible })),
        (json!({ "checklist_tasks_done": { "checklist_message": theirs } }), json!({ "checklist_tasks_done": {} })),
        (json!({ "forward_origin": origin, "forward_from": them }), json!({})),
        (json!({ "new_chat_members": [them, { "id": 8 }] }), json!({ "new_chat_members": [{ "id": 8 }] })),
        (json!({ "entities": [{ "length": 1, "user": them }] }), json!({ "entities": [{ "length": 1 }] })),
        (
            json!({ "chat": { "id": 9, "type": "private", "first_name": "private" } }),
            json!({ "chat": { "id": 9, "type": "private" } }),
        ),
        (
            json!({ "reply_to_message": { "message_id": 2, "text": "kept", "pinned_message": theirs } }),
            json!({ "reply_to_message": { "message_id": 2, "text": "kept", "pinned_message": inaccessible } }),
        ),
    ];
    let redact = |update: &Value| {
        let body = source(KIND).redact(update.to_string().as_bytes(), &mut |mention| {
            (mention.person_id.as_deref() == Some("9")).then_some(Removal::Erased)
        });
        body.map(|body| serde_json::from_slice::<Value>(&body).unwrap())
    };
    for (before, after) in cases {
        let after = update("message", after);
        assert_eq!(redact(&update("message", before)).as_ref(), Some(&after));
        assert_eq!(redact(&after), None, "a second erasure changed {after}");
    }
    let press = |message| json!({ "update_id": 1, "callback_query": { "from": { "id": 3 }, "message": message } });
    assert_eq!(redact(&press(&theirs)), Some(press(&inaccessible)));
}

#[test]
fn an_erased_persons_card_leaves_the_contacts_of_the_message_that_shared_it() {
    let card = json!({ "user_id": 9, "first_name": "private", "phone_number": "+100" });
    let json = update("message", json!({ "contact": card }))["message"].to_string();
    let mut content = Content { json, contacts: Some(vec![Default::default()]), ..Content::default() };
    let removal_of = &mut |mention: &Mention| (mention.person_id.as_deref() == Some("9")).then_some(Removal::Erased);
    assert!(super::redact::content(&Default::default(), &mut content, removal_of));
    assert_eq!(content.contacts, None);
}
